#include "field/kernels/forms.h"
#include "field/kernels/kernels.h"

static void note_surface(const gr_window_solid *solid, uint64_t near, gr_limits_row *row) {
    const bool fills = solid->op == GROTTO_FILL;
    // The parts of a tree may meet each other, and may be taken from each other.
    const uint64_t again = solid->faced_parts > 1 ? near : 0;
    row->near_two[fills] |= (row->near_one[fills] & near) | again;
    row->near_one[fills] |= near;
    row->near_one[!fills] |= again;
    row->near_faced |= solid->faced_parts ? near : 0;
}

void GR_KERNEL(gr_carve_limits)(const gr_level *level, const gr_window_solid *solid, gr_place origin,
                                const gr_sample_span *span, gr_limits *limits) {
    const uint32_t cell = (uint32_t)GR_SUBCELLS << level->lod;
    const gr_wf nothing = gr_wf_all(solid->op == GROTTO_DIG ? -GR_BAND : GR_BAND);
    const int last_vector = GR_LIMITS_FIRST + GR_LIMITS_SIDE - GR_LANES;
    gr_wi lanes;
    for (int lane = 0; lane < GR_LANES; lane++)
        lanes[lane] = lane;
    for (int z = span->low[2]; z <= span->high[2]; z++) {
        for (int y = span->low[1]; y <= span->high[1]; y++) {
            const size_t row = gr_limits_row_index(y, z);
            uint64_t near = 0;
            for (int x = span->low[0]; x <= span->high[0]; x += GR_LANES) {
                const int first = x < last_vector ? x : last_vector;
                const gr_wi along = lanes + first;
                const gr_wide_place place =
                    gr_loose_places((gr_wu)along * cell + origin.x, (gr_wu){0} + (origin.y + (uint32_t)y * cell),
                                    (gr_wu){0} + (origin.z + (uint32_t)z * cell));
                const gr_wf own =
                    gr_select((along >= x) & (along <= span->high[0]), gr_solid_sample(level, solid, place), nothing);
                near |= (uint64_t)gr_mask_bits(gr_wabs(own) < GR_BAND) << (first - GR_LIMITS_FIRST);
                for (int limit = 0; limit < 2; limit++) {
                    float *samples = &limits->samples[limit][row][first - GR_LIMITS_FIRST];
                    gr_wf_store(samples, gr_carved(solid, gr_wf_load(samples), own));
                }
            }
            note_surface(solid, near, &limits->rows[row]);
        }
    }
}

void GR_KERNEL(gr_sign_limits)(const gr_sample_span *span, gr_limits *limits) {
    for (int z = span->low[2]; z <= span->high[2]; z++) {
        for (size_t row = gr_limits_row_index(span->low[1], z); row <= gr_limits_row_index(span->high[1], z); row++) {
            for (int limit = 0; limit < 2; limit++) {
                uint64_t air = 0;
                for (int x = 0; x < GR_LIMITS_SIDE; x += GR_LANES)
                    air |= (uint64_t)gr_mask_bits(gr_wf_load(&limits->samples[limit][row][x]) > 0) << x;
                limits->rows[row].air[limit] = air;
            }
        }
    }
}
