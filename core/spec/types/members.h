// The keys that an object has, once its variant is known, and their defaults under a generator.
#pragma once

#include "spec/generators.h"
#include "spec/table.h"

enum {
    GR_MOST_KEYS = 64, // in a record and its variant together
};

typedef struct gr_member {
    const gr_record *record; // the record or variant whose table has the key
    const gr_key *key;
} gr_member;

// A record's keys, followed by those of its chosen variant.
typedef struct gr_members {
    gr_member items[GR_MOST_KEYS];
    size_t count;
} gr_members;

// NULL if the record has no variants.
static inline const gr_record *gr_variant_of(const gr_record *record, const void *value) {
    return record->variants ? record->variants[*(const uint32_t *)gr_const_slot(record->keys, value)] : NULL;
}

static inline void gr_list_members(const gr_record *record, const gr_record *variant, gr_members *list) {
    list->count = 0;
    const gr_record *parts[] = {record, variant, NULL};
    for (const gr_record **part = parts; *part; part++)
        for (const gr_key *key = (*part)->keys; key->name; key++)
            list->items[list->count++] = (gr_member){*part, key};
}

// As terse JSON, or NULL if the key has no constant default.
static inline const char *gr_default_of(gr_member member, uint32_t generator) {
    if (!member.key->fallback)
        return NULL;
    const gr_default *changed = gr_find_default(generator, member.record->name, member.key->name);
    return changed ? changed->json : member.key->fallback;
}

// Edits are read and written without their cave, so no generator may change their defaults.
static inline uint32_t gr_document_generator(const gr_spec *spec) {
    return spec ? spec->generator : 1;
}
