// The chambers and passages in a part of a cave, gathered from the plan's regions as nodes and centre lines.
#pragma once

#include "base/buffer.h"
#include "geology/biomes.h"
#include "plan/plan.h"
#include "query/acoustics.h"

typedef struct gr_graph_point {
    gr_vec3 at;
    double floor; // the Y of the floor below
    double width, height;
} gr_graph_point;

typedef struct gr_graph_event {
    gr_event_kind kind;
    gr_vec3 position, focus; // on the corridor's floor; and the middle of what there is to see
} gr_graph_event;

typedef struct gr_graph_passage {
    const char *from, *to;
    const gr_link_spec *link;  // the plan's own; see gr_passage
    const char *door_names[2]; // at pieces, or NULL
    gr_traverse traverse;
    const gr_graph_point *points; // at least 2, and under 4 m apart
    size_t point_count;
    bool gate, has_door;    // a door can close the passage if either is set
    gr_graph_point door;    // where
    gr_vec3 door_direction; // unit length, along the passage
    bool drop;
    gr_vec3 lip, foot; // of a drop: on the floor, above and below its fall
    const gr_graph_event *events;
    size_t event_count;
} gr_graph_passage;

typedef struct gr_graph_mouth {
    const char *to;           // the name at the passage's other end
    const gr_link_spec *link; // as gr_graph_passage's
    gr_graph_point point;
    gr_vec3 direction; // unit length, out of the chamber
} gr_graph_mouth;

// What a game needs of a node for sound and for portal culling.
typedef struct gr_graph_room {
    gr_acoustics acoustics;
    const gr_graph_mouth *mouths;
    size_t mouth_count;
} gr_graph_room;

typedef struct gr_graph_ores gr_graph_ores; // see ores.h

typedef struct gr_graph {
    const gr_chamber *nodes;    // with `lattice` set to NULL
    const gr_graph_room *rooms; // one for each node, if they were measured
    size_t node_count;
    size_t poi_count; // the first nodes are the spec's own; an endless cave's regions add the rest
    const gr_graph_passage *passages;
    size_t passage_count;
    size_t unjoined_regions;    // of an endless cave; see gr_region
    const gr_biome_map *biomes; // the plan's
    const gr_graph_ores *ores;  // NULL unless they have been gathered

    gr_arena arena; // names and points
    gr_buffer node_list, room_list, passage_list;
} gr_graph;

// What lies in the box and within `radius` of `centre`.
typedef struct gr_area {
    gr_box box;
    gr_vec3 centre;
    double radius; // infinite for the whole box
} gr_area;

// Takes every chamber and every whole passage that overlaps the area. Free the graph even after a failure.
// It measures the rooms in `field`, unless that is NULL.
grotto_status gr_graph_gather(const gr_plan *plan, const gr_field *field, gr_area area, const gr_job *job,
                              gr_graph *graph);
void gr_graph_free(gr_graph *graph);

gr_box gr_graph_node_box(const gr_chamber *node);
gr_box gr_graph_point_box(const gr_graph_point *point);

// The rooms must have been measured.
void gr_graph_write_json(const gr_graph *graph, gr_buffer *file);
