// Control points for switchbacks, spirals and detours.
#include "plan/passages/winding.h"

#include "base/trig.h"
#include "plan/noise.h"

enum {
    MOST_SPIRAL_POINTS = 4096
};

bool gr_wind_switchbacks(const gr_winding *winding, gr_arena *arena, gr_points *points) {
    const gr_vec3 along = gr_flat(gr_sub(winding->to, winding->from));
    const gr_vec3 forward = gr_normalize(along), across = {forward.z, 0, -forward.x};
    const double run = gr_length(along);
    const uint32_t bends = (uint32_t)gr_max(1, run / (winding->turn * gr_random_between(winding->key, 0, 3.6, 7)));
    const double pitch = run / bends, each = winding->length / bends;
    const double swing = 0.5 * sqrt(gr_max(0, each * each - pitch * pitch));
    // A bend that swings far out is two points, which keeps its tip round.
    const double tip = swing > 0.45 * pitch ? 0.27 : 0;
    double side = gr_hash(winding->key, 1) & 1 ? 1 : -1;
    for (uint32_t bend = 0; bend < bends; bend++, side = -side) {
        const double out = side * swing * gr_random_between(winding->key, 2 + bend, 0.75, 1.15);
        for (int corner = tip > 0 ? -1 : 1; corner <= 1; corner += 2) {
            const gr_vec3 on_line = gr_mix(winding->from, winding->to, (bend + 0.5 + corner * tip) / bends);
            if (!GR_PUSH(arena, points, gr_add(on_line, gr_scale(across, out))))
                return false;
        }
    }
    return true;
}

// The bearing from the centre at which a line from the point touches the circle, going round in `direction`.
static double touching_bearing(gr_vec3 centre, double radius, gr_vec3 point, double direction) {
    const gr_vec3 out = gr_flat(gr_sub(point, centre));
    const double tangent = sqrt(gr_max(0, gr_dot(out, out) - radius * radius));
    return gr_atan2(out.z, out.x) + direction * gr_max(gr_atan2(tangent, radius), 50);
}

static gr_vec3 on_circle(gr_vec3 centre, double radius, double bearing) {
    return gr_add(centre, (gr_vec3){radius * gr_cos(bearing), 0, radius * gr_sin(bearing)});
}

// With no whole turn to make, this is a loop out to one side.
bool gr_wind_spiral(const gr_winding *winding, gr_arena *arena, gr_points *points) {
    const uint64_t key = winding->key;
    const double radius = winding->coil * gr_random_between(key, 0, 1, 2), direction = gr_hash(key, 1) & 1 ? 1 : -1;
    const gr_vec3 centre = on_circle(gr_mix(winding->from, winding->to, gr_random_between(key, 2, 0.3, 0.7)),
                                     (radius + winding->max_offset) * gr_random_between(key, 3, 0, 1.3),
                                     gr_random_between(key, 4, 0, 360));
    const double first = touching_bearing(centre, radius, winding->from, direction);
    const double last = touching_bearing(centre, radius, winding->to, -direction);
    const double approach = gr_flat_distance(winding->from, on_circle(centre, radius, first));
    const double straights = approach + gr_flat_distance(winding->to, on_circle(centre, radius, last));
    const double per_degree = radius * M_PI / 180;
    double sweep = fmod(direction * (last - first) + 1080, 360);
    sweep += 360 * ceil(gr_max(0, (winding->length - straights) / per_degree - sweep) / 360);

    const uint32_t steps = (uint32_t)gr_min(sweep / 55 + 0.5, MOST_SPIRAL_POINTS);
    for (uint32_t step = 0; step <= steps; step++) {
        const double turned = steps ? sweep * step / steps : sweep / 2;
        const double uneven = radius * (1.05 + 0.2 * gr_noise1(key, 9 + turned / 110));
        gr_vec3 point = on_circle(centre, uneven, first + direction * turned);
        point.y = gr_lerp(winding->from.y, winding->to.y,
                          (approach + turned * per_degree) / (straights + sweep * per_degree));
        if (!GR_PUSH(arena, points, point))
            return false;
    }
    return true;
}

bool gr_wind_detour(const gr_winding *winding, const gr_points *guide, gr_vec3 swerve, gr_arena *arena,
                    gr_points *points) {
    gr_vec3 pulls[2];
    for (uint64_t end = 0; end < 2; end++)
        pulls[end] = (gr_vec3){swerve.x * gr_random_between(winding->key, 3 * end, -1, 1),
                               swerve.y * gr_random_between(winding->key, 3 * end + 1, -1, 1),
                               swerve.z * gr_random_between(winding->key, 3 * end + 2, -1, 1)};
    const uint32_t count = guide->count ? guide->count : 2;
    for (uint32_t at = 0; at < count; at++) {
        const double share = (at + 1.0) / (count + 1);
        const gr_vec3 point = guide->count ? guide->items[at] : gr_mix(winding->from, winding->to, share);
        const gr_vec3 pull = gr_mix(pulls[0], pulls[1], gr_ease(2 * share - 0.5));
        if (!GR_PUSH(arena, points, gr_add(point, gr_scale(pull, 4 * share * (1 - share)))))
            return false;
    }
    return true;
}
