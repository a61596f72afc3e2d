// Writing the tables out as a JSON Schema (draft 2020-12).
#pragma once

#include "spec/table.h"

struct gr_schema {
    gr_buffer text;
    gr_buffer records; // pointers to those referred to so far; each is defined once, so a record may contain itself
};

// Each writes members of a schema, without its braces.
void gr_describe_key(gr_schema *schema, const gr_key *key);
void gr_describe_range(gr_schema *schema, const char *type, const gr_key *key);
void gr_describe_words(gr_schema *schema, const char *const *words);
void gr_describe_reference(gr_schema *schema, const gr_record *record);
