// A pit: a fluted shaft that bells out over a cone of debris. A ledge winds down its wall from a rim near the top.
// Passages enter at the rim or at the foot.
#include "plan/forms/track.h"

enum {
    FOOT,
    RIM
};

typedef struct pit {
    const gr_frame *frame;
    gr_track track; // of the ledge, which climbs from a run of 0 to `run`
    double run;
    double rim_run; // how far it goes on from there, level
    double clear;   // the run in which the ledge climbs far enough for another walk to pass under it
    double bore;    // the shaft's radius, between flutes
    double rim;     // its Y
    gr_vec3 summit;
    double slope; // of the cone
} pit;

static double cone_height(const void *context, gr_vec3 point) {
    const pit *shape = context;
    const double out = gr_flat_distance(point, shape->summit), tip = shape->frame->scale;
    return shape->summit.y - shape->slope * (sqrt(out * out + tip * tip) - tip);
}

static pit pit_of(const gr_frame *frame, const gr_clearances *clearances) {
    const double scale = frame->scale, height = frame->top - frame->bottom;
    pit shape = {
        .frame = frame,
        .track = {0, 0.44 * frame->span + 2 * scale, 0.55 * scale, frame->key},
        .clear = gr_ramp_run(clearances, clearances->headroom + clearances->slab + scale),
        .rim = frame->top - gr_max(0.2 * height, 2 * clearances->headroom),
        .slope = 0.85 * clearances->grade,
    };
    shape.bore = shape.track.radius - 0.7 * scale;
    shape.summit = gr_polar(0.5 * shape.bore, gr_random_between(frame->key, 10, -40, 30),
                            frame->bottom + gr_min(shape.slope * 0.72 * frame->span, 0.2 * height));
    shape.run = gr_ramp_run(clearances, shape.rim - cone_height(&shape, (gr_vec3){0}));
    const double lap = gr_track_length(&shape.track);
    shape.rim_run = gr_min(lap - shape.clear - 2 * clearances->lane, 0.45 * lap);
    return shape;
}

static bool lay_out(gr_frame *frame, const gr_clearances *clearances) {
    const pit shape = pit_of(frame, clearances);
    const double lap = gr_track_length(&shape.track);
    frame->floor = gr_max(cone_height(&shape, (gr_vec3){0}), frame->bottom);
    frame->entries[FOOT] = gr_track_entry(&shape.track, shape.clear, lap - 3 * clearances->lane, frame->bottom);
    frame->entries[RIM] =
        gr_track_entry(&shape.track, shape.run + clearances->lane, shape.run + shape.rim_run, shape.rim);
    frame->entry_count = 2;
    return true;
}

// Trickling water cuts grooves side by side. Each starts at its own height, so the roof is a cluster of domes.
static void sink_shaft(gr_form_builder *builder, const pit *shape) {
    const gr_frame *frame = builder->frame;
    const double bore = shape->bore, size = frame->scale * gr_clamp(0.16 * bore, 1.25, 2.4);
    const double dome = gr_min(bore, frame->top - shape->rim - 1.5 * builder->clearances->headroom);
    gr_add_spindle(builder, GR_PART_AIR,
                   (gr_spindle_def){{0, frame->bottom, 0},
                                    {0, frame->top - 2 * frame->scale - dome, 0},
                                    {1.12 * bore, 0.94 * bore, 0.94 * bore},
                                    gr_min(3, bore / dome)});
    double bearing = 0;
    while (bearing < 355) {
        const uint64_t key = gr_hash(frame->key, 100 + builder->parts.count);
        const double radius = size * gr_random_between(key, 0, 0.7, 1.35);
        const double turn = 1.75 * radius / bore * (180 / M_PI);
        // A groove that lay farther out would be a tube, behind fins too thin to mesh.
        const double out = gr_min(bore - 0.25 * radius + frame->scale * gr_random_between(key, 1, -0.3, 0.5),
                                  0.92 * bore + 0.35 * radius);
        const double top = gr_lerp(shape->rim + frame->scale, frame->top - radius, gr_random(key, 2));
        gr_add_spindle(builder, GR_PART_AIR,
                       (gr_spindle_def){gr_polar(out + 0.12 * bore, bearing + turn / 2, frame->bottom),
                                        gr_polar(0.92 * out, bearing + turn / 2, top),
                                        .radii = {1.15 * radius, radius, 0.9 * radius}});
        bearing += turn;
    }
}

