// What a layer's builder is given, and what builders share. A new layer is a file here and a row in table.h, besides
// its public name and bit in <grotto/output.h>.
#pragma once

#include "encode/scene.h"
#include "pipeline/cave.h"
#include "pipeline/worker.h"

// One chunk, already sampled.
typedef struct gr_layer_job {
    const grotto_cave *cave;
    grotto_edits edits;
    uint32_t extras;
    gr_chunk_field *field;
    grotto_worker *worker;
    const gr_job *job;
    gr_scene *scene; // has the key, the content and the samples, and takes what is built
    bool unpainted;  // see gr_format
    uint32_t layers; // the output's
} gr_layer_job;

// What a chunk's samples must hold for a layer to have anything in it.
typedef enum gr_layer_need {
    GR_NEEDS_WALL,
    GR_NEEDS_AIR,
    GR_NEEDS_NOTHING,
} gr_layer_need;

typedef struct gr_layer {
    uint32_t bit; // its GROTTO_LAYER_ constant
    gr_layer_need need;
    grotto_stage stage; // that a profile charges its time to
    grotto_status (*build)(const gr_layer_job *work);
} gr_layer;

// The chunk's samples as the mesh stage takes them.
gr_mesh_input gr_mesh_input_of(const gr_layer_job *work);
// Adds a part as it is, unless it is empty.
void gr_add_part(const gr_layer_job *work, gr_part part);
// Paints a part as rock, gives it the extras that were asked for, and adds it, unless it is empty.
grotto_status gr_add_rock_part(const gr_layer_job *work, gr_part part);
// The same in two steps.
grotto_status gr_paint_rock_mesh(const gr_layer_job *work, gr_mesh *mesh);
grotto_status gr_add_painted_part(const gr_layer_job *work, gr_part part);
