#include "pipeline/openings.h"

#include "base/error.h"
#include "plan/network.h"
#include "plan/pieces/piece.h"
#include "plan/spaces.h"

static const gr_box everywhere = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

// A box in steps from the chunk's corner, grown to whole cells of the chunk's level.
static gr_step_box in_steps(const grotto_cave *cave, grotto_chunk_key key, gr_box box) {
    const double cell = gr_cell_size(cave->resolved->voxel_size, key.lod), rounding = 1e-6, far = 4 * GR_CELLS;
    gr_step_box steps;
    for (int axis = 0; axis < 3; axis++) {
        const double first = (double)gr_key_axis(key, axis) * GR_CELLS;
        steps.min[axis] =
            GR_SUBCELLS * (int32_t)gr_clamp(floor(gr_axis(box.min, axis) / cell + rounding) - first, -far, far);
        steps.max[axis] =
            GR_SUBCELLS * (int32_t)gr_clamp(ceil(gr_axis(box.max, axis) / cell - rounding) - first, -far, far);
    }
    return steps;
}

static gr_box kept_box(const grotto_cave *cave) {
    return cave->resolved->terrain.enabled ? cave->resolved->bounds : everywhere;
}

// Holds all of the chunk's meshes, with room to spare.
static gr_box box_near(const grotto_cave *cave, grotto_chunk_key key) {
    const double voxel_size = cave->resolved->voxel_size;
    return gr_box_grow(gr_chunks_box(voxel_size, key, key), 4 * gr_cell_size(voxel_size, key.lod));
}

// The boxes to cut out near the chunk: the doorways, or with `clearings` the longer boxes that pass through the hull
// too. False when memory runs out.
static bool find_trim(const grotto_cave *cave, grotto_chunk_key key, bool clearings, gr_arena *scratch, gr_trim *trim) {
    const gr_region *home = gr_plan_home(cave->plan);
    const gr_box near = box_near(cave, key);
    gr_step_box *cuts = GR_ALLOC(scratch, gr_step_box, home->doorway_count);
    *trim = (gr_trim){in_steps(cave, key, kept_box(cave)), cuts, 0};
    for (uint32_t at = 0; cuts && at < home->doorway_count; at++) {
        const gr_box box = clearings ? home->doorways[at].clearing : home->doorways[at].cut;
        if (gr_boxes_overlap(box, near))
            cuts[trim->cut_count++] = in_steps(cave, key, box);
    }
    return cuts;
}

bool gr_shell_is_closed(const grotto_cave *cave) {
    const gr_region *home = gr_plan_home(cave->plan);
    return !cave->resolved->terrain.enabled && !home->doorway_count && !home->piece_count;
}

static bool reaches(const grotto_cave *cave, const gr_piece *piece, grotto_chunk_key key) {
    const double voxel_size = cave->resolved->voxel_size, margin = 5 * gr_cell_size(voxel_size, key.lod);
    return gr_boxes_overlap(gr_piece_box(piece, margin), gr_chunks_box(voxel_size, key, key));
}

bool gr_is_near_piece(const grotto_cave *cave, grotto_chunk_key key) {
    const gr_region *home = gr_plan_home(cave->plan);
    for (uint32_t at = 0; at < home->piece_count; at++)
        if (reaches(cave, &home->pieces[at], key))
            return true;
    return false;
}

bool gr_may_cut_rock(const grotto_cave *cave, grotto_chunk_key key) {
    const gr_region *home = gr_plan_home(cave->plan);
    const gr_box near = box_near(cave, key);
    for (uint32_t at = 0; at < home->doorway_count; at++)
        if (gr_boxes_overlap(home->doorways[at].cut, near))
            return true;
    return gr_is_near_piece(cave, key) || !gr_box_contains(kept_box(cave), near.min) ||
           !gr_box_contains(kept_box(cave), near.max);
}

static grotto_status cut(const grotto_cave *cave, gr_doorframe_def def, const gr_job *job, gr_mesh *mesh) {
    def.home = gr_plan_home(cave->plan);
    def.voxel_size = cave->resolved->voxel_size;
    gr_trim trim;
    if (!mesh->triangle_count)
        return GROTTO_OK;
    if (gr_is_near_piece(cave, def.key) && !gr_cut_doorframes(&def, job->scratch, mesh))
        return gr_no_memory(job->error);
    if ((!cave->resolved->terrain.enabled && !def.home->doorway_count) ||
        (find_trim(cave, def.key, false, job->scratch, &trim) && gr_trim_mesh(&trim, job->scratch, mesh)))
        return GROTTO_OK;
    return gr_no_memory(job->error);
}

