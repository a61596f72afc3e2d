#include "resources/settlement.h"

#include "resources/cave_query.h"

#include <stdlib.h>

enum {
    QUICK_CHUNKS = 48, // in the edits' boxes, summed
    QUICK_SPAN = 8,    // chunks across the map
};

// A history that notes which chunks it is asked about.
typedef struct watched_history {
    grotto_history inner;
    chunk_box *noted;
} watched_history;

static void widen(int32_t *first, int32_t *last, int32_t index, int32_t lod) {
    int32_t low = index * (1 << lod), high = low + (1 << lod) - 1;
    *first = low < *first ? low : *first;
    *last = high > *last ? high : *last;
}

static const chunk_box no_chunks = {{0, INT32_MAX, INT32_MAX, INT32_MAX}, {0, INT32_MIN, INT32_MIN, INT32_MIN}};

static void note(chunk_box *box, grotto_chunk_key key) {
    widen(&box->first.x, &box->last.x, key.x, key.lod);
    widen(&box->first.y, &box->last.y, key.y, key.lod);
    widen(&box->first.z, &box->last.z, key.z, key.lod);
}

static bool edits_in(void *context, grotto_chunk_key first, grotto_chunk_key last, grotto_edits *edits) {
    watched_history *watched = context;
    note(watched->noted, first);
    note(watched->noted, last);
    return watched->inner.edits_in(watched->inner.context, first, last, edits);
}

static bool some_edits_in(void *context, grotto_chunk_key first, grotto_chunk_key last, grotto_edit_filter filter,
                          grotto_edits *edits) {
    watched_history *watched = context;
    note(watched->noted, first);
    note(watched->noted, last);
    return watched->inner.some_edits_in(watched->inner.context, first, last, filter, edits);
}

static uint64_t version_of(void *context, grotto_chunk_key key, uint32_t layers) {
    watched_history *watched = context;
    grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
    for (size_t i = grotto_chunk_sources(key, layers, sources); i-- > 0;)
        note(watched->noted, sources[i]);
    return watched->inner.version_of(watched->inner.context, key, layers);
}

static bool still_holds(const settlement *known, const plan *made, const edited_cave *parent) {
    uint32_t end = 0;
    if (!cave_id_equal(&known->parent, &made->root) && !history_find_ancestor(parent, &known->parent, &end))
        return false;
    const chunk_region region = chunk_region_between(known->read.first, known->read.last);
    size_t count = 0;
    if (known->read.first.x <= known->read.last.x)
        free(history_changes(parent, end, &region, &count));
    return count == 0;
}

problem *settle(settlement *known, job *self, const tools *with, const plan *made, const edited_cave *parent,
                grotto_request *request) {
    bool holds = still_holds(known, made, parent);
    known->parent = parent ? edited_cave_record(parent)->id : made->root;
    if (holds)
        return NULL;
    known->read = no_chunks;
    watched_history watched = {history_view(parent), &known->read};
    const grotto_history edits = {edits_in,      version_of,           &watched,
                                  some_edits_in, watched.inner.length, watched.inner.lineage};
    cave_query view;
    problem *fault = cave_query_open_with(&view, self, with, made, edits, 0);
    grotto_error error;
    if (!fault)
        fault = problem_from_core(grotto_request_settle(view.query, request, &error), &error);
    grotto_query_free(view.query);
    return fault ? fault : footprint_check_size(made->cave, request->edits);
}

lane digging_lane(const plan *made, grotto_edits edits) {
    chunk_box all = no_chunks;
    double chunks = 0;
    for (size_t i = 0; i < edits.count; i++) {
        grotto_chunk_key first, last;
        if (edits.items[i].op >= GROTTO_DEPOSIT || edits.items[i].shape == GROTTO_MESH)
            return LANE_PLAN;
        if (edits.items[i].op == GROTTO_MARK || !grotto_edit_rock_range(made->cave, &edits.items[i], 0, &first, &last))
            continue;
        chunks += (1.0 + last.x - first.x) * (1.0 + last.y - first.y) * (1.0 + last.z - first.z);
        note(&all, first);
        note(&all, last);
        if (chunks > QUICK_CHUNKS || all.last.x - all.first.x >= QUICK_SPAN || all.last.z - all.first.z >= QUICK_SPAN)
            return LANE_PLAN;
    }
    return LANE_CHUNK;
}
