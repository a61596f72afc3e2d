// A gallery: a long, high room in which the river has left its old levels as balconies, behind the pillars and windows
// of what was once their wall. A ramp on the talus at each end leads up a level. Passages enter on every level.
#include "plan/forms/track.h"

enum {
    MOST_STOREYS = 2 // above the floor
};

typedef struct gallery {
    gr_track track;
    int storeys;
    double storey; // the height of each
    // Runs along the track: each storey's ramp starts at the first and ends at the second, and its balcony at the
    // third.
    double runs[MOST_STOREYS][3];
} gallery;

static gallery gallery_of(const gr_frame *frame, const gr_clearances *clearances) {
    const double least = clearances->headroom + clearances->slab + 1.5 * frame->scale;
    const double room = frame->top - frame->bottom - 2 * clearances->headroom;
    const double radius = 0.42 * frame->span + 3 * frame->scale;
    gallery shape = {.track = {gr_max(0, frame->span - frame->scale - radius), radius, 0.5 * frame->scale, frame->key}};
    const double lap = gr_track_length(&shape.track), balcony = 7 * clearances->lane;
    shape.storeys = room >= 2 * least && lap >= 2 * (gr_ramp_run(clearances, least) + balcony) ? 2 : 1;
    const double highest =
        (lap / shape.storeys - balcony - 2 * gr_walk_landing(clearances)) * gr_ramp_slope(clearances);
    shape.storey = gr_max(least, gr_min(room / (shape.storeys + 0.25), gr_min(highest, 0.37 * frame->span)));
    const double ramp = gr_ramp_run(clearances, shape.storey);
    for (int at = 0; at < shape.storeys; at++) {
        shape.runs[at][0] = lap * (0.25 + 0.5 * at) - ramp / 2;
        shape.runs[at][1] = shape.runs[at][0] + ramp;
        shape.runs[at][2] = shape.runs[at][0] + (shape.storeys == 1 ? lap - 3 * clearances->lane
                                                 : at               ? 0.5 * lap + 0.4 * ramp
                                                                    : 0.5 * lap);
    }
    return shape;
}

static bool lay_out(gr_frame *frame, const gr_clearances *clearances) {
    const gallery shape = gallery_of(frame, clearances);
    const double lane = clearances->lane, lap = gr_track_length(&shape.track);
    frame->floor = frame->bottom;
    frame->entries[0] =
        gr_track_entry(&shape.track, shape.runs[0][1] + 3 * lane, shape.runs[0][0] + lap - 3 * lane, frame->floor);
    for (int at = 0; at < shape.storeys; at++)
        frame->entries[at + 1] = gr_track_entry(&shape.track, shape.runs[at][1] + 2 * lane,
                                                shape.runs[at][2] - 2 * lane, frame->floor + (at + 1) * shape.storey);
    frame->entry_count = (uint32_t)shape.storeys + 1;
    return true;
}

static double floor_height(const void *frame, gr_vec3 point) {
    (void)point;
    return ((const gr_frame *)frame)->floor;
}

// The nave is a row of tall bays, so that its walls are upright and its roof has ribs.
static void open_nave(gr_form_builder *builder, const gallery *shape) {
    const gr_frame *frame = builder->frame;
    const double wide = shape->track.radius - 1.5 * frame->scale, straight = shape->track.straight;
    const double spring = frame->floor + shape->storeys * shape->storey + 0.6 * builder->clearances->headroom;
    const int bays = 2 + (int)(2.6 * straight / wide);
    for (int at = 0; at < bays; at++) {
        const uint64_t key = gr_hash(frame->key, 100 + (uint64_t)at);
        const double x = straight * (2.0 * at / (bays - 1) - 1), radius = wide * gr_random_between(key, 0, 0.98, 1.06);
        const double dome = gr_min((frame->top - spring) * gr_random_between(key, 1, 0.8, 1), 1.2 * radius);
        gr_add_spindle(builder, GR_PART_AIR,
                       (gr_spindle_def){{x, frame->floor, 0},
                                        {x, gr_max(spring, frame->top - 1.25 * dome), 0},
                                        {radius, radius, radius},
                                        radius / dome});
    }
}

