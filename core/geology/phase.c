#include "geology/phase.h"

#include "base/hash.h"
#include "base/trig.h"

gr_phase gr_phase_along(gr_vec3 direction, double size, double step, uint64_t key) {
    const gr_place rates = gr_place_near(gr_scale(direction, step / size), 1.0 / (1 << GR_PHASE_BITS));
    gr_phase phase = {rates.x, rates.y, rates.z, .offset = (uint32_t)key};
    for (int at = 0; at < GR_BATCH; at++) {
        const gr_place place = gr_place_of_sample(gr_coordinate_in_brick(at, 0), gr_coordinate_in_brick(at, 1),
                                                  gr_coordinate_in_brick(at, 2), 0);
        const int32_t gain = (int32_t)(place.x * rates.x + place.y * rates.y + place.z * rates.z);
        if (!place.y)
            phase.in_layer[at] = gain;
        phase.least = gain < phase.least ? gain : phase.least;
        phase.most = gain > phase.most ? gain : phase.most;
    }
    return phase;
}

gr_vec3 gr_level_direction(double bearing) {
    return (gr_vec3){gr_cos(bearing), 0, gr_sin(bearing)};
}

gr_vec3 gr_tilted_up(double bearing, double tilt) {
    return gr_add((gr_vec3){0, gr_cos(tilt), 0}, gr_scale(gr_level_direction(bearing), gr_sin(tilt)));
}

void gr_lay_axes(gr_phase phases[3], gr_vec3 size, double tilt, double step, uint64_t key) {
    const double bearing = gr_random_between(key, 0, 20, 70);
    const gr_vec3 up = gr_tilted_up(bearing + 50, tilt),
                  across = gr_normalize(gr_cross(up, gr_level_direction(bearing)));
    phases[0] = gr_phase_along(across, size.x, step, gr_hash(key, 1));
    phases[1] = gr_phase_along(up, size.y, step, gr_hash(key, 2));
    phases[2] = gr_phase_along(gr_cross(across, up), size.z, step, gr_hash(key, 3));
}
