#include "nav/paths/sectors.h"

#include "base/error.h"
#include "base/trig.h"
#include "plan/shape.h"
#include "plan/solid.h"
#include "plan/terrain/land.h"

#include <stdlib.h>

static const double half_diagonal = 0.87; // of a cell

typedef struct drawing {
    const gr_nav_map *map;
    gr_sector *sector;
    double cell_size;
    gr_box box; // round the centres of the sector's cells
    gr_ids near;
} drawing;

typedef void pen(const drawing *d, const void *item, gr_vec3 centre, gr_coarse_cell *cell);

// Puts the pen to each of the sector's cells that overlaps the box.
static inline void draw(const drawing *d, gr_box box, pen *mark, const void *item) {
    if (!gr_boxes_overlap(box, gr_box_grow(d->box, d->cell_size / 2)))
        return;
    const grotto_chunk_key first = gr_key_at(d->cell_size, gr_box_nearest(d->box, box.min)),
                           last = gr_key_at(d->cell_size, gr_box_nearest(d->box, box.max));
    for (grotto_chunk_key at = first; at.y <= last.y; at.y++)
        for (at.z = first.z; at.z <= last.z; at.z++)
            for (at.x = first.x; at.x <= last.x; at.x++)
                mark(d, item, gr_coarse_centre(at, d->cell_size), &d->sector->cells[gr_coarse_index(at)]);
}

static void open_all(const drawing *d, const void *item, gr_vec3 centre, gr_coarse_cell *cell) {
    (void)d, (void)item, (void)centre;
    cell->open = true;
}

static void open_solid(const drawing *d, const void *solid, gr_vec3 centre, gr_coarse_cell *cell) {
    cell->open = cell->open || gr_solid_distance(solid, centre) < half_diagonal * d->cell_size;
}

static void open_chamber(const drawing *d, const void *item, gr_vec3 centre, gr_coarse_cell *cell) {
    const gr_chamber *chamber = item;
    cell->open |= gr_flat_distance(centre, chamber->position) < chamber->span + d->cell_size / 2;
}

static void open_ground(const drawing *d, const void *ground, gr_vec3 centre, gr_coarse_cell *cell) {
    cell->open |= fabs(gr_land_at(ground, centre) - centre.y) < d->cell_size;
}

// No step between two cells gets over those for which this holds.
static bool is_across(const drawing *d, const gr_nav_barrier *barrier, gr_vec3 centre) {
    const double height = centre.y - barrier->floor.y;
    return fabs(gr_barrier_distance(barrier, centre)) < 0.71 * d->cell_size &&
           fabs(gr_barrier_offset(barrier, centre)) < barrier->half_width + d->cell_size &&
           height > -barrier->below - d->cell_size / 2 && height < d->cell_size;
}

static void shut(const drawing *d, const void *barrier, gr_vec3 centre, gr_coarse_cell *cell) {
    cell->open &= !is_across(d, barrier, centre);
}

static void make_one_way(const drawing *d, const void *item, gr_vec3 centre, gr_coarse_cell *cell) {
    const gr_nav_barrier *lip = item;
    if (!is_across(d, lip, centre))
        return;
    cell->way[0] = (int8_t)(100 * lip->normal.x);
    cell->way[1] = (int8_t)(100 * lip->normal.z);
}

static gr_box floor_box(gr_vec3 floor, double radius, double thickness) {
    const gr_vec3 half = {radius, thickness, radius};
    return (gr_box){gr_sub(floor, half), gr_add(floor, half)};
}

// Stations are no farther apart than cells. A passage with no promise counts where it is high and gentle enough.
static void draw_stretch(const drawing *d, const gr_passage *passage, gr_stretch stretch) {
    const gr_spec *spec = d->map->spec;
    for (uint32_t at = stretch.first; at <= stretch.last; at++) {
        const gr_station *station = &passage->stations[at];
        if (passage->traverse == GR_WALK || (2 * station->half_height >= spec->agent.height &&
                                             fabs(gr_segment_direction(passage, at).y) < gr_sin(spec->agent.max_slope)))
            draw(d, floor_box(gr_station_floor(station), station->half_width, spec->voxel_size), open_all, NULL);
    }
}

