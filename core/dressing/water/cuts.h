// Where digs have cut a stream off. A GROTTO_DRY_BED or a GROTTO_SPILL says that its stream holds no water past one
// place. Each chunk that had water past there is reached by such a mark, so a chunk needs only its own.
#pragma once

#include "plan/water/waters.h"

enum {
    GR_CUT_STEPS = 4, // places in a link at which a stream may end
    GR_CUT_BITS = 24, // of a mark's id that count them; the rest are the watercourse's key's
};

typedef struct gr_stream_cut {
    uint32_t step;            // the last that is wet
    const grotto_edit *spill; // NULL if none of these edits says where the water goes from there
} gr_stream_cut;

static inline uint64_t gr_cut_id(const gr_watercourse *course, uint32_t step) {
    return course->key << GR_CUT_BITS | step;
}

static inline gr_stream_cut gr_find_cut(uint64_t course_key, uint32_t last_step, grotto_edits edits) {
    gr_stream_cut cut = {last_step, NULL};
    for (size_t at = 0; at < edits.count; at++) {
        const grotto_edit *mark = &edits.items[at];
        const uint64_t step = mark->id ^ course_key << GR_CUT_BITS;
        if ((mark->effect == GROTTO_DRY_BED || mark->effect == GROTTO_SPILL) && step <= cut.step)
            cut = (gr_stream_cut){(uint32_t)step, mark->effect == GROTTO_SPILL ? mark
                                                  : step == cut.step           ? cut.spill
                                                                               : NULL};
    }
    return cut;
}

// How far ahead the water lands that spills from a transect.
static inline double gr_spill_leap(const gr_transect *lip) {
    return lip->link == GR_FALLS ? lip->leap : lip->half_width;
}
