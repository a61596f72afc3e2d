// Lists the selected chunks that may have geometry. It visits the boxes where the field may have wall, and those of the
// edits, so its cost does not grow with solid rock.
#include "base/error.h"
#include "mesh/seams.h"
#include "pipeline/key_set.h"
#include "pipeline/range.h"
#include "pipeline/seams.h"
#include "pipeline/selection.h"

#include <stdlib.h>

// One level of detail of the search. With `lod_distance`, the chunks are the leaves of an octree, in which a chunk is
// split if it comes within the next finer level's `reach` of the centre. Distances are in metres.
typedef struct lod_band {
    int32_t lod;
    double finer_reach; // 0 at the finest level
    double reach;       // infinite at the coarsest
    double radius;      // no chunk of this level starts further from the centre
    gr_chunk_range range;
} lod_band;

typedef struct listing {
    const grotto_cave *cave;
    double voxel_size;
    bool in_sphere;
    gr_vec3 centre;
    lod_band level;
    const grotto_edit *edit; // whose chunks are being added, or NULL
    bool for_seams;          // whether only chunks beside a coarser one are being added
    gr_key_set found;
    size_t limit;
    grotto_status status;
    grotto_error *error;
} listing;

static double distance_to(const listing *s, gr_chunk_range range) {
    return gr_distance(s->centre, gr_box_nearest(gr_chunks_box(s->voxel_size, range.first, range.last), s->centre));
}

static bool is_leaf(const listing *s, grotto_chunk_key key) {
    const grotto_chunk_key parent = gr_parent_key(key);
    return distance_to(s, (gr_chunk_range){key, key}) >= s->level.finer_reach &&
           distance_to(s, (gr_chunk_range){parent, parent}) < s->level.reach;
}

// A bit for each axis on which the chunk has a coarser neighbour.
static uint8_t coarser_sides(const listing *s, grotto_chunk_key key) {
    uint8_t sides = 0;
    for (int axis = 0; axis < 3; axis++) {
        const grotto_chunk_key beside = gr_coarser_neighbour(key, axis);
        if (distance_to(s, (gr_chunk_range){beside, beside}) >= s->level.reach)
            sides |= (uint8_t)(1 << axis);
    }
    return sides;
}

static bool is_ruled_out(const listing *s, gr_chunk_range range) {
    const double distance = s->in_sphere ? distance_to(s, range) : 0;
    return (distance > 0 && distance >= s->level.radius) ||
           (s->edit && !gr_edit_reaches(s->cave->field, s->edit, s->level.lod, gr_range_support(s->voxel_size, range)));
}

static bool add_chunk(listing *s, grotto_chunk_key key) {
    if ((s->in_sphere && !is_leaf(s, key)) || (s->for_seams && !coarser_sides(s, key)))
        return true;
    if (!gr_key_set_add(&s->found, key))
        s->status = gr_no_memory(s->error);
    else if (s->found.count > s->limit)
        s->status = gr_fail(s->error, GROTTO_OVER_LIMIT,
                            "The selection passes the limit of %zu chunks. Ask for a smaller part or a coarser level.",
                            s->limit);
    return s->status == GROTTO_OK;
}

// Halves the range until a half is ruled out or is one chunk, so a vast range that misses the sphere costs little.
static bool add_range(listing *s, gr_chunk_range range) {
    if (is_ruled_out(s, range))
        return true;
    const int32_t x = range.last.x - range.first.x, y = range.last.y - range.first.y, z = range.last.z - range.first.z;
    if (!x && !y && !z)
        return add_chunk(s, range.first);
    gr_chunk_range low = range, high = range;
    if (x >= y && x >= z)
        high.first.x = 1 + (low.last.x = range.first.x + x / 2);
    else if (y >= z)
        high.first.y = 1 + (low.last.y = range.first.y + y / 2);
    else
        high.first.z = 1 + (low.last.z = range.first.z + z / 2);
    return add_range(s, low) && add_range(s, high);
}

static bool add_wall(void *context, gr_box wall) {
    listing *s = context;
    gr_chunk_range range;
    // A wall on a chunk's border belongs to either side.
    const double margin = s->for_seams ? GR_HALO * gr_cell_size(s->voxel_size, s->level.lod) : 0;
    const gr_box touched = gr_box_grow(wall, margin + gr_step_size(s->voxel_size, s->level.lod));
    return !gr_range_in(s->voxel_size, s->level.lod, touched, &range) || !gr_range_clip(&range, s->level.range) ||
           add_range(s, range);
}

// A chunk with no wall of its own still has a seam if there is wall just outside it, or in the next level.
static void add_seams(listing *s, grotto_edits edits) {
    const int32_t lod = s->level.lod;
    const gr_box support = gr_range_support(s->voxel_size, s->level.range);
    s->edit = NULL;
    s->for_seams = true;
    bool going = gr_field_visit_walls(s->cave->field, lod, support, add_wall, s) &&
                 gr_field_visit_walls(s->cave->field, lod + 1, support, add_wall, s);
    for (size_t i = 0; i < edits.count && going; i++)
        going = add_wall(s, gr_edit_reach(s->cave->field, &edits.items[i], lod + 1));
    s->for_seams = false;
}

