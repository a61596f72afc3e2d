#include "paint/shores.h"

#include "base/error.h"
#include "geology/biomes.h"
#include "geology/textures.h"
#include "paint/overcoat.h"
#include "plan/noise.h"
#include "plan/water/waters.h"

static const double stain_reach = 1.1;   // metres from the water, out and up
static const double spray_reach = 2;     // the same round a fall
static const double calcite_reach = 2.8; // out from a gour
static const double beach_height = 1.6;  // above a lake
// They multiply the rock's linear colour.
static const double stains[GR_LIQUIDS][3] = {[GR_WATER] = {0.36, 0.43, 0.46}, [GR_LAVA] = {0.5, 0.2, 0.13}};

// How much of each stain a vertex takes. Each is the greatest that any water gives it, so the order does not matter.
typedef struct shore {
    float stains[GR_LIQUIDS], calcite, sand;
    const gr_biome_spec *biome; // of the pool that gives it calcite or sand
} shore;

typedef struct painter {
    const gr_chunk_field *chunk;
    const gr_vertex_attributes *attributes;
    shore *shores;  // NULL until some water is near a vertex
    uint32_t *near; // the vertices that find_near has found
    size_t near_count;
} painter;

static grotto_status find_near(painter *paint, gr_box box) {
    const gr_job *job = paint->chunk->job;
    if (!paint->near && !(paint->near = GR_ALLOC(job->scratch, uint32_t, paint->attributes->count)))
        return gr_no_memory(job->error);
    paint->near_count = gr_vertices_near(paint->chunk, paint->attributes, box, paint->near);
    if (paint->near_count && !paint->shores &&
        !(paint->shores = GR_ZEROED(job->scratch, shore, paint->attributes->count)))
        return gr_no_memory(job->error);
    return GROTTO_OK;
}

static gr_vec3 place_of(const painter *paint, size_t vertex) {
    return gr_vertex_place(paint->chunk, paint->attributes->positions[vertex]);
}

// The liquid within `radius` of a line on the map, from `bottom` up to a surface that slopes along the line.
typedef struct body {
    gr_vec3 from, to;
    double radius, bottom, reach;
} body;

static gr_box box_of(const body *wet) {
    gr_box box = gr_box_union(gr_box_around(wet->from, wet->radius + wet->reach),
                              gr_box_around(wet->to, wet->radius + wet->reach));
    box.min.y = wet->bottom - 0.5 * wet->reach;
    box.max.y = gr_max(wet->from.y, wet->to.y) + 0.6 * wet->reach;
    return box;
}

static void stain(shore *vertex, gr_vec3 at, const body *wet, gr_liquid liquid) {
    const gr_vec3 nearest =
        gr_mix(wet->from, wet->to, gr_nearest_share(gr_flat(wet->from), gr_flat(wet->to), gr_flat(at)));
    const double away = gr_max(gr_flat_distance(nearest, at) - wet->radius,
                               gr_max((at.y - nearest.y) / 0.6, (wet->bottom - at.y) / 0.5));
    vertex->stains[liquid] = (float)gr_max(vertex->stains[liquid], gr_min(1, 1.3 * (1 - away / wet->reach)));
}

// Bodies come a few at a time, so that most vertices need only one test.
static grotto_status stain_near(painter *paint, const body *bodies, uint32_t count, gr_liquid liquid) {
    gr_box boxes[GR_MOST_BASINS], all = gr_box_empty();
    for (uint32_t at = 0; at < count; at++)
        all = gr_box_union(all, boxes[at] = box_of(&bodies[at]));
    GR_TRY(find_near(paint, all));
    for (const uint32_t *vertex = paint->near; vertex < paint->near + paint->near_count; vertex++) {
        const gr_vec3 place = place_of(paint, *vertex);
        for (uint32_t at = 0; at < count; at++)
            if (gr_box_contains(boxes[at], place))
                stain(&paint->shores[*vertex], place, &bodies[at], liquid);
    }
    return GROTTO_OK;
}

