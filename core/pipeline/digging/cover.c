// Covering a loose body of rock with few boxes, each grown greedily from a sample that none covers yet.
#include "base/hash.h"
#include "pipeline/digging/body.h"

// Cells past a box's outermost samples. Other rock is then over a cell away, so its walls stay where they are.
static const double overhang = 0.25;

// From `low` to `high` inclusive.
typedef struct block {
    gr_sample_at low, high;
} block;

// X runs fastest. False after the last.
static bool step(block within, gr_sample_at *place) {
    for (int axis = 0; axis < 3; axis++) {
        if (++place->at[axis] <= within.high.at[axis])
            return true;
        place->at[axis] = within.low.at[axis];
    }
    return false;
}

static bool is_other_rock(const gr_view_sample *sample) {
    return sample->value <= 0 && (sample->mark <= GR_AT_WALL || sample->mark == GR_HELD);
}

// The air beside other rock is left out too, because its value says where that rock's wall is.
static bool may_cover(gr_view *view, gr_sample_at place) {
    const gr_view_sample *sample = gr_view_at(view, place);
    if (sample->value <= 0)
        return !is_other_rock(sample);
    for (int face = 0; face < 6; face++)
        if (is_other_rock(gr_view_at(view, gr_across_face(place, face))))
            return false;
    return true;
}

// Takes in the layer across one face, if it may and, with `must_gain`, that covers more of the body.
static bool grow(gr_view *view, block *box, int face, bool must_gain) {
    const int axis = face / 2;
    block layer = *box;
    layer.low.at[axis] = layer.high.at[axis] = face % 2 ? box->high.at[axis] + 1 : box->low.at[axis] - 1;
    bool gains = false;
    gr_sample_at place = layer.low;
    do {
        if (!may_cover(view, place))
            return false;
        gains |= gr_view_at(view, place)->mark == GR_FOLLOWED;
    } while (step(layer, &place));
    if (must_gain && !gains)
        return false;
    (face % 2 ? &box->high : &box->low)->at[axis] = layer.low.at[axis];
    return true;
}

static block grow_from(gr_view *view, gr_sample_at seed) {
    block box = {seed, seed};
    for (bool grew = true; grew;) {
        grew = false;
        for (int face = 0; face < 6; face++)
            grew |= grow(view, &box, face, true);
    }
    // One layer more holds the body's walls, and so what coarser levels make of them.
    for (int face = 0; face < 6; face++)
        grow(view, &box, face, false);
    gr_sample_at place = box.low;
    do {
        gr_view_sample *sample = gr_view_at(view, place);
        sample->mark = sample->mark == GR_FOLLOWED ? GR_COVERED : sample->mark;
    } while (step(box, &place));
    return box;
}

grotto_status gr_dig_body_away(gr_draft *draft, gr_view *view, const gr_body *body) {
    const int32_t *first = body->samples.items[0].at;
    grotto_edit edit = {GROTTO_DIG, GROTTO_BOX, .effect = GROTTO_COLLAPSE,
                        .id = gr_hash_cell(0, first[0], first[1], first[2])};
    for (uint32_t at = 0; at < body->samples.count && view->status == GROTTO_OK; at++) {
        if (gr_view_at(view, body->samples.items[at])->mark != GR_FOLLOWED)
            continue;
        const block box = grow_from(view, body->samples.items[at]);
        for (int axis = 0; axis < 3; axis++) {
            edit.center[axis] = ((double)box.low.at[axis] + box.high.at[axis]) / 2 * draft->cell;
            edit.size[axis] = (box.high.at[axis] - box.low.at[axis] + 2 * overhang) * draft->cell;
        }
        GR_TRY(gr_draft_add(draft, edit));
    }
    return view->status;
}
