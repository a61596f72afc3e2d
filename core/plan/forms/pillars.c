// A bedding chamber: one soft bed has dissolved, low and wide, but for waisted pillars where it lay farthest from the
// joints. Some pillars are joined by arches, and others have worn through and hang as pendants.
#include "plan/forms/builder.h"

typedef struct bed {
    const gr_frame *frame;
    gr_vec3 slope; // its rise for each metre along X and Z
    double thickness;
} bed;

// Of the height, the dip may take this much on each side of the middle.
static double dip_room(const gr_frame *frame) {
    return 0.14 * (frame->top - frame->bottom);
}

static double floor_height(const void *context, gr_vec3 point) {
    const bed *shape = context;
    return shape->frame->floor + gr_dot(shape->slope, gr_flat(point));
}

static bool lay_out(gr_frame *frame, const gr_clearances *clearances) {
    (void)clearances;
    frame->floor = frame->bottom + dip_room(frame);
    frame->entries[0] = (gr_entry){frame->floor, 0, 180};
    frame->entry_count = 1;
    return true;
}

// The point over this one at a share of the bed's thickness.
static gr_vec3 in_bed(const bed *shape, gr_vec3 point, double share) {
    return (gr_vec3){point.x, floor_height(shape, point) + share * shape->thickness, point.z};
}

static void stand_pillar(gr_form_builder *builder, const bed *shape, gr_vec3 place, double waist, uint64_t key) {
    const gr_vec3 lean = gr_polar(0.1 * shape->thickness, gr_random_between(key, 0, 0, 360), 0);
    const double flare = 0.24 * shape->thickness;
    gr_add_pillar(builder,
                  (gr_spindle_def){in_bed(shape, gr_sub(place, lean), -0.08), in_bed(shape, gr_add(place, lean), 1.08),
                                   .radii = {waist + flare * gr_random_between(key, 1, 0.7, 1.2), waist,
                                             waist + flare * gr_random_between(key, 2, 1.3, 2)}});
}

static void hang_pendant(gr_form_builder *builder, const bed *shape, gr_vec3 place, double length, uint64_t key) {
    const double scale = builder->frame->scale, root = scale * gr_random_between(key, 0, 1.5, 2.3);
    const gr_vec3 tip = gr_add(place, gr_polar(0.5 * scale, gr_random_between(key, 1, 0, 360), 0));
    gr_add_spindle(builder, GR_PART_COLUMN,
                   (gr_spindle_def){in_bed(shape, place, 1.1), gr_raised(in_bed(shape, tip, 1 - length), 0.5 * scale),
                                    .radii = {root, 0.62 * root, 0.6 * scale}});
}

// What is left of the wall between two pillars: haunches that meet under the roof.
static void throw_arch(gr_form_builder *builder, const bed *shape, gr_vec3 from, gr_vec3 to) {
    const double scale = builder->frame->scale;
    const gr_vec3 crown = in_bed(shape, gr_mix(from, to, 0.5), 0.88);
    for (int side = 0; side < 2; side++)
        gr_add_spindle(
            builder, GR_PART_COLUMN,
            (gr_spindle_def){in_bed(shape, side ? from : to, 0.62), crown, .radii = {scale, 0.9 * scale, scale}});
}

// One site in each block between the joints.
static void leave_pillars(gr_form_builder *builder, const bed *shape) {
    const gr_frame *frame = builder->frame;
    const double scale = frame->scale,
                 pitch = gr_max(1.08 * shape->thickness, 4.8 * scale) * gr_random_between(frame->key, 10, 1, 1.15);
    const gr_vec3 across = gr_polar(pitch, 90 + gr_clamp(fabs(builder->joints) - 90, -25, 25), 0);
    const int32_t most = (int32_t)(1.3 * frame->span / pitch) + 1;
    for (int32_t row = -most; row <= most; row++) {
        gr_vec3 last = {NAN, 0, 0};
        for (int32_t column = -most; column <= most; column++) {
            const uint64_t key = gr_hash_cell(frame->key, column, 0, row);
            const gr_vec3 site =
                gr_add(gr_scale(across, row + 0.5), (gr_vec3){(column + 0.5 * (row & 1)) * pitch, 0, 0});
            const gr_vec3 place =
                gr_add(site, gr_polar(0.24 * pitch * gr_random(key, 10), gr_random_between(key, 11, 0, 360), 0));
            const double draw = gr_random(key, 12), waist = 0.19 * shape->thickness * (0.9 + 1.1 * draw * draw * draw);
            const gr_vec3 before = last;
            last.x = NAN;
            if (gr_length(place) > 0.92 * frame->span)
                continue;
            const double room = gr_distance_to_walks(builder, place, INFINITY) - builder->clearances->lane;
            const double headroom = 1 - (builder->clearances->headroom + 0.6 * scale) / shape->thickness;
            if (room < waist || gr_random(key, 13) < 0.15) {
                hang_pendant(builder, shape, place, room < scale ? headroom : gr_random_between(key, 14, 0.35, 0.55),
                             key);
                continue;
            }
            stand_pillar(builder, shape, place, waist, key);
            // Some are blades, drawn out along the joint.
            if (room > 2.3 * waist && gr_random(key, 18) < 0.4)
                stand_pillar(builder, shape, gr_add(place, (gr_vec3){1.3 * waist, 0, 0}), 0.85 * waist,
                             gr_hash(key, 19));
            if (gr_is_given(before.x) && gr_random(key, 15) < 0.5)
                throw_arch(builder, shape, before, place);
            hang_pendant(builder, shape, gr_add(place, gr_add(gr_scale(across, 0.5), (gr_vec3){0.2 * pitch, 0, 0})),
                         gr_min(headroom, gr_random_between(key, 16, 0.05, 0.3)), gr_hash(key, 17));
            last = place;
        }
    }
}

static void build(gr_form_builder *builder) {
    const gr_frame *frame = builder->frame;
    const gr_vec3 dip = gr_scale(gr_flat(builder->bedding), -1 / gr_max(builder->bedding.y, 0.1));
    const double most = gr_min(dip_room(frame) / frame->span, 0.3 * builder->clearances->grade);
    const bed shape = {frame, gr_scale(dip, gr_min(1, most / gr_max(gr_length(dip), 1e-9))),
                       frame->top - frame->bottom - 2 * dip_room(frame)};
    gr_lay_floor(builder, floor_height, &shape);
    gr_lay_lid(builder, in_bed(&shape, (gr_vec3){0}, 1), gr_raised(gr_scale(shape.slope, -1), 1));
    gr_raise_vault(builder, (gr_vec3){0, frame->bottom, 0}, frame->span, 2.2 * (frame->top - frame->bottom), 0);
    gr_walk_to_ports(builder, 0, 2 * frame->scale);
    gr_bank_walks(builder, gr_ramp_slope(builder->clearances));
    leave_pillars(builder, &shape);
}

const gr_landform_type gr_pillars_form = {
    .least_radius = 8,
    .seeded_radii = {15, 20},
    .least_height = 5.8,
    .height = 5.2,
    .height_a_radius = 0.09,
    .sunk = 0.5,
    .relief = 0.4,
    .mounds = 0.8,
    .scallops = 1.2F,
    .ledges = 1.2F,
    .blocks = 0.4F,
    .floor_cell = 2,
    .lay_out = lay_out,
    .build = build,
};
