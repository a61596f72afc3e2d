// A chasm: a deep rift along a joint, crossed by a natural bridge. Passages enter at the bridge's two ends, and a ledge
// leads from one of them round the walls to the bottom.
#include "plan/forms/track.h"

enum {
    NEAR_SIDE,
    FAR_SIDE
};

typedef struct chasm {
    const gr_frame *frame;
    double half_length, half_width;
    double swell; // the height of the heaps on its floor
} chasm;

static double floor_height(const void *context, gr_vec3 point) {
    const chasm *shape = context;
    const double wave = 1 / (9 * shape->frame->scale);
    return shape->frame->bottom + shape->swell * (1 + gr_noise2(shape->frame->key, point.x * wave, point.z * wave));
}

static bool lay_out(gr_frame *frame, const gr_clearances *clearances) {
    frame->floor = gr_min(frame->middle.y - gr_max(clearances->headroom / 2, gr_poi_air_radius(clearances)),
                          frame->top - 2.2 * clearances->headroom);
    frame->entries[NEAR_SIDE] = (gr_entry){frame->floor, -90, 45};
    frame->entries[FAR_SIDE] = (gr_entry){frame->floor, 90, 55};
    frame->entry_count = 2;
    return frame->floor - frame->bottom >= 14 * frame->scale;
}

// The rift is a row of joint blocks that have gone, each set a little to one side of the last. Above the bridge its
// walls lean together into a crack.
static void open_rift(gr_form_builder *builder, const chasm *shape) {
    const gr_frame *frame = builder->frame;
    const int count = 2 * (int)(shape->half_length / (9 * frame->scale)) + 3;
    const double pitch = 2 * shape->half_length / count, lean = gr_random_between(frame->key, 10, -0.25, 0.25);
    const double shoulder = frame->floor + builder->clearances->headroom, deep = (shoulder - frame->bottom) / 2 + 2;
    for (int at = 0; at < count; at++) {
        const uint64_t key = gr_hash(frame->key, 100 + (uint64_t)at);
        const double x = (at + 0.5) * pitch - shape->half_length, share = x / shape->half_length;
        const double wide = shape->half_width * (1 - 0.5 * share * share) * gr_random_between(key, 0, 0.9, 1.1);
        const double z = 0.22 * shape->half_width * gr_random_between(key, 1, -1, 1) * (2 * at + 1 != count);
        gr_block_def block = {
            .centre = {x - 0.3 * pitch * share, shoulder + 1 - deep, z},
            .half = {0.8 * pitch, deep, wide},
            .bearing = gr_random_between(key, 2, -9, 9),
            .skew = gr_clamp(fabs(builder->joints) - 90, -25, 25),
            .taper = -0.1 * wide / deep,
            .key = key,
        };
        gr_add_block(builder, GR_PART_AIR, block);
        const double high =
            (frame->top - shoulder) * (1 - 0.35 * share * share) * gr_random_between(key, 3, 0.85, 1) / 2 + 1;
        block.centre = (gr_vec3){x, shoulder - 2 + high, z + lean * high};
        block.half = (gr_vec3){0.8 * pitch, high, 0.62 * wide};
        block.up = (gr_vec3){0, 1, lean};
        block.taper = 0.48 * wide / high;
        gr_add_block(builder, GR_PART_AIR, block);
    }
    const double aside = gr_random(frame->key, 11) < 0.5 ? -1 : 1;
    // A fall near the bridge would hide the rift. It stays inside the ledge's turn.
    const double far = gr_min(0.7 * shape->half_length, shape->half_length - shape->half_width - frame->scale);
    const gr_vec3 inlet = {aside * gr_max(far, 3 * builder->clearances->lane), frame->top - 1.2 * frame->scale, 0};
    gr_add_spindle(builder, GR_PART_AIR,
                   (gr_spindle_def){{inlet.x, frame->floor, 0},
                                    inlet,
                                    .radii = {2 * frame->scale, 1.6 * frame->scale, 1.2 * frame->scale}});
    gr_mark_pour(builder, (gr_vec3){inlet.x, frame->top, 0});
}

