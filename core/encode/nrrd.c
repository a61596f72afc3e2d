// A chunk's samples as NRRD, which ParaView, 3D Slicer and ITK read: a text header, a blank line, raw floats.
#include "base/decimal.h"
#include "encode/format.h"

#include <string.h>

enum {
    SIDE = GR_CELLS + 1
};

static grotto_status write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file) {
    (void)output, (void)job;
    const gr_decimal_text cell = gr_decimal(gr_cell_size(scene->voxel_size, scene->key.lod));
    const gr_vec3 corner = gr_chunks_box(scene->voxel_size, scene->key, scene->key).min;
    gr_buffer_printf(file,
                     "NRRD0004\n"
                     "# Grotto. Positive in air: roughly the distance to the wall in cells, clamped to %d.\n"
                     "type: float\n"
                     "dimension: 3\n"
                     "sizes: %d %d %d\n"
                     "endian: little\n"
                     "encoding: raw\n"
                     "space dimension: 3\n"
                     "space directions: (%s,0,0) (0,%s,0) (0,0,%s)\n"
                     "space origin: (%s,%s,%s)\n\n",
                     GR_BAND, SIDE, SIDE, SIDE, cell.text, cell.text, cell.text, gr_decimal(corner.x).text,
                     gr_decimal(corner.y).text, gr_decimal(corner.z).text);

    float uniform[SIDE];
    for (int x = 0; x < SIDE; x++)
        uniform[x] = scene->content == GROTTO_ALL_AIR ? GR_BAND : -GR_BAND;
    const bool sampled = scene->content == GROTTO_GEOMETRY;
    uint8_t *out = gr_buffer_extend(file, (size_t)SIDE * SIDE * sizeof uniform);
    for (int z = 0; out && z < SIDE; z++)
        for (int y = 0; y < SIDE; y++)
            out = mempcpy(out, sampled ? scene->volume.samples + gr_sample_index(0, y, z) : uniform, sizeof uniform);
    return GROTTO_OK;
}

const gr_format gr_nrrd_format = {.subject = GR_SHOWS_SAMPLES, .write_chunk = write_chunk};
