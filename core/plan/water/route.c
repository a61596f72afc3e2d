// The course of a stream on the map: meanders beside each corridor, and a sweep round the middle of each chamber.
#include "plan/water/planner.h"

#include "base/trig.h"
#include "plan/noise.h"

static const double sharpest_turn_cosine = 0.8; // between neighbouring waypoints

typedef struct router {
    gr_water_planner *planner;
    double side;
    uint64_t key;
    double arc; // metres so far
    gr_waypoints points;
} router;

static void add_point(router *route, gr_waypoint point) {
    if (route->points.count)
        route->arc += gr_flat_distance(route->points.items[route->points.count - 1].at, point.at);
    route->planner->out_of_memory |= !GR_PUSH(route->planner->network->job->scratch, &route->points, point);
}

// From 0 to 1 and back about every 11 m, never quite regularly.
static double meander(const router *route) {
    const double place = route->arc / (11 * route->planner->sizes.unit);
    return 0.5 + 0.5 * gr_sin(360 * (place + 0.4 * gr_noise1(route->key, 0.7 * place)));
}

static double usual_half_width(const router *route) {
    const gr_stream_sizes *sizes = &route->planner->sizes;
    return sizes->half_width * (1.1 + 0.1 * gr_noise1(route->key + 1, route->arc / (4 * sizes->unit)));
}

// Stations are counted downstream.
static gr_waypoint beside_station(const router *route, gr_stream_leg leg, uint32_t number) {
    const gr_passage *passage = leg.passage;
    const gr_stream_sizes *sizes = &route->planner->sizes;
    const uint32_t at = leg.backwards ? passage->station_count - 1 - number : number;
    const gr_vec3 before = gr_segment_direction(passage, (int64_t)at - 1), after = gr_segment_direction(passage, at);
    const gr_vec3 forward = gr_scale(gr_normalize(gr_add(before, after)), leg.backwards ? -1 : 1);
    const gr_vec3 outward = gr_scale((gr_vec3){-forward.z, 0, forward.x}, route->side);
    // The inside of a bend has no room to meander in.
    const double inside = gr_clamp(4 * gr_dot(gr_sub(after, before), outward), 0, 1),
                 half_width = usual_half_width(route);
    const double swing =
        gr_max(1.2 * sizes->unit, passage->stations[at].half_width - route->planner->clearances->lane - half_width);
    const double out = route->planner->clearances->lane + sizes->gap + half_width + 0.2 * sizes->unit +
                       gr_min(swing, 2 * sizes->unit) * meander(route) * (1 - inside);
    return (gr_waypoint){gr_add(gr_station_floor(&passage->stations[at]), gr_scale(outward, out)),
                         .half_width = half_width,
                         .walk = -route->side * out,
                         .passage = passage,
                         .station = at,
                         .slice = passage->first_slice + at};
}

// How many stations from one end of a leg are left to the node there.
static uint32_t stations_in_node(const router *route, gr_stream_leg leg, bool downstream) {
    const gr_passage *passage = leg.passage;
    const gr_chamber *chamber = downstream ? leg.to : leg.from;
    const double radius = gr_max(chamber ? 0.95 * chamber->span : 0, 3 * route->planner->clearances->lane);
    const bool from_last = downstream != leg.backwards;
    const gr_station *end = &passage->stations[from_last ? passage->station_count - 1 : 0];
    uint32_t count = 0;
    while (2 * count + 2 < passage->station_count &&
           gr_flat_distance((from_last ? end - count : end + count)->centre, end->centre) < radius)
        count++;
    return count;
}

// From 0 to 360: how far a stream that keeps the middle of a chamber on its inner side turns about it between two
// bearings.
static double sweep_between(const router *route, gr_vec3 from, gr_vec3 to) {
    double best = 0, nearest = -INFINITY;
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const double closeness = gr_dot(gr_turned(from, -route->side * degrees), to);
        best = closeness > nearest ? degrees : best;
        nearest = gr_max(nearest, closeness);
    }
    return best;
}

// Leads round a chamber between two offsets from its middle. It comes nearer to the middle on the way, and widens.
static void cross_chamber(router *route, const gr_chamber *chamber, gr_vec3 from, gr_vec3 to) {
    const gr_water_planner *planner = route->planner;
    const gr_stream_sizes *sizes = &planner->sizes;
    const uint64_t key = gr_hash(route->key, chamber->key);
    const uint32_t slice = gr_slice_of_chamber(route->planner, chamber);
    const double sweep = sweep_between(route, from, to), first = gr_length(from), last = gr_length(to);
    const double pond = sizes->half_width + chamber->span * gr_random_between(key, 0, 0.02, 0.14);
    const double pad = planner->clearances->lane + sizes->gap + pond + 0.5 * sizes->unit;
    const double inner = gr_max(pad, chamber->span * (1 - chamber->narrowing) * gr_random_between(key, 1, 0.38, 0.52));
    const double depth = gr_clamp(sweep / 110, 0, 1);
    const int steps = (int)((first + last + inner * sweep / 57) / (1.5 * sizes->unit));
    for (int step = 1; step < steps && sweep < 340; step++) {
        const double share = (double)step / steps, away = fabs(2 * share - 1), middle = 1 - away * away;
        const double out =
            gr_lerp(gr_lerp(first, last, gr_ease(share)), inner + 1.1 * sizes->unit * meander(route), depth * middle);
        const double bearing = sweep * gr_lerp(share, gr_ease(share), depth);
        gr_vec3 at = gr_add(chamber->position, gr_scale(gr_turned(gr_normalize(from), -route->side * bearing), out));
        at.y = chamber->floor;
        const double swell = gr_ease(1.6 * middle * middle - 0.6);
        add_point(route, (gr_waypoint){at, .half_width = gr_max(usual_half_width(route), pond * swell),
                                       .chamber = chamber, .slice = slice});
    }
}

