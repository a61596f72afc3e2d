// The encode stage: scenes become files.
//
// To add a format, define a gr_format in a new file, and give it a row in GROTTO_FORMAT_TABLE (grotto/output.h) and in
// format.c.
#pragma once

#include "encode/export/assembly.h"

// Which part of a scene a format writes. The pipeline skips the stages that make the others.
typedef enum gr_subject {
    GR_SHOWS_PARTS,
    GR_SHOWS_SAMPLES,
    GR_SHOWS_PROPS,
} gr_subject;

typedef struct gr_format {
    gr_subject subject;
    // `file` starts empty. The caller checks it for a failed allocation.
    grotto_status (*write_chunk)(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file);

    // The rest is for formats that export many chunks as one file. `finish` may be NULL, and is called only if a
    // triangle was added.
    grotto_status (*begin)(gr_assembly *assembly, grotto_chunk_list chunks, grotto_error *error);
    grotto_status (*add)(gr_assembly *assembly, const gr_scene *scene, const gr_part *part, const gr_job *job);
    grotto_status (*finish)(gr_assembly *assembly, grotto_error *error);
    // NULL for a format that takes its props baked into parts.
    grotto_status (*add_props)(gr_assembly *assembly, const gr_scene *scene, grotto_error *error);
    // Frees an assembly's `state`, if `begin` made one.
    void (*free_state)(void *state);

    bool unpainted; // it needs the rock's shape alone, so the paint stage is skipped
} gr_format;

extern const gr_format gr_gltf_format, gr_obj_format, gr_nrrd_format, gr_placements_format;

// A plain GLB with a node for each of the cave's models, of which there is at least one.
grotto_status gr_write_models(const gr_dressing *dressing, gr_buffer *file, grotto_error *error);

// Also checks the output's other fields against the format.
grotto_status gr_find_format(grotto_output output, const gr_format **format, grotto_error *error);
