// An automaton's rule in its two notations: with letters, as in B14-26/S13-26 or B2/S/C3, and in the order
// survival/birth/states/neighbourhood, as in 13-26/14-26/2/M, 345/2/4 or 23/3.
#include "spec/generators.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"

#include <string.h>

enum {
    LONGEST_RULE = 200,
    MOST_PARTS = 4,
    MOST_STATES = 256,
    TOO_LARGE = 1000000, // longer numbers stop growing here, so that they cannot overflow
};

static const char *const neighborhoods[] = {"moore", "von_neumann", "moore_2d", NULL};
static const uint32_t neighbour_counts[] = {[GR_MOORE] = 26, [GR_VON_NEUMANN] = 6, [GR_MOORE_2D] = 8};

static grotto_status refuse_notation(gr_reader *reader) {
    return gr_refuse(reader, "must look like B14-26/S13-26, or like 13-26/13-14,17-19/2/M, which is "
                             "survival/birth/states/neighbourhood.");
}

static void skip_spaces(const char **text) {
    *text += strspn(*text, " ");
}

static bool take_number(const char **text, bool one_digit, uint32_t *number) {
    skip_spaces(text);
    const size_t digits = strspn(*text, "0123456789");
    *number = 0;
    for (size_t i = 0; i < digits && !(one_digit && i); i++, ++*text)
        *number = *number < TOO_LARGE ? *number * 10 + (uint32_t)(**text - '0') : *number;
    skip_spaces(text);
    return digits > 0;
}

// Whether the text is a list of counts on a floor plan, where each is one digit: they rise, and stop at 8.
static bool rises_by_digit(const char *text) {
    char last = 0;
    for (; *text; text++) {
        if (*text < '0' || *text > '9')
            continue;
        if (*text <= last || *text == '9')
            return false;
        last = *text;
    }
    return true;
}

// Whether it is several digits with nothing between them.
static bool is_run_of_digits(const char *text) {
    return !strpbrk(text, ",-") && strspn(text + strspn(text, " "), "0123456789") > 1;
}

// In B3/S23, the 23 may be one count or two.
static bool reads_both_ways(const char *birth, const char *survival) {
    return rises_by_digit(birth) && rises_by_digit(survival) && (is_run_of_digits(birth) || is_run_of_digits(survival));
}

// Numbers and ranges between commas. Under moore_2d each digit is a count, so the commas may be left out.
static grotto_status read_counts(gr_reader *reader, const char *text, gr_neighborhood neighborhood, uint32_t *mask) {
    const bool one_digit = neighborhood == GR_MOORE_2D;
    const uint32_t most = neighbour_counts[neighborhood];
    const bool may_be_digits = is_run_of_digits(text) && rises_by_digit(text);
    for (skip_spaces(&text); *text; text += *text == ',' && text[1]) {
        uint32_t first = 0;
        if (!take_number(&text, one_digit, &first))
            return refuse_notation(reader);
        uint32_t last = first;
        if (*text == '-') {
            text++;
            if (!take_number(&text, one_digit, &last) || last < first)
                return refuse_notation(reader);
        }
        if (last > most)
            return gr_refuse(
                reader, "counts %u neighbours, but a cell has %u in the %s neighborhood.%s", last, most,
                neighborhoods[neighborhood],
                last > 99 || may_be_digits ? " Put commas between counts, or use moore_2d for a floor plan." : "");
        *mask |= (2U << last) - (1U << first);
    }
    return GROTTO_OK;
}

// The letter stands in for the neighborhood key, and must agree with it if both are given.
static grotto_status read_letter(gr_reader *reader, const char *letter, bool key_given, gr_rule *rule) {
    const bool von_neumann = gr_same_word(letter, "n") || gr_same_word(letter, "vn");
    if (!von_neumann && !gr_same_word(letter, "m"))
        return gr_refuse(reader, "must end in M for Moore, or in N or VN for von Neumann.");
    if (key_given && von_neumann != (rule->neighborhood == GR_VON_NEUMANN))
        return gr_refuse(reader, "ends in %s, but its neighborhood is %s.", gr_quoted(reader, letter),
                         neighborhoods[rule->neighborhood]);
    if (von_neumann)
        rule->neighborhood = GR_VON_NEUMANN;
    return GROTTO_OK;
}

// The parts of a rule, without their letters. Those that it leaves out are NULL.
typedef struct notation {
    const char *birth, *survival, *states, *letter;
    bool lettered;
} notation;

static const char *after_letter(const char *part, const char *letters) {
    return *part && strchr(letters, *part) ? part + 1 : NULL;
}

static notation name_parts(const char **parts, size_t count) {
    const size_t birth = after_letter(parts[0], "Ss") != NULL;
    if (!after_letter(parts[0], "BbSs"))
        return (notation){parts[1], parts[0], parts[2], parts[3], false};
    if (count < 2 || count > 3)
        return (notation){0};
    const char *states = parts[2] && after_letter(parts[2], "CcGg") ? parts[2] + 1 : parts[2];
    return (notation){after_letter(parts[birth], "Bb"), after_letter(parts[!birth], "Ss"), states, NULL, true};
}

