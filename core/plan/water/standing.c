// Chooses a water table that leaves the promised routes walkable, and sinks pools where they undercut nothing.
#include "plan/water/standing.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/trig.h"
#include "plan/cells/silt.h"
#include "plan/index.h"
#include "plan/water/planner.h"
#include "spec/growth.h"

// the default depth over the lowest route, as a share of the agent's step
static const double wading_share = 0.6;
static const double flood_depth = 3, freeboard = 0.08, least_basin = 1.1; // metres

double gr_water_height(const gr_spec *spec, double level) {
    const double step = spec->voxel_size / 16;
    return floor(level / step + 1e-9) * step;
}

double gr_facet_depth(const gr_spec *spec) {
    return (1 - spec->smoothness) * spec->voxel_size / 2;
}

// The lowest floor that the agent is promised, and the names at its ends.
typedef struct low_point {
    double floor;
    const char *from, *to;
} low_point;

static low_point lowest_route(const gr_region *home) {
    low_point lowest = {.floor = INFINITY};
    for (const gr_chamber *chamber = home->chambers; chamber < home->chambers + home->chamber_count; chamber++)
        if (chamber->has_spawn && chamber->floor < lowest.floor)
            lowest = (low_point){chamber->floor, chamber->name, NULL};
    for (const gr_passage *passage = home->passages; passage < home->passages + home->passage_count; passage++) {
        for (uint32_t at = 0; passage->traverse == GR_WALK && at < passage->station_count; at++) {
            const double floor = passage->stations[at].centre.y - passage->stations[at].half_height;
            if (floor < lowest.floor - 1e-6)
                lowest = (low_point){floor, passage->from, passage->to};
        }
    }
    return lowest;
}

static double flood_level(const gr_spec *spec, const gr_region *home) {
    double lowest = INFINITY, highest = -INFINITY;
    for (uint32_t at = 0; at < home->chamber_count; at++) {
        lowest = gr_min(lowest, home->chambers[at].floor);
        highest = gr_max(highest, home->chambers[at].floor);
    }
    if (spec->endless || !home->chamber_count)
        return (spec->bounds.min.y + spec->bounds.max.y) / 2;
    return (lowest + highest) / 2 + flood_depth;
}

static grotto_status refuse_level(low_point lowest, double deepest, gr_liquid liquid, grotto_error *error) {
    char where[224] = "any route of an endless cave that runs along its bottom";
    if (lowest.to)
        snprintf(where, sizeof where, "the way from \"%.80s\" to \"%.80s\"", lowest.from, lowest.to);
    else if (lowest.from)
        snprintf(where, sizeof where, "the floor of \"%.80s\"", lowest.from);
    return gr_fail_at(error, GROTTO_IMPOSSIBLE, "/water/level", "The %s would drown %s: lower its level to %s%s.",
                      gr_liquid_names[liquid], where, gr_number(floor(100 * deepest) / 100).text,
                      liquid == GR_LAVA ? "" : ", or set \"flooded\": true");
}

grotto_status gr_find_water_level(const gr_setting *setting, const gr_region *home, grotto_error *error,
                                  double *level) {
    const gr_spec *spec = setting->spec;
    const gr_water_spec *water = &spec->water;
    *level = -INFINITY;
    if (!water->table)
        return GROTTO_OK;
    // The regions of an endless cave are not planned yet, and their floors may be as low as any floor can.
    const low_point lowest =
        spec->endless ? (low_point){.floor = spec->bounds.min.y + spec->voxel_size} : lowest_route(home);
    const bool is_lava = water->liquid == GR_LAVA;
    const double deepest = is_lava ? -freeboard - gr_facet_depth(spec) : spec->agent.step; // over the lowest route
    double wanted = water->level;
    if (!gr_is_given(wanted))
        wanted = water->flooded || isinf(lowest.floor) ? flood_level(spec, home)
                                                       : lowest.floor + (is_lava ? deepest : wading_share * deepest);
    if (!water->flooded && wanted > lowest.floor + deepest)
        return refuse_level(lowest, lowest.floor + deepest, water->liquid, error);
    *level = gr_water_height(spec, wanted);
    return GROTTO_OK;
}

double gr_level_under(const gr_spec *spec, double floor) {
    return gr_water_height(spec, floor - freeboard - gr_facet_depth(spec));
}

// How far a basin may reach from a point of a chamber's floor before it undercuts a path, or drains into lower air.
typedef struct basin_site {
    const gr_clearances *clearances;
    gr_vec3 at;
    double room;
} basin_site;

static void keep_from(basin_site *site, gr_vec3 from, gr_vec3 to, double clearance) {
    const gr_vec3 nearest = gr_mix(from, to, gr_nearest_share(gr_flat(from), gr_flat(to), gr_flat(site->at)));
    site->room = gr_min(site->room, gr_flat_distance(nearest, site->at) - clearance);
}

static bool passes_clear(const basin_site *site, double bottom, double top) {
    return bottom > site->at.y + site->clearances->headroom ||
           top < site->at.y - GR_BASIN_DEPTH - site->clearances->wall;
}

static void keep_from_chamber(basin_site *site, const gr_chamber *other) {
    if (passes_clear(site, other->floor - other->below, other->top))
        return;
    const bool lower = other->floor - other->below < site->at.y - 1e-3;
    keep_from(site, other->position, other->position,
              lower ? other->reach + site->clearances->wall : site->clearances->lane);
}

