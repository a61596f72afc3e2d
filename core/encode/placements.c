// Where a chunk's props stand, as JSON, for games with their own models. Scenes hold no props, so the list is empty.
#include "encode/format.h"

static grotto_status write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file) {
    (void)scene, (void)output, (void)job;
    gr_buffer_text(file, "{\"props\":[]}\n");
    return GROTTO_OK;
}

const gr_format gr_placements_format = {.name = "placements", .subject = GR_SHOWS_PROPS, .write_chunk = write_chunk};
