// Two distances are kept, to the hard rock that cannot be dug and to the soft rock that can. Each step changes one by
// way of the other, so that neither has a zero inside it where two solids of its kind meet or overlap.
//
// Ores are measured against the cave with its shapes, so a shape's material gives way to them, unless it is hard.
#include "field/makeup.h"

#include "field/kernels/materials.h"
#include "field/shortlist.h"

// In cells of level 0. The shell cuts corners, so it would lose much of a thin body. No point of a cell is farther than
// this from its corners on average, so the shell holds all of a body that is grown by it.
static const float skin = 0.87F;
static const float thick_stratum = 3; // one as thick as this is flat enough on both sides to need none

typedef struct pass {
    const gr_level *level;
    const gr_chunk_materials *from;
    gr_isa isa;
    gr_batch *batch;
    gr_box box; // round its places
    gr_makeup *made;
    gr_bedrock bedrock;
    // The rock with its ores, before any solid.
    uint8_t materials[GR_BATCH], sources[GR_BATCH];
    float to_hard[GR_BATCH]; // as if there were no air
    uint64_t guarded;        // a bit for each place in the rock round a space that cannot be dug
} pass;

static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float most(float a, float b) {
    return a > b ? a : b;
}

static inline float in_band(float cells) {
    return most(least(cells, GR_BAND), -GR_BAND);
}

// The distance to a hard body's skin. It still ends at GR_BAND, as steeply as need be, so the body reaches no farther.
static float to_skin(const pass *run, float outside) {
    return in_band(most(outside - skin / (float)(1 << run->level->lod), GR_BAND - 6 * (GR_BAND - outside)));
}

static float to_hard_strata(const pass *run, int at) {
    const float outside = in_band(run->bedrock.to_hard_strata[at] * run->level->per_cell);
    return run->from->thinnest_undiggable < thick_stratum * run->level->clearances->voxel ? to_skin(run, outside)
                                                                                          : outside;
}

static bool is_undiggable(const pass *run, uint32_t material) {
    return run->level->rock->materials.undiggable[material];
}

static gr_box box_of(const gr_level *level, const gr_chunk_materials *from, const gr_batch *batch) {
    const int32_t *const places[3] = {batch->x, batch->y, batch->z};
    const uint32_t origin[3] = {from->origin.x, from->origin.y, from->origin.z};
    double low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        int32_t first = INT32_MAX, last = INT32_MIN;
        for (int at = 0; at < batch->count; at++) {
            const int32_t steps = (int32_t)((uint32_t)places[axis][at] - origin[axis]);
            first = steps < first ? steps : first;
            last = steps > last ? steps : last;
        }
        low[axis] = first * (double)level->step;
        high[axis] = last * (double)level->step;
    }
    return (gr_box){gr_add(from->corner, gr_vec3_of(low)), gr_add(from->corner, gr_vec3_of(high))};
}

static void add_deposit(pass *run, const gr_deposit *deposit) {
    gr_deposit_distances to;
    GR_PICK(run->isa, gr_measure_deposit)(run->level, deposit, run->batch, &run->bedrock, &to);
    gr_makeup *made = run->made;
    const bool hard = is_undiggable(run, deposit->material);
    for (int at = 0; at < run->batch->count; at++) {
        const float outside = in_band(most(to.body[at], to.limits[at]) * run->level->per_cell);
        run->materials[at] = outside < 0 ? deposit->material : run->materials[at];
        run->sources[at] = outside < 0 ? GR_FROM_ORE : run->sources[at];
        run->to_hard[at] = hard ? least(run->to_hard[at], to_skin(run, outside)) : most(run->to_hard[at], -outside);
        made->near_ores[at] = outside < made->to_ore[at] ? deposit->material : made->near_ores[at];
        made->to_ore[at] = least(made->to_ore[at], outside);
    }
}

static void start(pass *run) {
    const int count = run->batch->count;
    gr_makeup *made = run->made;
    GR_PICK(run->isa, gr_find_bedrock)(run->level, run->from->corner, run->batch, &run->bedrock);
    for (int at = 0; at < count; at++) {
        run->materials[at] = run->bedrock.materials[at];
        run->sources[at] = GR_FROM_BEDROCK;
        run->to_hard[at] = GR_BAND;
        made->hosts[at] = run->bedrock.hosts[at];
        made->near_ores[at] = 0;
        made->to_ore[at] = GR_BAND;
    }
    for (int at = 0; run->from->has_undiggable && at < count; at++)
        run->to_hard[at] = least(to_hard_strata(run, at),
                                 to_skin(run, in_band(run->bedrock.to_hard_sheets[at] * run->level->per_cell)));
    // Backwards, since the earlier deposit has what two share.
    const gr_box near = gr_box_grow(run->box, run->level->band);
    for (uint32_t at = run->from->deposits.count; at-- > 0;)
        if (gr_boxes_overlap(run->from->deposits.items[at].box, near))
            add_deposit(run, &run->from->deposits.items[at]);
    for (int at = 0; at < count; at++) {
        made->materials[at] = run->materials[at];
        made->sources[at] = run->sources[at];
        made->to_hard[at] = most(run->to_hard[at], run->batch->values[at]);
        made->to_soft[at] = most(-run->to_hard[at], run->batch->values[at]);
    }
    made->spared = made->placed = 0;
}

