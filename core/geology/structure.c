#include "geology/structure.h"

#include "base/hash.h"
#include "base/trig.h"

gr_structure gr_structure_of(const gr_spec *spec) {
    const uint64_t key = gr_hash_text(spec->seed, "karst");
    const gr_geology_spec *geology = &spec->geology;
    const double bearing = gr_given_or(gr_fracture_set(geology, 0).bearing, gr_random_between(key, 0, 0, 180));
    return (gr_structure){
        key,
        gr_given_or(geology->horizons.spacing, gr_random_between(key, 1, 9, 14)),
        gr_given_or(geology->horizons.height, gr_random_between(key, 2, 0, 14)),
        {bearing, gr_given_or(gr_fracture_set(geology, 1).bearing, bearing + gr_random_between(key, 3, 65, 115))}};
}

void gr_fracture_directions(const gr_structure *rock, gr_vec3 fractures[GR_FRACTURE_SETS]) {
    for (int set = 0; set < GR_FRACTURE_SETS; set++)
        fractures[set] = (gr_vec3){gr_cos(rock->fractures[set]), 0, gr_sin(rock->fractures[set])};
}
