// A track is a closed line round a landform's middle: two straights along X, joined by half circles. Ledges and
// balconies follow one.
#pragma once

#include "plan/forms/builder.h"

typedef struct gr_track {
    double straight; // half the length of each; 0 for a circle
    double radius;
    double wobble; // metres that it strays in and out
    uint64_t key;
} gr_track;

static inline double gr_track_length(const gr_track *track) {
    return 4 * track->straight + 2 * M_PI * track->radius;
}

// The point `run` metres along it and `out` metres outside it, at a Y of 0. It starts on the -Z axis, heading for +X,
// and may go round more than once.
gr_vec3 gr_track_point(const gr_track *track, double run, double out);
// The entry at this height whose ports lie outside that part of the track.
gr_entry gr_track_entry(const gr_track *track, double from, double to, double y);

// Lays a walk along the track, from `start` to `end`, and a shelf of rock under it. Its points must be left out.
typedef struct gr_ledge_def {
    double from, to; // runs along the track, in either order
    gr_vec3 start;
    double end_y;
    double shelf; // how far the rock juts inwards from the walk's middle
    gr_walk_def walk;
} gr_ledge_def;

gr_walk gr_lay_ledge(gr_form_builder *builder, const gr_track *track, gr_ledge_def def);
