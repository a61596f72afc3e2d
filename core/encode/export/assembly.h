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
    gr_buffer head, tail; // complete at the finish. Reading empties the head
    bool read_early;      // the head is read as it grows, so a format may put there what would start the body
    // NULL if the body is read as it was spooled. Otherwise it turns some more of the body into the head's next bytes.
    grotto_status (*expand)(struct gr_assembly *assembly, grotto_error *error);
    uint64_t expanded_size; // of the whole body, if so

    uint32_t vertex_count; // how many have been numbered so far
    void *state;           // the format's own, or NULL; gr_format's free_state frees it

    size_t head_offset; // of its next byte to be read
    uint64_t dropped;   // bytes that were read, and have left the head
    bool body_read;
} gr_assembly;

// The file's size, once it is finished.
uint64_t gr_assembly_size(const gr_assembly *assembly);
// What the head holds so far.
size_t gr_assembly_read_head(gr_assembly *assembly, uint8_t *bytes, size_t capacity);
// The finished file's next bytes; `count` is 0 at its end.
grotto_status gr_assembly_read(gr_assembly *assembly, uint8_t *bytes, size_t capacity, size_t *count,
                               grotto_error *error);
// For `expand`: the body's next bytes. It sets `body_read` if there are fewer than `capacity`.
grotto_status gr_assembly_read_body(gr_assembly *assembly, uint8_t *bytes, size_t capacity, size_t *count,
                                    grotto_error *error);
void gr_assembly_free(gr_assembly *assembly);
