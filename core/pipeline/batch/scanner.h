// Reads JSON a token at a time, and builds no tree. A batch is megabytes of numbers, and jansson would take ten times
// as long to parse them as the cave takes to answer.
#pragma once

#include "base/arena.h"
#include "base/error.h"

enum {
    GR_DEEPEST_SCAN = 6
};

typedef struct gr_scanner {
    const char *start, *at, *end;
    grotto_error *error;
    gr_arena *arena; // takes the strings
    // The open objects and lists, for an error's pointer.
    struct gr_scan_level {
        const char *key; // NULL in a list, and before an object's first key
        size_t count;    // of the members or items begun
        uint32_t seen;   // a bit for each of an object's keys
        bool is_list;
    } levels[GR_DEEPEST_SCAN];
    int depth;
} gr_scanner;

// Records an error at the current value. The detail starts with the value's path, and the text carries on from it.
__attribute__((format(printf, 3, 4))) void gr_record_scan_error(const gr_scanner *scan, grotto_status status,
                                                                const char *format, ...);
#define gr_scan_refuse(scan, status, ...) (gr_record_scan_error(scan, status, __VA_ARGS__), (status))
// For text that is not JSON.
grotto_status gr_scan_malformed(const gr_scanner *scan, const char *expected);
// For a value of another type than is wanted, or for what is no value at all.
grotto_status gr_scan_mismatch(const gr_scanner *scan, const char *wanted);

// Skips white space, and returns the next byte; 0 at the end.
static inline char gr_scan_peek(gr_scanner *scan) {
    for (; scan->at < scan->end; scan->at++)
        if (*scan->at > ' ' || !(*scan->at == ' ' || *scan->at == '\n' || *scan->at == '\r' || *scan->at == '\t'))
            return *scan->at;
    return 0;
}

// `bracket` opens a list or an object. `wanted` names it in an error.
static inline grotto_status gr_scan_open(gr_scanner *scan, char bracket, const char *wanted) {
    if (gr_scan_peek(scan) != bracket)
        return gr_scan_mismatch(scan, wanted);
    scan->at++;
    scan->levels[scan->depth++] = (struct gr_scan_level){.is_list = bracket == '['};
    return GROTTO_OK;
}

// Moves to the open list's next item, or else closes it and clears `more`.
static inline grotto_status gr_scan_next(gr_scanner *scan, bool *more) {
    struct gr_scan_level *level = &scan->levels[scan->depth - 1];
    const char next = gr_scan_peek(scan);
    *more = next != (level->is_list ? ']' : '}');
    if (*more && level->count && next != ',')
        return gr_scan_malformed(scan, level->is_list ? "a comma or ]" : "a comma or }");
    scan->at += !*more || level->count;
    level->count += *more;
    scan->depth -= !*more;
    return GROTTO_OK;
}

// Moves to the value of the open object's next member and gives its key's place in `keys`, which ends with NULL; or
// else closes the object and gives -1. Keys match as a spec's do, and a member that is null is passed over.
grotto_status gr_scan_member(gr_scanner *scan, const char *const *keys, int *key);

// Within a few units in the last place of the nearest double, and the same on every machine and in every locale.
grotto_status gr_scan_number(gr_scanner *scan, double *value);
grotto_status gr_scan_string(gr_scanner *scan, const char **text);
