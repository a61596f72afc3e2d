#include "pipeline/nav_reach.h"

#include "base/error.h"
#include "nav/solids.h"
#include "pipeline/range.h"
#include "pipeline/worker.h"
#include "query/cache.h"
#include "spec/generators.h"

#include <stdlib.h>

// Past this many chunks, looking up an edit's props costs more than a wider box does.
static const double most_looked_up = 64;
static const double column_overrun = 1; // metres by which a column's ends may leave its chunk

// The props of an unedited chunk that the agent must go round. Edits only ever take some away.
typedef struct prop_boxes {
    size_t count;
    gr_box boxes[];
} prop_boxes;

static grotto_status dress(const grotto_cave *cave, grotto_chunk_key key, const gr_job *job, gr_props *props) {
    gr_chunk_field *field = NULL;
    grotto_content content = GROTTO_ALL_ROCK;
    gr_volume volume;
    GR_TRY(gr_chunk_field_open(cave->field, key, (grotto_edits){0}, job, &field));
    grotto_status status = gr_chunk_field_sample(field, &content, &volume);
    if (status == GROTTO_OK && content == GROTTO_GEOMETRY)
        status = gr_dress_chunk(cave->dressing, key, field, (grotto_edits){0}, (gr_plot_memory){0}, job, props);
    gr_chunk_field_close(field);
    return status;
}

// NULL when memory runs out.
static const gr_cached *hold_boxes(const grotto_cave *cave, grotto_chunk_key key, gr_arena *scratch) {
    const gr_cache_key full = {.chunk = key};
    const gr_cached *held = gr_cache_find(cave->prop_boxes, &full);
    if (held)
        return held;
    gr_arena_rewind(scratch, (gr_arena_mark){0});
    gr_props props = {0};
    if (dress(cave, key, &(gr_job){.scratch = scratch, .isa = gr_choose_isa(GROTTO_SIMD_AUTO)}, &props) != GROTTO_OK)
        return NULL;
    gr_box *boxes = GR_ALLOC(scratch, gr_box, props.count);
    size_t count = 0;
    for (uint32_t at = 0; boxes && at < props.count; at++)
        count += gr_nav_prop_box(cave->resolved, &props.items[at], &boxes[count]);
    const size_t size = sizeof(prop_boxes) + count * sizeof *boxes;
    prop_boxes *kept = boxes ? malloc(size) : NULL;
    if (!kept)
        return NULL;
    kept->count = count;
    memcpy(kept->boxes, boxes, count * sizeof *boxes);
    return gr_cache_add(cave->prop_boxes, &full, (gr_cached){kept, size, free});
}

static gr_box grown_by(gr_box box, gr_vec3 margin) {
    return (gr_box){gr_sub(box.min, margin), gr_add(box.max, margin)};
}

// An edit removes a prop from within three voxels of its anchor, which is one more than it reaches.
static gr_box anchors_near(const grotto_cave *cave, const grotto_edit *edit) {
    return gr_box_grow(gr_edit_reach(cave->field, edit, 0), cave->resolved->voxel_size);
}

bool gr_edit_is_small(const grotto_cave *cave, const grotto_edit *edit) {
    gr_chunk_range range;
    return !gr_range_in(cave->resolved->voxel_size, 0, anchors_near(cave, edit), &range) ||
           (1.0 + range.last.x - range.first.x) * (1.0 + range.last.y - range.first.y) *
                   (1.0 + range.last.z - range.first.z) <=
               most_looked_up;
}

bool gr_edit_needs_marks(const grotto_cave *cave, const grotto_edit *edit) {
    return gr_has_props(cave->resolved) && !cave->prop_boxes && gr_own_op(edit) <= GROTTO_FILL &&
           gr_generator_of(cave->resolved->generator)->settled_edits && gr_edit_is_small(cave, edit);
}

// Holds every prop that has an anchor in the box, and so also the anchors of every prop that overlaps it. A column may
// be as tall as its chunk, and the largest kinds of the user's own are cut off only by their chunk's reach.
static gr_box prop_zone(const gr_nav_grid *grid, gr_box box) {
    gr_box zone = grown_by(box, grid->prop_reach);
    const double size = gr_chunk_size(grid->voxel_size, 0);
    if (grid->prop_reach.x >= size)
        return gr_box_grow(zone, size);
    zone.min.y = gr_min(zone.min.y, floor((box.min.y - column_overrun) / size) * size - column_overrun);
    zone.max.y = gr_max(zone.max.y, ceil((box.max.y + column_overrun) / size) * size + column_overrun);
    return zone;
}