// Half of the bridge: an arch that thickens into the wall. Returns where its walk ends, inside the wall.
static gr_vec3 span_half(gr_form_builder *builder, const chasm *shape, double side) {
    const gr_frame *frame = builder->frame;
    const double lane = builder->clearances->lane, slab = builder->clearances->slab;
    const double skew = shape->half_width * gr_random_between(frame->key, 12, -0.3, 0.3);
    const gr_vec3 head = {side * skew, frame->floor, side * (shape->half_width + 1.5 * lane)};
    const gr_vec3 points[] = {gr_spawn_of(frame), head};
    const double crown = 1.35 * lane, haunch = crown + 0.42 * shape->half_width;
    gr_add_spindle(builder, GR_PART_BEDROCK,
                   (gr_spindle_def){gr_raised(points[0], -1.1 * slab),
                                    gr_raised(head, -0.8 * haunch),
                                    {crown, gr_lerp(crown, haunch, 0.3), haunch},
                                    1.1});
    gr_lay_walk(builder, (gr_walk_def){points, 2, .half_width = 1.3 * lane});
    return head;
}

static void build(gr_form_builder *builder) {
    const gr_frame *frame = builder->frame;
    const gr_clearances *clearances = builder->clearances;
    const chasm shape = {frame, 1.06 * frame->span, 0.15 * frame->span + 2.1 * frame->scale,
                         2 * clearances->grade * frame->scale};
    gr_lay_floor(builder, floor_height, &shape);
    // The automaton's bays and buttresses run from the bridge to the bottom.
    gr_raise_vault(builder, gr_spawn_of(frame), 0.75 * frame->span, 0.6 * (frame->top - frame->floor),
                   1 - 1.1 * shape.half_width / (0.75 * frame->span));
    open_rift(builder, &shape);
    builder->landform->damp_depth = frame->floor - frame->bottom - frame->scale;
    const gr_vec3 heads[] = {span_half(builder, &shape, -1), span_half(builder, &shape, 1)};
    gr_tunnel_to_ports(builder, NEAR_SIDE, &heads[NEAR_SIDE], 1);
    gr_tunnel_to_ports(builder, FAR_SIDE, &heads[FAR_SIDE], 1);

    // The ledge turns round the rift's ends, so it shuts off no part of the floor.
    const double radius = shape.half_width + 0.4 * clearances->lane, foot = frame->bottom + shape.swell;
    const gr_track track = {shape.half_length - radius, radius, 0.4 * frame->scale, frame->key};
    const double landing = 2.4 * clearances->lane, run = gr_ramp_run(clearances, frame->floor - foot) + landing;
    const gr_walk ledge = gr_lay_ledge(builder, &track,
                                       (gr_ledge_def){heads[NEAR_SIDE].x,
                                                      heads[NEAR_SIDE].x + run,
                                                      heads[NEAR_SIDE],
                                                      foot,
                                                      1.15 * clearances->lane,
                                                      {.fill = 1.5 * clearances->headroom, .landing = landing}});
    const gr_vec3 end = ledge.points[ledge.count - 1];
    const gr_vec3 to_floor[] = {end, {gr_clamp(end.x, -track.straight, track.straight), end.y, 0}};
    gr_lay_walk(builder, (gr_walk_def){to_floor, 2, .fill = INFINITY});
    gr_bank_walks(builder, gr_walkable_slope(clearances));
    for (uint64_t slab = 0; slab < 12; slab++) {
        const uint64_t key = gr_hash(frame->key, 300 + slab);
        const gr_vec3 place = {0.6 * shape.half_length * gr_random_between(key, 10, -1, 1), 0, 0};
        gr_strew_slab(builder, place, shape.half_width * gr_random_between(key, 11, 0.4, 0.7), key);
    }
}

const gr_landform_type gr_chasm_form = {
    .least_radius = 8,
    .seeded_radii = {16, 21},
    .least_height = 24,
    .height = 27,
    .height_a_radius = 0.55,
    .sunk = 0.72,
    .relief = 0.7,
    .mounds = 0.5,
    .scallops = 0.2F,
    .ledges = 1,
    .blocks = 1.8F,
    .floor_cell = 2,
    .lay_out = lay_out,
    .build = build,
};
