#include "encode/export/weld.h"

#include "base/error.h"
#include "base/hash.h"
#include "mesh/copy.h"

#include <stdlib.h>
#include <string.h>

enum {
    // In lattice steps. A chunk's vertices lie in its own cells, or with a dual extractor in those just below
    // them. So only these can belong to a neighbour too.
    LAST_SHARED_BELOW = 0,
    FIRST_SHARED_ABOVE = (GR_CELLS - 1) * GR_SUBCELLS,
    PLACES = 27, // on each axis: near the low face, clear of both, or near the high one
    MIDDLE = PLACES / 2,
    FEWEST_SLOTS = 1 << 10,
};

typedef struct gr_listed_chunk {
    grotto_chunk_key key;
    size_t turn;
} listed_chunk;

// What makes two chunks' vertices the same one. It has no padding, so that it compares as bytes.
typedef struct identity {
    int64_t position[3];
    uint32_t normal[3];
    int32_t lod;
} identity;

typedef struct gr_open_vertex {
    identity id;
    uint32_t hash, number;
    uint32_t last_turn; // of the last chunk that may share it
} open_vertex;

typedef struct gr_vertex_slot {
    uint32_t hash;
    uint32_t vertex; // its index among the open ones + 1, or 0
} vertex_slot;

static int compare_listed(const void *a, const void *b) {
    return gr_compare_keys(((const listed_chunk *)a)->key, ((const listed_chunk *)b)->key);
}

grotto_status gr_welder_create(grotto_chunk_list chunks, gr_welder *welder, grotto_error *error) {
    *welder = (gr_welder){.listed = calloc(chunks.count + 1, sizeof(listed_chunk)), .listed_count = chunks.count};
    if (!welder->listed)
        return gr_no_memory(error);
    for (size_t turn = 0; turn < chunks.count; turn++)
        welder->listed[turn] = (listed_chunk){chunks.keys[turn], turn};
    qsort(welder->listed, chunks.count, sizeof(listed_chunk), compare_listed);
    for (size_t i = 1; i < chunks.count; i++) {
        const grotto_chunk_key key = welder->listed[i].key;
        if (!gr_compare_keys(key, welder->listed[i - 1].key))
            return gr_fail(error, GROTTO_INVALID, "Chunk %d/%d/%d/%d is listed twice.", key.lod, key.x, key.y, key.z);
    }
    return GROTTO_OK;
}

void gr_welder_free(gr_welder *welder) {
    free(welder->listed);
    free(welder->open);
    free(welder->slots);
}

bool gr_welder_find(const gr_welder *welder, grotto_chunk_key key, size_t *turn) {
    const listed_chunk *found =
        bsearch(&(listed_chunk){key, 0}, welder->listed, welder->listed_count, sizeof *found, compare_listed);
    *turn = found ? found->turn : 0;
    return found;
}

// For each place in a chunk, the turn of the last chunk that could have a vertex there.
static void find_last_turns(const gr_welder *welder, grotto_chunk_key key, size_t last[PLACES]) {
    for (int place = 0; place < PLACES; place++) {
        const grotto_chunk_key beside = {key.lod, key.x + place % 3 - 1, key.y + place / 3 % 3 - 1,
                                         key.z + place / 9 - 1};
        gr_welder_find(welder, beside, &last[place]);
    }
    // An edge or a corner is also shared with the chunks across its faces.
    for (int stride = 1; stride < PLACES; stride *= 3)
        for (int place = 0; place < PLACES; place++) {
            const size_t across = last[place - (place / stride % 3 - 1) * stride];
            last[place] = across > last[place] ? across : last[place];
        }
}

static int place_of(const int16_t position[4]) {
    int place = 0;
    for (int axis = 2; axis >= 0; axis--)
        place = 3 * place + (position[axis] > LAST_SHARED_BELOW) + (position[axis] >= FIRST_SHARED_ABOVE);
    return place;
}

