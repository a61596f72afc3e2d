// The grammar, and the notation of its blocks: spaces separate cells along X, commas the rows along Z, and slashes the
// layers from the top down.
#include "base/quote.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"

#include <string.h>

// The density that the digits give, or -1 if they give none from 0 to GR_FULL_DENSITY.
static int density_of(const char *digits, size_t length) {
    if (length < 1 || length > 3 || strspn(digits, "0123456789") < length)
        return -1;
    int density = 0;
    for (size_t at = 0; at < length; at++)
        density = 10 * density + digits[at] - '0';
    return density <= GR_FULL_DENSITY ? density : -1;
}

static bool parse_symbol(const char *word, size_t length, bool condition, gr_symbol *symbol) {
    enum {
        FULL = GR_FULL_DENSITY
    };
    const int density = density_of(word + 1, length - 1);
    const int8_t value = (int8_t)density;
    const struct {
        const char *start;
        bool has_number, is_condition, is_rewrite;
        gr_symbol condition, rewrite;
    } forms[] = {
        {"*", false, true, true, {0, FULL}, {0, 1}},
        {"air", false, true, true, {0, FULL / 2 - 1}, {0, 0}},
        {"rock", false, true, true, {FULL / 2, FULL}, {FULL, 0}},
        {"=", true, true, true, {value, value}, {value, 0}},
        {"<", true, true, false, {0, (int8_t)(value - 1)}, {0}},
        {">", true, true, false, {(int8_t)(value + 1), FULL}, {0}},
        {"+", true, false, true, {0}, {value, 1}},
        {"-", true, false, true, {0}, {(int8_t)-value, 1}},
    };
    for (size_t at = 0; at < sizeof forms / sizeof *forms; at++) {
        const size_t start = strlen(forms[at].start);
        if (strncmp(word, forms[at].start, start) != 0 || (forms[at].has_number ? density < 0 : length != start))
            continue;
        *symbol = condition ? forms[at].condition : forms[at].rewrite;
        return condition ? forms[at].is_condition : forms[at].is_rewrite;
    }
    return false;
}

// Ends a row or a layer, which must be as long as those before it.
static bool close_run(uint32_t *run, uint32_t *size) {
    const bool even = *run && (!*size || *size == *run);
    *size = *run;
    *run = 0;
    return even;
}

static grotto_status parse_block(gr_reader *reader, bool condition, gr_cell_block *block) {
    gr_symbol *next = GR_ALLOC(reader->arena, gr_symbol, strlen(block->text));
    if (!next)
        return gr_no_memory(reader->error);
    block->symbols = next;
    uint32_t cells = 0, rows = 0;
    for (const char *at = block->text;;) {
        at += strspn(at, " ");
        const size_t length = strcspn(at, " ,/");
        if (length && !parse_symbol(at, length, condition, next++))
            return gr_refuse(reader, "has an unknown symbol at %s. Use *, air, rock, or one of %s and 0 to 100.",
                             gr_quoted(reader, at), condition ? "< > =" : "+ - =");
        cells += length > 0;
        at += length;
        if (length)
            continue;
        rows++;
        if (!close_run(&cells, &block->size[0]) || (*at != ',' && !close_run(&rows, &block->size[2])))
            return gr_refuse(reader, "must be a box of symbols, with commas between rows and slashes between layers.");
        block->size[1] += *at != ',';
        if (!*at++)
            return GROTTO_OK;
    }
}

static grotto_status read_block(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_cell_block *block = gr_slot(key, owner);
    GR_TRY(gr_text_type.read(reader, key, json, owner));
    GR_TRY(parse_block(reader, key->at == offsetof(gr_rewrite_spec, match), block));
    for (int axis = 0; axis < 3; axis++)
        if (block->size[axis] > GR_MAX_BLOCK_SIDE)
            return gr_refuse_excess(reader, "is %u cells long in %c; the limit is %d.", block->size[axis], "XYZ"[axis],
                                    GR_MAX_BLOCK_SIDE);
    return GROTTO_OK;
}

