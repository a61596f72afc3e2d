#include "base/decimal.h"

#include <math.h>
#include <string.h>

enum {
    GROUP_DIGITS = 8, // that one word holds
    GROUP_LIMIT = 100000000,
};

static const uint64_t powers_of_ten[GR_LATTICE_DECIMALS + 1] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000, 100000000000, 1000000000000,
};

// Two values below 10,000, one in each half of the word, as one digit a byte, the first lowest. Each step halves all
// the numbers in the word at once, dividing by a multiplication. No branch depends on a number, since most would be
// mispredicted.
static inline uint64_t digits_of_fours(uint64_t fours) {
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007FU;
    const uint64_t twos = (fours - 100 * hundreds) << 16 | hundreds;
    const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000FU;
    return (twos - 10 * tens) << 8 | tens;
}

// The same for a value below GROUP_LIMIT.
static inline uint64_t digits_of(uint32_t value) {
    return digits_of_fours(value / 10000 | (uint64_t)(value % 10000) << 32);
}

static inline char *put_group(char *text, uint64_t digits) {
    return mempcpy(text, &(uint64_t){digits + 0x3030303030303030U}, GROUP_DIGITS);
}

static inline char *put_without_leading_zeros(char *text, uint32_t value) {
    const uint64_t digits = digits_of(value);
    const int zeros = __builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    return put_group(text, digits >> 8 * zeros) - zeros;
}

static inline char *put_without_trailing_zeros(char *text, uint64_t digits) {
    return put_group(text, digits) - (__builtin_clzll(digits << 1 | 1) + 1) / 8;
}

static char *put_long_integer(char *text, uint64_t value) {
    const uint64_t high = value / GROUP_LIMIT;
    text = put_without_leading_zeros(text, (uint32_t)(high < GROUP_LIMIT ? high : high / GROUP_LIMIT));
    if (high >= GROUP_LIMIT)
        text = put_group(text, digits_of((uint32_t)(high % GROUP_LIMIT)));
    return put_group(text, digits_of((uint32_t)(value % GROUP_LIMIT)));
}

char *gr_put_integer(char *text, uint64_t value) {
    return value < GROUP_LIMIT ? put_without_leading_zeros(text, (uint32_t)value) : put_long_integer(text, value);
}

char *gr_put_signed(char *text, int64_t value) {
    *text = '-';
    return gr_put_integer(text + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

// `fraction` has so many decimals. Nothing is written for 0, not even the point.
static inline char *put_fraction(char *text, uint64_t fraction, int decimals) {
    *text = '.';
    text += fraction != 0;
    if (decimals == GROUP_DIGITS / 2)
        return put_without_trailing_zeros(text, digits_of_fours(fraction));
    if (decimals <= GROUP_DIGITS)
        return put_without_trailing_zeros(text,
                                          digits_of((uint32_t)(fraction * powers_of_ten[GROUP_DIGITS - decimals])));
    const uint64_t both = fraction * powers_of_ten[2 * GROUP_DIGITS - decimals];
    char *first_end = put_without_trailing_zeros(text, digits_of((uint32_t)(both / GROUP_LIMIT)));
    char *second_end = put_without_trailing_zeros(text + GROUP_DIGITS, digits_of((uint32_t)(both % GROUP_LIMIT)));
    return text + (second_end > text + GROUP_DIGITS ? second_end - text : first_end - text);
}

char *gr_put_decimal(char *text, double value, int decimals) {
    const double size = fabs(value);
    int64_t whole = (int64_t)size;
    const double halves = 2 * (size - (double)whole) * (double)powers_of_ten[decimals];
    uint64_t fraction = (uint64_t)((int64_t)halves + 1) / 2;
    if (fraction == powers_of_ten[decimals]) {
        fraction = 0;
        whole++;
    }
    *text = '-';
    text += (value < 0) & ((whole | (int64_t)fraction) != 0);
    if (decimals < GROUP_DIGITS && whole < 10) // as in most unit vectors, colours and scales
        *text++ = (char)('0' + whole);
    else
        text = gr_put_integer(text, (uint64_t)whole);
    return put_fraction(text, fraction, decimals);
}

gr_decimal_text gr_decimal(double value) {
    gr_decimal_text result;
    *gr_put_decimal(result.text, value, GR_LATTICE_DECIMALS) = '\0';
    return result;
}
