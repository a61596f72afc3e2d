// Rimstone terraces: rows of gours step down a flowstone slope, along X. Each gour is a round pool behind a dam, and
// overlaps the back of the row below, so the dams are scalloped. The walks are causeways just above the water: a level
// one between the two middle rows, and a ramp down across the lower ones. The steps are low, so that the eye sees into
// several. No passage enters at the head, from where each dam would hide the pool below it.
//
// A dam may be too steep to climb, but not near the walls, so the agent can always go down and then back up there.
#include "plan/forms/builder.h"
#include "plan/water/standing.h"

enum {
    LEFT,
    RIGHT,
    FOOT,
    MOST_GOURS = 48, // in a row
    RIM_POINTS = 16,
};

static const double half_length = 0.84; // of the slope, in spans
static const double steep_dam = 3;      // rise over run

typedef struct flight {
    const gr_frame *frame;
    double slopes[2]; // below the middle, and above. From the foot, a hollow slope shows water and then dams
    double size;      // the usual radius of a gour
    double pitch;     // of the rows
    double
        crest; // the width of a dam's top: every cell that the water touches ends on it, even if an extractor rounds it
    double depth; // of a gour
    double walkable;
    double setback; // of a row's brink, before the edge of the landing and each pitch from there
    double landing; // half the width of the level strip across the middle
    int rows;       // on each side of that
    double sunk;    // of a dam under the walk that crosses it
} flight;

typedef struct row {
    double brink, top; // the least X of its dams' tops, and their Y
    gr_basin gours[MOST_GOURS];
    uint32_t count;
} row;

static flight flight_of(const gr_frame *frame, const gr_clearances *clearances) {
    flight shape = {
        .frame = frame,
        .size = gr_max(frame->scale, 2 * clearances->voxel) * gr_random_between(frame->key, 11, 1.75, 2.15) *
                gr_max(1, sqrt(frame->span / 24)),
        .crest = 1.8 * clearances->voxel,
        .walkable = gr_walkable_slope(clearances),
        .landing = clearances->lane,
    };
    shape.pitch = 1.35 * shape.size + shape.crest;
    shape.setback = shape.crest;
    shape.rows = (int)((half_length * frame->span - shape.landing) / shape.pitch + 0.6);
    const double slope = gr_min(clearances->grade * gr_random_between(frame->key, 10, 0.34, 0.4),
                                0.21 * (frame->top - frame->bottom) / (shape.rows * shape.pitch));
    shape.slopes[0] = 0.75 * slope;
    shape.slopes[1] = 1.25 * slope;
    shape.depth = gr_min(0.6 * slope * shape.pitch, 0.24 * shape.walkable * shape.size);
    shape.sunk = 1.15 * shape.slopes[1] * shape.crest;
    return shape;
}

// The height over the middle of the walks, this many rows up from there.
static double rise_at(const flight *shape, double rows) {
    return shape->slopes[rows > 0] * shape->pitch * gr_clamp(rows, -shape->rows, shape->rows);
}

static double rows_up(const flight *shape, gr_vec3 point) {
    return copysign(gr_clamp((fabs(point.x) - shape->landing) / shape->pitch, 0, shape->rows), point.x);
}

// The slope that the walks follow.
static double walk_height(const void *context, gr_vec3 point) {
    const flight *shape = context;
    return shape->frame->floor + rise_at(shape, rows_up(shape, point));
}

// The slope that the gours stand on. At each dam it is as high as the row below, so it leaves no hollow between them.
static double slope_height(const void *context, gr_vec3 point) {
    const flight *shape = context;
    return shape->frame->floor - shape->sunk + rise_at(shape, rows_up(shape, point) - 1);
}

static bool lay_out(gr_frame *frame, const gr_clearances *clearances) {
    const flight shape = flight_of(frame, clearances);
    frame->floor = frame->bottom + shape.depth + shape.sunk - rise_at(&shape, -shape.rows);
    frame->entries[LEFT] = (gr_entry){frame->floor, 90, 3};
    frame->entries[RIGHT] = (gr_entry){frame->floor, 270, 3};
    frame->entries[FOOT] = (gr_entry){frame->floor + rise_at(&shape, -shape.rows), 180, 25};
    frame->entry_count = 3;
    return true;
}

// The highest that a walk leaves the floor at a point. Its air is level from side to side, and its banks rise from its
// lane.
static double left_by_walk(const gr_form_builder *builder, const flight *shape, const gr_walk *walk, gr_vec3 point) {
    const gr_clearances *clearances = builder->clearances;
    const gr_station *station = builder->network->passages.items[walk->passage].stations;
    double nearest = INFINITY, under_air = INFINITY, on_bank = INFINITY;
    for (const gr_vec3 *from = walk->points; from + 1 < walk->points + walk->count; from++, station++) {
        const gr_vec3 on = gr_mix(from[0], from[1], gr_nearest_share(gr_flat(from[0]), gr_flat(from[1]), point));
        const double out = gr_flat_distance(on, point);
        on_bank = gr_min(on_bank, on.y + shape->walkable * gr_max(out - clearances->lane, 0.5 * out));
        if (out < nearest) {
            nearest = out;
            under_air = out < station->half_width + 0.6 * gr_station_relief(clearances, station) ? on.y : INFINITY;
        }
    }
    return gr_min(under_air, on_bank);
}

