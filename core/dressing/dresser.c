// A chunk's props: which rock they are placed on, and what each must pass to be kept.
#include "dressing/dresser.h"

#include "base/error.h"
#include "dressing/outdoors.h"
#include "dressing/removal.h"
#include "dressing/shades.h"
#include "geology/biome_map.h"
#include "geology/kernels/biomes.h"
#include "plan/biomes.h"

// Metres past the chunk in which corridors matter: upwards, to the stalactite over a stalagmite; and for any other
// prop.
static const double pair_reach = 20, prop_reach = 4;
static const double variety_side = 16; // metres of map that share a choice of variants

uint64_t gr_prop_id(uint64_t key, const gr_hit *hit) {
    return gr_hash(key, (uint64_t)(2 * hit->cell + (hit->facing > 0)));
}

// Each model in a chunk costs bytes and a draw call, so one neighbourhood uses two of those on offer.
static uint32_t local_variant(uint64_t cave_key, gr_vec3 at, uint64_t key, uint32_t count) {
    const uint64_t local =
        gr_hash_cell(cave_key, (int64_t)floor(at.x / variety_side), 0, (int64_t)floor(at.z / variety_side));
    return (uint32_t)((local + (count > 2 ? gr_hash(key, GR_DRAW_VARIANT) & 1 : 0)) % count);
}

// The kind must be one that the set wants.
static const gr_model *models_of(const gr_prop_set *set, const gr_kind *kind) {
    const gr_cave_kind *used = set->kinds.items;
    while (used->kind != kind)
        used++;
    return used->models;
}

gr_prop gr_begin_prop_among(const gr_dresser *dresser, const gr_kind *kind, gr_variants among, uint64_t key,
                            const gr_hit *hit) {
    const gr_dressing *dressing = dresser->dressing;
    const gr_model *models = models_of(dresser->set, kind);
    if (kind->takes_shades && dresser->set->shade_count)
        models += (size_t)kind->variants * gr_shade_at(dresser->set, hit->position);
    const uint32_t variant =
        among.first + local_variant(gr_hash(dressing->key, among.salt), hit->position, key, among.count);
    return (gr_prop){
        .id = gr_prop_id(gr_hash(key, kind->salt), hit),
        .kind = kind->name,
        .model = models ? models + variant : NULL,
        .variant = models ? models[variant].variant : 0,
        .is_marker = !models,
        .position = hit->position,
        .rotation = {0, 0, 0, 1},
    };
}

gr_prop gr_begin_prop(const gr_dresser *dresser, const gr_kind *kind, uint64_t key, const gr_hit *hit) {
    const gr_variants all = {.count = kind->variants ? kind->variants : 1, .salt = kind->salt};
    return gr_begin_prop_among(dresser, kind, all, key, hit);
}

bool gr_is_in_set(const gr_dresser *dresser, gr_vec3 point) {
    if (!dresser->is_border || dresser->sole & gr_query_block_of(&dresser->query, point))
        return true;
    const gr_biome_map *map =
        gr_box_contains(dresser->query.box, point) ? dresser->biomes : gr_plan_biomes(dresser->dressing->plan);
    // The draw leaves out the height, so that a roof and the floor under it mostly agree.
    const uint64_t key = gr_hash_cell(dresser->dressing->key, (int64_t)floor(1000 * point.x + 0.5), 0,
                                      (int64_t)floor(1000 * point.z + 0.5));
    return gr_draw_biome(map, point, gr_random(key, 0)) == dresser->set->biome;
}

bool gr_find_opposite(gr_dresser *dresser, const gr_seed *seed, const gr_hit *hit, double reach, gr_hit *opposite) {
    const gr_vec3 from = {seed->at.x, hit->position.y + 0.01 * hit->facing, seed->at.z};
    return gr_query_cast(&dresser->query, from, 1, from.y + reach * hit->facing, opposite, 1) &&
           opposite->facing != hit->facing;
}

bool gr_is_clear(const gr_dresser *dresser, gr_vec3 from, gr_vec3 to, double radius) {
    const double run = gr_flat_distance(from, to), lean = radius * run / gr_max(gr_distance(from, to), 1e-9);
    gr_vec3 foot = gr_mix(from, to, 0.5);
    foot.y = gr_min(from.y, to.y) - lean;
    return gr_corridor_top(&dresser->routes, foot, radius + run / 2, fabs(to.y - from.y) + 2 * lean) == -INFINITY;
}

