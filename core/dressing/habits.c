// Places the kinds that a gr_habit describes.
#include "base/trig.h"
#include "dressing/dresser.h"
#include "plan/noise.h"

static const double patch_size = 8;     // metres
static const double farthest_out = 3.8; // metres on the map from an anchor: neighbours look no farther for obstacles
static const double second_try = 0.6;   // of the size that did not fit
// A landform is to be seen, so it keeps only this share of the props of a habit that are larger than so many metres.
static const double kept_in_landform = 0.3, bulky = 2;

static uint64_t patch_key(const gr_dressing *dressing, const gr_kind *kind) {
    return gr_hash(~dressing->key, kind->salt);
}

static double favour_of_noise(const gr_kind *kind, double noise) {
    return gr_ease(0.5 + 2.5 * (noise + 1.5 * (kind->habit->cover - 0.5)));
}

double gr_favour(const gr_dressing *dressing, const gr_kind *kind, gr_vec3 at) {
    if (kind->habit->cover == 0)
        return gr_dampness(dressing, at);
    return favour_of_noise(kind, gr_noise2(patch_key(dressing, kind), at.x / patch_size, at.z / patch_size));
}

// More are small than large.
static double size_of(const gr_habit *habit, double draw) {
    return gr_lerp(habit->least, habit->most, draw * draw);
}

void gr_sow_patch(gr_plot *plot, const gr_kind *kind, double share) {
    const gr_habit *habit = kind->habit;
    const uint64_t patch = gr_hash(plot->key, kind->salt);
    const double mean = plot->amount * habit->count * share;
    const uint32_t count = gr_random_count(patch, 0, mean * gr_random_between(patch, 1, 0.5, 1.5));
    if (!count)
        return;
    const gr_vec3 middle =
        gr_add(plot->middle, gr_scale(gr_random_in_disc(gr_hash(patch, 2)), gr_max(4 - habit->spread, 0)));
    for (uint32_t at = 0; at < count; at++) {
        const uint64_t key = gr_hash(patch, 3 + at);
        // The first is among the largest, since it has the most room.
        const double size = size_of(habit, at ? gr_random(~key, 0) : gr_random_between(~key, 0, 0.75, 1));
        const gr_vec3 offset = gr_scale(gr_random_in_disc(gr_hash(~key, 1)), habit->spread);
        gr_sow(plot, (gr_seed){kind, gr_add(middle, offset), habit->room * size, size, key,
                               .bulk = habit->is_obstacle ? habit->room * size : 0});
    }
}

static bool try_size(gr_dresser *dresser, const gr_habit *habit, gr_prop *prop, double size, double stretch) {
    gr_size_prop(prop, size, size * stretch, size);
    if (!gr_prop_fits(dresser, prop) || (habit->suits && !habit->suits(dresser, prop)))
        return false;
    gr_add_prop(dresser, prop, prop->model->radius * size);
    return true;
}

static void place(gr_dresser *dresser, const gr_kind *kind, uint64_t key, const gr_hit *hit, double size) {
    const gr_habit *habit = kind->habit;
    if (2 * size < dresser->least_size || (!habit->can_drown && gr_is_under_water(dresser, hit->position)))
        return;
    if (size > bulky && gr_random(key, GR_DRAW_OWN + 4) > kept_in_landform &&
        gr_landform_at(&dresser->routes, hit->position))
        return;
    gr_prop prop = gr_begin_prop(dresser, kind, key, hit);
    if (habit->faces_out) {
        gr_face_prop(&prop, gr_normalize(gr_flat(hit->normal)));
    } else {
        const gr_vec3 plumb = {0, hit->normal.y < 0 ? -1 : 1, 0};
        const gr_vec3 tumble = gr_scale(gr_random_in_cube(gr_hash(key, GR_DRAW_OWN)), habit->tumble);
        const gr_vec3 up = gr_normalize(gr_add(gr_mix(plumb, hit->normal, habit->align), tumble));
        gr_point_prop(&prop, up, key);
        size = gr_min(size, farthest_out / gr_max(gr_length(gr_flat(up)) * (1 + habit->stretch), prop.model->radius));
    }
    const double stretch = 1 + habit->stretch * gr_random_between(key, GR_DRAW_OWN + 1, -1, 1);
    if (!try_size(dresser, habit, &prop, size, stretch) && second_try * size >= habit->least)
        try_size(dresser, habit, &prop, second_try * size, stretch);
}

void gr_grow_habit(gr_dresser *dresser, const gr_seed *seed, const gr_hit *hit) {
    const gr_habit *habit = seed->kind->habit;
    if (hit->normal.y < gr_cos(habit->max_angle) || hit->normal.y > gr_cos(habit->min_angle))
        return;
    double size = seed->size;
    gr_hit opposite;
    if (habit->headroom > 0 && gr_find_opposite(dresser, seed, hit, size / habit->headroom, &opposite))
        size = habit->headroom * fabs(opposite.position.y - hit->position.y);
    if (size >= habit->least)
        place(dresser, seed->kind, seed->key, hit, size);
}

static bool is_favoured(const gr_dresser *dresser, const void *kind, uint64_t key, const gr_hit *hit) {
    return gr_random(key, GR_DRAW_OWN + 2) < gr_favour(dresser->dressing, kind, hit->position);
}

static bool may_be_favoured(const gr_dresser *dresser, const void *context, gr_box box) {
    const gr_kind *kind = context;
    const gr_vec3 low = gr_scale(box.min, 1 / patch_size), high = gr_scale(box.max, 1 / patch_size);
    return kind->habit->cover == 0 ||
           favour_of_noise(kind, gr_most_noise2(patch_key(dresser->dressing, kind), low.x, high.x, low.z, high.z)) > 0;
}

static void grow_scattered(gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *hit) {
    const gr_kind *kind = context;
    place(dresser, kind, key, hit, size_of(kind->habit, gr_random(key, GR_DRAW_OWN + 3)));
}

void gr_scatter_habit(gr_dresser *dresser, const gr_cave_kind *used) {
    const gr_habit *habit = used->kind->habit;
    if (2 * habit->most >= dresser->least_size)
        gr_scatter_over(dresser, &(gr_scatter){gr_hash(dresser->dressing->key, used->kind->salt),
                                               habit->spacing / sqrt(gr_max(used->amount, 1)), used->amount,
                                               habit->min_angle, habit->max_angle, grow_scattered, used->kind,
                                               is_favoured, may_be_favoured, .is_staggered = true});
}