// A gour may run in under a higher walk, but no walk may cut its dam or be under its water.
static bool holds_water(const gr_form_builder *builder, const flight *shape, double top, gr_basin gour) {
    const gr_vec3 middle = {gour.x, 0, gour.z};
    const double rim = gour.radius + shape->crest, over_pad = top - builder->frame->floor;
    if (gr_length(middle) + rim > builder->frame->reach ||
        (over_pad > 0 && gr_length(middle) - rim < builder->clearances->lane + over_pad / shape->walkable))
        return false;
    for (int at = 0; at < RIM_POINTS; at++) {
        const gr_vec3 point = gr_add(middle, gr_polar(rim, 360.0 * at / RIM_POINTS, 0));
        for (const gr_walk *walk = builder->walks.items; walk < builder->walks.items + builder->walks.count; walk++)
            if (left_by_walk(builder, shape, walk, point) < top)
                return false;
    }
    return true;
}

static void place_gours(const gr_form_builder *builder, const flight *shape, uint64_t key, row *tier) {
    const double out = 0.95 * shape->frame->span, x = tier->brink + shape->crest + 0.5 * shape->size;
    const double half_width = sqrt(gr_max(0, out * out - x * x));
    double z = -half_width + shape->size * gr_random(key, 0);
    for (uint64_t draw = 1; z < half_width && tier->count < MOST_GOURS; draw++) {
        const uint64_t own = gr_hash(key, draw);
        const double radius = shape->size * gr_random_between(own, 1, 0.82, 1.25);
        const gr_basin gour = {tier->brink + shape->crest + radius + 0.15 * shape->pitch * gr_random(own, 0), z,
                               radius};
        // One pool has only so many basins, so the next is parted from it by a dam.
        const gr_basin *last = tier->count && tier->count % GR_MOST_BASINS == 0 ? &tier->gours[tier->count - 1] : NULL;
        if ((last && z - last->z < last->radius + radius + 2 * shape->crest) ||
            !holds_water(builder, shape, tier->top, gour)) {
            z += 0.2 * shape->size;
            continue;
        }
        tier->gours[tier->count++] = gour;
        z += (radius + shape->size) * (gr_random(own, 2) < 0.3 ? 1.08 : gr_random_between(own, 3, 0.72, 0.9));
    }
}

// The cells of the floor map within `out` of a gour's middle.
static gr_floor_patch patch_round(const gr_form_builder *builder, gr_basin gour, double out) {
    const gr_vec3 middle = gr_from_anchor(builder, (gr_vec3){gour.x, 0, gour.z});
    return gr_floor_patch_of(&builder->landform->floor, gr_box_around(middle, out));
}

// From 0 near the walls, where a dam's front is walkable, to 1 where it is as steep as it likes.
static double steepness_at(const flight *shape, gr_vec3 point) {
    return gr_clamp((0.9 * shape->frame->span - gr_length(point)) / shape->frame->scale - 1.8, 0, 1);
}

static void raise_dam(gr_form_builder *builder, const flight *shape, double top, gr_basin gour, double steepest) {
    const gr_vec3 middle = {gour.x, 0, gour.z};
    const double rim = gour.radius + shape->crest, highest = shape->slopes[1] * (shape->pitch + rim) + shape->depth;
    const gr_floor_patch patch = patch_round(builder, gour, rim + highest / shape->walkable);
    for (uint32_t z = patch.first[1]; z <= patch.last[1]; z++) {
        for (uint32_t x = patch.first[0]; x <= patch.last[0]; x++) {
            const gr_vec3 point = gr_floor_cell(builder, x, z);
            const double front = gr_max(0, gr_distance(point, middle) - rim) *
                                 gr_lerp(0.9 * shape->walkable, steepest, steepness_at(shape, point));
            float *height = &builder->heights[z * builder->landform->floor.side + x];
            *height = (float)gr_max(*height, top - front);
        }
    }
}

