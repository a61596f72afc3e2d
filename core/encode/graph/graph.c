#include "encode/graph/graph.h"

#include "base/error.h"
#include "encode/graph/rooms.h"
#include "plan/biomes.h"
#include "plan/events/event.h"
#include "plan/pieces/piece.h"

#include <string.h>

static const double LONGEST_STEP = 3.995; // metres between points: under 4 even after rounding to millimetres

typedef struct gathering {
    const gr_plan *plan;
    const gr_field *field;
    gr_area area;
    const gr_job *job;
    gr_graph *graph;
} gathering;

gr_box gr_graph_node_box(const gr_chamber *node) {
    gr_box box = gr_box_around(node->position, node->radius);
    box.min.y = node->floor - node->below;
    box.max.y = node->roof;
    return box;
}

gr_box gr_graph_point_box(const gr_graph_point *point) {
    gr_box box = gr_box_around(point->at, point->width / 2);
    box.min.y = gr_min(point->floor, point->at.y);
    box.max.y = gr_max(point->floor + point->height, point->at.y);
    return box;
}

static bool overlaps(const gr_area *area, gr_box box) {
    return gr_boxes_overlap(area->box, box) &&
           gr_distance(area->centre, gr_box_nearest(box, area->centre)) <= area->radius;
}

// The ends are the passage's `start` and `end`, with the floor and size of the stations there.
static gr_graph_point point_at(const gr_passage *passage, uint32_t index) {
    const gr_station *station = &passage->stations[index];
    return (gr_graph_point){
        .at = index == 0                            ? passage->start
              : index + 1 == passage->station_count ? passage->end
                                                    : station->centre,
        .floor = station->centre.y - station->half_height,
        .width = 2 * station->half_width,
        .height = 2 * station->half_height,
    };
}

static gr_vec3 floor_at(const gr_passage *passage, uint32_t index) {
    const gr_station *station = &passage->stations[index];
    return gr_sub(station->centre, (gr_vec3){0, station->half_height, 0});
}

static size_t steps_between(const gr_graph_point *a, const gr_graph_point *b) {
    return 1 + (size_t)(gr_distance(a->at, b->at) / LONGEST_STEP);
}

// How many points the passage has, or 0 if it is not in the area.
static size_t count_points(const gr_area *area, const gr_passage *passage) {
    size_t count = 1;
    bool inside = false;
    for (uint32_t i = 1; i < passage->station_count; i++) {
        const gr_graph_point a = point_at(passage, i - 1), b = point_at(passage, i);
        inside = inside || overlaps(area, gr_box_union(gr_graph_point_box(&a), gr_graph_point_box(&b)));
        count += steps_between(&a, &b);
    }
    return inside ? count : 0;
}

static void fill_points(const gr_passage *passage, gr_graph_point *points) {
    *points++ = point_at(passage, 0);
    for (uint32_t i = 1; i < passage->station_count; i++) {
        const gr_graph_point a = points[-1], b = point_at(passage, i);
        const size_t steps = steps_between(&a, &b);
        for (size_t step = 1; step < steps; step++) {
            const double share = (double)step / (double)steps;
            *points++ = (gr_graph_point){gr_mix(a.at, b.at, share), gr_lerp(a.floor, b.floor, share),
                                         gr_lerp(a.width, b.width, share), gr_lerp(a.height, b.height, share)};
        }
        *points++ = b;
    }
}

static const char *keep_name(gr_graph *graph, const char *name) {
    return gr_arena_copy(&graph->arena, name, strlen(name) + 1, 1);
}