static void keep_from_stretch(basin_site *site, const gr_passage *passage, gr_stretch stretch) {
    const gr_clearances *clearances = site->clearances;
    for (const gr_station *from = passage->stations + stretch.first; from < passage->stations + stretch.last; from++) {
        const gr_station *to = from + 1;
        const bool walked = passage->traverse == GR_WALK;
        const double wide = gr_max(from->half_width, to->half_width), high = gr_max(from->half_height, to->half_height);
        const double out = GR_MITRE_REACH * ((walked ? wide : gr_max(wide, high)) + clearances->relief);
        const double bottom = walked ? gr_min(from->centre.y - from->half_height, to->centre.y - to->half_height)
                                     : gr_min(from->centre.y, to->centre.y) - out;
        if (!passes_clear(site, bottom,
                          gr_max(from->centre.y, to->centre.y) + (walked ? high + clearances->relief : out)))
            keep_from(site, from->centre, to->centre,
                      bottom < site->at.y - 1e-3 ? out + clearances->wall : clearances->lane);
    }
}

// A pool that reached an open POI's cut would end in air, and its bed would be a hole in the sill.
static void keep_from_cuts(basin_site *site, const gr_network *network) {
    const bool mended = gr_generator_of(network->setting->spec->generator)->whole_basins;
    for (uint32_t at = 0; mended && at < network->doorways.count; at++) {
        const gr_box cut = network->doorways.items[at].cut;
        const gr_vec3 nearest = gr_box_nearest(cut, site->at);
        if (!passes_clear(site, cut.min.y, cut.max.y))
            keep_from(site, nearest, nearest, site->clearances->wall);
    }
}

static double room_at(const gr_water_planner *planner, const gr_ids *near, const gr_ids *streams, gr_vec3 at) {
    const gr_region *region = planner->region;
    basin_site site = {planner->clearances, at, INFINITY};
    for (uint32_t index = 0; index < streams->count; index++) {
        const gr_slice *stream = &planner->network->obstacles.slices.items[streams->items[index]];
        if (streams->items[index] >= planner->first_slice &&
            !passes_clear(&site, stream->at.y, stream->at.y + stream->body.above))
            keep_from(&site, stream->at, stream->at, stream->body.radius + planner->clearances->voxel);
    }
    for (const uint32_t *id = near->items; id < near->items + near->count; id++) {
        if (*id < region->chamber_count) {
            keep_from_chamber(&site, &region->chambers[*id]);
        } else {
            const gr_stretch stretch = region->stretches[*id - region->chamber_count];
            keep_from_stretch(&site, &region->passages[stretch.passage], stretch);
        }
    }
    keep_from_cuts(&site, planner->network);
    return site.room - site.clearances->voxel / 2;
}

bool gr_sink_basins(const gr_water_planner *planner, gr_chamber *chamber) {
    const gr_network *network = planner->network;
    const gr_clearances *clearances = planner->clearances;
    const double amount = gr_water_spec_at(network->setting, chamber->position)->pools;
    if (amount == 0 || !chamber->has_spawn || chamber->landform || chamber->piece ||
        chamber->floor - GR_BASIN_DEPTH < network->setting->spec->bounds.min.y + clearances->voxel)
        return true;
    if (gr_generator_of(network->setting->spec->generator)->sure_joins &&
        gr_nears_a_way_out(planner, chamber->position, chamber->span))
        return true;
    gr_ids near = {0}, streams = {0}, cells = {0};
    const gr_box around = gr_box_grow(gr_chamber_box(chamber), GR_BASIN_DEPTH + clearances->wall);
    if (!gr_index_find(planner->region->index, around, network->job->scratch, &near) ||
        (planner->courses.count && !gr_index_find(&network->obstacles.index, around, network->job->scratch, &streams)))
        return false;
    // Each basin starts from the rim of the last, so that they run together into one lobed pool, or a chain of them.
    const uint64_t key = gr_hash_text(chamber->key, "basins");
    const uint32_t wanted = (uint32_t)gr_min(GR_MOST_BASINS, amount * gr_random_between(key, 0, 1.2, 6.5));
    gr_basin basins[GR_MOST_BASINS];
    uint32_t count = 0;
    double bearing = gr_random_between(key, 1, 0, 360);
    for (uint64_t attempt = 0; attempt < 24 && count < wanted; attempt++) {
        const uint64_t own = gr_hash(key, 2 + attempt);
        const double out = chamber->span * gr_random_between(own, 0, 0.35, 0.75);
        const gr_vec3 at = {chamber->position.x + out * gr_cos(bearing), chamber->floor,
                            chamber->position.z + out * gr_sin(bearing)};
        const double radius =
            gr_min(room_at(planner, &near, &streams, at), chamber->span * gr_random_between(own, 1, 0.28, 0.5));
        double silt = INFINITY;
        if (gr_cells_entry(network->setting->spec) && radius > 0 &&
            !gr_find_lowest_silt(planner->region, at, radius + clearances->voxel, network->job->scratch, &cells, &silt))
            return false;
        if (radius >= gr_max(least_basin, 2 * clearances->voxel) && silt > chamber->floor - 0.05)
            basins[count++] = (gr_basin){at.x, at.z, radius};
        bearing += gr_random_between(own, 2, 14, 32);
    }
    chamber->basins = gr_arena_copy(network->kept, basins, count, sizeof *basins);
    chamber->basin_count = count;
    return chamber->basins;
}
