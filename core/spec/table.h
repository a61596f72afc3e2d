// The tables that describe a spec. A row names a key, its type, its place in a struct, its default and its limits;
// reading, the canonical form, the id and the JSON Schema all follow from the rows.
//
// To add a key, add a row. For an object, first write its struct and its gr_record in a file under keys/. A value with
// a notation of its own, such as a rule, is one more gr_type. Rows are read from the top, so a row may rely on those
// above it; they are also hashed in that order, so moving one changes ids.
//
// A new key must change no old id or cave: give it `.since`, and a `fallback` that turns it off, or none. To turn it on
// by default in the newest generator, add a line to generators.c.
#pragma once

#include "base/buffer.h"
#include "spec/spec.h"

#include <jansson.h>

typedef struct gr_key gr_key;
typedef struct gr_record gr_record;
typedef struct gr_reader gr_reader;
typedef struct gr_schema gr_schema;

typedef struct gr_writer {
    gr_buffer text;
    const gr_spec *spec;    // NULL in a list of edits
    const gr_spec *cave;    // in a list of edits, the spec whose materials they name
    uint32_t generator;     // whose defaults may be left out
    uint32_t upgraded_from; // during an upgrade, the generator that the values were read under; otherwise 0
    bool terse;             // the form that is hashed: no spaces, and no value that equals its default
    int depth;
} gr_writer;

// Adds the members of a value's JSON Schema to the schema object that is open.
typedef void gr_describer(gr_schema *schema, const gr_key *key);

// `owner` is the struct that the key's offsets refer to. It starts as zeros.
typedef struct gr_type {
    grotto_status (*read)(gr_reader *reader, const gr_key *key, json_t *json, void *owner);
    // Marks a value as not given. NULL if zeros already mean that.
    void (*leave_out)(const gr_key *key, void *owner);
    // Writes nothing for a value that was left out.
    void (*write)(gr_writer *writer, const gr_key *key, const void *owner);
    gr_describer *describe;
} gr_type;

struct gr_key {
    const char *name; // NULL ends a table
    const gr_type *type;
    size_t at;
    const char *about;
    // Generator 1's default, as JSON in its terse form; NULL if there is no constant one. See generators.c for others'.
    const char *fallback;
    // The first generator to be released with this key, if not 1. While it is at its default, an earlier generator's
    // canonical form leaves it out, and so do edits, whose canonical text is hashed for ids.
    uint32_t since;
    bool required;
    bool whole; // a number must be an integer

    double min, max;          // of a number, of each part of a triple, or of the length of a text or a list
    const char *const *words; // a keyword's choices in the order of its enum, then NULL
    const gr_record *record;  // an object's table
    const gr_key *item;       // a list's items, as a nameless key of a struct of `item_size` bytes
    size_t item_size;
    size_t count_at; // a list's uint32_t count; `at` is its pointer
};

struct gr_record {
    const char *name; // unique; what the schema and a tag call it
    const gr_key *keys;
    // Rules that span keys, run once all are read.
    grotto_status (*check)(gr_reader *reader, void *value);
    // With variants, the first key is a gr_tag_type that chooses one, whose keys also refer to this record's struct.
    const gr_record *const *variants; // ends with NULL
};

extern const gr_type gr_number_type;  // double; NaN when left out
extern const gr_type gr_count_type;   // uint32_t
extern const gr_type gr_flag_type;    // bool
extern const gr_type gr_keyword_type; // an enum
extern const gr_type gr_text_type;    // const char *, without control characters
extern const gr_type gr_meta_type;    // const char *: any JSON, as canonical text
extern const gr_type gr_triple_type;  // three doubles; NaN when left out
extern const gr_type gr_object_type;  // a struct, in place
extern const gr_type gr_switch_type;  // a struct in place that starts with `bool enabled`; all zeros for false
extern const gr_type gr_tag_type;     // an enum: the index of one of `record`'s variants
extern const gr_type gr_list_type;    // empty when left out

// The start of a row.
#define GR_KEY(text, kind, owner, member) .name = (text), .type = &gr_##kind##_type, .at = offsetof(owner, member)
// The rest of a list's row, given a pointer to the key of its items.
#define GR_ITEMS(key, type, owner, count) .item = (key), .item_size = sizeof(type), .count_at = offsetof(owner, count)

static inline void *gr_slot(const gr_key *key, void *owner) {
    return (char *)owner + key->at;
}

static inline const void *gr_const_slot(const gr_key *key, const void *owner) {
    return (const char *)owner + key->at;
}

// ---- Parts of the types above, for other types to build on

grotto_status gr_read_number(gr_reader *reader, const gr_key *key, json_t *json, double *number);
grotto_status gr_read_word(gr_reader *reader, const char *const *words, json_t *json, uint32_t *index);
// A list of three or an object with x, y and z. With `gaps`, a part that is null or missing is NaN.
grotto_status gr_read_triple(gr_reader *reader, const gr_key *key, json_t *json, bool gaps, double triple[3]);
grotto_status gr_read_record(gr_reader *reader, const gr_record *record, json_t *json, void *value);
// Reads only the keys that are given, over the values that are there, and sets a bit in `keys` for the row of each. The
// record has no variants, and its check is not run.
grotto_status gr_read_changes(gr_reader *reader, const gr_record *record, json_t *json, void *value, uint64_t *keys);
// Reads a default, given as JSON text, as if the user had written it for this key.
grotto_status gr_read_default(gr_reader *reader, const gr_key *key, const char *text, void *value);

// A number that is not finite is null.
void gr_write_numbers(gr_writer *writer, const double *numbers, size_t count);
void gr_write_record(gr_writer *writer, const gr_record *record, const void *value);
// Writes just those keys, even where they are at their defaults.
void gr_write_changes(gr_writer *writer, const gr_record *record, const void *value, uint64_t keys);
// The comma before an item or a key.
void gr_write_comma(gr_writer *writer);
void gr_write_list(gr_writer *writer, const gr_key *item, const void *items, size_t count, size_t item_size);

// An object that may also be true, for its defaults, or false, which leaves zeros.
grotto_status gr_read_switch(gr_reader *reader, const gr_key *key, json_t *json, void *owner);
void gr_describe_switch(gr_schema *schema, const gr_key *key);

void gr_leave_out_triple(const gr_key *key, void *owner);
void gr_write_triple(gr_writer *writer, const gr_key *key, const void *owner);
void gr_describe_triple(gr_schema *schema, const gr_key *key);

void gr_describe_object(gr_schema *schema, const gr_key *key);
void gr_describe_list(gr_schema *schema, const gr_key *key);
void gr_describe_integer(gr_schema *schema, const gr_key *key);
void gr_describe_string(gr_schema *schema, const gr_key *key);
