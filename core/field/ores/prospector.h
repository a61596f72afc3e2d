// The cave without edits at any point, for placing ores. It samples whole chunks, so that it sees the shapes and lacks
// the islands as the shell does, and keeps the last that it used.
#pragma once

#include "field/internal.h"

// A chunk is kept at its key modulo these, so that neighbours never push each other out. Each is a power of two.
enum {
    GR_PROSPECTED_SIDE = 16,
    GR_PROSPECTED_LAYERS = 4,
};

typedef struct gr_prospected_chunk {
    grotto_chunk_key key;
    bool sampled;
    grotto_content content;
    int8_t *samples; // from gr_pack_samples. They are room for the next chunk unless the content is GROTTO_GEOMETRY
} gr_prospected_chunk;

typedef struct gr_prospector {
    const gr_field *field;
    const gr_job *job;
    int32_t lod; // may be changed between calls
    gr_prospected_chunk chunks[GR_PROSPECTED_SIDE][GR_PROSPECTED_LAYERS][GR_PROSPECTED_SIDE];
    gr_arena arena;       // for the owner to free
    grotto_status status; // the first failure sticks, and all is then rock
} gr_prospector;

static inline double gr_prospected_cell(const gr_prospector *prospector) {
    return prospector->field->levels[prospector->lod].cell;
}

// The distance to the wall in cells, positive in air and clamped to GR_BAND.
double gr_prospect(gr_prospector *prospector, gr_vec3 point);
// The unit vector towards the air, at a point near a wall.
gr_vec3 gr_prospect_normal(gr_prospector *prospector, gr_vec3 point);
// Follows a unit direction from air or from rock to the first wall. False if there is none within `length` metres.
bool gr_prospect_wall(gr_prospector *prospector, gr_vec3 from, gr_vec3 direction, double length, gr_vec3 *wall);
// Where the wall crosses an edge of the lattice near this point, which is where the shell has a vertex.
gr_vec3 gr_prospect_vertex(gr_prospector *prospector, gr_vec3 wall);