static gr_vec3 offset_in(const gr_chamber *chamber, gr_vec3 point) {
    return gr_flat(gr_sub(point, chamber->position));
}

static void follow_legs(router *route, const gr_stream_leg *legs, uint32_t count) {
    for (const gr_stream_leg *leg = legs; leg < legs + count; leg++) {
        const uint32_t first = stations_in_node(route, *leg, false),
                       end = leg->passage->station_count - stations_in_node(route, *leg, true);
        if (leg->from) {
            const gr_vec3 to = offset_in(leg->from, beside_station(route, *leg, first).at);
            const gr_vec3 spring =
                gr_scale(gr_turned(gr_normalize(to), route->side * gr_random_between(route->key, 1, 110, 170)),
                         0.55 * leg->from->span * (1 - leg->from->narrowing));
            const gr_waypoints *so_far = &route->points;
            cross_chamber(route, leg->from,
                          so_far->count ? offset_in(leg->from, so_far->items[so_far->count - 1].at) : spring, to);
        }
        for (uint32_t at = first; at < end; at++)
            add_point(route, beside_station(route, *leg, at));
    }
    const gr_chamber *last = legs[count - 1].to;
    if (last && route->points.count) {
        const gr_vec3 from = offset_in(last, route->points.items[route->points.count - 1].at);
        cross_chamber(route, last, from,
                      gr_scale(gr_turned(gr_normalize(from), -route->side * gr_random_between(route->key, 2, 110, 170)),
                               last->span));
    }
}

static gr_waypoints resample(gr_water_planner *planner, gr_waypoints rough) {
    gr_waypoints even = {0};
    double next = 0;
    for (uint32_t at = 0; at + 1 < rough.count; at++) {
        const gr_waypoint *from = &rough.items[at], *to = from + 1;
        const double length = gr_flat_distance(from->at, to->at);
        while (next < length) {
            const double share = next / length;
            gr_waypoint point = share < 0.5 ? *from : *to;
            point.at = gr_mix(from->at, to->at, share);
            point.half_width = gr_lerp(from->half_width, to->half_width, share);
            point.walk = gr_lerp(from->walk, to->walk, share);
            planner->out_of_memory |= !GR_PUSH(planner->network->job->scratch, &even, point);
            next += planner->sizes.spacing;
        }
        next -= length;
    }
    return even;
}

static void smooth(gr_waypoints route) {
    gr_vec3 before = route.count ? route.items[0].at : (gr_vec3){0};
    for (gr_waypoint *point = route.items + 1; route.count && point + 1 < route.items + route.count; point++) {
        const gr_vec3 here = point->at;
        point->at = gr_mix(here, gr_mix(before, point[1].at, 0.5), 0.5);
        before = here;
    }
}

// Whether a waypoint would cut into a part of the same stream that is some way above it, as in a hairpin or a spiral.
static bool meets_itself(const gr_water_planner *planner, gr_waypoints route, uint32_t at) {
    const gr_stream_sizes *sizes = &planner->sizes;
    const gr_waypoint *point = &route.items[at];
    for (uint32_t back = 10; back <= at && back < 160; back++) {
        const gr_waypoint *other = point - back;
        const double out =
            point->half_width + other->half_width + 2 * (sizes->margin + sizes->relief) + planner->clearances->wall;
        const gr_vec3 apart = gr_sub(point->at, other->at);
        if (apart.x * apart.x + apart.z * apart.z < out * out && other->is_clear &&
            fabs(apart.y) < planner->clearances->headroom + 2 * sizes->high_bank)
            return true;
    }
    return false;
}

gr_waypoints gr_route_stream(gr_water_planner *planner, const gr_stream_leg *legs, uint32_t count, double side,
                             uint64_t key) {
    router rough = {planner, side, key, .arc = 0};
    follow_legs(&rough, legs, count);
    smooth(rough.points);
    const gr_waypoints route = resample(planner, rough.points);
    smooth(route);
    for (uint32_t at = 1; at + 1 < route.count; at++) {
        gr_waypoint *point = &route.items[at];
        const gr_vec3 in = gr_flat(gr_sub(point->at, point[-1].at)), out = gr_flat(gr_sub(point[1].at, point->at));
        const gr_vec3 before = gr_normalize(in), after = gr_normalize(out);
        point->forward = gr_normalize(gr_add(before, after));
        // Water that is wider than its bend's radius would fold over itself.
        const double radius = planner->sizes.spacing / gr_max(gr_distance(before, after), 1e-3);
        point->half_width =
            gr_max(planner->sizes.half_width, gr_min(point->half_width, 0.8 * radius - planner->clearances->voxel));
        if (gr_dot(before, after) > sharpest_turn_cosine && gr_length(out) > 0.6 * planner->sizes.spacing &&
            !meets_itself(planner, route, at))
            gr_survey_waypoint(planner, point);
    }
    return route;
}
