#include "pipeline/batch/scanner.h"

#include "spec/reader.h"

#include <errno.h>
#include <string.h>

enum {
    LONGEST_STRING = 2048, // bytes as written, escapes included
    EXACT_POWER = 22,      // the highest power of ten that a double holds exactly
};

static inline bool is_digit(const gr_scanner *scan, const char *at) {
    return at < scan->end && (unsigned)(*at - '0') < 10;
}

static inline bool is_next(const gr_scanner *scan, const char *at, char wanted) {
    return at < scan->end && *at == wanted;
}

// Digits past the 18th or so only count as places. Returns where they end.
static inline const char *take_digits(const gr_scanner *scan, const char *at, uint64_t *digits, int64_t *dropped) {
    for (; is_digit(scan, at) && *digits < UINT64_C(100000000000000000); at++)
        *digits = 10 * *digits + (uint64_t)(*at - '0');
    for (; is_digit(scan, at); at++)
        ++*dropped;
    return at;
}

// Eight digits at once, by adding up neighbours in pairs, fours and eights. False if the bytes are not all digits.
static inline bool take_eight(const char *at, uint64_t *digits) {
    uint64_t bytes = 0;
    memcpy(&bytes, at, sizeof bytes);
    bytes ^= 0x3030303030303030U;
    if ((bytes | (bytes + 0x0606060606060606U)) & 0xF0F0F0F0F0F0F0F0U)
        return false;
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FFU;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFFU;
    *digits = *digits * 100000000 + ((bytes * 10000 + (bytes >> 32)) & UINT32_MAX);
    return true;
}

static inline double scale_by_ten(double value, int64_t exponent) {
    static const double powers[EXACT_POWER + 1] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    for (; exponent < -EXACT_POWER && value != 0; exponent += EXACT_POWER)
        value /= powers[EXACT_POWER];
    for (; exponent > EXACT_POWER && value != 0 && isfinite(value); exponent -= EXACT_POWER)
        value *= powers[EXACT_POWER];
    if (exponent < -EXACT_POWER || exponent > EXACT_POWER)
        return value;
    return exponent < 0 ? value / powers[-exponent] : value * powers[exponent];
}

static grotto_status take_exponent(gr_scanner *scan, int64_t *exponent) {
    const bool negative = is_next(scan, ++scan->at, '-');
    scan->at += negative || is_next(scan, scan->at, '+');
    if (!is_digit(scan, scan->at))
        return gr_scan_malformed(scan, "a digit");
    uint64_t digits = 0;
    scan->at = take_digits(scan, scan->at, &digits, &(int64_t){0});
    *exponent += negative ? -(int64_t)digits : (int64_t)digits;
    return GROTTO_OK;
}

grotto_status gr_scan_number(gr_scanner *scan, double *value) {
    const bool negative = gr_scan_peek(scan) == '-';
    const char *at = scan->at + negative;
    if (!is_digit(scan, at)) {
        scan->at = at;
        return negative ? gr_scan_malformed(scan, "a digit") : gr_scan_mismatch(scan, "a number");
    }
    uint64_t digits = 0;
    int64_t exponent = 0;
    at = *at == '0' ? at + 1 : take_digits(scan, at, &digits, &exponent);
    if (is_next(scan, at, '.')) {
        const char *first = scan->at = ++at;
        if (!is_digit(scan, at))
            return gr_scan_malformed(scan, "a digit");
        while (scan->end - at >= 8 && digits < UINT64_C(10000000000) && take_eight(at, &digits))
            at += 8;
        at = take_digits(scan, at, &digits, &exponent);
        exponent -= at - first;
    }
    scan->at = at;
    if (is_next(scan, at, 'e') || is_next(scan, at, 'E'))
        GR_TRY(take_exponent(scan, &exponent));
    *value = scale_by_ten((double)(int64_t)digits, exponent) * (1 - 2 * negative);
    return GROTTO_OK;
}

// Few strings come this way, so jansson sees to their escapes and their UTF-8.
grotto_status gr_scan_string(gr_scanner *scan, const char **text) {
    if (gr_scan_peek(scan) != '"')
        return gr_scan_mismatch(scan, "text");
    const size_t left = (size_t)(scan->end - scan->at);
    size_t size = 1;
    while (size < left && size <= LONGEST_STRING && scan->at[size] != '"')
        size += scan->at[size] == '\\' ? 2 : 1;
    if (size >= left)
        return gr_scan_malformed(scan, "text with a closing quote");
    if (size > LONGEST_STRING)
        return gr_scan_refuse(scan, GROTTO_OVER_LIMIT, "has text over the limit of %d bytes.", LONGEST_STRING);
    errno = 0;
    json_t *string = json_loadb(scan->at, size + 1, JSON_DECODE_ANY, NULL);
    if (!string)
        return errno == ENOMEM ? gr_no_memory(scan->error)
                               : gr_scan_malformed(scan, "text in UTF-8, with sound escapes and no control characters");
    *text = gr_arena_copy(scan->arena, json_string_value(string), json_string_length(string) + 1, 1);
    json_decref(string);
    scan->at += size + 1;
    return *text ? GROTTO_OK : gr_no_memory(scan->error);
}

static inline bool take_word(gr_scanner *scan, const char *before, const char *word) {
    const char *at = scan->at;
    for (const char *letter = before; *letter; letter++)
        if (!is_next(scan, at++, *letter))
            return false;
    for (const char *letter = word; *letter; letter++)
        if (!is_next(scan, at++, *letter))
            return false;
    if (*before && !is_next(scan, at++, *before))
        return false;
    scan->at = at;
    return true;
}

static grotto_status take_respelled_key(gr_scanner *scan, const char *const *keys, int *key) {
    const gr_arena_mark mark = gr_arena_save(scan->arena);
    const char *spelling = NULL;
    GR_TRY(gr_scan_string(scan, &spelling));
    for (*key = 0; keys[*key]; ++*key) {
        if (gr_same_word(spelling, keys[*key])) {
            gr_arena_rewind(scan->arena, mark);
            return GROTTO_OK;
        }
    }
    char known[64] = "";
    for (int at = 0; keys[at]; at++)
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s",
                 !at            ? ""
                 : keys[at + 1] ? ", "
                                : " and ",
                 keys[at]);
    scan->levels[scan->depth - 1].key = spelling;
    return gr_scan_refuse(scan, GROTTO_INVALID, "is not a key here: there are only %s.", known);
}

grotto_status gr_scan_member(gr_scanner *scan, const char *const *keys, int *key) {
    struct gr_scan_level *level = &scan->levels[scan->depth - 1];
    do {
        bool more = false;
        level->key = NULL;
        *key = -1;
        GR_TRY(gr_scan_next(scan, &more));
        if (!more)
            return GROTTO_OK;
        if (gr_scan_peek(scan) != '"')
            return gr_scan_malformed(scan, "a key in double quotes");
        for (*key = 0; keys[*key] && !take_word(scan, "\"", keys[*key]);)
            ++*key;
        if (!keys[*key])
            GR_TRY(take_respelled_key(scan, keys, key));
        level->key = keys[*key];
        if (level->seen >> *key & 1)
            return gr_scan_refuse(scan, GROTTO_MALFORMED, "is given twice.");
        level->seen |= 1U << *key;
        if (gr_scan_peek(scan) != ':')
            return gr_scan_malformed(scan, "a colon");
        scan->at++;
    } while (gr_scan_peek(scan) == 'n' && take_word(scan, "", "null"));
    return GROTTO_OK;
}
