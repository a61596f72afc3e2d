// Open POIs. The shell is cut along an upright plane through the chamber, on a side that none of its passages leave by,
// so the spawn keeps its floor and the rim is flat enough to build on to.
#include "base/error.h"
#include "plan/layout/layout.h"

enum {
    MOST_OPEN_POIS = 256
};

static const gr_vec3 sides[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};

// From `near` to `far` out along the side, on the lattice of samples. Where the two differ it takes in more.
static gr_box box_beside(const gr_gauge *gauge, const gr_chamber *chamber, gr_vec3 side, double near, double far) {
    const gr_box around = gr_box_grow(gr_chamber_box(chamber), gauge->voxel);
    const gr_box along = gr_box_union(gr_box_around(gr_add(chamber->position, gr_scale(side, near)), 0),
                                      gr_box_around(gr_add(chamber->position, gr_scale(side, far)), 0));
    const gr_box in_x = side.x != 0 ? along : around, in_z = side.z != 0 ? along : around;
    const double voxel = gauge->voxel;
    return (gr_box){
        gr_scale((gr_vec3){floor(in_x.min.x / voxel), floor(around.min.y / voxel), floor(in_z.min.z / voxel)}, voxel),
        gr_scale((gr_vec3){ceil(in_x.max.x / voxel), ceil(around.max.y / voxel), ceil(in_z.max.z / voxel)}, voxel)};
}

// The chamber's own passages may lose a little wall, but no floor that the agent needs. Nothing else may be touched.
static bool is_clear(const gr_network *network, uint32_t poi, gr_box cut, const gr_ids *near) {
    const gr_chamber *chamber = &network->chambers.items[poi];
    for (uint32_t at = 0; at < near->count; at++) {
        const gr_slice *slice = &network->obstacles.slices.items[near->items[at]];
        const bool own = slice->junctions[0] == chamber->key || slice->junctions[1] == chamber->key;
        const double needed = gr_min(network->setting->gauge.lane, gr_flat_distance(slice->at, chamber->position));
        if (near->items[at] != poi && (!own || gr_boxes_overlap(cut, gr_box_around(slice->at, needed))))
            return false;
    }
    return true;
}

static grotto_status cut_open(gr_network *network, uint32_t poi) {
    const gr_gauge *gauge = &network->setting->gauge;
    const gr_job *job = network->job;
    const gr_chamber *chamber = &network->chambers.items[poi];
    const double near = gr_max(chamber->has_spawn ? gauge->lane : gr_poi_core(gauge), 0.4 * chamber->span);
    const double far = chamber->reach + gauge->voxel;
    gr_vec3 away = {0};
    for (const gr_passage *way = network->passages.items; way < network->passages.items + network->passages.count;
         way++)
        if (way->from == chamber->name || way->to == chamber->name)
            away = gr_add(away, gr_normalize(way->from == chamber->name ? gr_sub(way->start, way->end)
                                                                        : gr_sub(way->end, way->start)));
    gr_ids found = {0};
    const gr_vec3 *best = NULL;
    for (const gr_vec3 *side = sides; side < sides + 4; side++) {
        const gr_box cut = box_beside(gauge, chamber, *side, near, far);
        if (!gr_index_find(&network->obstacles.index, cut, job->scratch, &found))
            return gr_no_memory(job->error);
        if (is_clear(network, poi, cut, &found) && (!best || gr_dot(*side, away) > gr_dot(*best, away)))
            best = side;
    }
    char pointer[40];
    snprintf(pointer, sizeof pointer, "/pois/%u/open", poi);
    if (!best)
        return gr_fail_at(job->error, GROTTO_IMPOSSIBLE, pointer,
                          "\"%.80s\" cannot be cut open: there are passages or chambers on all four sides of it. Give "
                          "it fewer links, or more room.",
                          chamber->name);
    const gr_doorway doorway = {box_beside(gauge, chamber, *best, near, far),
                                box_beside(gauge, chamber, *best, near, far + 2 * GROTTO_CHUNK_CELLS * gauge->voxel)};
    gr_slice corners = network->obstacles.slices.items[poi]; // for the regions of an endless cave to keep clear of
    corners.body.radius = M_SQRT2 * (far + gauge->voxel);
    GR_TRY(gr_network_add_obstacle(network, &corners));
    return GR_PUSH(network->kept, &network->doorways, doorway) ? GROTTO_OK : gr_no_memory(job->error);
}

grotto_status gr_cut_doorways(gr_network *network) {
    const gr_spec *spec = network->setting->spec;
    for (uint32_t poi = 0; poi < spec->poi_count; poi++) {
        if (!spec->pois[poi].open)
            continue;
        if (network->doorways.count == MOST_OPEN_POIS)
            return gr_fail_at(network->job->error, GROTTO_OVER_LIMIT, "/pois", "The limit is %d open POIs.",
                              MOST_OPEN_POIS);
        GR_TRY(cut_open(network, poi));
    }
    return GROTTO_OK;
}
