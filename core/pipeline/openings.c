#include "pipeline/openings.h"

#include "base/error.h"
#include "query/spaces.h"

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

// The boxes to cut out near the chunk: the doorways, or with `clearings` the longer boxes that pass through the hull
// too. False when memory runs out.
static bool find_trim(const grotto_cave *cave, grotto_chunk_key key, bool clearings, gr_arena *scratch, gr_trim *trim) {
    const gr_region *home = gr_plan_home(cave->plan);
    const double voxel_size = cave->resolved->voxel_size;
    const gr_box near = gr_box_grow(gr_chunks_box(voxel_size, key, key), 4 * gr_cell_size(voxel_size, key.lod));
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
    return !cave->resolved->terrain.enabled && !gr_plan_home(cave->plan)->doorway_count;
}

grotto_status gr_cut_part(const grotto_cave *cave, grotto_chunk_key key, const gr_job *job, gr_mesh *mesh) {
    gr_trim trim;
    if (gr_shell_is_closed(cave) || !mesh->triangle_count ||
        (find_trim(cave, key, false, job->scratch, &trim) && gr_trim_mesh(&trim, job->scratch, mesh)))
        return GROTTO_OK;
    return gr_no_memory(job->error);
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
        if (gr_box_contains(kept_box(cave), anchor) && !gr_is_in_doorway(gr_plan_home(cave->plan), anchor, 0))
            left[count++] = props->items[at];
    }
    *props = (gr_props){left, count};
    return GROTTO_OK;
}

bool gr_find_clearings(const grotto_cave *cave, grotto_chunk_key key, gr_arena *scratch, gr_trim *trim) {
    return find_trim(cave, key, true, scratch, trim);
}