static grotto_status stain_round_reach(void *context, const gr_watercourse *course, gr_reach reach) {
    _Static_assert((int)GR_LONGEST_REACH <= (int)GR_MOST_BASINS, "stain_near takes no more bodies");
    body bodies[GR_LONGEST_REACH];
    uint32_t count = 0;
    for (const gr_transect *from = course->transects + reach.first; from < course->transects + reach.last; from++) {
        const gr_transect *to = from + 1;
        if (from->link == GR_RUNS)
            bodies[count++] = (body){from->at, to->at, (from->half_width + to->half_width) / 2,
                                     gr_min(from->bed, to->bed), stain_reach};
        else if (from->link == GR_FALLS)
            bodies[count++] =
                (body){from->at, gr_add(from->at, gr_scale(from->forward, from->leap)), from->half_width,
                       gr_min(to->bed, to->at.y), gr_clamp(from->at.y - to->at.y, stain_reach, spray_reach)};
    }
    return stain_near(context, bodies, count, course->fluid.liquid);
}

// Round a pool's basins, grown on the map, between two heights.
static gr_box box_round_basins(const gr_pool *pool, double growth, double bottom, double top) {
    gr_box box = gr_box_empty();
    for (const gr_basin *basin = pool->basins; basin < pool->basins + pool->basin_count; basin++)
        box = gr_box_union(box, gr_box_around((gr_vec3){basin->x, 0, basin->z}, basin->radius + growth));
    box.min.y = bottom;
    box.max.y = top;
    return box;
}

// Calcite coats a gour's dam and the walk beside it, and runs on down the slope from it.
static grotto_status coat_round_pool(painter *paint, const gr_pool *pool) {
    GR_TRY(find_near(paint, box_round_basins(pool, calcite_reach, pool->level - calcite_reach,
                                             pool->level + 0.4 + calcite_reach / 2)));
    if (!paint->near_count)
        return GROTTO_OK;
    const gr_biome_spec *biome = gr_biome_at(paint->chunk->level->biomes, gr_mix(pool->box.min, pool->box.max, 0.5));
    for (const uint32_t *near = paint->near; near < paint->near + paint->near_count; near++) {
        shore *vertex = &paint->shores[*near];
        const gr_vec3 place = place_of(paint, *near);
        const double rise = place.y - pool->level, off_level = gr_max(2 * (rise - 0.4), -rise);
        for (uint32_t at = 0; off_level < calcite_reach && at < pool->basin_count; at++) {
            const gr_basin basin = pool->basins[at];
            const double out = gr_flat_distance(place, (gr_vec3){basin.x, 0, basin.z}) - basin.radius;
            const float share = (float)gr_min(1, 2 * (1 - gr_max(out, off_level) / calcite_reach));
            vertex->biome = share > vertex->calcite ? biome : vertex->biome;
            vertex->calcite = share > vertex->calcite ? share : vertex->calcite;
        }
    }
    return GROTTO_OK;
}

// Waves have washed the mud out of a lake's beach and shallows.
static grotto_status wash_beach(painter *paint, const gr_pool *lake) {
    GR_TRY(find_near(paint, box_round_basins(lake, 0, lake->bottom, lake->level + beach_height)));
    const gr_vec3 middle = {lake->basins->x, lake->level, lake->basins->z};
    const gr_biome_spec *biome = gr_biome_at(paint->chunk->level->biomes, middle);
    for (const uint32_t *vertex = paint->near; vertex < paint->near + paint->near_count; vertex++) {
        shore *own = &paint->shores[*vertex];
        const gr_vec3 at = place_of(paint, *vertex);
        const double inside = gr_min(lake->basins->radius - gr_flat_distance(at, middle),
                                     gr_min(lake->level + beach_height - at.y, at.y - lake->bottom));
        const double share = gr_min(gr_min(inside, 5 * paint->attributes->normals[*vertex][1] - 3.2), 0.9);
        if (share > own->sand) {
            own->sand = (float)share;
            own->biome = biome;
        }
    }
    return GROTTO_OK;
}

