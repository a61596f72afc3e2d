#include "geology/column.h"

#include "base/hash.h"

enum {
    SEEDED_STRATA = 48,
    ROW_MASK = GR_COLUMN_ROWS - 1,
};

// Metres. A short list of strata is repeated, with different beds each time, to about this thickness.
static const double least_thickness = 100;

// One row, before the contacts are softened.
typedef struct layer {
    float ledge, step, colour[3], affinity;
    uint8_t number, stratum;
} layer;

typedef struct column_builder {
    layer layers[GR_COLUMN_ROWS];
    const gr_material_row *materials;
    uint64_t key;
    double scale, row_height;
    double depth; // metres laid so far
    uint32_t beds;
} column_builder;

// Draws the strata of a spec that lists none. Even ones are mostly the chief rock, and odd ones the thin, soft
// partings.
static void seed_strata(const gr_lithology *lithology, uint64_t key, double scale, gr_stratum_spec *strata) {
    for (uint64_t at = 0; at < SEEDED_STRATA; at++) {
        const gr_material material = lithology->strata[gr_hash(key, 2 * at) % (at % 2 ? 4 : 5) + (at % 2 ? 4 : 0)];
        const double beds = gr_random_between(key, 2 * at + 1, 0.8, material == lithology->strata[0] ? 2.4 : 1.3);
        strata[at] = (gr_stratum_spec){material, scale * beds * gr_materials[material].bed, NAN, NAN, {NAN, NAN, NAN}};
    }
}

static void lay_bed(column_builder *build, const gr_stratum_spec *stratum, uint32_t index, double thickness) {
    const gr_material_row *material = &build->materials[stratum->material];
    const uint64_t key = gr_hash(build->key, build->beds);
    const double hardness = gr_given_or(stratum->hardness, material->hardness), shade = gr_random(key, 0);
    const double turn = build->beds % 2 ? 0.22 : -0.22;
    layer made = {.ledge = (float)gr_clamp(1 - 2 * hardness + turn + gr_random_between(key, 1, -0.3, 0.3), -1, 1),
                  .affinity = (float)gr_given_or(stratum->affinity, material->affinity),
                  .number = (uint8_t)build->beds++,
                  .stratum = (uint8_t)index};
    for (int channel = 0; channel < 3; channel++) {
        const double dark = material->colours[0][channel], pale = material->colours[1][channel];
        made.colour[channel] =
            (float)gr_given_or(stratum->colour[channel] * (0.85 + 0.15 * shade), dark + (pale - dark) * shade);
    }
    const double top = build->depth, bottom = build->depth += thickness;
    const int end = (int)gr_min(floor(bottom / build->row_height + 0.5), GR_COLUMN_ROWS);
    for (int row = (int)floor(top / build->row_height + 0.5); row < end; row++) {
        made.step = (float)gr_clamp(
            ((top + bottom) / 2 - (row + 0.5) * build->row_height) / build->scale / GR_STEP_METRES, -1, 1);
        build->layers[row] = made;
    }
}

// Beds come in pairs of a thicker and a thinner, which together keep to the stratum's thickness.
static void lay_stratum(column_builder *build, const gr_stratum_spec *stratum, uint32_t index) {
    const int count =
        (int)gr_max(1, floor(stratum->thickness / (build->scale * build->materials[stratum->material].bed) + 0.5));
    double uneven = 0;
    for (int bed = 0; bed < count; bed++) {
        uneven = bed % 2 ? -uneven : bed + 1 < count ? gr_random_between(~build->key, build->beds, -0.35, 0.35) : 0;
        lay_bed(build, stratum, index, stratum->thickness / count * (1 + uneven));
    }
}

static int8_t signed_unit(float value) {
    return (int8_t)floorf(value * GR_COLUMN_UNIT + 0.5F);
}

static uint8_t unsigned_unit(float value) {
    return (uint8_t)(value * 255 + 0.5F);
}

