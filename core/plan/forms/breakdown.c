// A breakdown chamber: the roof has fallen bed by bed, each along its joints and each less far than the one below, and
// lies under itself as a hill of slabs. The walks wind over the hill between them.
#include "plan/forms/builder.h"

enum {
    MOST_SLABS = 260
};

typedef struct hill {
    const gr_frame *frame;
    gr_vec3 summit;
    double radius;
} hill;

static hill hill_of(const gr_frame *frame, const gr_clearances *clearances) {
    const double radius = 0.8 * frame->span;
    const double height = gr_min(0.72 * clearances->grade * radius, 0.42 * (frame->top - frame->bottom));
    return (hill){
        frame, gr_polar(0.16 * frame->span, gr_random_between(frame->key, 10, 0, 360), frame->bottom + height), radius};
}

static double hill_height(const void *context, gr_vec3 point) {
    const hill *shape = context;
    const double share = gr_flat_distance(point, shape->summit) / shape->radius;
    return gr_lerp(shape->summit.y, shape->frame->bottom, 1.1 * (sqrt(share * share + 0.01) - 0.1));
}

static bool lay_out(gr_frame *frame, const gr_clearances *clearances) {
    const hill shape = hill_of(frame, clearances);
    frame->floor = hill_height(&shape, (gr_vec3){0});
    frame->entries[0] = (gr_entry){frame->bottom, 0, 180};
    frame->entry_count = 1;
    return true;
}

// Each bed has lost two blocks that overlap, so that its edge is ragged.
static void corbel_roof(gr_form_builder *builder, const hill *shape, double eaves) {
    const gr_frame *frame = builder->frame;
    const double bed = frame->scale * gr_random_between(frame->key, 11, 1.15, 1.6) * gr_max(1, frame->span / 26);
    const int beds = (int)gr_clamp((frame->top - eaves) / bed, 2, 14);
    const gr_vec3 up = gr_normalize(gr_add(builder->bedding, (gr_vec3){0, 0.5, 0}));
    for (int at = 0; at < 2 * beds; at++) {
        const uint64_t key = gr_hash(frame->key, 100 + (uint64_t)at);
        const int tier = at / 2;
        const double share = (tier + 1.0) / beds, size = frame->span * (0.8 - 0.62 * share * sqrt(share));
        const double top = gr_lerp(eaves, frame->top - 0.3 * size * gr_length(gr_flat(up)), share),
                     thick = bed + 1.2 * frame->scale;
        const gr_vec3 shift = gr_polar(0.1 * size, gr_random_between(key, 0, 0, 360), top - thick);
        gr_add_block(builder, GR_PART_AIR,
                     (gr_block_def){
                         .centre = gr_add(gr_scale(gr_flat(shape->summit), share), shift),
                         .half = {size * (at % 2 ? 1 : 0.68), thick, size * (at % 2 ? 0.62 : 0.92)},
                         .up = up,
                         .bearing = gr_random_between(key, 1, -8, 8),
                         .skew = gr_clamp(fabs(builder->joints) - 90, -25, 25),
                         .chips = 0.75,
                         .key = key,
                     });
    }
}

// Slabs fall on a sunflower's spiral, which covers the hill evenly, and are larger towards the top. One that would lie
// on a walk is broken smaller.
static void drop_slabs(gr_form_builder *builder, const hill *shape) {
    const gr_frame *frame = builder->frame;
    const double golden_angle = 137.507764, radius = 0.68 * frame->span;
    const double usual = frame->scale * gr_clamp(0.27 * frame->span / frame->scale, 3.2, 6.5);
    const uint64_t count = (uint64_t)gr_min(7.5 * radius * radius / (usual * usual), MOST_SLABS);
    for (uint64_t at = 0; at < count; at++) {
        const uint64_t key = gr_hash(frame->key, 1000 + at);
        const double share = sqrt(((double)at + 0.5) / (double)count), draw = gr_random(key, 10);
        const gr_vec3 place = gr_add(gr_polar(radius * share, golden_angle * (double)at, 0),
                                     gr_polar(0.15 * usual, 360 * gr_random(key, 11), 0));
        const double room = gr_distance_to_walks(builder, place, INFINITY) - 0.85 * builder->clearances->lane;
        const double size = gr_min(usual * (0.6 + draw * draw * (1.25 - 0.6 * share)), 2.3 * room);
        if (size < 1.6 * frame->scale)
            continue;
        gr_block_def slab = gr_slab_at(builder, place, size, key);
        // Some have landed on others.
        slab.centre.y +=
            gr_random(key, 12) < 0.4 && gr_flat_distance(place, shape->summit) < 0.7 * radius ? slab.half.y : 0;
        gr_add_block(builder, GR_PART_FALLEN, slab);
    }
}

static void build(gr_form_builder *builder) {
    const gr_frame *frame = builder->frame;
    const hill shape = hill_of(frame, builder->clearances);
    const double height = frame->top - frame->bottom, skirt = gr_max(0.4 * height, 1.7 * builder->clearances->headroom);
    const double open = 0.86 * frame->span;
    gr_lay_floor(builder, hill_height, &shape);
    gr_raise_vault(builder, (gr_vec3){0, frame->bottom, 0}, 0.98 * frame->span, 1.15 * skirt, 0);
    // Whatever the automaton does, there is a way round the foot of the hill.
    gr_add_spindle(
        builder, GR_PART_AIR,
        (gr_spindle_def){
            {0, frame->bottom, 0}, {0, frame->bottom + 0.4 * skirt, 0}, {open, open, open}, open / (0.75 * skirt)});
    corbel_roof(builder, &shape, frame->bottom + 0.85 * skirt);
    gr_walk_to_ports(builder, 0, 2.2 * frame->scale);
    gr_bank_walks(builder, gr_walkable_slope(builder->clearances));
    drop_slabs(builder, &shape);
    gr_fill_with_rubble(builder, open - builder->clearances->lane);
    gr_mark_debris(builder, shape.summit, shape.radius);
}

const gr_landform_type gr_breakdown_form = {
    .least_radius = 8,
    .seeded_radii = {14, 19},
    .least_height = 10,
    .height = 6,
    .height_a_radius = 0.6,
    .sunk = 0.55,
    .relief = 0.38,
    .scallops = 0.1F,
    .ledges = 0.7F,
    .blocks = 2.2F,
    .floor_cell = 1,
    .lay_out = lay_out,
    .build = build,
};
