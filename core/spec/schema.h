// Writing the tables out as a JSON Schema (draft 2020-12).
#pragma once

#include "base/json_writer.h"
#include "spec/table.h"

struct gr_schema {
    gr_json json;
    gr_buffer records; // pointers to those referred to so far; each is defined once, so a record may contain itself
};

// Each of these adds members to the schema object that is open.
void gr_describe_range(gr_schema *schema, const char *type, const gr_key *key);
void gr_describe_reference(gr_schema *schema, const gr_record *record);
// An array of exactly `count` items.
void gr_describe_tuple(gr_schema *schema, const gr_key *key, int count, gr_describer *item);
void gr_describe_either(gr_schema *schema, const gr_key *key, gr_describer *first, gr_describer *second);
// One of `words`, or what `other` describes.
void gr_describe_word_or(gr_schema *schema, const gr_key *key, const char *const *words, gr_describer *other);
