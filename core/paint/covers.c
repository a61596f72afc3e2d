// Only vertices in bricks that an ore or a solid comes near are looked at, a brick after another, so that a batch meets
// few.
#include "paint/covers.h"

#include "base/error.h"
#include "field/memo.h"
#include "field/shortlist.h"

// Cells from an ore at which the rock starts to look less altered, and at which it is plain.
static const float halo_full = 0.7F, halo_end = 1.8F;
// Cells on each side of its edge over which its colour fades.
static const float edge_width = 0.35F;

static void mark_near(const gr_chunk_field *chunk, const gr_chunk_materials *materials,
                      uint32_t near[GR_WINDOW][GR_WINDOW]) {
    // A vertex counts to the brick of the sample before it, and shows rock a little behind it.
    const double cell = chunk->level->cell, slack = 1.3 * cell;
    for (uint32_t at = 0; at < materials->deposits.count; at++) {
        const gr_deposit *deposit = &materials->deposits.items[at];
        for (uint32_t limb = 0; limb < deposit->limb_count; limb++)
            gr_mark_bricks(chunk, gr_box_grow(gr_limb_box(deposit, &deposit->limbs[limb]), halo_end * cell + slack),
                           near);
    }
    if (materials->solid_count - materials->shape_count > GR_WINDOW_BRICKS) { // quicker to look at all the vertices
        memset(near, 0xFF, sizeof(uint32_t[GR_WINDOW][GR_WINDOW]));
        return;
    }
    for (uint32_t at = 0; at < materials->solid_count; at++)
        if (gr_changes_material(&materials->solids[at], at >= materials->shape_count))
            gr_mark_bricks(chunk, gr_box_grow(materials->solids[at].box, slack), near);
}

static uint32_t brick_along(int16_t steps) {
    const int brick = (steps + GR_HALO * GR_SUBCELLS) / (GR_BRICK * GR_SUBCELLS);
    return (uint32_t)(brick < 0 ? 0 : brick < GR_WINDOW ? brick : GR_WINDOW - 1);
}

// An ore's colour fades across its edge, so that its outline follows the deposit and not the grid of vertices.
static gr_cover cover_of(const gr_makeup *makeup, int at) {
    const uint8_t source = makeup->sources[at];
    const float cells = makeup->to_ore[at];
    if (source == GR_FROM_ORE)
        return (gr_cover){source, makeup->materials[at], 255,
                          (uint8_t)(255 * gr_clamp(0.7 - 0.3 * cells / edge_width, 0.7, 1))};
    if (source != GR_FROM_BEDROCK)
        return (gr_cover){source, makeup->materials[at], 0, source == GR_FROM_SOLID ? 255 : 0};
    const uint8_t halo = (uint8_t)(255 * gr_clamp((halo_end - cells) / (halo_end - halo_full), 0, 1));
    const double fade = gr_clamp(1 - cells / edge_width, 0, 1);
    return (gr_cover){source, halo ? makeup->near_ores[at] : 0, halo, (uint8_t)(255 * 0.12 * fade * fade)};
}

// Steps from the chunk's origin to the rock that a vertex shows.
static int32_t steps_behind(const gr_vertex_attributes *attributes, uint32_t vertex, int axis) {
    return attributes->positions[vertex][axis] - (int32_t)(attributes->normals[vertex][axis] * GR_WALL_DEPTH);
}

// Vertices wait here until they fill a batch.
typedef struct coverer {
    const gr_chunk_field *chunk;
    const gr_vertex_attributes *attributes;
    gr_shortlist edits; // unset if there are few. With it, a batch holds only one brick's vertices
    gr_cover *covers;
    uint32_t vertices[GR_BATCH];
    int count;
} coverer;

// The memo's covers for a vertex's cell, or NULL; and the `place` that its own has among them.
static gr_known_cover *cell_in_memo(const coverer *work, uint32_t vertex, uint32_t *place) {
    if (!work->chunk->memo || !work->edits.chunk)
        return NULL;
    int at[3];
    *place = 1;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t steps = (uint32_t)(steps_behind(work->attributes, vertex, axis) - GR_LIMITS_FIRST * GR_SUBCELLS);
        if (steps >= GR_LIMITS_SIDE * GR_SUBCELLS)
            return NULL;
        at[axis] = (int)(steps / GR_SUBCELLS) + GR_LIMITS_FIRST;
        *place = *place * GR_SUBCELLS + steps % GR_SUBCELLS;
    }
    return gr_memo_cell(work->chunk->memo, GR_COVERS, at);
}