static grotto_status stain_round_pool(void *context, const gr_pool *pool) {
    if (pool->fluid.liquid != GR_LAVA && pool->kind == GR_POOL_RIMSTONE)
        return coat_round_pool(context, pool);
    if (pool->fluid.liquid != GR_LAVA && pool->kind == GR_POOL_SHALLOW)
        return GROTTO_OK;
    const bool has_beach = pool->fluid.liquid != GR_LAVA && pool->kind == GR_POOL_LAKE;
    if (has_beach)
        GR_TRY(wash_beach(context, pool));
    const double reach = has_beach ? 0.35 * stain_reach : stain_reach; // still water splashes nothing
    body bodies[GR_MOST_BASINS];
    for (uint32_t at = 0; at < pool->basin_count; at++) {
        const gr_vec3 middle = {pool->basins[at].x, pool->level, pool->basins[at].z};
        bodies[at] = (body){middle, middle, pool->basins[at].radius - 0.5 * reach, pool->bottom, reach};
    }
    return stain_near(context, bodies, pool->basin_count, pool->fluid.liquid);
}

// It is the biome's crust where it lies level, and is stained where water has run down it.
static void lay_calcite(const painter *paint, size_t vertex) {
    const shore *own = &paint->shores[vertex];
    const gr_vec3 at = place_of(paint, vertex);
    const gr_coatings *palette = &paint->chunk->level->rocks[own->biome->number]->palette;
    const double streak = gr_noise2(0, 1.3 * at.x, 1.3 * at.z); // the same at every height, as water runs down
    const double steepness =
        gr_clamp(3.5 * (0.95 - paint->attributes->normals[vertex][1]), 0, 1) * (0.75 + 0.25 * streak);
    const double light = (0.64 + 0.43 * paint->attributes->colours[vertex][1] / 255) * (1 - 0.3 * steepness * streak);
    double colour[3];
    for (int channel = 0; channel < 3; channel++)
        colour[channel] = light * gr_lerp(palette->crust[channel], gr_calcite_stain(palette)[channel], steepness);
    gr_lay_overcoat(paint->attributes, vertex,
                    (gr_overcoat){gr_vec3_of(colour), gr_coat_textures_of(own->biome)->crust, .is_mineral = true},
                    own->calcite);
}

// It is the biome's sand, paled by grains of its crust.
static void lay_sand(const painter *paint, size_t vertex) {
    const shore *own = &paint->shores[vertex];
    const gr_vec3 at = place_of(paint, vertex);
    const gr_coatings *palette = &paint->chunk->level->rocks[own->biome->number]->palette;
    const double pallor = 0.22 + 0.1 * gr_noise2(0, at.x / 1.7, at.z / 1.7);
    double colour[3];
    for (int channel = 0; channel < 3; channel++)
        colour[channel] = gr_lerp(palette->sand[channel], palette->crust[channel], pallor);
    gr_lay_overcoat(paint->attributes, vertex,
                    (gr_overcoat){gr_vec3_of(colour), gr_coat_textures_of(own->biome)->sand, .is_mineral = false},
                    own->sand);
}

static void lay_stains(const painter *paint, size_t vertex) {
    const float *near = paint->shores[vertex].stains;
    for (gr_liquid liquid = 0; liquid < GR_LIQUIDS; liquid++)
        for (int channel = 0; channel < 3 && near[liquid] > 0; channel++) {
            uint8_t *colour = &paint->attributes->colours[vertex][channel];
            *colour = (uint8_t)(*colour * gr_lerp(1, stains[liquid][channel], near[liquid]) + 0.5);
        }
    if (paint->attributes->blends) {
        uint8_t *wetness = &paint->attributes->blends[vertex].wetness;
        *wetness = (uint8_t)(gr_max(*wetness, 255 * near[GR_WATER]) * (1 - near[GR_LAVA]));
    }
}

grotto_status gr_paint_shores(const gr_chunk_field *chunk, const gr_vertex_attributes *attributes) {
    painter paint = {.chunk = chunk, .attributes = attributes};
    GR_TRY(gr_visit_waters(chunk->field->plan, gr_box_grow(chunk->box, calcite_reach + 1 + 2 * chunk->level->cell),
                           chunk->job, (gr_water_visitor){stain_round_pool, stain_round_reach, &paint}));
    for (size_t vertex = 0; paint.shores && vertex < attributes->count; vertex++) {
        if (paint.shores[vertex].calcite > 0)
            lay_calcite(&paint, vertex);
        else if (paint.shores[vertex].sand > 0)
            lay_sand(&paint, vertex);
        lay_stains(&paint, vertex);
    }
    return GROTTO_OK;
}
