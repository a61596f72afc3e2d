#include "field/rock.h"

#include "base/hash.h"
#include "base/trig.h"
#include "plan/routes/route.h"

// The sizes of the patterns, in metres.
static const gr_vec3 swell_size = {6.5, 4.2, 6.5}, scallop_size = {2.3, 1.7, 2.3}, stain_size = {2.6, 9, 2.6};
static const double bed_thickness = 1.35, joint_spacing[2] = {3.7, 2.6};

static gr_phase phase_along(gr_vec3 direction, double size, double step, uint64_t key) {
    const gr_spot rates = gr_spot_near(gr_scale(direction, step / size), 1.0 / (1 << GR_PHASE_BITS));
    return (gr_phase){rates.x, rates.y, rates.z, (uint32_t)key};
}

static gr_vec3 level_direction(double bearing) {
    return (gr_vec3){gr_cos(bearing), 0, gr_sin(bearing)};
}

static gr_vec3 tilted_up(double bearing, double tilt) {
    return gr_add((gr_vec3){0, gr_cos(tilt), 0}, gr_scale(level_direction(bearing), gr_sin(tilt)));
}

// Axes turned and tipped off the world's, so that no pattern lines up with the samples.
static void lay_axes(gr_phase phases[3], gr_vec3 size, double tilt, double step, uint64_t key) {
    const double bearing = gr_random_between(key, 0, 20, 70);
    const gr_vec3 up = tilted_up(bearing + 50, tilt), across = gr_normalize(gr_cross(up, level_direction(bearing)));
    phases[0] = phase_along(across, size.x, step, gr_hash(key, 1));
    phases[1] = phase_along(up, size.y, step, gr_hash(key, 2));
    phases[2] = phase_along(gr_cross(across, up), size.z, step, gr_hash(key, 3));
}

gr_rock gr_rock_of(const gr_spec *spec) {
    const uint64_t key = gr_hash_text(spec->seed, "rock");
    const double step = spec->voxel_size / GR_SUBCELLS;
    // Patterns finer than the samples would only be noise, so coarse voxels make them larger.
    const double scale = gr_max(1, spec->voxel_size / 0.6);
    const gr_walls_spec *walls = &spec->walls;
    gr_rock rock = {
        .key = (uint32_t)gr_hash(key, 0),
        .swell_share = (float)gr_min(0.42 * walls->warp, 0.7),
        .scallop_share = (float)(0.62 * walls->scallops),
        .ledge_share = (float)(0.36 * walls->ledges),
        .block_share = (float)(0.36 * walls->blocks),
        .parting_width = (float)gr_clamp(0.8 * spec->voxel_size / (scale * bed_thickness), 0.12, 0.4),
        .mounds = (float)(0.9 * gr_min(1, walls->roughness)),
    };
    rock.fine_share = 1 - rock.swell_share;
    lay_axes(rock.swell, gr_scale(swell_size, scale), 17, step, gr_hash(key, 1));
    lay_axes(rock.scallops, gr_scale(scallop_size, scale), 29, step, gr_hash(key, 2));
    lay_axes(rock.stains, gr_scale(stain_size, scale), 2, step, gr_hash(key, 3));
    const gr_vec3 bedding = tilted_up(gr_random_between(key, 4, 0, 360), gr_random_between(key, 5, 3, 9));
    rock.beds = phase_along(bedding, scale * bed_thickness, step, gr_hash(key, 6));
    const gr_karst_rock karst = gr_karst_rock_of(spec);
    for (uint64_t set = 0; set < 2; set++)
        rock.joints[set] = phase_along(level_direction(karst.fractures[set] + 90), scale * joint_spacing[set], step,
                                       gr_hash(key, 7 + set));
    return rock;
}
