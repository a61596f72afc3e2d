// The automata: where they run, on what cells, and by which rules.
#include "base/quote.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"
#include "spec/schema.h"

#include <stdlib.h>

// In the order of gr_automata_where, starting at GR_AUTOMATA_CHAMBERS.
static const char *const places[] = {"chambers", "everywhere", NULL};
static const gr_key name_item = {.type = &gr_poi_type};

static int compare_indices(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

// The order of the names means nothing, so they are sorted: every order then gives the same id.
static grotto_status read_names(gr_reader *reader, const gr_key *key, json_t *json, gr_automata_spec *automata) {
    GR_TRY(gr_list_type.read(reader, key, json, automata));
    uint32_t *pois = (uint32_t *)automata->pois;
    qsort(pois, automata->poi_count, sizeof *pois, compare_indices);
    for (uint32_t i = 1; i < automata->poi_count; i++)
        if (pois[i] == pois[i - 1])
            return gr_refuse(reader, "names %s twice.", gr_quoted(reader, reader->spec->pois[pois[i]].name));
    automata->where = GR_AUTOMATA_NAMED;
    return GROTTO_OK;
}

static grotto_status read_where(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_automata_spec *automata = owner;
    if (json_is_array(json))
        return read_names(reader, key, json, automata);
    const char *word = json_string_value(json);
    for (uint32_t i = 0; word && places[i]; i++)
        if (gr_same_word(word, places[i])) {
            automata->where = (gr_automata_where)(GR_AUTOMATA_CHAMBERS + i);
            return GROTTO_OK;
        }
    return gr_refuse(reader, "must be chambers, everywhere or a list of POI names, not %s.",
                     word ? gr_quoted(reader, word) : gr_json_kind(json));
}

static void write_where(gr_writer *writer, const gr_key *key, const void *owner) {
    const gr_automata_spec *automata = owner;
    if (automata->where == GR_AUTOMATA_NAMED)
        gr_list_type.write(writer, key, owner);
    else
        gr_buffer_json_string(&writer->text, places[automata->where - GR_AUTOMATA_CHAMBERS]);
}

static void describe_where(gr_schema *schema, const gr_key *key) {
    gr_describe_word_or(schema, key, places, gr_describe_list);
}

static const gr_type gr_where_type = {.read = read_where, .write = write_where, .describe = describe_where};
static const gr_key rule_item = {.type = &gr_object_type, .record = &gr_rule_record};

static const gr_key automata_keys[] = {
    {GR_KEY("where", where, gr_automata_spec, pois), GR_ITEMS(&name_item, uint32_t, gr_automata_spec, poi_count),
     .fallback = "\"chambers\"", .min = 1, .max = GR_MAX_POIS,
     .about = "In every chamber, in all the rock, or in the chambers of the POIs named."},
    {GR_KEY("cell_size", number, gr_automata_spec, cell_size), .fallback = "1.5", .min = 0.125, .max = 16,
     .about = "The side of a cell."},
    {GR_KEY("fill", number, gr_automata_spec, fill), .fallback = "0.45", .min = 0, .max = 1,
     .about = "The share of cells that start as rock."},
    {GR_KEY("blur", number, gr_automata_spec, blur), .fallback = "0.5", .min = 0, .max = 3,
     .about = "How far the result is smoothed, in cells."},
    {GR_KEY("rules", list, gr_automata_spec, rules), GR_ITEMS(&rule_item, gr_rule, gr_automata_spec, rule_count),
     .fallback = "[{\"rule\":\"B14-26/S13-26\",\"steps\":2}]", .max = 16,
     .about = "Run in order. An empty list leaves the starting cells as they are."},
    {0},
};

static grotto_status check_automata(gr_reader *reader, void *value) {
    const gr_automata_spec *automata = value;
    uint32_t steps = 0;
    for (uint32_t i = 0; i < automata->rule_count; i++)
        steps += automata->rules[i].steps;
    if (steps <= GR_MAX_STEPS)
        return GROTTO_OK;
    gr_enter_key(reader, "rules");
    return gr_refuse_excess(reader, "take %u steps in all; the limit is %d.", steps, GR_MAX_STEPS);
}

const gr_record gr_automata_record = {.name = "automata", .keys = automata_keys, .check = check_automata};

static void write_automata(gr_writer *writer, const gr_key *key, const void *owner) {
    if (((const gr_automata_spec *)gr_const_slot(key, owner))->where == GR_AUTOMATA_OFF)
        gr_buffer_text(&writer->text, "false");
    else
        gr_object_type.write(writer, key, owner);
}

const gr_type gr_automata_type = {.read = gr_read_switch, .write = write_automata, .describe = gr_describe_switch};