// In cells. The shell strays about this far from the interpolated samples, so roots must be this much deeper.
static double root_margin(const gr_spec *spec) {
    return spec->extractor == GR_DUAL_CONTOURING ? 0.6 : gr_lerp(0.34, 0.22, spec->smoothness);
}

static bool is_clear_between(const gr_dresser *dresser, const gr_prop *prop, double low, double high, double radius) {
    return gr_is_clear(dresser, gr_prop_point(prop, (gr_vec3){0, low, 0}), gr_prop_point(prop, (gr_vec3){0, high, 0}),
                       radius * gr_max(prop->scale[0], prop->scale[2]));
}

static bool keeps_out_of_corridors(const gr_dresser *dresser, const gr_prop *prop) {
    const gr_model *model = prop->model;
    const double low = model->low[1] / (double)GR_MODEL_UNIT, high = model->high[1] / (double)GR_MODEL_UNIT;
    if (is_clear_between(dresser, prop, low, high, model->radius))
        return true;
    bool clear = model->fits_closely;
    for (int at = 0; clear && at < GR_MODEL_SLICES; at++)
        clear = is_clear_between(dresser, prop, gr_lerp(low, high, (double)at / GR_MODEL_SLICES),
                                 gr_lerp(low, high, (at + 1.0) / GR_MODEL_SLICES), model->slices[at]);
    return clear;
}

bool gr_has_roots_in_rock(gr_dresser *dresser, const gr_prop *prop, double margin) {
    for (uint32_t root = 0; root < prop->model->root_count; root++)
        if (gr_query_distance(&dresser->query, gr_prop_point(prop, prop->model->roots[root])) > -margin)
            return false;
    return true;
}

bool gr_prop_fits(gr_dresser *dresser, const gr_prop *prop) {
    const gr_model *model = prop->model;
    const double high = model->high[1] / (double)GR_MODEL_UNIT;
    if (gr_max(high * prop->scale[1], 2 * gr_prop_width(prop)) < dresser->least_size ||
        !gr_suits_outdoors(dresser, prop) || !keeps_out_of_corridors(dresser, prop) ||
        gr_query_distance(&dresser->query, gr_prop_point(prop, model->tip)) <= 0)
        return false;
    // Loose stones and plants have no base to hide, and need only touch.
    const bool grown =
        model->substance == GR_OF_CALCITE || model->substance == GR_OF_CRYSTAL || model->substance == GR_OF_ICE;
    const double margin = grown ? root_margin(dresser->dressing->spec) : 0;
    return gr_has_roots_in_rock(dresser, prop, margin) && gr_makes_no_pen(dresser, prop);
}

void gr_add_prop(gr_dresser *dresser, const gr_prop *prop, double foot) {
    const gr_job *job = dresser->query.job;
    gr_prop footed = *prop;
    footed.foot = foot;
    if (prop->model)
        footed.light = gr_light_of_model(dresser, prop);
    if (!GR_PUSH(job->scratch, &dresser->props, footed))
        dresser->query.status = gr_no_memory(job->error);
}

bool gr_add_if_it_fits(gr_dresser *dresser, const gr_prop *prop) {
    const bool fits = gr_prop_fits(dresser, prop);
    if (fits)
        gr_add_prop(dresser, prop, gr_prop_width(prop));
    return fits;
}

static grotto_status keep_near_edits(gr_dresser *dresser, grotto_edits edits) {
    const gr_query *query = &dresser->query;
    const gr_box near = gr_box_grow(query->box, GR_HALO * query->cell);
    GR_LIST(grotto_edit) kept = {0};
    for (size_t at = 0; at < edits.count; at++)
        if (gr_edit_reaches(query->field, &edits.items[at], query->key.lod, near) &&
            !GR_PUSH(query->job->scratch, &kept, edits.items[at]))
            return gr_no_memory(query->job->error);
    dresser->edits = (grotto_edits){kept.items, kept.count};
    return GROTTO_OK;
}

static grotto_status gather_routes(gr_dresser *dresser) {
    const gr_dressing *dressing = dresser->dressing;
    const gr_prop_limits limits = gr_prop_limits_of(dressing->spec);
    gr_box box = gr_box_grow(dresser->query.box, gr_max(prop_reach, limits.own));
    box.max.y += pair_reach - prop_reach;
    box.min.y -= gr_max(prop_reach, limits.column);
    return gr_gather_routes(dressing, dresser->query.key.lod, box, dresser->query.job, &dresser->routes);
}

