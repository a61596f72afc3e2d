#include "plan/spaces.h"

#include "base/trig.h"
#include "plan/events/event.h"
#include "plan/forms/landform.h"
#include "plan/lattice.h"
#include "plan/pieces/piece.h"
#include "plan/water/waters.h"

static const double inside_chamber = 1e6; // added to a score, so that it beats any passage's

// Trilinear, in metres.
static double lattice_depth(const gr_lattice *lattice, gr_vec3 point) {
    const size_t strides[3] = {1, (size_t)lattice->size[0] * lattice->size[2], lattice->size[0]};
    const int8_t *first = lattice->samples;
    double shares[3], depth = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double cells = gr_axis(point, axis) / lattice->cell_size - (double)lattice->first[axis];
        const double within = gr_clamp(cells, 0, lattice->size[axis] - 1.001);
        first += (size_t)within * strides[axis];
        shares[axis] = within - (double)(size_t)within;
    }
    for (size_t corner = 0; corner < 8; corner++) {
        double weight = 1;
        size_t offset = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            weight *= corner >> axis & 1 ? shares[axis] : 1 - shares[axis];
            offset += (corner >> axis & 1) * strides[axis];
        }
        depth += weight * first[offset];
    }
    return depth * lattice->cell_size / GR_LATTICE_STEPS;
}

static double dome_depth(const gr_chamber *chamber, gr_vec3 point) {
    const gr_vec3 offset = gr_flat(gr_sub(point, chamber->position));
    const double height = point.y - chamber->floor;
    const double open = chamber->lattice ? gr_lattice_open_share(chamber->span, chamber->lattice->cell_size) : 1;
    const double length = open * chamber->span, breadth = length * (1 - chamber->narrowing);
    const double dome_height = open * (chamber->roof - chamber->floor);
    const double sine = gr_sin(chamber->bearing), cosine = gr_cos(chamber->bearing);
    const gr_vec3 in_dome = {(offset.x * cosine + offset.z * sine) / length, gr_max(height, 0) / dome_height,
                             (offset.z * cosine - offset.x * sine) / breadth};
    const double depth = (1 - gr_length(in_dome)) * gr_min(breadth, dome_height);
    return chamber->lattice ? gr_max(depth, lattice_depth(chamber->lattice, point)) : depth;
}

double gr_chamber_depth(const gr_clearances *clearances, const gr_chamber *chamber, gr_vec3 point, double slack) {
    if (chamber->piece)
        return -gr_outside_piece(chamber->piece, point);
    const gr_landform *landform = chamber->landform;
    const double out = gr_flat_distance(point, chamber->position);
    const double height = point.y - (landform ? gr_landform_floor(landform, point) : chamber->floor);
    double depth =
        landform ? gr_landform_depth(landform, point, dome_depth(&landform->vault, point)) : dome_depth(chamber, point);
    const double relief = gr_chamber_relief(clearances, chamber);
    depth = gr_min(depth, gr_min(chamber->reach - out, chamber->top - point.y) - relief);
    const double round_position = gr_poi_air_radius(clearances) - gr_distance(point, chamber->position);
    const double over_spawn =
        chamber->has_spawn ? gr_min(clearances->lane - out, clearances->headroom - height) : depth;
    const double over_floor = height + slack + (chamber->basin_count ? GR_BASIN_DEPTH : 0);
    return gr_min(gr_max(depth, gr_max(round_position, over_spawn)), over_floor);
}

bool gr_is_in_doorway(const gr_region *region, gr_vec3 point, double depth) {
    for (uint32_t at = 0; at < region->doorway_count; at++)
        if (gr_box_contains(gr_box_grow(region->doorways[at].cut, -depth), point))
            return true;
    return false;
}