// What the solid would make of rock if it digs, or of air if it fills: the distance outside it, in either case.
static void measure(const pass *run, const gr_window_solid *solid, float *outside) {
    gr_batch *batch = run->batch;
    float kept[GR_BATCH];
    const bool digs = solid->op == GROTTO_DIG;
    const int count = batch->count;
    for (int at = 0; at < count; at++) {
        kept[at] = batch->values[at];
        batch->values[at] = digs ? -GR_BAND : GR_BAND;
    }
    gr_window_solid filling = *solid;
    filling.op = digs ? GROTTO_DIG : GROTTO_FILL;
    GR_PICK(run->isa, gr_apply_solid)(run->level, &filling, batch);
    for (int at = 0; at < count; at++) {
        outside[at] = digs ? -batch->values[at] : batch->values[at];
        batch->values[at] = kept[at];
    }
}

static void dig(const pass *run, const float *outside, bool is_edit) {
    gr_makeup *made = run->made;
    float *values = run->batch->values;
    for (int at = 0; is_edit && run->from->has_undiggable && at < run->batch->count; at++) {
        const float limit = made->to_hard[at] < made->to_soft[at] ? -made->to_soft[at] : made->to_hard[at];
        made->spared |= (uint64_t)(-outside[at] > most(values[at], limit)) << at;
        values[at] = most(values[at], least(-outside[at], limit));
        made->to_soft[at] = most(made->to_soft[at], -outside[at]);
    }
    for (int at = 0; !(is_edit && run->from->has_undiggable) && at < run->batch->count; at++) {
        values[at] = most(values[at], -outside[at]);
        made->to_hard[at] = most(made->to_hard[at], -outside[at]);
        made->to_soft[at] = most(made->to_soft[at], -outside[at]);
    }
}

// A fill makes only new rock. It also takes the air that is nearer to it than to any other, for points on its surface.
static void fill(const pass *run, const gr_window_solid *solid, const float *outside, bool is_edit) {
    const gr_rock *rock = run->level->rock;
    gr_makeup *made = run->made;
    float *values = run->batch->values;
    const bool is_hard = gr_is_hard_fill(rock, solid), keeps_ore = !is_edit && !is_hard;
    for (int at = 0; at < run->batch->count; at++) {
        if (values[at] > 0 && outside[at] < values[at]) {
            const bool own = solid->material && !(keeps_ore && run->sources[at] == GR_FROM_ORE);
            made->materials[at] = own ? (uint8_t)(solid->material - 1) : is_edit ? made->hosts[at] : run->materials[at];
            made->sources[at] = own ? GR_FROM_SOLID : is_edit ? GR_FROM_BACKFILL : run->sources[at];
        }
        if (is_edit && values[at] > 0 && outside[at] < GR_BAND)
            made->placed = (made->placed & ~(UINT64_C(1) << at)) | (uint64_t)(solid->material && outside[at] <= 0)
                                                                       << at;
        values[at] = least(values[at], outside[at]);
    }
    for (int at = 0; run->from->has_undiggable && at < run->batch->count; at++) {
        // Negative where the new rock is hard.
        const float kind = is_hard           ? -GR_BAND
                           : solid->material ? (is_edit ? GR_BAND : most(run->to_hard[at], made->to_ore[at]))
                           : is_edit         ? to_hard_strata(run, at)
                                             : run->to_hard[at];
        const float hard = made->to_hard[at], soft = made->to_soft[at];
        made->to_hard[at] = least(hard, most(most(outside[at], kind), -soft));
        made->to_soft[at] = least(soft, most(most(outside[at], -kind), -hard));
    }
}

// Makes the rock inside a region hard or soft, at one place.
static void set_kind(const pass *run, int at, float outside, bool hard) {
    float *gains = hard ? run->made->to_hard : run->made->to_soft,
          *loses = hard ? run->made->to_soft : run->made->to_hard;
    gains[at] = least(gains[at], most(outside, run->batch->values[at]));
    loses[at] = most(loses[at], -outside);
}

// An edit leaves hard rock as it is, so it can only add to that. It may paint a skin.
static void paint_place(const pass *run, int at, float outside, uint32_t material, bool is_edit) {
    gr_makeup *made = run->made;
    if (!is_edit && !is_undiggable(run, material))
        outside = most(outside, -made->to_ore[at]);
    const bool is_kept = is_edit && made->to_hard[at] < made->to_soft[at] &&
                         (is_undiggable(run, made->materials[at]) || run->guarded >> at & 1);
    if (outside < 0 && !is_kept) {
        made->materials[at] = (uint8_t)material;
        made->sources[at] = GR_FROM_SOLID;
        made->placed |= (uint64_t)is_edit << at;
    }
    if (is_undiggable(run, material))
        set_kind(run, at, to_skin(run, outside), true);
    else if (!is_edit)
        set_kind(run, at, outside, false);
}