static grotto_status draw_region(void *context, const gr_region *region) {
    drawing *d = context;
    const gr_job *job = d->map->source.job;
    if (!gr_index_find(region->index, gr_box_grow(d->box, d->cell_size), job->scratch, &d->near))
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < d->near.count; at++) {
        const uint32_t id = d->near.items[at];
        if (id < region->chamber_count) {
            const gr_chamber *chamber = &region->chambers[id];
            const gr_vec3 floor = {chamber->position.x, chamber->floor, chamber->position.z};
            draw(d, floor_box(floor, chamber->span, 2 * d->map->spec->voxel_size), open_chamber, chamber);
        } else {
            const gr_stretch stretch = region->stretches[id - region->chamber_count];
            draw_stretch(d, &region->passages[stretch.passage], stretch);
        }
    }
    if (region->ground)
        draw(d,
             gr_box_intersection(d->map->spec->bounds, (gr_box){{-INFINITY, region->ground->lowest, -INFINITY},
                                                                {INFINITY, region->ground->highest, INFINITY}}),
             open_ground, region->ground);
    return GROTTO_OK;
}

// Fills are left out: the search finds them, and goes round.
static grotto_status draw_digs(const drawing *d) {
    const gr_spec *spec = d->map->spec;
    for (uint32_t at = 0; at < spec->shape_count; at++) {
        const gr_shape *shape = &spec->shapes[at];
        if (shape->solid.op == GROTTO_DIG)
            draw(d, gr_shape_box(shape), gr_is_plain(shape) ? open_solid : open_all, &shape->solid);
    }
    const gr_nav_source *source = &d->map->source;
    grotto_chunk_key first, last;
    if (!source->history || !gr_nav_tiles_in(d->map, gr_box_grow(d->box, d->cell_size / 2), &first, &last))
        return GROTTO_OK;
    grotto_edits edits = {0};
    if (!source->history->edits_in(source->history->context, first, last, &edits))
        return gr_no_memory(source->job->error);
    for (size_t at = 0; at < edits.count; at++)
        if (edits.items[at].op == GROTTO_DIG)
            draw(d, gr_solid_box(&edits.items[at]), open_solid, &edits.items[at]);
    free(edits.items);
    return GROTTO_OK;
}

static bool draw_links(drawing *d) {
    const gr_nav_links *links = d->map->links;
    gr_arena *scratch = d->map->source.job->scratch;
    const double margin = 2 * d->cell_size;
    if (!gr_index_find(&links->drop_index, gr_box_grow(d->box, margin), scratch, &d->near))
        return false;
    for (uint32_t at = 0; at < d->near.count; at++) {
        const gr_nav_drop *drop = &links->drops.items[d->near.items[at]];
        draw(d, gr_box_union(gr_box_around(drop->lip.floor, 0), gr_box_around(drop->foot, 0)), open_all, NULL);
        draw(d, gr_box_grow(links->drop_index.boxes.items[d->near.items[at]], margin), make_one_way, &drop->lip);
    }
    if (!gr_index_find(&links->barrier_index, gr_box_grow(d->box, margin), scratch, &d->near))
        return false;
    for (uint32_t at = 0; at < d->near.count; at++)
        draw(d, gr_box_grow(links->barrier_index.boxes.items[d->near.items[at]], margin), shut,
             &links->barriers.items[d->near.items[at]]);
    return true;
}

grotto_status gr_draw_sector(const gr_plan *plan, const gr_nav_map *map, double cell_size, gr_sector *sector) {
    const gr_job *job = map->source.job;
    const gr_vec3 centre = gr_coarse_centre(sector->key, GR_SECTOR_SIDE * cell_size);
    drawing d = {map, sector, cell_size, .box = gr_box_around(centre, (GR_SECTOR_SIDE - 1) * cell_size / 2)};
    GR_TRY(gr_plan_visit_regions(plan, gr_box_grow(d.box, cell_size), job, draw_region, &d));
    GR_TRY(draw_digs(&d));
    return draw_links(&d) ? GROTTO_OK : gr_no_memory(job->error);
}