// The water's edge is at the gour's radius. Past that the bank goes on up to whatever is there.
static void sink_gour(gr_form_builder *builder, const flight *shape, double level, gr_basin gour) {
    const gr_vec3 middle = {gour.x, 0, gour.z};
    const gr_floor_patch patch = patch_round(builder, gour, gour.radius + 2 * shape->crest);
    for (uint32_t z = patch.first[1]; z <= patch.last[1]; z++) {
        for (uint32_t x = patch.first[0]; x <= patch.last[0]; x++) {
            const double past = gr_distance(gr_floor_cell(builder, x, z), middle) - gour.radius;
            float *height = &builder->heights[z * builder->landform->floor.side + x];
            *height = (float)gr_min(*height, level + gr_max(0.8 * shape->walkable * past, -shape->depth));
        }
    }
}

// A cladding would spoil the walk up a gentle dam.
static void clad_dam(gr_form_builder *builder, const flight *shape, double top, gr_basin gour, uint32_t number) {
    const double out = (gour.radius + shape->crest) / GR_DAM_EDGE,
                 high = 1.2 * shape->slopes[gour.x > 0] * shape->pitch + shape->depth;
    const gr_vec3 crest = {gour.x - out, top, gour.z};
    if (steepness_at(shape, gr_flat(crest)) > 0.5)
        gr_add_cladding(builder, (gr_cladding){GR_CLADS_DAM, number, crest, {0, 1, 0}, {-1, 0, 0}, {out, high, out}});
}

// Rows are laid from the lowest up. The highest takes the fall from the roof.
static void lay_row(gr_form_builder *builder, const flight *shape, int number) {
    const gr_frame *frame = shape->frame;
    row tier = {.brink = number * shape->pitch + (number < 0 ? -1 : 1) * shape->landing - shape->setback,
                .top = frame->floor - shape->sunk + rise_at(shape, number)};
    const double level = gr_level_under(builder->network->setting->spec, tier.top);
    place_gours(builder, shape, gr_hash(frame->key, 1000 + (uint64_t)number), &tier);
    for (uint32_t at = 0; at < tier.count; at++)
        raise_dam(builder, shape, tier.top, tier.gours[at], steep_dam);
    for (uint32_t at = 0; at < tier.count; at++) {
        sink_gour(builder, shape, level, tier.gours[at]);
        clad_dam(builder, shape, tier.top, tier.gours[at], at);
    }
    for (uint32_t first = 0; first < tier.count; first += GR_MOST_BASINS)
        gr_add_pool(builder, &(gr_pool){.level = level,
                                        .bottom = level - shape->depth,
                                        .basins = tier.gours + first,
                                        .basin_count = (uint32_t)gr_min(tier.count - first, GR_MOST_BASINS),
                                        .kind = GR_POOL_RIMSTONE});
    for (uint32_t at = tier.count > 3; number > 0 && at < tier.count; at++) {
        const gr_vec3 pour = {tier.gours[at].x, level + GR_FALL_ARC, tier.gours[at].z};
        if (gr_distance_to_walks(builder, pour, INFINITY) > builder->clearances->lane + shape->pitch) {
            gr_mark_pour(builder, pour);
            break;
        }
    }
}

static void build(gr_form_builder *builder) {
    const gr_frame *frame = builder->frame;
    flight shape = flight_of(frame, builder->clearances);
    // Facets keep the water lower, so a gour's bank takes that much longer to climb to the top of its dam.
    shape.crest += gr_facet_depth(builder->network->setting->spec) / (0.8 * shape.walkable);
    const double rise = rise_at(&shape, shape.rows) + frame->scale, open = 0.95 * frame->span,
                 height = frame->top - frame->floor;
    gr_lay_floor(builder, walk_height, &shape);
    gr_raise_vault(builder, (gr_vec3){0, frame->floor, 0}, 0.95 * frame->span, 0.88 * height, 0);
    // Whatever the automaton does, there is a way up beside the walls.
    gr_add_spindle(
        builder, GR_PART_AIR,
        (gr_spindle_def){
            {0, frame->bottom, 0}, {0, frame->floor + rise + builder->clearances->headroom, 0}, {open, open, open}, 3});
    for (uint32_t entry = 0; entry < frame->entry_count; entry++)
        gr_walk_to_ports(builder, entry, (entry < FOOT ? 0.55 : 1) * frame->scale);
    gr_lay_floor(builder, slope_height, &shape);
    for (int number = -shape.rows; number < shape.rows; number++)
        lay_row(builder, &shape, number);
    raise_dam(builder, &shape, frame->floor, (gr_basin){.radius = builder->clearances->lane - shape.crest},
              shape.walkable); // for the spawn
    gr_bank_walks(builder, shape.walkable);
}

const gr_landform_type gr_terraces_form = {
    .least_radius = 11,
    .seeded_radii = {15, 19},
    .least_height = 12,
    .height = 9,
    .height_a_radius = 0.6,
    .sunk = 0.55,
    .relief = 0.55,
    .scallops = 1.1F,
    .ledges = 0.8F,
    .blocks = 0.4F,
    .floor_cell = 1,
    .holds_water = true,
    .lay_out = lay_out,
    .build = build,
};