static grotto_status refuse_two_meanings(gr_reader *reader) {
    return gr_refuse(reader,
                     "can be read two ways. For a floor plan, where each digit is a count, add \"neighborhood\": "
                     "\"moore_2d\". For 3D, where 23 is twenty-three, add \"neighborhood\": \"moore\".");
}

static grotto_status read_parts(gr_reader *reader, notation parts, bool key_given, gr_rule *rule) {
    const char *states = parts.states ? parts.states : "2";
    if (!parts.birth || !parts.survival || !take_number(&states, false, &rule->states) || *states ||
        parts.birth[strspn(parts.birth, "0123456789,- ")] || parts.survival[strspn(parts.survival, "0123456789,- ")])
        return refuse_notation(reader);
    if (rule->states < 2 || rule->states > MOST_STATES)
        return gr_refuse(reader, "has %u states; it must have from 2 to %d.", rule->states, MOST_STATES);
    if (parts.letter)
        GR_TRY(read_letter(reader, parts.letter, key_given, rule));
    // Of the forms that name no neighborhood, only B/S is usual in 3D.
    const bool unstated = !parts.letter && !key_given;
    if (unstated && (!parts.lettered || parts.states))
        return refuse_two_meanings(reader);
    GR_TRY(read_counts(reader, parts.birth, rule->neighborhood, &rule->birth));
    GR_TRY(read_counts(reader, parts.survival, rule->neighborhood, &rule->survival));
    if (unstated && gr_generator_of(reader->spec->generator)->clear_rules &&
        reads_both_ways(parts.birth, parts.survival))
        return refuse_two_meanings(reader);
    return GROTTO_OK;
}

// The notation depends on the neighborhood, so it is read once the other keys are.
static grotto_status read_notation(gr_reader *reader, void *value) {
    const bool key_given = gr_has_key(reader, "neighborhood");
    const char *text = json_string_value(gr_enter_key(reader, "rule"));
    char copy[LONGEST_RULE + 1];
    if (snprintf(copy, sizeof copy, "%s", text) > LONGEST_RULE)
        return gr_refuse_excess(reader, "is longer than the limit of %d bytes.", LONGEST_RULE);
    const char *parts[MOST_PARTS + 1] = {copy};
    size_t count = 0;
    for (char *rest = copy; rest && count <= MOST_PARTS; count++) {
        parts[count] = strsep(&rest, "/");
        skip_spaces(&parts[count]);
    }
    if (count > MOST_PARTS)
        return refuse_notation(reader);
    GR_TRY(read_parts(reader, name_parts(parts, count), key_given, value));
    gr_leave(reader);
    return GROTTO_OK;
}

static grotto_status require_text(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    (void)key;
    (void)owner;
    return json_is_string(json) ? GROTTO_OK : refuse_notation(reader);
}

typedef struct count_list {
    char text[80];
} count_list;

static count_list list_counts(uint32_t mask, gr_neighborhood neighborhood) {
    count_list list = {""};
    for (uint32_t count = 0; mask >> count; count++) {
        const bool follows = count > 0 && mask >> (count - 1) & 1, goes_on = mask >> (count + 1) & 1;
        const size_t size = strlen(list.text);
        if (mask >> count & 1 && (neighborhood == GR_MOORE_2D || !follows || !goes_on))
            snprintf(list.text + size, sizeof list.text - size, "%s%u",
                     neighborhood == GR_MOORE_2D || !size ? ""
                     : follows                            ? "-"
                                                          : ",",
                     count);
    }
    return list;
}

// The neighborhood key is left out where it has its default, so the text must read back without it.
static void write_notation(gr_writer *writer, const gr_key *key, const void *owner) {
    (void)key;
    const gr_rule *rule = owner;
    const count_list birth = list_counts(rule->birth, rule->neighborhood),
                     survival = list_counts(rule->survival, rule->neighborhood);
    const bool needs_letter = rule->neighborhood == GR_MOORE && gr_generator_of(writer->spec->generator)->clear_rules &&
                              reads_both_ways(birth.text, survival.text);
    if (rule->states == 2 && !needs_letter)
        gr_buffer_printf(&writer->text, "\"B%s/S%s\"", birth.text, survival.text);
    else
        gr_buffer_printf(&writer->text, "\"%s/%s/%u/%s\"", survival.text, birth.text, rule->states,
                         rule->neighborhood == GR_VON_NEUMANN ? "N" : "M");
}

static const gr_type gr_notation_type = {.read = require_text, .write = write_notation, .describe = gr_describe_string};

static const gr_key rule_keys[] = {
    {GR_KEY("rule", notation, gr_rule, birth), .required = true,
     .about =
         "B14-26/S13-26, or survival/birth/states/neighbourhood as in 13-26/13-14,17-19/2/M. A live cell is rock."},
    {GR_KEY("steps", count, gr_rule, steps), .fallback = "1", .min = 0, .max = GR_MAX_STEPS,
     .about = "How many times the rule is applied."},
    {GR_KEY("neighborhood", keyword, gr_rule, neighborhood), .fallback = "\"moore\"", .words = neighborhoods,
     .about = "Which cells count: the 26 around, the 6 that share a face, or the 8 in a floor plan that is then "
              "extruded."},
    {0},
};

const gr_record gr_rule_record = {.name = "rule", .keys = rule_keys, .check = read_notation};
