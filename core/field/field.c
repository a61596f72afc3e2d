#include "base/error.h"
#include "base/trig.h"
#include "field/ores/ores.h"
#include "field/protection.h"
#include "field/spawns/spawns.h"
#include "field/ways/ways.h"
#include "plan/biomes.h"
#include "plan/volumes/volumes.h"
#include "plan/water/waters.h"

#include <stdlib.h>

// Metres. It closes the gap between faces that were rounded to millimetres or to floats. No round number, so that a
// grown face does not itself fall on a sample.
static const float solid_growth = 0.00113F;

static gr_level level_of(const gr_field *field, int32_t lod) {
    const gr_spec *spec = field->spec;
    const double cell = gr_cell_size(spec->voxel_size, lod), step = gr_step_size(spec->voxel_size, 0);
    gr_box bounds = spec->bounds;
    if (spec->endless)
        bounds = (gr_box){{0, bounds.min.y, 0}, {0, bounds.max.y, 0}};
    const bool rough_banks = gr_has_volumes(spec) && gr_generator_of(spec->generator)->no_traps;
    const double bank_relief = rough_banks ? gr_clamp(0.5 * field->clearances.relief, 0.01, field->clearances.wall) : 0;
    return (gr_level){
        .rock = field->rocks[0],
        .rocks = field->rocks,
        .biomes = gr_plan_biomes(field->plan),
        .clearances = &field->clearances,
        .hill = spec->hill.data ? &field->hill : NULL,
        .metaball = &field->metaball,
        .lod = lod,
        .cell = cell,
        .step = (float)step,
        .per_cell = (float)(1 / cell),
        .band = (float)(GR_BAND * cell),
        .margin = (float)(1.25 * cell), // so that an envelope holds the rock end of every edge that its wall crosses
        .lane = (float)field->clearances.lane,
        .headroom = (float)field->clearances.headroom,
        .slab = (float)field->clearances.slab,
        .voxel = (float)spec->voxel_size,
        .mounds = gr_highest_mounds(spec),
        .basin_depth = gr_generator_of(spec->generator)->whole_basins ? (float)GR_BASIN_DEPTH : 0,
        .basin_slope =
            gr_generator_of(spec->generator)->no_traps ? (float)gr_tan(0.75 * spec->agent.max_slope) : INFINITY,
        .smooth_floors = gr_generator_of(spec->generator)->no_traps && spec->smoothness < 1,
        .growth = gr_generator_of(spec->generator)->joined_solids ? solid_growth : 0,
        .blend_reach = gr_generator_of(spec->generator)->local_blends ? 2 : INFINITY,
        .bank_width = gr_has_volumes(spec) ? (float)field->clearances.wall : 0,
        .bank_height = (float)field->clearances.rim,
        .bank_relief = (float)bank_relief,
        .underside = (float)(rough_banks ? field->clearances.slab + 0.8 * field->clearances.lane + bank_relief
                                         : field->clearances.slab),
        .low = gr_place_near(bounds.min, step),
        .high = gr_place_near(bounds.max, step),
        .endless = spec->endless,
    };
}

static grotto_status prepare_additions(gr_field *field, const gr_job *job) {
    GR_TRY(gr_cut_ledges(field, job));
    for (int32_t lod = 0; field->ledges.chamber_count && lod <= GROTTO_MAX_LOD; lod++)
        field->levels[lod].ledges = field->coarse_level.ledges = &field->ledges;
    memcpy(field->untiled_levels, field->levels, sizeof field->untiled_levels);
    GR_TRY(gr_ways_create(field->plan, field->levels, job, &field->ways));
    for (int32_t lod = 0; field->ways && lod <= (field->ways->whole ? GROTTO_MAX_LOD : GR_COARSEST_TILED_WAYS); lod++)
        field->levels[lod].ways = field->ways;
    // Silt is too small to show in the coarse field, which then need not wait for the search for traps.
    field->coarse_level.ways = gr_field_has_ways(field) ? field->ways : NULL;
    return GROTTO_OK;
}

