#include "spec/talus.h"

#include <stdlib.h>
#include <string.h>

static const float far_away = 1e9F;

static int compare_layers(const void *left, const void *right) {
    const gr_talus_layer *a = left, *b = right;
    return a->z != b->z       ? a->z - b->z
           : a->x != b->x     ? a->x - b->x
           : a->top != b->top ? a->top - b->top
                              : a->bottom - b->bottom;
}

static gr_box layer_box(const gr_talus *talus, const gr_talus_layer *layer) {
    const gr_vec3 low = {layer->x - 0.5, (double)layer->bottom / GR_SUBCELLS - 0.5, layer->z - 0.5};
    const gr_vec3 high = {layer->x + 0.5, (double)layer->top / GR_SUBCELLS, layer->z + 0.5};
    return (gr_box){gr_add(talus->data.origin, gr_scale(low, talus->cell)),
                    gr_add(talus->data.origin, gr_scale(high, talus->cell))};
}

gr_talus *gr_talus_create(gr_vec3 origin, double cell, const gr_talus_layer *layers, uint32_t count) {
    gr_talus *talus = gr_solid_data_create(sizeof *talus + count * sizeof *layers);
    if (!talus)
        return NULL;
    talus->data.origin = origin;
    talus->data.box = gr_box_empty();
    talus->cell = cell;
    talus->count = count;
    qsort(memcpy(talus->layers, layers, count * sizeof *layers), count, sizeof *layers, compare_layers);
    for (uint32_t at = 0; at < count; at++)
        talus->data.box = gr_box_union(talus->data.box, layer_box(talus, &layers[at]));
    return talus;
}

static bool is_before(const gr_talus_layer *layer, int32_t x, int32_t z) {
    return (int)(layer->z < z) | ((int)(layer->z == z) & (int)(layer->x < x));
}

// The first layer that is not before this column. It is often `guess`, which may be the end.
static uint32_t find_column(const gr_talus *talus, int32_t x, int32_t z, uint32_t guess) {
    const gr_talus_layer *layers = talus->layers;
    if ((!guess || is_before(&layers[guess - 1], x, z)) && (guess == talus->count || !is_before(&layers[guess], x, z)))
        return guess;
    uint32_t first = 0;
    for (uint32_t left = talus->count; left;) {
        const bool before = is_before(&layers[first + left / 2], x, z);
        first += before ? left / 2 + 1 : 0;
        left = (left - before) / 2;
    }
    return first;
}

// A layer's bottom is steep. The sample there then still tells how high a thin layer's top is, and the sample under it
// is left alone, as it may be the air under a thin floor.
static inline float height_in_column(const gr_talus *talus, int32_t x, int32_t y, int32_t z, uint32_t *next) {
    float least = far_away;
    for (*next = find_column(talus, x, z, *next); *next < talus->count; ++*next) {
        const gr_talus_layer *layer = &talus->layers[*next];
        if (layer->z != z || layer->x != x)
            break;
        const float over = (float)y - (float)layer->top,
                    under = 4 * ((float)layer->bottom - (float)y) - 2 * GR_SUBCELLS;
        const float outside = over > under ? over : under;
        least = outside < least ? outside : least;
    }
    return least;
}

void gr_talus_heights(const gr_talus *talus, const int32_t *xs, const int32_t *ys, const int32_t *zs, int count,
                      float *heights) {
    uint32_t next[4] = {0}; // for each corner, the layer after its last column's
    for (int at = 0; at < count; at++) {
        const int32_t past_x = xs[at] & (GR_SUBCELLS - 1), past_z = zs[at] & (GR_SUBCELLS - 1);
        const int32_t x = (xs[at] - past_x) / GR_SUBCELLS, z = (zs[at] - past_z) / GR_SUBCELLS;
        float height = 0;
        for (int corner = 0; corner < (past_x | past_z ? 4 : 1); corner++) {
            const int32_t weight =
                (corner & 1 ? past_x : GR_SUBCELLS - past_x) * (corner & 2 ? past_z : GR_SUBCELLS - past_z);
            if (weight)
                height += (float)weight / (GR_SUBCELLS * GR_SUBCELLS) *
                          height_in_column(talus, x + (corner & 1), ys[at], z + (corner >> 1), &next[corner]);
        }
        heights[at] = height;
    }
}

double gr_talus_distance(const gr_talus *talus, gr_vec3 point) {
    double least = INFINITY;
    for (uint32_t at = 0; at < talus->count; at++) {
        const gr_vec3 offset = gr_sub(gr_box_nearest(layer_box(talus, &talus->layers[at]), point), point);
        least = gr_min(least, gr_dot(offset, offset));
    }
    return sqrt(least);
}

grotto_edit gr_talus_edit(const gr_talus *talus, uint32_t material) {
    return (grotto_edit){GROTTO_FILL, GROTTO_HEAP, .material = material, .effect = GROTTO_TALUS, .data = &talus->data};
}
