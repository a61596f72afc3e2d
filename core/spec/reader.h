// The state of reading one document: where in it the reader is, for errors, and what later keys need of earlier ones.
#pragma once

#include "base/error.h"
#include "spec/json.h"
#include "spec/table.h"

// One key or index in the path from the document's root to the value being read.
typedef struct gr_step {
    const char *key; // as the user spelled it; NULL in a list
    size_t index;
    json_t *json;
} gr_step;

typedef struct gr_poi_name {
    const char *name;
    uint32_t index;
} gr_poi_name;

struct gr_reader {
    gr_arena *arena;
    grotto_error *error;
    gr_step path[GR_MAX_JSON_DEPTH + 8]; // path[0] is the document; defaults go a few levels deeper than it does
    size_t depth;

    const gr_spec *spec;        // as far as it is read; NULL in a list of edits
    const gr_spec *cave;        // in a list of edits, the spec whose materials they may name
    const gr_biome_spec *biome; // the entry of `biomes` that is being read, if any
    gr_poi_name *names;         // of the listed POIs, sorted
    gr_box extent;              // holds the positions and shapes read so far, when the spec has no bounds
    size_t via_count;           // in all the links so far
    gr_data_list data;          // of the solids so far. Whoever made the reader releases them
    double derived;             // the work that shape grammars have done so far
    bool in_rule;               // of a shape grammar
};

// Takes over the reference to a solid's new data, which is NULL if memory ran out.
static inline grotto_status gr_keep_data(gr_reader *reader, const grotto_solid_data *data) {
    return gr_take_data(&reader->data, reader->arena, data) ? GROTTO_OK : gr_no_memory(reader->error);
}

// Steps into a key, or with a NULL key into an item. A failure leaves the path as it is, since reading ends there.
static inline void gr_enter(gr_reader *reader, const char *key, size_t index, json_t *json) {
    reader->path[++reader->depth] = (gr_step){key, index, json};
}

static inline void gr_leave(gr_reader *reader) {
    reader->depth--;
}

// Steps into a key of the current object, however it is spelled there. Its value, or NULL if it is absent or null.
json_t *gr_enter_key(gr_reader *reader, const char *name);
bool gr_has_key(gr_reader *reader, const char *name);

// Keys and keywords match whatever their letter case, spaces, underscores and hyphens.
bool gr_same_word(const char *a, const char *b);

// A search for the word that a misspelt one was meant to be. It starts zeroed, and the first of equals wins.
typedef struct gr_nearest_word {
    const char *word;
    size_t distance; // how many letters must be added, dropped, changed or swapped
} gr_nearest_word;

void gr_offer_word(gr_nearest_word *nearest, const char *misspelt, const char *word);

// Records an error at the current value. The detail starts with the value's path, and the text carries on from it.
__attribute__((format(printf, 3, 4))) void gr_record_refusal(gr_reader *reader, grotto_status status,
                                                             const char *format, ...);
#define gr_refuse(reader, ...) (gr_record_refusal(reader, GROTTO_INVALID, __VA_ARGS__), GROTTO_INVALID)
#define gr_refuse_excess(reader, ...) (gr_record_refusal(reader, GROTTO_OVER_LIMIT, __VA_ARGS__), GROTTO_OVER_LIMIT)
#define gr_refuse_key(reader, name, ...) (gr_enter_key(reader, name), gr_refuse(reader, __VA_ARGS__))
#define gr_refuse_type(reader, json, wanted) gr_refuse(reader, "must be %s, not %s.", wanted, gr_json_kind(json))

// Parts of messages, which last as long as the reader's arena. A user's text in quotes, cut short if it is long:
const char *gr_quoted(gr_reader *reader, const char *text);
// Adds a word to a list such as "a, b or c".
const char *gr_choices(gr_reader *reader, const char *so_far, const char *word, bool last);