// Whether a small edit may remove a prop that overlaps `within`.
static bool may_take_prop(const grotto_cave *cave, const grotto_edit *edit, gr_box within) {
    const gr_nav_grid *grid = &cave->nav_grid;
    gr_chunk_range range;
    if (!gr_range_in(grid->voxel_size, 0,
                     gr_box_intersection(anchors_near(cave, edit), grown_by(within, grid->prop_reach)), &range))
        return false;
    gr_arena scratch = {0};
    bool found = false;
    grotto_chunk_key key = range.first;
    for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
        for (key.y = range.first.y; key.y <= range.last.y; key.y++) {
            for (key.z = range.first.z; key.z <= range.last.z && !found; key.z++) {
                const gr_cached *held = hold_boxes(cave, key, &scratch);
                const prop_boxes *props = held ? held->data : NULL;
                found = !props;
                for (size_t at = 0; props && at < props->count && !found; at++)
                    found = gr_boxes_overlap(props->boxes[at], within) &&
                            gr_edit_reaches(cave->field, edit, 0, gr_box_grow(props->boxes[at], grid->voxel_size));
                gr_cache_release(cave->prop_boxes, held);
            }
        }
    }
    gr_arena_free(&scratch);
    return found;
}

// The other marks move water and lava, which take no props.
static bool may_take_props(const grotto_edit *edit) {
    return gr_own_op(edit) <= GROTTO_FILL || edit->effect == GROTTO_LOST_PROP;
}

static bool matters(const grotto_edit *edit) {
    return edit->op != GROTTO_PAINT && edit->op != GROTTO_DEPOSIT;
}

// What a chunk's tile is made from: its window, and for rock also the samples that place the triangles there. Marching
// Cubes needs those of one cell, and a dual extractor those of two.
static gr_box support_of(const grotto_cave *cave, grotto_chunk_key key, bool of_rock) {
    const gr_nav_grid *grid = &cave->nav_grid;
    const double voxels = of_rock && cave->resolved->extractor != GR_MC33 ? 2 : 1;
    return gr_box_grow(gr_nav_window_box(grid, key, gr_nav_window_round(grid, gr_nav_whole_chunk(grid))),
                       voxels * grid->voxel_size);
}

// Every chunk whose support overlaps the box overlaps the result.
static gr_box chunks_seeing(const grotto_cave *cave, gr_box box) {
    const grotto_chunk_key origin = {0};
    const gr_box support = support_of(cave, origin, true),
                 chunk = gr_chunks_box(cave->resolved->voxel_size, origin, origin);
    return (gr_box){gr_sub(box.min, gr_sub(support.max, chunk.max)), gr_sub(box.max, support.min)};
}

static bool reaches_through_props(const grotto_cave *cave, const grotto_edit *edit) {
    return gr_has_props(cave->resolved) && may_take_props(edit) && !gr_edit_needs_marks(cave, edit);
}

gr_box gr_edit_nav_box(const grotto_cave *cave, const grotto_edit *edit) {
    const gr_box reach = gr_edit_reach(cave->field, edit, 0);
    if (!matters(edit) || gr_box_is_empty(reach))
        return gr_box_empty();
    return chunks_seeing(cave, reaches_through_props(cave, edit) ? prop_zone(&cave->nav_grid, anchors_near(cave, edit))
                                                                 : reach);
}

bool gr_edit_touches_nav(const grotto_cave *cave, const grotto_edit *edit, grotto_chunk_key key) {
    if (!matters(edit))
        return false;
    if (gr_edit_reaches(cave->field, edit, 0, support_of(cave, key, true)))
        return true;
    const gr_box support = support_of(cave, key, false);
    return reaches_through_props(cave, edit) &&
           gr_boxes_overlap(support, prop_zone(&cave->nav_grid, anchors_near(cave, edit))) &&
           gr_edit_reaches(cave->field, edit, 0,
                           gr_box_grow(prop_zone(&cave->nav_grid, support), cave->resolved->voxel_size)) &&
           (!cave->prop_boxes || !gr_edit_is_small(cave, edit) || may_take_prop(cave, edit, support));
}

bool gr_edit_covers_prop(const grotto_cave *cave, const grotto_edit *edit, gr_box prop) {
    gr_chunk_range range;
    if (!gr_range_in(cave->resolved->voxel_size, 0, chunks_seeing(cave, prop), &range))
        return true;
    grotto_chunk_key key = range.first;
    for (key.x = range.first.x; key.x <= range.last.x; key.x++)
        for (key.y = range.first.y; key.y <= range.last.y; key.y++)
            for (key.z = range.first.z; key.z <= range.last.z; key.z++)
                if (gr_boxes_overlap(prop, support_of(cave, key, false)) && !gr_edit_touches_nav(cave, edit, key))
                    return false;
    return true;
}

gr_box gr_nav_sources_box(const grotto_cave *cave, grotto_chunk_key first, grotto_chunk_key last) {
    return prop_zone(&cave->nav_grid, gr_box_union(support_of(cave, first, true), support_of(cave, last, true)));
}