static void place_props(gr_dresser *dresser) {
    const gr_prop_set *set = dresser->set;
    gr_dress_plots(dresser);
    for (uint32_t at = 0; at < set->kinds.count; at++) {
        const gr_cave_kind *used = &set->kinds.items[at];
        if (used->kind->scatter)
            used->kind->scatter(dresser, used->amount);
        else if (used->kind->habit && used->kind->habit->spacing > 0)
            gr_scatter_habit(dresser, used);
    }
    for (uint32_t at = 0; at < set->keys->kind_count; at++)
        gr_scatter_own_kind(dresser, &set->keys->kinds[at]);
}

static void place_each_biomes_props(gr_dresser *dresser) {
    const gr_dressing *dressing = dresser->dressing;
    const gr_biome_map *map = gr_plan_biomes(dressing->plan);
    const gr_query *query = &dresser->query;
    // A stalagmite, a stalactite or a column also asks about the other end of its drip.
    gr_box drips = query->box;
    drips.min.y -= pair_reach;
    drips.max.y += pair_reach;
    dresser->is_border = !gr_is_one_biome(gr_biomes_near(map, drips));
    const gr_biome_set near = gr_biomes_near(map, query->box);
    dresser->biomes = dresser->is_border ? gr_narrow_biome_map(map, query->box, query->job->scratch) : map;
    gr_blocks blocks[GR_MAX_BIOMES] = {0}, shared = 0;
    for (gr_blocks left = query->walled_blocks; left; left &= left - 1) {
        const gr_biome_set there =
            gr_is_one_biome(near) ? near : gr_biomes_near(map, gr_block_box(query->box, __builtin_ctzll(left)));
        GR_EACH_BIOME_IN(biome, there)
            blocks[biome] |= left & -left;
        shared |= gr_is_one_biome(there) ? 0 : left & -left;
    }
    for (uint32_t at = 0; at < dressing->sets.count; at++) {
        dresser->set = &dressing->sets.items[at];
        dresser->blocks = blocks[dresser->set->biome->number];
        dresser->sole = dresser->blocks & ~shared;
        if (near >> dresser->set->biome->number & 1)
            place_props(dresser);
    }
}

// This comes last, so that a dig puts a light out and does not hand it to another prop.
static void drop_removed(gr_dresser *dresser) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < dresser->props.count; at++)
        if (!gr_edits_remove_prop(dresser->edits, &dresser->props.items[at], dresser->query.cell,
                                  dresser->query.key.lod))
            dresser->props.items[kept++] = dresser->props.items[at];
    dresser->props.count = kept;
}

// Small props would be lost on coarse rock, and would outweigh it.
static double least_size_at(double cell, int32_t lod) {
    return gr_max(1.2 * (cell - 0.5), lod > 0 ? 0.7 * cell : 0);
}

grotto_status gr_dress_chunk(const gr_dressing *dressing, grotto_chunk_key key, const gr_chunk_field *chunk,
                             grotto_edits edits, gr_plot_memory plots, const gr_job *job, gr_props *props) {
    *props = (gr_props){0};
    grotto_content content = GROTTO_ALL_ROCK;
    gr_volume volume;
    // Props are placed on the rock as it was before any edit, so that digging moves none and grows none.
    if (dressing->sets.count)
        GR_TRY(gr_chunk_field_sample_unedited(chunk, &content, &volume));
    if (content != GROTTO_GEOMETRY)
        return GROTTO_OK;
    gr_dresser dresser = {.dressing = dressing, .plots = plots, .ground = gr_chunk_field_ground(chunk)};
    gr_query_open(dressing->field, dressing->spec, key, volume, job, &dresser.query);
    dresser.least_size = least_size_at(dresser.query.cell, key.lod);
    GR_TRY(keep_near_edits(&dresser, edits));
    GR_TRY(gather_routes(&dresser));
    GR_TRY(gr_gather_sources(&dresser));
    place_each_biomes_props(&dresser);
    gr_mark_sources(&dresser);
    gr_choose_lights(&dresser);
    if (dresser.edits.count)
        drop_removed(&dresser);
    *props = (gr_props){dresser.props.items, dresser.props.count};
    return gr_query_close(&dresser.query);
}
