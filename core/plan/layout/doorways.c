// Open POIs. The shell is cut along an upright plane through the chamber, so the spawn keeps its floor and the rim is
// flat enough to build on to. The side is chosen before any passage is routed, and fenced off.
#include "base/error.h"
#include "plan/layout/layout.h"

enum {
    MOST_OPEN_POIS = 256
};

static const gr_vec3 sides[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};

// A box as wide and high as the chamber, from `near` to `far` metres from its position towards `side`. It is rounded
// outwards to whole voxels.
static gr_box box_beside(const gr_clearances *clearances, const gr_chamber *chamber, gr_vec3 side, double near,
                         double far) {
    const gr_box around = gr_box_grow(gr_chamber_box(chamber), clearances->voxel);
    const gr_box along = gr_box_union(gr_box_around(gr_add(chamber->position, gr_scale(side, near)), 0),
                                      gr_box_around(gr_add(chamber->position, gr_scale(side, far)), 0));
    const gr_box in_x = side.x != 0 ? along : around, in_z = side.z != 0 ? along : around;
    const double voxel = clearances->voxel;
    return (gr_box){
        gr_scale((gr_vec3){floor(in_x.min.x / voxel), floor(around.min.y / voxel), floor(in_z.min.z / voxel)}, voxel),
        gr_scale((gr_vec3){ceil(in_x.max.x / voxel), ceil(around.max.y / voxel), ceil(in_z.max.z / voxel)}, voxel)};
}

static double near_edge(const gr_clearances *clearances, const gr_chamber *chamber) {
    return gr_max(chamber->has_spawn ? clearances->lane : gr_poi_air_radius(clearances), 0.4 * chamber->span);
}

// Of the sides where the cut meets only the chamber itself, the one that faces most `away`.
static grotto_status choose_side(const gr_network *network, uint32_t poi, gr_vec3 away, gr_vec3 *chosen) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_chamber *chamber = &network->chambers.items[poi];
    gr_ids found = {0};
    const gr_vec3 *best = NULL;
    for (const gr_vec3 *side = sides; side < sides + 4; side++) {
        const gr_box cut =
            box_beside(clearances, chamber, *side, near_edge(clearances, chamber), chamber->reach + clearances->voxel);
        if (!gr_index_find(&network->obstacles.index, cut, network->job->scratch, &found))
            return gr_no_memory(network->job->error);
        if (found.count == 1 && (!best || gr_dot(*side, away) > gr_dot(*best, away)))
            best = side;
    }
    char pointer[40];
    snprintf(pointer, sizeof pointer, "/pois/%u/open", poi);
    if (!best)
        return gr_fail_at(
            network->job->error, GROTTO_IMPOSSIBLE, pointer,
            "\"%.80s\" cannot be cut open: there are other chambers on all four sides of it. Give it more room.",
            chamber->name);
    *chosen = *best;
    return GROTTO_OK;
}

// Fills the part that is cut off with obstacles as high as the chamber, so that no passage is routed through it. The
// chamber's own passages may lose a little wall to the cut, but no others.
static grotto_status fence_off(gr_network *network, uint32_t poi, gr_vec3 side) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_chamber *chamber = &network->chambers.items[poi];
    const double post_radius = gr_max(clearances->lane, chamber->reach / 6),
                 far = chamber->reach + 2 * clearances->voxel;
    const double near =
        gr_max(near_edge(clearances, chamber) - clearances->voxel, clearances->lane + 0.4 * clearances->spacing) +
        post_radius;
    gr_slice post = network->obstacles.slices.items[poi];
    post.walked = true;
    post.core = (gr_cylinder){post_radius, chamber->top + clearances->lane - chamber->floor + clearances->slab, 0};
    post.body = post.core;
    post.keeps_off = true;
    const int half = (int)ceil(far / post_radius);
    for (int row = 0; row == 0 || near + row * post_radius < far; row++) {
        for (int column = -half; column <= half; column++) {
            const gr_vec3 across = gr_scale((gr_vec3){side.z, 0, side.x}, far * column / half);
            post.at = gr_add(chamber->position, gr_add(across, gr_scale(side, near + row * post_radius)));
            post.at.y = chamber->top + clearances->lane;
            GR_TRY(gr_network_add_obstacle(network, &post));
        }
    }
    return GROTTO_OK;
}

static grotto_status cut_open(gr_network *network, uint32_t poi) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_chamber *chamber = &network->chambers.items[poi];
    const double near = near_edge(clearances, chamber), far = chamber->reach + clearances->voxel;
    gr_vec3 away = {0}, side = {0};
    for (uint32_t other = 0; other < network->chambers.count; other++) {
        const gr_vec3 apart = gr_flat(gr_sub(chamber->position, network->chambers.items[other].position));
        away = gr_add(away, gr_scale(apart, 1 / (1 + gr_dot(apart, apart))));
    }
    GR_TRY(choose_side(network, poi, away, &side));
    GR_TRY(fence_off(network, poi, side));
    gr_doorway doorway = {box_beside(clearances, chamber, side, near, far),
                          box_beside(clearances, chamber, side, near, far + 2 * GROTTO_CHUNK_CELLS * clearances->voxel),
                          poi, side};
    if (gr_generator_of(network->setting->spec->generator)->whole_basins) { // the beds of pools go with the floor
        doorway.cut.min.y -= clearances->voxel * ceil(GR_BASIN_DEPTH / clearances->voxel);
        doorway.clearing.min.y = doorway.cut.min.y;
    }
    return GR_PUSH(network->kept, &network->doorways, doorway) ? GROTTO_OK : gr_no_memory(network->job->error);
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
