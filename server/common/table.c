#include "common/table.h"

#include "common/memory.h"

#include <sodium.h>

static unsigned char secret[crypto_shorthash_KEYBYTES];

void table_choose_secret(void) {
    crypto_shorthash_keygen(secret);
}

table_key table_key_of(const void *bytes, size_t size) {
    unsigned char hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, secret);
    table_key key = {.bytes = bytes, .size = (uint32_t)size};
    memcpy(&key.hash, hash, sizeof key.hash);
    return key;
}

static table_entry **bucket_of(const table *map, uint32_t hash) {
    return &map->buckets[hash & (map->bucket_count - 1)];
}

table_entry *table_find(const table *map, table_key key) {
    for (table_entry *entry = map->count ? *bucket_of(map, key.hash) : NULL; entry; entry = entry->next)
        if (entry->key.hash == key.hash && entry->key.size == key.size &&
            memcmp(entry->key.bytes, key.bytes, key.size) == 0)
            return entry;
    return NULL;
}

static void link_entry(table *map, table_entry *entry) {
    table_entry **bucket = bucket_of(map, entry->key.hash);
    entry->next = *bucket;
    *bucket = entry;
}

static void grow(table *map) {
    table old = *map;
    map->bucket_count = larger(16, 2 * old.bucket_count);
    map->buckets = allocate_zeroed(map->bucket_count * sizeof(table_entry *));
    for (table_entry *entry = table_next(&old, NULL), *next; entry; entry = next) {
        next = table_next(&old, entry);
        link_entry(map, entry);
    }
    table_free(&old);
}

void table_insert(table *map, table_entry *entry) {
    if (map->count == map->bucket_count)
        grow(map);
    link_entry(map, entry);
    map->count++;
}

void table_remove(table *map, table_entry *entry) {
    if (map->count == 0)
        return;
    for (table_entry **at = bucket_of(map, entry->key.hash); *at; at = &(*at)->next) {
        if (*at == entry) {
            *at = entry->next;
            map->count--;
            return;
        }
    }
}

table_entry *table_next(const table *map, const table_entry *entry) {
    if (entry && entry->next)
        return entry->next;
    for (size_t i = entry ? (entry->key.hash & (map->bucket_count - 1)) + 1 : 0; i < map->bucket_count; i++)
        if (map->buckets[i])
            return map->buckets[i];
    return NULL;
}

void table_free(table *map) {
    free(map->buckets);
    *map = (table){0};
}