// The chimney that the water comes in by. It is over the side of the floor that is farthest from the walks.
static void open_chimney(gr_form_builder *builder, const pit *shape) {
    const gr_frame *frame = builder->frame;
    const double out = gr_max(0.3 * shape->bore, shape->bore - 3.8 * frame->scale), radius = 1.3 * frame->scale;
    gr_vec3 best = {0};
    for (int bearing = 0; bearing < 360; bearing += 30) {
        const gr_vec3 place = gr_polar(out, bearing, frame->floor);
        if (gr_distance_to_walks(builder, place, frame->floor - frame->bottom + 1) >
            gr_distance_to_walks(builder, gr_on_floor(builder, best), frame->floor - frame->bottom + 1))
            best = place;
    }
    best.y = frame->top - radius;
    gr_add_spindle(builder, GR_PART_AIR,
                   (gr_spindle_def){{best.x, shape->rim, best.z}, best, .radii = {1.6 * radius, 1.3 * radius, radius}});
    gr_mark_pour(builder, gr_raised(best, radius));
}

static void build(gr_form_builder *builder) {
    const gr_frame *frame = builder->frame;
    const gr_clearances *clearances = builder->clearances;
    const pit shape = pit_of(frame, clearances);
    const double shelf = clearances->lane + 0.3 * frame->scale;
    gr_lay_floor(builder, cone_height, &shape);
    // The bell is on the side away from the ledge's foot, which so keeps a wall to cling to.
    gr_raise_vault(builder, gr_polar(0.2 * frame->span, 150, frame->bottom), 0.8 * frame->span,
                   gr_min(0.85 * frame->span, 0.42 * (frame->top - frame->bottom)), 0);
    sink_shaft(builder, &shape);

    const gr_vec3 to_ledge[] = {gr_spawn_of(frame), gr_raised(gr_track_point(&shape.track, 0, 0), frame->floor)};
    gr_lay_walk(builder, (gr_walk_def){to_ledge, 2, .fill = INFINITY});
    gr_walk_to_ports(builder, FOOT, frame->scale);
    const gr_walk ledge =
        gr_lay_ledge(builder, &shape.track,
                     (gr_ledge_def){0, shape.run, to_ledge[1], shape.rim, shelf, {.fill = 1.5 * clearances->headroom}});
    const gr_walk rim = gr_lay_ledge(builder, &shape.track,
                                     (gr_ledge_def){shape.run,
                                                    shape.run + shape.rim_run,
                                                    ledge.points[ledge.count - 1],
                                                    shape.rim,
                                                    shelf,
                                                    {.half_height = 0.7 * clearances->headroom}});
    gr_tunnel_to_ports(builder, RIM, rim.points, rim.count);
    gr_bank_walks(builder, gr_walkable_slope(clearances));

    open_chimney(builder, &shape);
    builder->landform->damp_depth = 0.9 * (shape.rim - frame->bottom);
    gr_mark_debris(builder, shape.summit, (shape.summit.y - frame->bottom) / shape.slope);
    for (uint64_t slab = 0; slab < 24; slab++) {
        const uint64_t key = gr_hash(frame->key, 300 + slab);
        const gr_vec3 place = gr_polar((shape.bore - 2.6 * frame->scale) * sqrt(gr_random(key, 10)),
                                       gr_random_between(key, 11, 0, 360), 0);
        gr_strew_slab(builder, place, frame->scale * gr_random_between(key, 12, 1.8, 3.2), key);
    }
}

const gr_landform_type gr_pit_form = {
    .least_radius = 8,
    .seeded_radii = {12.5, 16},
    .least_height = 22,
    .height = 24,
    .height_a_radius = 0.7,
    .sunk = 0.45,
    .relief = 0.42,
    .mounds = 0.5,
    .scallops = 0.4F,
    .ledges = 0.55F,
    .blocks = 0.6F,
    .floor_cell = 2,
    .lay_out = lay_out,
    .build = build,
};