// The section counts as the box round it if the passage is walked, and otherwise as the circle.
static double segment_depth(const gr_passage *passage, uint32_t at, gr_vec3 point, double slack) {
    const gr_station *from = &passage->stations[at], *to = from + 1;
    const bool walked = passage->traverse == GR_WALK;
    const double share = walked ? gr_nearest_share(gr_flat(from->centre), gr_flat(to->centre), gr_flat(point))
                                : gr_nearest_share(from->centre, to->centre, point);
    const gr_vec3 offset = gr_sub(point, gr_mix(from->centre, to->centre, share));
    const double half_width = gr_lerp(from->half_width, to->half_width, share);
    const double half_height = gr_lerp(from->half_height, to->half_height, share);
    if (!walked)
        return gr_max(half_width, half_height) - gr_length(offset);
    return gr_min(half_width - gr_length(gr_flat(offset)), half_height + gr_min(-offset.y, offset.y + slack));
}

double gr_stretch_depth(const gr_passage *passage, gr_stretch stretch, gr_vec3 point, double slack) {
    double depth = -INFINITY;
    for (uint32_t station = stretch.first; station < stretch.last; station++)
        depth = gr_max(depth, segment_depth(passage, station, point, slack));
    return depth;
}

static void consider(gr_space_search *search, const gr_chamber *chamber, const gr_passage *passage, double depth,
                     double relief) {
    const double score = chamber && depth >= 0
                             ? inside_chamber + 1 / (1 + gr_distance(search->point, chamber->position) / chamber->span)
                             : depth;
    if (depth < -relief - search->slack || ((search->chamber || search->passage) && score <= search->score))
        return;
    search->chamber = chamber;
    search->passage = passage;
    search->score = score;
}

// The channel of a stream, and the arch over it, count as part of the space that it runs in.
static bool search_streams(gr_space_search *search, const gr_waters *waters) {
    if (!gr_index_find_in_order(&waters->index, gr_box_around(search->point, search->slack), search->scratch,
                                &search->near))
        return false;
    for (uint32_t at = 0; at < search->near.count; at++) {
        if (search->near.items[at] < waters->pool_count)
            continue;
        const gr_reach reach = waters->reaches[search->near.items[at] - waters->pool_count];
        const gr_transect *transects = waters->courses[reach.course].transects;
        for (const gr_transect *here = transects + reach.first; here <= transects + reach.last; here++) {
            const gr_vec3 middle = gr_add(here->at, gr_scale(gr_transect_side(here), here->arch_middle));
            const double depth = gr_min(here->arch_radius - gr_flat_distance(middle, search->point),
                                        gr_min(search->point.y - here->bed, here->roof - search->point.y));
            if (here->chamber || here->passage)
                consider(search, here->chamber, here->passage, gr_min(depth, -search->slack), waters->relief);
        }
    }
    return true;
}

bool gr_search_spaces(gr_space_search *search, const gr_region *region) {
    const gr_clearances *clearances = search->clearances;
    if (!gr_index_find_in_order(region->index, gr_box_around(search->point, search->slack), search->scratch,
                                &search->near))
        return false;
    for (uint32_t at = 0; at < search->near.count; at++) {
        const uint32_t id = search->near.items[at];
        if (id < region->chamber_count) {
            const gr_chamber *chamber = &region->chambers[id];
            const double depth = gr_chamber_depth(clearances, chamber, search->point, search->slack);
            if (!chamber->piece || depth >= 0) // a doorway is its passage's
                consider(search, chamber, NULL, depth, gr_chamber_relief(clearances, chamber));
        } else if (search->score < inside_chamber) {
            const gr_stretch stretch = region->stretches[id - region->chamber_count];
            const gr_passage *passage = &region->passages[stretch.passage];
            const gr_chamber *owner = gr_room_of_walk(region, passage);
            const gr_passage *named = passage->walk_of ? passage->whole : passage;
            for (uint32_t station = stretch.first; station < stretch.last; station++)
                consider(search, owner, named, segment_depth(passage, station, search->point, search->slack),
                         gr_station_relief(clearances, &passage->stations[station]));
            for (uint32_t number = 0; number < passage->feature_count; number++) {
                const gr_feature *feature = &passage->features[number];
                const uint32_t room = feature->facets ? feature->facets->room : 0;
                if (feature->kind == GR_HOLLOW && gr_stretch_holds(stretch, feature))
                    consider(search, room ? &region->chambers[room - 1] : NULL, room ? NULL : passage,
                             gr_feature_depth(feature, search->point), feature->relief);
            }
        }
    }
    return search->chamber || search->passage || !region->waters || search_streams(search, region->waters);
}