static bool add_passage(gr_graph *graph, const gr_passage *passage, size_t point_count) {
    gr_graph_point *points = GR_ALLOC(&graph->arena, gr_graph_point, point_count);
    gr_graph_event *events = GR_ALLOC(&graph->arena, gr_graph_event, passage->event_count);
    gr_graph_passage added = {
        .from = keep_name(graph, passage->from),
        .to = keep_name(graph, passage->to),
        .link = passage->link,
        .traverse = passage->traverse,
        .points = points,
        .point_count = point_count,
        .gate = passage->gate,
        .has_door = passage->link && passage->link->door,
        .drop = passage->lip,
        .events = events,
        .event_count = passage->event_count,
    };
    if (!points || !events || !added.from || !added.to)
        return false;
    fill_points(passage, points);
    for (uint32_t at = 0; at < passage->event_count; at++) {
        const gr_event *event = &passage->events[at];
        events[at] = (gr_graph_event){event->kind, floor_at(passage, passage->lead_in + event->station), event->focus};
    }
    for (int end = 0; end < 2; end++)
        added.door_names[end] = passage->doors[end] ? passage->doors[end]->spec->name : NULL;
    if (passage->lip) {
        added.lip = floor_at(passage, passage->lip);
        added.foot = floor_at(passage, passage->lip + 1);
    }
    if (passage->door) {
        const uint32_t door = passage->door, before = door - (door > 0),
                       after = door + (door + 1 < passage->station_count);
        added.door = point_at(passage, door);
        added.door_direction = gr_normalize(gr_sub(passage->stations[after].centre, passage->stations[before].centre));
    }
    gr_buffer_append(&graph->passage_list, &added, sizeof added);
    return !graph->passage_list.failed;
}

static bool add_node(gr_graph *graph, gr_chamber node) {
    node.name = keep_name(graph, node.name);
    node.lattice = NULL;
    node.landform = NULL;
    gr_buffer_append(&graph->node_list, &node, sizeof node);
    return node.name && !graph->node_list.failed;
}

static grotto_status gather_region(void *context, const gr_region *region) {
    const gathering *g = context;
    GR_TRY(gr_check_cancel(g->job->cancel, g->job->error));
    for (uint32_t i = 0; i < region->chamber_count; i++) {
        if (!overlaps(&g->area, gr_graph_node_box(&region->chambers[i])))
            continue;
        if (!add_node(g->graph, region->chambers[i]))
            return gr_no_memory(g->job->error);
        if (g->field)
            GR_TRY(gr_graph_add_room(g->plan, g->field, region, &region->chambers[i], g->job, g->graph));
    }
    if (region == gr_plan_home(g->plan))
        g->graph->poi_count = g->graph->node_list.size / sizeof(gr_chamber);
    g->graph->unjoined_regions += !region->joined;
    for (uint32_t i = 0; i < region->passage_count; i++) {
        const gr_passage *passage = region->passages[i].whole ? region->passages[i].whole : &region->passages[i];
        const size_t point_count = region->passages[i].walk_of ? 0 : count_points(&g->area, passage);
        if (point_count && !add_passage(g->graph, passage, point_count))
            return gr_no_memory(g->job->error);
    }
    return GROTTO_OK;
}

grotto_status gr_graph_gather(const gr_plan *plan, const gr_field *field, gr_area area, const gr_job *job,
                              gr_graph *graph) {
    *graph = (gr_graph){.biomes = gr_plan_biomes(plan)};
    if (gr_box_is_empty(area.box))
        return GROTTO_OK;
    GR_TRY(gr_plan_visit_regions(plan, area.box, job, gather_region, &(gathering){plan, field, area, job, graph}));
    graph->nodes = (const gr_chamber *)graph->node_list.data;
    graph->rooms = (const gr_graph_room *)graph->room_list.data;
    graph->node_count = graph->node_list.size / sizeof *graph->nodes;
    graph->passages = (const gr_graph_passage *)graph->passage_list.data;
    graph->passage_count = graph->passage_list.size / sizeof *graph->passages;
    return GROTTO_OK;
}

void gr_graph_free(gr_graph *graph) {
    gr_arena_free(&graph->arena);
    gr_buffer_free(&graph->node_list);
    gr_buffer_free(&graph->room_list);
    gr_buffer_free(&graph->passage_list);
}