// The samples cannot hold a contact that is sharper than a voxel, so each is spread over `reach` rows either side.
static void soften(const layer *layers, int row, int reach, gr_rock_column *column) {
    const layer *own = &layers[row];
    layer sum = {.affinity = own->affinity};
    int clear = reach;
    for (int offset = -reach; offset <= reach; offset++) {
        const layer *near = &layers[(row + offset) & ROW_MASK];
        const int apart = offset < 0 ? -offset : offset;
        sum.ledge += near->ledge;
        sum.step += near->step;
        for (int channel = 0; channel < 3; channel++)
            sum.colour[channel] += near->colour[channel];
        sum.affinity = near->affinity < sum.affinity ? near->affinity : sum.affinity;
        clear = near->number != own->number && apart <= clear ? apart - 1 : clear;
    }
    const float share = 1 / (float)(2 * reach + 1), inside = (float)clear / (float)reach;
    gr_bed_row *bed = &column->beds[row], *above = &column->beds[(row - 1) & ROW_MASK];
    bed->ledge[0] = above->ledge[1] = signed_unit(sum.ledge * share);
    bed->step[0] = above->step[1] = signed_unit(sum.step * share);
    bed->inside[0] = above->inside[1] = signed_unit(inside);
    bed->number = own->number;
    bed->stratum = own->stratum;
    column->tints[row].affinity = unsigned_unit(sum.affinity);
    for (int channel = 0; channel < 3; channel++)
        column->tints[row].colour[channel] = unsigned_unit(sum.colour[channel] * share);
}

// The column repeats, so each sweep goes round it twice.
static void measure_to_undiggable(const gr_material_table *materials, gr_rock_column *column) {
    bool undiggable[GR_COLUMN_ROWS];
    for (int row = 0; row < GR_COLUMN_ROWS; row++)
        column->has_undiggable |= undiggable[row] = materials->undiggable[column->materials[column->beds[row].stratum]];
    int16_t *rows = column->to_undiggable;
    for (int row = 0; row < GR_COLUMN_ROWS; row++)
        rows[row] = undiggable[row] == undiggable[(row - 1) & ROW_MASK] ? GR_COLUMN_ROWS : 0;
    for (int way = -1; column->has_undiggable && way <= 1; way += 2)
        for (int at = 0; at < 2 * GR_COLUMN_ROWS; at++)
            if (rows[(at + 1) * way & ROW_MASK] > rows[at * way & ROW_MASK] + 1)
                rows[(at + 1) * way & ROW_MASK] = (int16_t)(rows[at * way & ROW_MASK] + 1);
    for (int row = 0; row < GR_COLUMN_ROWS; row++)
        rows[row] = (int16_t)(undiggable[row] ? -rows[row] : rows[row]);
    rows[GR_COLUMN_ROWS] = rows[0];
    column->thinnest_undiggable = 2 * GR_COLUMN_ROWS;
    for (int row = 0; row < GR_COLUMN_ROWS; row++) {
        const bool is_middle = undiggable[row] && rows[row] <= rows[(row - 1) & ROW_MASK] && rows[row] <= rows[row + 1];
        if (is_middle && -2 * rows[row] < column->thinnest_undiggable)
            column->thinnest_undiggable = -2 * rows[row];
    }
}

gr_layer_rows gr_layer_round(const gr_rock_column *column, uint32_t row, uint64_t strata) {
    gr_layer_rows rows = {row, 0};
    while (rows.count < GR_COLUMN_ROWS && strata >> column->beds[(row + rows.count) & ROW_MASK].stratum & 1)
        rows.count++;
    while (rows.count && rows.count < GR_COLUMN_ROWS && strata >> column->beds[(rows.first - 1) & ROW_MASK].stratum & 1)
        rows = (gr_layer_rows){(rows.first - 1) & ROW_MASK, rows.count + 1};
    return rows;
}

void gr_rock_column_make(const gr_spec *spec, const gr_lithology *lithology, const gr_material_table *materials,
                         uint64_t key, double scale, gr_rock_column *column) {
    gr_stratum_spec seeded[SEEDED_STRATA];
    const gr_stratum_spec *strata = spec->geology.strata;
    uint32_t count = spec->geology.stratum_count;
    if (!count) {
        seed_strata(lithology, gr_hash(key, 0), scale, seeded);
        strata = seeded;
        count = SEEDED_STRATA;
    }
    double once = 0;
    for (uint32_t at = 0; at < count; at++) {
        once += strata[at].thickness;
        column->materials[at] = (uint8_t)strata[at].material;
    }
    const uint32_t times = (uint32_t)gr_max(1, floor(least_thickness / once));
    column->thickness = times * once;
    column_builder build = {.materials = materials->rows,
                            .key = gr_hash(key, 1),
                            .scale = scale,
                            .row_height = column->thickness / GR_COLUMN_ROWS};
    for (uint32_t at = 0; at < times * count; at++)
        lay_stratum(&build, &strata[at % count], at % count);
    const int reach = (int)gr_max(1, floor(0.5 * spec->voxel_size / build.row_height + 0.5));
    for (int row = 0; row < GR_COLUMN_ROWS; row++)
        soften(build.layers, row, reach, column);
    column->has_undiggable = false;
    measure_to_undiggable(materials, column);
}
