// Keeps the deposits: those that are placed once, and a cache of the regions that were last used.
#include "field/ores/ores.h"

#include "base/error.h"
#include "base/hash.h"
#include "field/internal.h"
#include "field/ores/placement.h"
#include "plan/endless/endless.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    SETS = 32, // a region belongs to one, by its place; neighbours never share one
    WAYS = 4,
    // Voxels that a region's deposits keep from its border, so that a level 0 chunk needs those of one region only.
    BORDER = GR_HALO + GR_BAND + 1,
};

typedef struct cached_region {
    gr_region_key key;
    bool placed;
    gr_deposit *deposits; // from malloc
    uint32_t count;
} cached_region;

typedef struct cache_set {
    pthread_mutex_t lock;     // held while a region is placed, so that no two threads place the same one
    cached_region ways[WAYS]; // the last used first
} cache_set;

struct gr_ores {
    gr_deposit_set home;
    gr_arena arena;
    uint32_t per_region;
    double side;        // of a region, in metres
    double widest_cell; // that can show a region's deposits
    cache_set sets[SETS];
};

static gr_box square_of(const gr_field *field, gr_region_key key) {
    const double side = field->ores->side, border = BORDER * field->spec->voxel_size;
    return (gr_box){
        {(double)key.x * side + border, field->spec->bounds.min.y, (double)key.z * side + border},
        {(double)(key.x + 1) * side - border, field->spec->bounds.max.y, (double)(key.z + 1) * side - border}};
}

static grotto_status place_region(const gr_field *field, gr_region_key key, bool strict, const gr_job *job,
                                  cached_region *region) {
    const gr_ore_request request = {.regional = true,
                                    .strict = strict,
                                    .key =
                                        gr_hash_cell(gr_hash_text(field->spec->seed, "region's ores"), key.x, 0, key.z),
                                    .limits = square_of(field, key),
                                    .earlier = &field->ores->home};
    gr_arena arena = {0};
    gr_deposit_set made = {0};
    grotto_status status = gr_place_ores(field, &request, job, &arena, &made);
    const size_t size = made.deposits.count * sizeof(gr_deposit);
    gr_deposit *kept = status == GROTTO_OK && size ? malloc(size) : NULL;
    if (kept)
        memcpy(kept, made.deposits.items, size);
    else if (status == GROTTO_OK && size)
        status = gr_no_memory(job->error);
    gr_arena_free(&arena);
    GR_TRY(status);
    free(region->deposits);
    *region = (cached_region){key, true, kept, made.deposits.count};
    return GROTTO_OK;
}

// With the set's lock held.
static grotto_status copy_from_set(const gr_field *field, cache_set *set, gr_region_key key, gr_box box,
                                   const gr_job *job, gr_arena *arena, gr_deposits *found) {
    size_t way = 0;
    while (way < WAYS && !(set->ways[way].placed && set->ways[way].key.x == key.x && set->ways[way].key.z == key.z))
        way++;
    if (way == WAYS)
        GR_TRY(place_region(field, key, false, job, &set->ways[--way]));
    const cached_region region = set->ways[way];
    memmove(set->ways + 1, set->ways, way * sizeof region);
    set->ways[0] = region;
    for (uint32_t at = 0; at < region.count; at++)
        if (gr_boxes_overlap(region.deposits[at].box, box) && !GR_PUSH(arena, found, region.deposits[at]))
            return gr_no_memory(job->error);
    return GROTTO_OK;
}

static grotto_status find_in_regions(const gr_field *field, gr_box box, const gr_job *job, gr_arena *arena,
                                     gr_deposits *found) {
    gr_ores *ores = field->ores;
    if (!ores->per_region || !gr_boxes_overlap(box, field->spec->bounds))
        return GROTTO_OK;
    for (int64_t z = (int64_t)floor(box.min.z / ores->side); (double)z * ores->side <= box.max.z; z++) {
        for (int64_t x = (int64_t)floor(box.min.x / ores->side); (double)x * ores->side <= box.max.x; x++) {
            if (!gr_boxes_overlap(box, square_of(field, (gr_region_key){x, z})))
                continue;
            cache_set *set = &ores->sets[(uint64_t)(x + 7 * z) % SETS];
            pthread_mutex_lock(&set->lock);
            const grotto_status status = copy_from_set(field, set, (gr_region_key){x, z}, box, job, arena, found);
            pthread_mutex_unlock(&set->lock);
            GR_TRY(status);
        }
    }
    return GROTTO_OK;
}

grotto_status gr_find_deposits_of_level(const gr_field *field, int32_t lod, gr_box box, const gr_job *job,
                                        gr_arena *arena, gr_deposits *found) {
    if (!field->ores || gr_box_is_empty(box))
        return GROTTO_OK;
    const gr_deposit_set *home = &field->ores->home;
    gr_ids ids = {0};
    bool complete = gr_index_find_in_order(&home->index, box, job->scratch, &ids);
    for (uint32_t at = 0; complete && at < ids.count; at++)
        complete = GR_PUSH(arena, found, home->deposits.items[ids.items[at]]);
    if (!complete)
        return gr_no_memory(job->error);
    return lod && field->levels[lod].cell > field->ores->widest_cell ? GROTTO_OK
                                                                     : find_in_regions(field, box, job, arena, found);
}

grotto_status gr_find_deposits(const gr_field *field, gr_box box, const gr_job *job, gr_arena *arena,
                               gr_deposits *found) {
    return gr_find_deposits_of_level(field, 0, box, job, arena, found);
}

double gr_deposits_to_place(const gr_field *field, gr_box box) {
    const gr_ores *ores = field->ores;
    if (!ores || !ores->per_region || gr_box_is_empty(box))
        return 0;
    return ores->per_region * (floor(box.max.x / ores->side) - floor(box.min.x / ores->side) + 1) *
           (floor(box.max.z / ores->side) - floor(box.min.z / ores->side) + 1);
}

grotto_status gr_ores_create(gr_field *field, const gr_job *job) {
    const gr_spec *spec = field->spec;
    if (!spec->ore_count)
        return GROTTO_OK;
    gr_ores *made = field->ores = calloc(1, sizeof *made);
    if (!made)
        return gr_no_memory(job->error);
    for (int at = 0; at < SETS; at++)
        made->sets[at].lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    made->per_region = (uint32_t)gr_deposit_count(spec, true);
    made->side = gr_region_side(&field->clearances);
    for (uint32_t at = 0; at < spec->ore_count; at++)
        made->widest_cell = gr_max(made->widest_cell, 6 * gr_deposit_radius(&spec->ores[at], spec->voxel_size));
    const gr_ore_request once = {.strict = true, .key = gr_hash_text(spec->seed, "ores"), .limits = spec->bounds};
    GR_TRY(gr_place_ores(field, &once, job, &made->arena, &made->home));
    // The region at the origin is placed now, so that ores that cannot fit are refused at once.
    return made->per_region ? place_region(field, (gr_region_key){0, 0}, true, job, made->sets[0].ways) : GROTTO_OK;
}

void gr_ores_free(gr_ores *ores) {
    if (!ores)
        return;
    for (cache_set *set = ores->sets; set < ores->sets + SETS; set++) {
        pthread_mutex_destroy(&set->lock);
        for (int way = 0; way < WAYS; way++)
            free(set->ways[way].deposits);
    }
    gr_arena_free(&ores->arena);
    free(ores);
}

size_t gr_ores_memory_bytes(const gr_ores *ores) {
    return ores ? sizeof *ores + ores->arena.reserved + (size_t)SETS * WAYS * ores->per_region * sizeof(gr_deposit) : 0;
}