grotto_status gr_cut_rock(const grotto_cave *cave, grotto_chunk_key key, uint32_t keep, const gr_job *job,
                          gr_mesh *mesh) {
    return cut(cave, (gr_doorframe_def){.key = key, .keep = keep, .framed = true}, job, mesh);
}

grotto_status gr_cut_part(const grotto_cave *cave, grotto_chunk_key key, const gr_job *job, gr_mesh *mesh) {
    return cut(cave, (gr_doorframe_def){.key = key, .keep = GR_KEEP_CAVE}, job, mesh);
}

static bool is_at_piece(const gr_clearances *clearances, const gr_piece *piece, gr_vec3 point, double margin) {
    return gr_outside_piece(piece, point) <= margin || gr_is_in_throat(clearances, piece, point, margin);
}

static bool intrudes(const gr_clearances *clearances, const gr_piece *piece, const gr_prop *prop) {
    const double scale = gr_max(prop->scale[0], gr_max(prop->scale[1], prop->scale[2]));
    const double size = scale * (prop->model || prop->is_shoal ? 1.74 : prop->radius + prop->height);
    if (gr_outside_piece(piece, prop->position) > size + gr_porch_distance(clearances))
        return false;
    if (is_at_piece(clearances, piece, prop->position, 2 * clearances->voxel))
        return true;
    if (!prop->model)
        return gr_outside_piece(piece, prop->position) < size;
    for (uint32_t at = 0; at < prop->model->vertex_count; at++)
        if (is_at_piece(clearances, piece, gr_prop_point(prop, gr_model_position(&prop->model->vertices[at])), 0.1))
            return true;
    return false;
}

static bool is_clear_of_pieces(const grotto_cave *cave, const gr_prop *prop) {
    const gr_region *home = gr_plan_home(cave->plan);
    for (uint32_t at = 0; at < home->piece_count; at++)
        if (intrudes(&gr_plan_setting(cave->plan)->clearances, &home->pieces[at], prop))
            return false;
    return true;
}

grotto_status gr_cut_props(const grotto_cave *cave, const gr_job *job, gr_props *props) {
    if (gr_shell_is_closed(cave))
        return GROTTO_OK;
    gr_prop *left = GR_ALLOC(job->scratch, gr_prop, props->count);
    if (!left)
        return gr_no_memory(job->error);
    uint32_t count = 0;
    for (uint32_t at = 0; at < props->count; at++) {
        const gr_vec3 anchor = props->items[at].position;
        if (gr_box_contains(kept_box(cave), anchor) && !gr_is_in_doorway(gr_plan_home(cave->plan), anchor, 0) &&
            is_clear_of_pieces(cave, &props->items[at]))
            left[count++] = props->items[at];
    }
    *props = (gr_props){left, count};
    return GROTTO_OK;
}

bool gr_clear_pieces(const grotto_cave *cave, grotto_chunk_key key, gr_arena *scratch, gr_volume *volume) {
    const gr_region *home = gr_plan_home(cave->plan);
    const double cell = gr_cell_size(cave->resolved->voxel_size, key.lod);
    const gr_vec3 corner = gr_chunks_box(cave->resolved->voxel_size, key, key).min;
    for (const gr_piece *piece = home->pieces; piece < home->pieces + home->piece_count; piece++) {
        if (!reaches(cave, piece, key))
            continue;
        volume->air = gr_arena_copy(scratch, volume->air, (size_t)GR_SIDE * GR_SIDE, sizeof *volume->air);
        if (!volume->air)
            return false;
        for (int z = 0; z <= GR_CELLS; z++)
            for (int y = 0; y <= GR_CELLS; y++)
                for (int x = 0; x <= GR_CELLS; x++)
                    if (gr_outside_piece(piece, gr_add(corner, gr_scale((gr_vec3){x, y, z}, cell))) < 0.75 * cell)
                        volume->air[gr_row_index(y, z)] |= UINT64_C(1) << (x + GR_HALO);
    }
    return true;
}

bool gr_find_clearings(const grotto_cave *cave, grotto_chunk_key key, gr_arena *scratch, gr_trim *trim) {
    return find_trim(cave, key, true, scratch, trim);
}
