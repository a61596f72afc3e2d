// Water is a sheet of cells at each level where some stands. Whether a cell is wet, and the colour of its corners,
// follow from samples that neighbours share, so sheets meet exactly.
#include "dressing/water.h"

#include "base/error.h"
#include "dressing/pools.h"
#include "plan/index.h"
#include "plan/water.h"

enum {
    CORNERS = GR_CELLS + 1
};

// In cells. A sheet runs this far into the rock, so that its edge is hidden with any extractor.
static const float shore = -0.6F;
static const float clear_depth = 0.7F; // metres from the rock over which water takes its full colour
static const float shallow[4] = {22, 36, 28, 70}, deep[4] = {5, 32, 36, 205};

typedef struct sheet {
    double level;
    bool is_table;
    uint32_t cells[GR_CELLS]; // that it may cover: a word for each Z, with a bit for each X
    uint32_t dug[GR_CELLS];   // those of them that it covers even if they were land
} sheet;

typedef struct flood {
    const gr_dressing *dressing;
    const gr_water_input *input;
    const gr_job *job;
    double cell;
    gr_box box;
    GR_LIST(sheet) sheets;
} flood;

static bool holds_level(const flood *water, double level) {
    const double nudged = level + water->cell / GR_SUBCELLS / 2;
    return nudged >= water->box.min.y && nudged < water->box.max.y;
}

// NULL when memory runs out.
static sheet *sheet_at(flood *water, double level) {
    uint32_t at = 0;
    while (at < water->sheets.count && !gr_is_same_level(water->sheets.items[at].level, level))
        at++;
    if (at == water->sheets.count && !GR_PUSH(water->job->scratch, &water->sheets, (sheet){.level = level}))
        return NULL;
    return &water->sheets.items[at];
}

static gr_vec3 middle_of(const flood *water, int x, int z) {
    return gr_add(water->box.min, gr_scale((gr_vec3){x + 0.5, 0, z + 0.5}, water->cell));
}

static void cover_basin(const flood *water, const gr_chamber *chamber, uint32_t basin, sheet *pool) {
    const gr_basin *own = &chamber->basins[basin];
    const double margin = GR_SHEET_MARGIN * water->cell;
    for (int z = 0; z < GR_CELLS; z++) {
        for (int x = 0; x < GR_CELLS; x++) {
            const gr_vec3 middle = middle_of(water, x, z);
            if (gr_flat_distance(middle, (gr_vec3){own->x, 0, own->z}) < own->radius + margin &&
                gr_basin_under(chamber->basins, chamber->basin_count, middle, margin) == basin)
                pool->cells[z] |= UINT32_C(1) << x;
        }
    }
}

static grotto_status add_pools(void *context, const gr_region *region) {
    flood *water = context;
    gr_ids near = {0};
    if (!gr_index_find(region->index, gr_box_grow(water->box, water->cell), water->job->scratch, &near))
        return gr_no_memory(water->job->error);
    gr_sort_ids(&near);
    for (uint32_t at = 0; at < near.count && near.items[at] < region->chamber_count; at++) {
        const gr_chamber *chamber = &region->chambers[near.items[at]];
        const double full = gr_pool_level(water->dressing->spec, chamber);
        for (uint32_t basin = 0; basin < chamber->basin_count; basin++) {
            const double level = gr_basin_level(&chamber->basins[basin], full, water->input->edits);
            const bool is_dry = level < full && level < chamber->floor - GR_BASIN_DEPTH;
            if (is_dry || level <= water->dressing->water_level || !holds_level(water, level))
                continue;
            sheet *pool = sheet_at(water, level);
            if (!pool)
                return gr_no_memory(water->job->error);
            cover_basin(water, chamber, basin, pool);
        }
    }
    return GROTTO_OK;
}

static grotto_status add_hollows(flood *water) {
    const grotto_edits edits = water->input->edits;
    for (size_t at = 0; at < edits.count; at++) {
        const double level = edits.items[at].center[1];
        if (edits.items[at].effect != GROTTO_FLOOD || level <= water->dressing->water_level ||
            !holds_level(water, level))
            continue;
        sheet *pool = sheet_at(water, level);
        if (!pool)
            return gr_no_memory(water->job->error);
        for (int z = 0; z < GR_CELLS; z++) {
            for (int x = 0; x < GR_CELLS; x++)
                pool->dug[z] |= (uint32_t)gr_flood_covers(edits, at, middle_of(water, x, z)) << x;
            pool->cells[z] |= pool->dug[z];
        }
    }
    return GROTTO_OK;
}

typedef struct builder {
    gr_mesh *mesh;
    float cell;
    int32_t height; // above the chunk's floor, in steps of GR_SUBCELLS a cell
    float values[CORNERS][CORNERS];
    uint32_t vertices[CORNERS][CORNERS]; // one more than the index, or 0
} builder;

