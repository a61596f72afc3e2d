// The colour of limestone, from the same patterns that shape it. All colours are linear.
#include "field/kernels/kernels.h"
#include "field/kernels/patterns.h"

static const float dark_bed[3] = {0.25F, 0.215F, 0.165F}, pale_bed[3] = {0.56F, 0.48F, 0.35F};
static const float rust[3] = {0.37F, 0.19F, 0.08F}, calcite[3] = {0.74F, 0.67F, 0.53F}, mud[3] = {0.23F, 0.16F, 0.10F};

static void paint_vector(const gr_rock *rock, gr_wide_spot spot, gr_wf upwards, gr_wf colour[3]) {
    const gr_swell swell = gr_value_noise(rock->swell, spot), stains = gr_value_noise(rock->stains, spot);
    const gr_bedding bed = gr_bedding_at(rock, spot, &swell);
    const gr_wf paleness = gr_wclamp(0.5F - 0.3F * bed.ledge + gr_draw(bed.hash, 2) * (0.25F * GR_DRAW_UNIT), 0, 1);
    const gr_wf rusty = gr_wclamp((stains.channel[0] + 0.6F * swell.channel[1] - 0.35F) * 1.6F, 0, 0.75F);
    const gr_wf crusted = gr_wclamp((stains.channel[1] - 0.6F * swell.channel[1] - 0.5F) * 2.5F, 0, 0.8F);
    const gr_wf muddy = gr_wclamp((upwards + 0.1F * stains.channel[2] - 0.55F) * 3.5F, 0, 1);
    // What lies deep in the relief sees less of the cave.
    const gr_wf recess =
        0.35F * gr_scallops(rock, spot) + 0.14F * bed.ledge + 0.2F * gr_blocks(rock, spot, &swell, &bed);
    const gr_wf light = gr_wclamp(0.9F - recess - 0.22F * bed.parting, 0.4F, 1.1F);
    const gr_wf damp = 1 + 0.22F * stains.channel[2] + 0.2F * swell.channel[1];
    for (int channel = 0; channel < 3; channel++) {
        gr_wf value = gr_wlerp(gr_wf_all(dark_bed[channel]), gr_wf_all(pale_bed[channel]), paleness);
        value = gr_wlerp(gr_wlerp(value, gr_wf_all(rust[channel]), rusty), gr_wf_all(calcite[channel]), crusted);
        colour[channel] = gr_wlerp(value * light, mud[channel] * damp, muddy);
    }
}

void GR_KERNEL(gr_paint)(const gr_level *level, gr_spot origin, const int16_t (*positions)[4],
                         const float (*normals)[3], size_t count, uint8_t (*colours)[4]) {
    for (size_t first = 0; first < count; first += GR_LANES) {
        gr_wi x, y, z;
        gr_wf upwards, colour[3];
        for (size_t lane = 0; lane < GR_LANES; lane++) {
            const size_t vertex = first + lane < count ? first + lane : first;
            x[lane] = positions[vertex][0];
            y[lane] = positions[vertex][1];
            z[lane] = positions[vertex][2];
            upwards[lane] = normals[vertex][1];
        }
        const gr_wide_spot spot = {((gr_wu)x << level->lod) + origin.x, ((gr_wu)y << level->lod) + origin.y,
                                   ((gr_wu)z << level->lod) + origin.z};
        paint_vector(level->rock, spot, upwards, colour);
        gr_wu packed = (gr_wu){0} + 0xFF000000U;
        for (int channel = 0; channel < 3; channel++)
            packed |= (gr_wu)gr_truncate(gr_wclamp(colour[channel], 0, 1) * 255 + 0.5F) << (8 * channel);
        memcpy(colours[first], &packed, sizeof *colours * (count - first < GR_LANES ? count - first : GR_LANES));
    }
}
