#include "geology/kernels/bedrock.h"

#include "field/kernels/lookups.h"
#include "field/kernels/materials.h"

void GR_KERNEL(gr_find_bedrock)(const gr_rock *rock, const gr_batch *batch, gr_bedrock *bedrock) {
    for (int at = 0; at < batch->count; at += GR_LANES) {
        const gr_wide_place place = gr_batch_places(batch, at);
        const gr_noise_triple warp = gr_value_noise(rock->warp, place), streaks = gr_value_noise(rock->stains, place),
                              grain = gr_value_noise(rock->grain, place);
        const gr_wu depth = gr_mixed_depth(rock, gr_depth_at(rock, place, &warp), &streaks, &grain);
        const gr_wu stratum = gr_stratum_at(rock, depth);
        const gr_wf sheet = gr_sheet_share(rock, place, &warp);
        for (int lane = 0; lane < GR_LANES; lane++)
            bedrock->materials[at + lane] = gr_bedrock_material(rock, stratum[lane], sheet[lane]);
    }
}