static void sample_level(int32_t height, const float *samples, float values[CORNERS][CORNERS]) {
    const int layer = height / GR_SUBCELLS;
    const float share = (float)(height % GR_SUBCELLS) / GR_SUBCELLS;
    for (int z = 0; z < CORNERS; z++) {
        for (int x = 0; x < CORNERS; x++) {
            const float below = samples ? samples[gr_sample_index(x, layer, z)] : GR_BAND;
            const float above = samples ? samples[gr_sample_index(x, layer + 1, z)] : GR_BAND;
            values[z][x] = below + (above - below) * share;
        }
    }
}

static uint32_t vertex_at(builder *build, int x, int z) {
    gr_mesh *mesh = build->mesh;
    if (!build->vertices[z][x]) {
        const uint32_t index = mesh->vertex_count++;
        const int16_t position[4] = {(int16_t)(x * GR_SUBCELLS), (int16_t)build->height, (int16_t)(z * GR_SUBCELLS)};
        const double depth = gr_clamp(build->values[z][x] / gr_min(clear_depth / build->cell, GR_BAND), 0, 1);
        memcpy(mesh->positions[index], position, sizeof position);
        memcpy(mesh->normals[index], (float[]){0, 1, 0}, sizeof *mesh->normals);
        for (int channel = 0; channel < 4; channel++)
            mesh->colours[index][channel] = (uint8_t)(gr_lerp(shallow[channel], deep[channel], depth) + 0.5);
        build->vertices[z][x] = index + 1;
    }
    return build->vertices[z][x] - 1;
}

static double most_at_corners(float values[CORNERS][CORNERS], int x, int z) {
    return gr_max(gr_max(values[z][x], values[z][x + 1]), gr_max(values[z + 1][x], values[z + 1][x + 1]));
}

static void add_sheet(const flood *water, const sheet *surface, gr_mesh *mesh) {
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    const double steps = (surface->level - water->box.min.y) / water->cell * GR_SUBCELLS;
    builder build = {.mesh = mesh, .cell = (float)water->cell, .height = (int32_t)(steps + 0.5)};
    sample_level(build.height, water->input->samples, build.values);
    const bool keeps_to_bed = water->input->unedited && !surface->is_table;
    float unedited[CORNERS][CORNERS];
    if (keeps_to_bed)
        sample_level(build.height, water->input->unedited, unedited);
    for (int z = 0; z < GR_CELLS; z++) {
        for (int x = 0; x < GR_CELLS; x++) {
            if (!(surface->cells[z] >> x & 1))
                continue;
            const double most = most_at_corners(build.values, x, z);
            const bool is_land = keeps_to_bed && !(surface->dug[z] >> x & 1) && most_at_corners(unedited, x, z) <= 0;
            if (most <= shore || (most > 0 && is_land))
                continue;
            uint32_t *indices = mesh->indices + 3 * (size_t)mesh->triangle_count;
            for (int corner = 0; corner < 6; corner++)
                indices[corner] = vertex_at(&build, x + corners[corner][0], z + corners[corner][1]);
            mesh->triangle_count += 2;
        }
    }
}

grotto_status gr_make_water(const gr_dressing *dressing, const gr_water_input *input, const gr_job *job,
                            gr_mesh *mesh) {
    *mesh = (gr_mesh){0};
    const double voxel_size = dressing->spec->voxel_size, cell = gr_cell_size(voxel_size, input->key.lod);
    flood water = {dressing, input, job, cell, .box = gr_chunks_box(voxel_size, input->key, input->key)};
    if (holds_level(&water, dressing->water_level)) {
        sheet *table = sheet_at(&water, dressing->water_level);
        if (!table)
            return gr_no_memory(job->error);
        table->is_table = true;
        memset(table->cells, 0xFF, sizeof table->cells);
    }
    if (dressing->spec->water.pools > 0 && input->samples) {
        GR_TRY(gr_plan_visit_regions(dressing->plan, gr_box_grow(water.box, cell), job, add_pools, &water));
        GR_TRY(add_hollows(&water));
    }
    const size_t most = (size_t)water.sheets.count * CORNERS * CORNERS;
    mesh->positions = gr_arena_alloc(job->scratch, most, sizeof *mesh->positions);
    mesh->normals = gr_arena_alloc(job->scratch, most, sizeof *mesh->normals);
    mesh->colours = gr_arena_alloc(job->scratch, most, sizeof *mesh->colours);
    mesh->indices = GR_ALLOC(job->scratch, uint32_t, 6 * most);
    if (!mesh->positions || !mesh->normals || !mesh->colours || !mesh->indices)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < water.sheets.count; at++)
        add_sheet(&water, &water.sheets.items[at], mesh);
    return GROTTO_OK;
}