// Where the cell keeps this place's cover, or has room for it. NULL if neither.
static gr_known_cover *find_in_cell(gr_known_cover *known, uint32_t place) {
    for (int slot = 0; known && slot < GR_MEMO_COVERS; slot++)
        if (!known[slot].place || known[slot].place == place)
            return &known[slot];
    return NULL;
}

static void cover_batch(coverer *work) {
    const gr_chunk_field *chunk = work->chunk;
    gr_batch batch;
    gr_makeup makeup;
    for (int at = 0; at < work->count; at++) {
        uint32_t steps[3];
        for (int axis = 0; axis < 3; axis++)
            steps[axis] = (uint32_t)steps_behind(work->attributes, work->vertices[at], axis) << chunk->key.lod;
        gr_batch_set(&batch, at,
                     (gr_place){chunk->origin.x + steps[0], chunk->origin.y + steps[1], chunk->origin.z + steps[2]});
    }
    if (work->edits.chunk)
        gr_find_wall_makeup(chunk->covers, &work->edits, work->count, &batch, &makeup);
    else
        gr_find_makeup_at(chunk->covers, chunk->job->isa, work->count, &batch, &makeup);
    for (int at = 0; at < work->count; at++) {
        const gr_cover cover = work->covers[work->vertices[at]] = cover_of(&makeup, at);
        uint32_t place = 0;
        gr_known_cover *cell = cell_in_memo(work, work->vertices[at], &place), *known = find_in_cell(cell, place);
        if (known && batch.values[at] < gr_wall_margin) {
            known->place = place;
            memcpy(known->cover, &cover, sizeof known->cover);
        }
    }
    work->count = 0;
}

// Those from `link` on. The memo is too large for the CPU's cache, so a run of its cells is asked for before any is
// read.
static void cover_vertices(coverer *work, const uint32_t *before, uint32_t link) {
    while (link) {
        uint32_t vertices[GR_BATCH], places[GR_BATCH] = {0};
        gr_known_cover *cells[GR_BATCH];
        int count = 0;
        for (; link && count < GR_BATCH; link = before[link - 1], count++) {
            vertices[count] = link - 1;
            cells[count] = cell_in_memo(work, link - 1, &places[count]);
            __builtin_prefetch(cells[count]);
        }
        for (int at = 0; at < count; at++) {
            const gr_known_cover *known = find_in_cell(cells[at], places[at]);
            if (known && known->place == places[at])
                memcpy(&work->covers[vertices[at]], known->cover, sizeof(gr_cover));
            else
                work->vertices[work->count++] = vertices[at];
            if (work->count == GR_BATCH)
                cover_batch(work);
        }
    }
}

grotto_status gr_find_covers(gr_chunk_field *chunk, const gr_vertex_attributes *attributes, const gr_cover **covers) {
    *covers = NULL;
    if (!chunk->knows_covers)
        GR_TRY(gr_materials_for_paint(chunk, &chunk->covers));
    chunk->knows_covers = true;
    if (!chunk->covers)
        return GROTTO_OK;
    uint32_t near[GR_WINDOW][GR_WINDOW] = {{0}};
    mark_near(chunk, chunk->covers, near);
    gr_cover *made = GR_ZEROED(chunk->job->scratch, gr_cover, attributes->count + GR_BATCH);
    uint32_t *before = GR_ALLOC(chunk->job->scratch, uint32_t, attributes->count);
    coverer work = {chunk, attributes, .covers = made};
    if (!made || !before || !gr_open_wall_shortlist(chunk, chunk->covers, &work.edits))
        return gr_no_memory(chunk->job->error);
    uint32_t last[GR_WINDOW_BRICKS] = {0}; // one more than a vertex of each brick; `before` leads from it to the others
    for (uint32_t vertex = 0; vertex < attributes->count; vertex++) {
        const int16_t *steps = attributes->positions[vertex];
        const uint32_t x = brick_along(steps[0]), y = brick_along(steps[1]), z = brick_along(steps[2]),
                       brick = (z * GR_WINDOW + y) * GR_WINDOW + x;
        if (near[z][y] >> x & 1) {
            before[vertex] = last[brick];
            last[brick] = vertex + 1;
        }
    }
    for (int brick = 0; brick < GR_WINDOW_BRICKS; brick++) {
        cover_vertices(&work, before, last[brick]);
        if (work.count && work.edits.chunk)
            cover_batch(&work);
    }
    if (work.count)
        cover_batch(&work);
    *covers = made;
    return GROTTO_OK;
}
