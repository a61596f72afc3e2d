// A hash table of entries that are embedded in their items and keyed by bytes. It starts zeroed.
#ifndef GROTTOD_COMMON_TABLE_H
#define GROTTOD_COMMON_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct table_key {
    const void *bytes; // in an entry, these live as long as it does
    uint32_t size, hash;
} table_key;

typedef struct table_entry {
    struct table_entry *next;
    table_key key;
} table_entry;

typedef struct table {
    table_entry **buckets;
    size_t bucket_count, count;
} table;

// Clients choose the keys, so the hash has a secret. Call this once, before any thread starts.
void table_choose_secret(void);
table_key table_key_of(const void *bytes, size_t size);

table_entry *table_find(const table *map, table_key key);
void table_insert(table *map, table_entry *entry);
// Does nothing to an entry that is not in the table.
void table_remove(table *map, table_entry *entry);
// The entry after `entry`, or the first after NULL, in no useful order.
table_entry *table_next(const table *map, const table_entry *entry);
// Leaves the entries to their owners.
void table_free(table *map);

#endif
