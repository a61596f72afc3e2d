#include "dressing/shades.h"

#include "base/chunk_grid.h"
#include "geology/kernels/strata.h"

static gr_vec3 colour_of_row(const gr_rock_column *column, int32_t row) {
    const uint8_t *colour = column->tints[row].colour;
    return gr_scale((gr_vec3){colour[0], colour[1], colour[2]}, 1.0 / UINT8_MAX);
}

void gr_choose_shades(gr_prop_set *set) {
    const gr_rock_column *column = &set->rock->column;
    gr_vec3 sums[GR_MAX_MATERIALS] = {0};
    uint32_t rows[GR_MAX_MATERIALS] = {0};
    for (int32_t row = 0; row < GR_COLUMN_ROWS; row++) {
        const uint8_t material = column->materials[column->beds[row].stratum];
        sums[material] = gr_add(sums[material], colour_of_row(column, row));
        rows[material]++;
    }
    for (set->shade_count = 0; set->shade_count < GR_MOST_SHADES; set->shade_count++) {
        uint32_t thickest = 0;
        for (uint32_t material = 1; material < GR_MAX_MATERIALS; material++)
            thickest = rows[material] > rows[thickest] ? material : thickest;
        if (!rows[thickest])
            return;
        set->shades[set->shade_count] = gr_scale(sums[thickest], 1.0 / rows[thickest]);
        rows[thickest] = 0;
    }
}

uint32_t gr_shade_at(const gr_prop_set *set, gr_vec3 point) {
    const gr_place near = gr_place_near(point, gr_step_size(set->spec->voxel_size, 0));
    const gr_wu zero = {0};
    const gr_wide_place place = gr_loose_places(zero + near.x, zero + near.y, zero + near.z);
    const gr_noise_triple warp = gr_value_noise(set->rock->warp, place);
    const gr_vec3 colour = colour_of_row(&set->rock->column, gr_row_of(gr_depth_at(set->rock, place, &warp))[0]);
    uint32_t nearest = 0;
    for (uint32_t shade = 1; shade < set->shade_count; shade++)
        if (gr_distance(set->shades[shade], colour) < gr_distance(set->shades[nearest], colour))
            nearest = shade;
    return nearest;
}