static grotto_status search_level(listing *s, gr_box box, grotto_edits edits) {
    gr_chunk_range round_sphere;
    if (!gr_range_in(s->voxel_size, s->level.lod, box, &s->level.range))
        return GROTTO_OK;
    if (s->in_sphere &&
        !(gr_range_in(s->voxel_size, s->level.lod, gr_box_around(s->centre, s->level.radius), &round_sphere) &&
          gr_range_clip(&s->level.range, round_sphere)))
        return GROTTO_OK;
    s->edit = NULL;
    gr_field_visit_walls(s->cave->field, s->level.lod, gr_range_support(s->voxel_size, s->level.range), add_wall, s);
    for (size_t i = 0; i < edits.count && s->status == GROTTO_OK; i++) {
        gr_chunk_range range;
        s->edit = &edits.items[i];
        if (grotto_edit_rock_range(s->cave, s->edit, s->level.lod, &range.first, &range.last) &&
            gr_range_clip(&range, s->level.range))
            add_range(s, range);
    }
    if (s->status == GROTTO_OK && isfinite(s->level.reach))
        add_seams(s, edits);
    return s->status;
}

static int32_t coarsest_level(const grotto_selection *selection) {
    return selection->lod_distance > 0 ? GROTTO_MAX_LOD : selection->lod;
}

static lod_band band_of(const grotto_selection *selection, double voxel_size, int32_t lod) {
    lod_band band = {0};
    double reach = selection->lod_distance;
    for (int32_t level = selection->lod; level <= lod; level++) {
        if (level == coarsest_level(selection))
            reach = INFINITY;
        // No point of a split parent is further out than this, as 1.75 is above a cube's diagonal. The next level
        // reaches at least as far, which keeps chunks that touch within one level of each other.
        const double parents_end = reach + 1.75 * gr_chunk_size(voxel_size, level + 1);
        band = (lod_band){level, band.reach, reach, .radius = gr_min(selection->radius, parents_end)};
        reach = gr_max(2 * reach, parents_end);
    }
    return band;
}

static grotto_status search_levels(listing *s, const grotto_selection *selection, gr_box box, grotto_edits edits) {
    for (int32_t lod = selection->lod; lod <= coarsest_level(selection); lod++) {
        s->level = band_of(selection, s->voxel_size, lod);
        GR_TRY(search_level(s, box, edits));
    }
    return GROTTO_OK;
}

grotto_output grotto_output_for_chunk(const grotto_cave *cave, const grotto_selection *selection, grotto_chunk_key key,
                                      grotto_output output) {
    if (gr_check_key(key, NULL) != GROTTO_OK || key.lod < selection->lod || key.lod >= coarsest_level(selection))
        return output;
    const double voxel_size = cave->resolved->voxel_size;
    const listing s = {.voxel_size = voxel_size,
                       .centre = gr_vec3_of(selection->center),
                       .level = band_of(selection, voxel_size, key.lod)};
    const uint8_t sides = coarser_sides(&s, key);
    if (sides)
        output.layers |= GROTTO_LAYER_SEAMS | (GROTTO_NO_SEAMS ^ (uint32_t)sides * GROTTO_NO_SEAM_X);
    return output;
}

static double centre_distance(const listing *s, grotto_chunk_key key) {
    const gr_box box = gr_chunks_box(s->voxel_size, key, key);
    return gr_distance(gr_mix(box.min, box.max, 0.5), s->centre);
}

static int compare_chunks(const void *left, const void *right, void *context) {
    const listing *s = context;
    const grotto_chunk_key a = *(const grotto_chunk_key *)left, b = *(const grotto_chunk_key *)right;
    const double farther = s->in_sphere ? centre_distance(s, a) - centre_distance(s, b) : 0;
    return farther < 0 ? -1 : farther > 0 ? 1 : gr_compare_keys(a, b);
}

grotto_status grotto_cave_list_chunks(const grotto_cave *cave, const grotto_selection *selection, grotto_edits edits,
                                      size_t limit, grotto_chunk_list *list, grotto_error *error) {
    *list = (grotto_chunk_list){0};
    gr_box box;
    GR_TRY(gr_selection_box(cave, selection, &box, error));
    listing s = {
        .cave = cave,
        .voxel_size = cave->resolved->voxel_size,
        .in_sphere = selection->extent == GROTTO_IN_SPHERE,
        .centre = gr_vec3_of(selection->center),
        .limit = limit,
        .error = error,
    };
    // A sphere outside the bounds may still touch a chunk that reaches inside them.
    const grotto_status status = search_levels(&s, selection, s.in_sphere ? cave->resolved->bounds : box, edits);
    *list = gr_key_set_take(&s.found);
    if (status != GROTTO_OK)
        grotto_chunk_list_free(list);
    else if (list->count)
        qsort_r(list->keys, list->count, sizeof *list->keys, compare_chunks, &s);
    return status;
}

void grotto_chunk_list_free(grotto_chunk_list *list) {
    if (!list)
        return;
    free(list->keys);
    *list = (grotto_chunk_list){0};
}