static grotto_status prepare(gr_field *field, const gr_job *job) {
    const gr_spec *spec = field->spec;
    for (uint32_t biome = 1; biome < spec->biome_count; biome++) {
        gr_rock *rock = GR_ALLOC(&field->arena, gr_rock, 1);
        if (!rock)
            return gr_no_memory(job->error);
        gr_biome_rock_make(spec, &spec->biomes[biome], rock);
        field->rocks[biome] = rock;
    }
    field->clearances = gr_clearances_of(spec);
    field->plain_clearances = field->clearances;
    field->plain_clearances.relief = 0;
    for (int32_t lod = 0; lod <= GROTTO_MAX_LOD; lod++)
        field->levels[lod] = level_of(field, lod);
    field->coarse_level = level_of(field, GR_COARSE_LEVELS);
    field->coarse_level.clearances = &field->plain_clearances;
    gr_lay_metaball_noise(spec, &field->metaball);
    if (spec->hill.data)
        field->hill = gr_solid_at_level(field, &spec->hill, 0);
    GR_TRY(prepare_additions(field, job));
    GR_TRY(gr_make_coarse_map(field, job));
    const bool tidied = spec->pockets != GR_POCKETS_KEEP || spec->floaters != GR_FLOATERS_KEEP;
    if (tidied && gr_plan_home(field->plan)->volume_count)
        GR_TRY(gr_make_island_map(field, job));
    GR_TRY(gr_prepare_shapes(field, job));
    field->has_undiggable = gr_spec_has_undiggable(spec);
    GR_TRY(gr_ores_create(field, job));
    GR_TRY(gr_measure_openings(field, job));
    return gr_move_spawns(field, job);
}

grotto_status gr_field_create(const gr_plan *plan, const gr_rock *rock, const gr_job *job, gr_field **field) {
    *field = calloc(1, sizeof **field);
    if (!*field)
        return gr_no_memory(job->error);
    (*field)->plan = plan;
    (*field)->rocks[0] = rock;
    (*field)->spec = gr_plan_resolved(plan);
    const grotto_status status = prepare(*field, job);
    if (status != GROTTO_OK) {
        gr_field_free(*field);
        *field = NULL;
    }
    return status;
}

void gr_field_free(gr_field *field) {
    if (!field)
        return;
    gr_ores_free(field->ores);
    gr_ways_free(field->ways);
    gr_release_data(field->taluses);
    gr_arena_free(&field->arena);
    free(field);
}

size_t gr_field_memory_bytes(const gr_field *field) {
    return sizeof *field + field->arena.reserved + gr_data_bytes(field->taluses) + gr_ores_memory_bytes(field->ores) +
           gr_ways_memory_bytes(field->ways);
}

grotto_status gr_field_visit_additions(const gr_field *field, int32_t lod, gr_box box, const gr_job *job,
                                       grotto_status (*visit)(void *context, const gr_region *region), void *context) {
    return gr_visit_additions(&field->levels[lod], box, 0, job, visit, context);
}

const gr_region *gr_field_ledges(const gr_field *field) {
    return &field->ledges;
}

bool gr_field_has_regions(const gr_field *field) {
    return field->spec->endless || (gr_field_has_ways(field) && field->ways->tiles);
}

const gr_rock *gr_field_rock(const gr_field *field, uint32_t biome) {
    return field->rocks[biome];
}

bool gr_field_has_ways(const gr_field *field) {
    return field->ways && !field->ways->only_silts;
}

gr_spawn gr_field_spawn(const gr_field *field, uint32_t poi) {
    return field->spawns[poi];
}

static bool visit_index(const gr_field *field, const gr_index *index, int32_t lod, gr_box within,
                        bool (*visit)(void *context, gr_box box), void *context) {
    for (uint32_t at = 0; at < index->boxes.count; at++) {
        const gr_box box =
            gr_box_intersection(gr_box_grow(index->boxes.items[at], field->levels[lod].cell), field->spec->bounds);
        if (!gr_box_is_empty(box) && gr_boxes_overlap(box, within) && !visit(context, box))
            return false;
    }
    return true;
}

bool gr_field_visit_walls(const gr_field *field, int32_t lod, gr_box within, bool (*visit)(void *context, gr_box box),
                          void *context) {
    const gr_region *home = gr_plan_home(field->plan);
    if (field->spec->endless || home->volume_count) {
        const gr_box all = gr_box_intersection(within, field->spec->bounds);
        return gr_box_is_empty(all) || visit(context, all);
    }
    if (home->ground) {
        const double margin = home->ground->relief + field->levels[lod].cell;
        const gr_box layer = {
            {-INFINITY, home->ground->lowest - margin, -INFINITY},
            {INFINITY, gr_max(home->ground->highest, gr_plan_water_level(field->plan)) + margin, INFINITY}};
        const gr_box near = gr_box_intersection(gr_box_intersection(layer, within), field->spec->bounds);
        if (!gr_box_is_empty(near) && !visit(context, near))
            return false;
    }
    return visit_index(field, home->index, lod, within, visit, context) &&
           visit_index(field, &home->waters->index, lod, within, visit, context) &&
           visit_index(field, field->ledges.index, lod, within, visit, context) &&
           visit_index(field, &field->shapes, lod, within, visit, context);
}
