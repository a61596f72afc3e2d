// What the seed chooses for a POI that the spec does not describe.
#include "plan/layout/layout.h"

#include "plan/growth/growth.h"
#include "plan/noise.h"

uint32_t gr_seeded_count(const gr_spec *spec, const gr_clearances *clearances) {
    if (spec->endless)
        return 0;
    if (gr_is_given(spec->seeded_pois))
        return (uint32_t)spec->seeded_pois;
    if (gr_growth_draws_a_cave(spec))
        return 0;
    const double about_ten = 9 + floor(3 * gr_random(gr_hash_text(spec->seed, "count"), 0));
    const gr_vec3 size = gr_scale(gr_sub(spec->bounds.max, spec->bounds.min), 1 / (48 * clearances->scale));
    return (uint32_t)(spec->has_bounds ? gr_clamp(size.x * size.z, 1, about_ten) : about_ten);
}

// Most chambers are small, and a few are halls.
gr_poi_spec gr_seeded_poi(const gr_spec *spec, const gr_clearances *clearances, const char *name) {
    const double draw = gr_random(gr_node_key(spec, name), 0);
    const double radius = gr_to_centimetres(gr_min(64, clearances->scale * (7.5 + 9.5 * draw * sqrt(draw))));
    return (gr_poi_spec){.name = name, .position = {NAN, NAN, NAN}, .depth = NAN, .radius = radius, .height = NAN};
}

double gr_seeded_level(const gr_spec *spec, const gr_clearances *clearances, gr_box box, gr_vec3 place, uint64_t key) {
    const double half = gr_max(0, (box.max.y - box.min.y) / 2 - 9 * clearances->scale),
                 wave = 1 / (120 * clearances->scale);
    const double roll = gr_noise2(gr_hash_text(spec->seed, "levels"), place.x * wave, place.z * wave);
    const double climb = clearances->grade * clearances->scale;
    return (box.min.y + box.max.y) / 2 + gr_clamp(1.5 * roll, -1, 1) * gr_min(0.6 * half, 30 * climb) +
           gr_random_between(key, 2, -1, 1) * gr_min(0.4 * half, 17 * climb);
}
