// A file being assembled from many chunks: a head, a body and a tail. The body waits in a spool until the last chunk
// has come, since a GLB's head holds lengths and offsets that depend on all of it.
#pragma once

#include "encode/export/spool.h"
#include "encode/export/weld.h"
#include "encode/look.h"

#include <grotto/textures.h>

typedef struct gr_assembly {
    grotto_output output;
    double voxel_size;
    const gr_look *look;
    grotto_textures *textures; // or NULL
    const gr_poi_spec *pois;
    uint32_t poi_count;
    gr_welder welder;
    gr_spool body;
    gr_buffer head, tail; // written at the finish
    bool base64_body;     // the body is encoded as it is read

    uint32_t vertex_count; // how many have been numbered so far
    void *state;           // the format's own, or NULL; gr_format's free_state frees it

    gr_buffer pending; // the next bytes to be read, from `read_offset` on
    size_t read_offset;
    bool body_read;
} gr_assembly;

// The file's size, once it is finished.
uint64_t gr_assembly_size(const gr_assembly *assembly);
// The finished file's next bytes; `count` is 0 at its end.
grotto_status gr_assembly_read(gr_assembly *assembly, uint8_t *bytes, size_t capacity, size_t *count,
                               grotto_error *error);
void gr_assembly_free(gr_assembly *assembly);