static void line_curves(const pass *run, const gr_window_solid *solid) {
    int32_t materials[GR_BATCH];
    float outside[GR_BATCH];
    GR_PICK(run->isa, gr_find_curve_materials)(run->level, solid, run->batch, materials, outside);
    for (int at = 0; at < run->batch->count; at++)
        if (materials[at])
            paint_place(run, at, in_band(outside[at]), (uint32_t)materials[at] - 1, false);
}

static void apply(const pass *run, uint32_t first, uint32_t end, bool are_edits) {
    const gr_near_boxes near = gr_solids_reaching(&run->from->solid_index, run->level, run->box);
    for (uint32_t index = first; (index = gr_next_box(&near, index)) < end; index++) {
        const gr_window_solid *solid = &run->from->solids[index];
        if (!gr_boxes_overlap(solid->box, run->box))
            continue;
        float outside[GR_BATCH];
        measure(run, solid, outside);
        if (solid->op == GROTTO_DIG)
            dig(run, outside, are_edits);
        else if (solid->op == GROTTO_FILL)
            fill(run, solid, outside, are_edits);
        for (int at = 0; solid->op == GROTTO_PAINT && solid->material && at < run->batch->count; at++)
            paint_place(run, at, outside[at], solid->material - 1, are_edits);
        if (solid->coated)
            line_curves(run, solid);
    }
}

void gr_find_makeup(const gr_chunk_materials *materials, gr_isa isa, gr_batch *batch, gr_makeup *makeup) {
    pass run; // too large to clear for every batch
    run.level = materials->level;
    run.from = materials;
    run.isa = isa;
    run.batch = batch;
    run.made = makeup;
    run.guarded = 0;
    run.box =
        materials->deposits.count || materials->solid_count ? box_of(run.level, materials, batch) : gr_box_empty();
    start(&run);
    apply(&run, 0, materials->shape_count, false);
    if (materials->spaces.samples) {
        float outside[GR_BATCH];
        GR_PICK(isa, gr_look_up_lattice)(&materials->spaces, batch, outside);
        for (int at = 0; at < batch->count; at++) {
            set_kind(&run, at, in_band(outside[at]), true);
            run.guarded |= (uint64_t)(outside[at] < 0) << at;
        }
    }
    apply(&run, materials->shape_count, materials->solid_count, true);
}

void gr_find_makeup_at(const gr_chunk_materials *materials, gr_isa isa, int count, gr_batch *batch, gr_makeup *makeup) {
    gr_batch_pad(batch, count);
    batch->count = (count + 7) / 8 * 8;
    if (materials->natural.samples)
        GR_PICK(isa, gr_look_up_lattice)(&materials->natural, batch, batch->values);
    for (int at = 0; !materials->natural.samples && at < batch->count; at++)
        batch->values[at] = -GR_BAND;
    gr_find_makeup(materials, isa, batch, makeup);
}

bool gr_open_wall_shortlist(const gr_chunk_field *chunk, const gr_chunk_materials *materials, gr_shortlist *list) {
    *list = (gr_shortlist){0};
    return materials->has_undiggable || !materials->solid_count || !chunk->solid_index.words ||
           gr_shortlist_open(chunk, materials->shape_count, gr_wall_margin, list);
}

void gr_find_wall_makeup(const gr_chunk_materials *materials, gr_shortlist *list, int count, gr_batch *batch,
                         gr_makeup *makeup) {
    const gr_isa isa = list->chunk->job->isa;
    gr_chunk_materials unedited = *materials;
    unedited.solid_count = unedited.shape_count;
    gr_find_makeup_at(&unedited, isa, count, batch, makeup);
    gr_shortlist_fill(list, box_of(materials->level, materials, batch));
    int32_t claims[GR_BATCH];
    GR_PICK(isa, gr_find_claims)(list, batch, claims);
    for (int at = 0; at < count; at++) {
        if (batch->values[at] >= gr_wall_margin) {
            gr_batch alone;
            gr_makeup own;
            gr_batch_set(&alone, 0, (gr_place){(uint32_t)batch->x[at], (uint32_t)batch->y[at], (uint32_t)batch->z[at]});
            gr_find_makeup_at(materials, isa, 1, &alone, &own);
            makeup->materials[at] = own.materials[0];
            makeup->sources[at] = own.sources[0];
        } else if (claims[at] >= 0) {
            const uint32_t material = materials->solids[claims[at]].material;
            makeup->materials[at] = material ? (uint8_t)(material - 1) : makeup->hosts[at];
            makeup->sources[at] = material ? GR_FROM_SOLID : GR_FROM_BACKFILL;
        }
    }
}
