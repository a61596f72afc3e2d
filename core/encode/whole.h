// One file in the making from many chunks. Its body waits in a spool, since a GLB starts with its length.
#pragma once

#include "encode/gltf_json.h"
#include "encode/spool.h"
#include "encode/weld.h"

typedef struct gr_whole {
    grotto_output output;
    double voxel_size;
    const gr_geology_spec *geology;
    const gr_poi_spec *pois;
    uint32_t poi_count;
    gr_welder welder;
    gr_spool body;
    gr_buffer head, tail; // written at the finish
    bool base64_body;

    uint32_t vertex_count;   // in the run that the welder numbers
    grotto_chunk_key origin; // glTF: the chunk whose corner the welded shell's positions start from
    gr_buffer meshes;        // glTF: a gr_gltf_mesh for the welded shell, which may stay empty, then one for each tile
    gr_buffer props, prop_tiles; // glTF: each gr_prop, and how many of them each chunk has

    gr_buffer pending; // the next bytes to be read, from `read_offset` on
    size_t read_offset;
    bool body_read;
} gr_whole;

// The file's size, once it is finished.
uint64_t gr_whole_size(const gr_whole *whole);
// The finished file's next bytes; `count` is 0 at its end.
grotto_status gr_whole_read(gr_whole *whole, uint8_t *bytes, size_t capacity, size_t *count, grotto_error *error);
void gr_whole_free(gr_whole *whole);
