#include "nav/paths/guide.h"

#include "base/error.h"
#include "plan/volumes/volumes.h"

#include <stdlib.h>

static const double usual_cell_size = 4; // metres: the most that stations are apart
// Sectors that it may draw: so many for any path, and more for each one's width between the ends, up to a limit.
static const double least_sectors = 256, sectors_a_width = 16, most_sectors = 1024;
// Floor that the cells do not show, such as a volume's, is tried when it may be this many times shorter.
static const double unknown_detour = 2;
// Cells between the ends at which haste sets in; it is full at twice as many. An endless cave, or one with volumes, has
// far more floor to search within the same distance.
static const double sparse_reach = 100, dense_reach = 40;
// Cells join passages that only run close, and do not show fills, so the best route may be false. Those up to this many
// times as long are therefore measured too.
static const double rival_length = 1.3;

static grotto_chunk_key sector_key_of(grotto_chunk_key cell) {
    const int shift = __builtin_ctz(GR_SECTOR_SIDE);
    return (grotto_chunk_key){0, cell.x >> shift, cell.y >> shift, cell.z >> shift};
}

// An id is a sector's index and then a cell's.
static gr_coarse_cell *cell_of(const gr_nav_guide *guide, uint32_t id) {
    return &guide->sectors.items[id / GR_SECTOR_CELLS]->cells[id % GR_SECTOR_CELLS];
}

static grotto_chunk_key place_of(const gr_nav_guide *guide, uint32_t id) {
    const grotto_chunk_key sector = guide->sectors.items[id / GR_SECTOR_CELLS]->key;
    const int32_t side = GR_SECTOR_SIDE, at = (int32_t)(id % GR_SECTOR_CELLS);
    return (grotto_chunk_key){0, side * sector.x + at % side, side * sector.y + at / side / side,
                              side * sector.z + at / side % side};
}

static grotto_status find_id(gr_nav_guide *guide, grotto_chunk_key place, uint32_t *id) {
    const grotto_chunk_key key = sector_key_of(place);
    uint32_t number = gr_key_map_get(&guide->numbers, key);
    if (!number) {
        const gr_job *job = guide->map->source.job;
        gr_arena *arena = guide->map->arena;
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        gr_sector *sector = GR_ZEROED(arena, gr_sector, 1);
        number = guide->sectors.count + 1;
        if (!sector || !GR_PUSH(arena, &guide->sectors, sector) || !gr_key_map_add(&guide->numbers, arena, key, number))
            return gr_no_memory(job->error);
        sector->key = key;
        const gr_arena_mark mark = gr_arena_save(job->scratch);
        GR_TRY(gr_draw_sector(guide->plan, guide->map, guide->cell_size, sector));
        gr_arena_rewind(job->scratch, mark);
    }
    *id = (number - 1) * GR_SECTOR_CELLS + gr_coarse_index(place);
    return GROTTO_OK;
}

// Neighbours are numbered from 0 to 26, and 13 is the cell itself.
static grotto_chunk_key neighbour_of(grotto_chunk_key place, int which) {
    return (grotto_chunk_key){0, place.x + which % 3 - 1, place.y + which / 9 - 1, place.z + which / 3 % 3 - 1};
}

// Over long distances the search is made greedier, or it would plan every region of a wide ellipse.
static grotto_status reach(gr_nav_guide *guide, uint32_t id, gr_vec3 centre, double cost) {
    gr_coarse_cell *cell = cell_of(guide, id);
    if (!cell->open || cell->settled || (cell->cost > 0 && cell->cost <= cost))
        return GROTTO_OK;
    cell->cost = (float)cost;
    const double greed = 1 + guide->haste * gr_min(1.2, gr_distance(guide->from, guide->to) / (250 * guide->cell_size));
    return gr_heap_push(guide->map->arena, &guide->open, cost + greed * gr_distance(centre, guide->from), id)
               ? GROTTO_OK
               : gr_no_memory(guide->map->source.job->error);
}

grotto_status gr_guide_start(gr_nav_guide *guide, const gr_plan *plan, const gr_nav_map *map, gr_vec3 from,
                             gr_vec3 to) {
    *guide = (gr_nav_guide){plan, map, from, to, .cell_size = usual_cell_size * gr_clearances_of(map->spec).scale};
    guide->has_volumes = gr_has_volumes(map->spec);
    const double cells = map->spec->endless || guide->has_volumes ? dense_reach : sparse_reach;
    guide->haste = gr_clamp(gr_distance(from, to) / (cells * guide->cell_size) - 1, 0, 1);
    guide->done = true; // unless the start is near some open cell
    for (int which = 0; which < 27; which++) {
        const grotto_chunk_key last = neighbour_of(gr_key_at(guide->cell_size, to), which);
        const gr_vec3 centre = gr_coarse_centre(last, guide->cell_size);
        uint32_t id = 0;
        GR_TRY(find_id(guide, neighbour_of(gr_key_at(guide->cell_size, from), which), &id));
        guide->done &= !cell_of(guide, id)->open;
        GR_TRY(find_id(guide, last, &id));
        GR_TRY(reach(guide, id, centre, gr_max(gr_distance(centre, to), guide->cell_size / 8)));
    }
    return GROTTO_OK;
}

