// The chambers and passages in a part of a cave, gathered from the plan's regions as nodes and centre lines.
#pragma once

#include "base/buffer.h"
#include "plan/plan.h"

typedef struct gr_graph_point {
    gr_vec3 at;
    double floor; // the Y of the floor below
    double width, height;
} gr_graph_point;

typedef struct gr_graph_passage {
    const char *from, *to;
    const gr_link_spec *link; // the plan's own; see gr_passage
    gr_traverse traverse;
    const gr_graph_point *points; // at least 2, and under 4 m apart
    size_t point_count;
    bool gate, has_door;    // a door can close the passage if either is set
    gr_graph_point door;    // where
    gr_vec3 door_direction; // unit length, along the passage
    bool drop;
    gr_vec3 lip, foot; // of a drop: on the floor, above and below its fall
} gr_graph_passage;

typedef struct gr_graph {
    const gr_chamber *nodes; // with `lattice` set to NULL
    size_t node_count;
    size_t poi_count; // the first nodes are the spec's own; an endless cave's regions add the rest
    const gr_graph_passage *passages;
    size_t passage_count;
    size_t unjoined_regions; // of an endless cave; see gr_region

    gr_arena arena; // names and points
    gr_buffer node_list, passage_list;
} gr_graph;

// What lies in the box and within `radius` of `centre`.
typedef struct gr_area {
    gr_box box;
    gr_vec3 centre;
    double radius; // infinite for the whole box
} gr_area;

// Takes every chamber and every whole passage that overlaps the area. Free the graph even after a failure.
grotto_status gr_graph_gather(const gr_plan *plan, gr_area area, const gr_job *job, gr_graph *graph);
void gr_graph_free(gr_graph *graph);

gr_box gr_graph_node_box(const gr_chamber *node);
gr_box gr_graph_point_box(const gr_graph_point *point);

void gr_graph_write_json(const gr_graph *graph, gr_buffer *file);
