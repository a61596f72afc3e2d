// An automaton's rule in its two notations: B14-26/S13-26, and survival/birth/states/neighbourhood, 13-26/14-26/2/M.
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

// Numbers and ranges between commas. Under moore_2d each digit is a count, so the commas may be left out.
static grotto_status read_counts(gr_reader *reader, const char *text, gr_neighborhood neighborhood, uint32_t *mask) {
    const bool one_digit = neighborhood == GR_MOORE_2D;
    const uint32_t most = neighbour_counts[neighborhood];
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
            return gr_refuse(reader, "counts %u neighbours, but a cell has %u in the %s neighborhood.%s", last, most,
                             neighborhoods[neighborhood],
                             last > 99 ? " Put commas between counts, or use moore_2d for a floor plan." : "");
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

static bool starts_with_letter(const char *part, const char *either_case) {
    return *part == either_case[0] || *part == either_case[1];
}

static grotto_status read_parts(gr_reader *reader, const char **parts, size_t count, bool key_given, gr_rule *rule) {
    if (count == 2) {
        const char *birth = parts[!starts_with_letter(parts[0], "Bb")], *survival = parts[birth == parts[0]];
        if (!starts_with_letter(birth, "Bb") || !starts_with_letter(survival, "Ss"))
            return refuse_notation(reader);
        rule->states = 2;
        GR_TRY(read_counts(reader, birth + 1, rule->neighborhood, &rule->birth));
        return read_counts(reader, survival + 1, rule->neighborhood, &rule->survival);
    }
    if (count != MOST_PARTS || !take_number(&parts[2], false, &rule->states) || *parts[2])
        return refuse_notation(reader);
    if (rule->states < 2 || rule->states > MOST_STATES)
        return gr_refuse(reader, "has %u states; it must have from 2 to %d.", rule->states, MOST_STATES);
    GR_TRY(read_letter(reader, parts[3], key_given, rule));
    GR_TRY(read_counts(reader, parts[0], rule->neighborhood, &rule->survival));
    return read_counts(reader, parts[1], rule->neighborhood, &rule->birth);
}

// The notation depends on the neighborhood, so it is read once the other keys are.
static grotto_status read_notation(gr_reader *reader, void *value) {
    const bool key_given = gr_has_key(reader, "neighborhood");
    const char *text = json_string_value(gr_enter_key(reader, "rule"));
    char copy[LONGEST_RULE + 1];
    if (snprintf(copy, sizeof copy, "%s", text) > LONGEST_RULE)
        return gr_refuse_excess(reader, "is longer than the limit of %d bytes.", LONGEST_RULE);
    const char *parts[MOST_PARTS + 1] = {0};
    size_t count = 0;
    for (char *rest = copy; rest && count <= MOST_PARTS; count++) {
        parts[count] = strsep(&rest, "/");
        skip_spaces(&parts[count]);
    }
    GR_TRY(read_parts(reader, parts, count, key_given, value));
    gr_leave(reader);
    return GROTTO_OK;
}

static grotto_status require_text(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    (void)key;
    (void)owner;
    return json_is_string(json) ? GROTTO_OK : refuse_notation(reader);
}

static void write_counts(gr_buffer *text, const char *prefix, uint32_t mask, gr_neighborhood neighborhood) {
    gr_buffer_text(text, prefix);
    const size_t start = text->size;
    for (uint32_t count = 0; mask >> count; count++) {
        if (!(mask >> count & 1))
            continue;
        const bool follows = count > 0 && mask >> (count - 1) & 1, goes_on = mask >> (count + 1) & 1;
        if (neighborhood == GR_MOORE_2D)
            gr_buffer_printf(text, "%u", count);
        else if (!follows || !goes_on)
            gr_buffer_printf(text, "%s%u", follows ? "-" : text->size > start ? "," : "", count);
    }
}

static void write_notation(gr_writer *writer, const gr_key *key, const void *owner) {
    (void)key;
    const gr_rule *rule = owner;
    if (rule->states == 2) {
        write_counts(&writer->text, "\"B", rule->birth, rule->neighborhood);
        write_counts(&writer->text, "/S", rule->survival, rule->neighborhood);
    } else {
        write_counts(&writer->text, "\"", rule->survival, rule->neighborhood);
        write_counts(&writer->text, "/", rule->birth, rule->neighborhood);
        gr_buffer_printf(&writer->text, "/%u/%s", rule->states, rule->neighborhood == GR_VON_NEUMANN ? "N" : "M");
    }
    gr_buffer_text(&writer->text, "\"");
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
