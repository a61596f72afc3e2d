#include "paint/paint.h"

#include "base/error.h"
#include "field/internal.h"
#include "paint/coating.h"
#include "paint/kernels/kernels.h"

grotto_status gr_paint_vertices(gr_chunk_field *chunk, const gr_vertex_attributes *attributes) {
    gr_surroundings around = {.level = chunk->level, .origin = chunk->origin, .samples = chunk->volume.samples};
    GR_TRY(gr_chunk_field_sample_coarse(chunk, &around.coarse));
    GR_PICK_WIDEST(chunk->job->isa, gr_paint_rock)(&around, attributes);
    gr_coat_vertices(chunk, attributes);
    return GROTTO_OK;
}