static void write_block(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_text_type.write(writer, key, owner);
}

static const gr_type gr_block_type = {.read = read_block, .write = write_block, .describe = gr_describe_string};

static const gr_key rewrite_keys[] = {
    {GR_KEY("match", block, gr_rewrite_spec, match), .required = true, .min = 1, .max = 1000,
     .about = "A block of conditions on density, such as \"air / >20\": air over a cell that is denser than 20."},
    {GR_KEY("write", block, gr_rewrite_spec, write), .required = true, .min = 1, .max = 1000,
     .about = "A block of the same size, of what happens to each cell, such as \"* / -15\"."},
    {GR_KEY("priority", count, gr_rewrite_spec, priority), .fallback = "0", .min = 0, .max = 1000,
     .about = "Of the rules that match in one place, the highest is applied. The seed settles ties."},
    {GR_KEY("chance", number, gr_rewrite_spec, chance), .fallback = "1", .min = 0, .max = 1,
     .about = "The share of its matches that count."},
    {GR_KEY("turn", flag, gr_rewrite_spec, turn), .fallback = "false",
     .about = "Whether it is also tried after each quarter turn about Y."},
    {0},
};

static grotto_status check_rewrite(gr_reader *reader, void *value) {
    const gr_rewrite_spec *rule = value;
    const uint32_t *size = rule->match.size;
    if (memcmp(size, rule->write.size, sizeof rule->write.size) == 0)
        return GROTTO_OK;
    return gr_refuse_key(reader, "write", "must be the size of match: %u by %u by %u cells in X, Y and Z.", size[0],
                         size[1], size[2]);
}

static const gr_record rewrite_record = {.name = "rewrite", .keys = rewrite_keys, .check = check_rewrite};
static const gr_key rewrite_item = {.type = &gr_object_type, .record = &rewrite_record};

static const gr_key grammar_keys[] = {
    {GR_KEY("rules", list, gr_grammar_spec, rules),
     GR_ITEMS(&rewrite_item, gr_rewrite_spec, gr_grammar_spec, rule_count), .required = true, .min = 1, .max = 64,
     .about = "What to look for, and what to make of it."},
    {GR_KEY("passes", count, gr_grammar_spec, passes), .fallback = "8", .min = 1, .max = 256,
     .about = "How often the rules go over the range."},
    // Not `whole`: stored specs of generator 1 have fractions here, and must open.
    {GR_KEY("stride", triple, gr_grammar_spec, stride), .fallback = "[1,1,1]", .min = 1, .max = 64,
     .about = "Cells between the places where rules are tried, along X, Y and Z. Each is rounded down."},
    {GR_KEY("from", point, gr_grammar_spec, from), .about = "The lowest corner of the range. Left out, the bounds'."},
    {GR_KEY("to", point, gr_grammar_spec, to), .about = "Its highest corner. Left out, the bounds'."},
    {GR_KEY("cell_size", number, gr_grammar_spec, cell_size), .fallback = "1.5", .min = 0.125, .max = 16,
     .about = "The side of a cell."},
    {GR_KEY("blur", number, gr_grammar_spec, blur), .fallback = "0.5", .min = 0, .max = 3,
     .about = "How far the result is smoothed, in cells."},
    {0},
};

static grotto_status check_grammar(gr_reader *reader, void *value) {
    const gr_grammar_spec *grammar = value;
    if (reader->spec->endless)
        return gr_refuse(reader, "cannot run in an endless cave: its rules start from the whole cave. Use automata or "
                                 "noise there, or give the cave bounds.");
    for (int axis = 0; axis < 3; axis++)
        if (gr_axis(grammar->to, axis) < gr_axis(grammar->from, axis))
            return gr_refuse_key(reader, "to", "must not be less than from in %c.", "XYZ"[axis]);
    return GROTTO_OK;
}

const gr_record gr_grammar_record = {.name = "grammar", .keys = grammar_keys, .check = check_grammar};