// Whether the start is in this cell; or beside it, and in none that is open.
static bool is_start(const gr_nav_guide *guide, grotto_chunk_key place) {
    const grotto_chunk_key start = gr_key_at(guide->cell_size, guide->from);
    if (abs(place.x - start.x) > 1 || abs(place.y - start.y) > 1 || abs(place.z - start.z) > 1)
        return false;
    const gr_sector *sector = guide->sectors.items[gr_key_map_get(&guide->numbers, sector_key_of(start)) - 1];
    return !gr_compare_keys(place, start) || !sector->cells[gr_coarse_index(start)].open;
}

static bool goes_against(const gr_coarse_cell *cell, gr_vec3 step) {
    return cell->way[0] * step.x + cell->way[1] * step.z < 0;
}

grotto_status gr_guide_advance(gr_nav_guide *guide) {
    const double widths = gr_distance(guide->from, guide->to) / (GR_SECTOR_SIDE * guide->cell_size);
    guide->done =
        !guide->open.count || guide->sectors.count > gr_min(least_sectors + sectors_a_width * widths, most_sectors);
    if (guide->done)
        return GROTTO_OK;
    const uint32_t id = gr_heap_pop(&guide->open);
    gr_coarse_cell *cell = cell_of(guide, id);
    if (cell->settled)
        return GROTTO_OK;
    cell->settled = true;
    const grotto_chunk_key place = place_of(guide, id), sector = sector_key_of(place);
    const gr_vec3 centre = gr_coarse_centre(place, guide->cell_size);
    for (int which = 0; which < 27; which++) {
        const grotto_chunk_key before = neighbour_of(place, which);
        uint32_t other = id - id % GR_SECTOR_CELLS + gr_coarse_index(before);
        if (gr_compare_keys(sector_key_of(before), sector))
            GR_TRY(find_id(guide, before, &other));
        // The heights of both, from the foot of the cell below, must meet or be next to each other.
        const uint32_t levels = (uint32_t)cell_of(guide, other)->open << 8 * (1 + before.y - place.y);
        if (!((levels | levels << 1 | levels >> 1) >> 8 & cell->open))
            continue;
        const gr_vec3 other_centre = gr_coarse_centre(before, guide->cell_size), step = gr_sub(centre, other_centre);
        if (!goes_against(cell, step) && !goes_against(cell_of(guide, other), step))
            GR_TRY(reach(guide, other, other_centre, cell->cost + gr_length(step)));
    }
    if (guide->length == 0 && is_start(guide, place))
        guide->length = cell->cost;
    guide->horizon = cell->cost + gr_distance(centre, guide->from);
    guide->done = guide->length > 0 && (guide->haste > 0 || guide->horizon > rival_length * guide->length);
    return GROTTO_OK;
}

// NULL if its sector has not been drawn.
static const gr_coarse_cell *cell_at(const gr_nav_guide *guide, gr_vec3 point) {
    const grotto_chunk_key place = gr_key_at(guide->cell_size, point);
    const uint32_t number = gr_key_map_get(&guide->numbers, sector_key_of(place));
    return number ? &guide->sectors.items[number - 1]->cells[gr_coarse_index(place)] : NULL;
}

bool gr_guide_has_reached(const gr_nav_guide *guide, gr_vec3 point) {
    const gr_coarse_cell *cell = cell_at(guide, point);
    return cell && cell->cost > 0;
}

double gr_guide_estimate(const gr_nav_guide *guide, gr_vec3 point) {
    const double straight = gr_distance(point, guide->to);
    // A volume may hold a short cut anywhere. On a short route it costs little to try them all.
    if (guide->length == 0 || (guide->has_volumes && guide->length < dense_reach * guide->cell_size))
        return straight;
    const gr_coarse_cell *cell = cell_at(guide, point);
    if (cell && cell->cost > 0)
        return cell->cost;
    if (cell && !cell->open)
        return unknown_detour * straight;
    if (guide->haste == 0)
        return gr_max(straight, guide->horizon - gr_distance(point, guide->from));
    // The guide has not been here, so the way on is taken to wind a little more than its route does.
    const double detour = guide->length / gr_max(gr_distance(guide->from, guide->to), guide->cell_size);
    return gr_max(gr_clamp(1.25 * detour, 1, 3) * straight, guide->length - gr_distance(point, guide->from));
}