static identity identify(grotto_chunk_key key, const gr_mesh *mesh, uint32_t vertex) {
    identity id = {.lod = key.lod};
    for (int axis = 0; axis < 3; axis++) {
        const float unsigned_zero = mesh->normals[vertex][axis] + 0.0F;
        memcpy(&id.normal[axis], &unsigned_zero, sizeof unsigned_zero);
        id.position[axis] = (int64_t)gr_key_axis(key, axis) * GR_CHUNK_STEPS + mesh->positions[vertex][axis];
    }
    return id;
}

// The slot that has the vertex, or the empty one where it belongs.
static vertex_slot *find_slot(const gr_welder *welder, const identity *id, uint32_t hash) {
    for (size_t at = hash;; at++) {
        vertex_slot *slot = &welder->slots[at & (welder->slot_count - 1)];
        if (!slot->vertex || (slot->hash == hash && !memcmp(&welder->open[slot->vertex - 1].id, id, sizeof *id)))
            return slot;
    }
}

// When the table would pass half full, drops the vertices that no chunk to come can have, and leaves it a quarter full
// at most.
static bool make_room(gr_welder *welder, size_t turn, size_t count) {
    if (2 * (welder->open_count + count) < welder->slot_count)
        return true;
    size_t kept = 0, slot_count = FEWEST_SLOTS;
    for (size_t at = 0; at < welder->open_count; at++) {
        welder->open[kept] = welder->open[at];
        kept += welder->open[at].last_turn >= turn;
    }
    while (slot_count < 4 * kept || slot_count <= 2 * (kept + count))
        slot_count *= 2;
    open_vertex *open = realloc(welder->open, slot_count / 2 * sizeof *open);
    if (!open)
        return false;
    free(welder->slots);
    welder->open = open;
    welder->open_count = kept;
    welder->slots = calloc(slot_count, sizeof *welder->slots);
    welder->slot_count = welder->slots ? slot_count : 0;
    for (uint32_t at = 0; welder->slots && at < kept; at++)
        *find_slot(welder, &open[at].id, open[at].hash) = (vertex_slot){open[at].hash, at + 1};
    return welder->slots;
}

// The number that an earlier chunk gave the vertex, or else `fresh`, which is remembered if a later one may need it.
static uint32_t number_shared(gr_welder *welder, identity id, uint32_t fresh, size_t turn, size_t last_turn) {
    const uint32_t hash = (uint32_t)gr_hash_cell(id.normal[0], id.position[0], id.position[1], id.position[2]);
    vertex_slot *slot = find_slot(welder, &id, hash);
    if (slot->vertex)
        return welder->open[slot->vertex - 1].number;
    if (last_turn > turn) {
        welder->open[welder->open_count++] = (open_vertex){id, hash, fresh, (uint32_t)last_turn};
        *slot = (vertex_slot){hash, (uint32_t)welder->open_count};
    }
    return fresh;
}

grotto_status gr_weld(gr_welder *welder, grotto_chunk_key key, const gr_mesh *mesh, uint32_t run_size,
                      const gr_job *job, gr_welded *welded) {
    size_t last_turns[PLACES];
    find_last_turns(welder, key, last_turns);
    const size_t turn = last_turns[MIDDLE], corners = 3 * (size_t)mesh->triangle_count;
    uint32_t *numbers = GR_ALLOC(job->scratch, uint32_t, mesh->vertex_count);
    gr_mesh added;
    if (!numbers || !gr_reserve_like(mesh, mesh->vertex_count, mesh->triangle_count, job->scratch, &added) ||
        !make_room(welder, turn, mesh->vertex_count))
        return gr_no_memory(job->error);

    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const int place = place_of(mesh->positions[vertex]);
        const uint32_t fresh = run_size + added.vertex_count;
        numbers[vertex] = place == MIDDLE
                              ? fresh
                              : number_shared(welder, identify(key, mesh, vertex), fresh, turn, last_turns[place]);
        if (numbers[vertex] == fresh)
            gr_copy_vertex(mesh, vertex, &added, added.vertex_count++);
    }
    added.triangle_count = mesh->triangle_count;
    for (size_t corner = 0; corner < corners; corner++)
        added.indices[corner] = numbers[mesh->indices[corner]];
    *welded = (gr_welded){added, run_size + added.vertex_count};
    return GROTTO_OK;
}