// Pillars along the balcony's edge, from the shelf to the rock above. Where two stand close, the gap is a window.
static void stand_arcade(gr_form_builder *builder, const gallery *shape, int storey) {
    const gr_frame *frame = builder->frame;
    const double scale = frame->scale, lane = builder->clearances->lane, high = 1.9 * builder->clearances->headroom;
    const double y = frame->floor + (storey + 1) * shape->storey;
    for (double run = shape->runs[storey][1] + lane; run < shape->runs[storey][2];) {
        const uint64_t key = gr_hash(frame->key, 500 + builder->parts.count);
        const double waist = scale * gr_random_between(key, 0, 0.7, 1.05);
        const gr_vec3 foot = gr_track_point(&shape->track, run, -lane - 0.9 * waist);
        const gr_vec3 head = gr_track_point(&shape->track, run, -lane + 0.3 * waist);
        gr_add_pillar(builder, (gr_spindle_def){gr_raised(foot, y - 0.7 * scale), gr_raised(head, y + high),
                                                .radii = {1.5 * waist, 1.05 * waist, 1.8 * waist}});
        run += scale * gr_random_between(key, 1, 4.8, 8);
    }
}

static void build(gr_form_builder *builder) {
    const gr_frame *frame = builder->frame;
    const gr_clearances *clearances = builder->clearances;
    const gallery shape = gallery_of(frame, clearances);
    const double lane = clearances->lane;
    gr_lay_floor(builder, floor_height, frame);
    // The lowest level is the widest, and undercuts the balconies.
    gr_raise_vault(builder, (gr_vec3){-0.06 * frame->span, frame->floor, 0}, frame->span, 0.9 * shape.storey, 0.1);
    open_nave(builder, &shape);

    gr_vec3 to_ramp[] = {gr_spawn_of(frame),
                         gr_raised(gr_track_point(&shape.track, shape.runs[0][0], 0), frame->floor)};
    gr_lay_walk(builder, (gr_walk_def){to_ramp, 2, .fill = INFINITY});
    gr_walk_to_ports(builder, 0, frame->scale);
    gr_vec3 from = to_ramp[1];
    for (int at = 0; at < shape.storeys; at++) {
        const double y = frame->floor + (at + 1) * shape.storey, *runs = shape.runs[at];
        const gr_walk ramp = gr_lay_ledge(
            builder, &shape.track,
            (gr_ledge_def){
                runs[0],
                runs[1],
                from,
                y,
                at ? 1.3 * lane : 0,
                {.fill = at ? 0 : INFINITY, .half_width = 1.5 * lane, .half_height = 0.75 * clearances->headroom}});
        const gr_walk balcony =
            gr_lay_ledge(builder, &shape.track,
                         (gr_ledge_def){runs[1],
                                        runs[2],
                                        ramp.points[ramp.count - 1],
                                        y,
                                        2.3 * lane,
                                        {.half_width = 2 * lane, .half_height = 0.65 * clearances->headroom}});
        gr_tunnel_to_ports(builder, (uint32_t)at + 1, balcony.points, balcony.count);
        stand_arcade(builder, &shape, at);
        from = balcony.points[balcony.count - 1];
    }
    gr_bank_walks(builder, gr_walkable_slope(clearances));
    const gr_vec3 talus = gr_track_point(&shape.track, shape.runs[0][1], -2 * lane);
    gr_mark_debris(builder, talus, shape.storey / gr_walkable_slope(clearances));
    for (uint64_t slab = 0; slab < 16; slab++) {
        const uint64_t key = gr_hash(frame->key, 300 + slab);
        const double run = gr_lerp(shape.runs[0][0], shape.runs[0][1] + 4 * lane, gr_random(key, 10));
        gr_strew_slab(builder,
                      gr_track_point(&shape.track, run, -shape.track.radius * gr_random_between(key, 11, 0.4, 0.9)),
                      frame->scale * gr_random_between(key, 12, 1.8, 3.2), key);
    }
}

const gr_landform_type gr_gallery_form = {
    .least_radius = 9,
    .seeded_radii = {15, 19},
    .least_height = 12.5,
    .height = 10,
    .height_a_radius = 0.62,
    .sunk = 0.4,
    .relief = 0.48,
    .mounds = 0.7,
    .scallops = 1,
    .ledges = 0.55F,
    .blocks = 1,
    .floor_cell = 2,
    .lay_out = lay_out,
    .build = build,
};
