// The graph as JSON, a node or a passage a line. Lengths are rounded to millimetres, so shared points stay equal.
#include "base/quote.h"
#include "encode/graph.h"
#include "encode/text.h"

static void write_number(gr_buffer *json, const char *before, double value) {
    char text[GR_NUMBER_ROOM];
    gr_buffer_text(json, before);
    gr_buffer_append(json, text, (size_t)(gr_put_decimal(text, value, 3) - text));
}

static void write_vector(gr_buffer *json, const char *before, gr_vec3 vector) {
    gr_buffer_text(json, before);
    write_number(json, "[", vector.x);
    write_number(json, ",", vector.y);
    write_number(json, ",", vector.z);
    gr_buffer_text(json, "]");
}

static void write_node(gr_buffer *json, const gr_chamber *node) {
    gr_buffer_text(json, "{\"name\":");
    gr_buffer_json_string(json, node->name);
    gr_print(json, ",\"kind\":\"%s\"", gr_poi_kind_name(node->kind));
    write_vector(json, ",\"position\":", node->position);
    write_number(json, ",\"radius\":", node->radius);
    write_number(json, ",\"floor\":", node->floor);
    write_number(json, ",\"height\":", node->roof - node->floor);
    gr_buffer_text(json, "}");
}

// One of the points' members, as a list beside `points`.
static void write_series(gr_buffer *json, const char *name, const gr_graph_passage *passage, size_t member) {
    gr_print(json, ",\"%s\":[", name);
    for (size_t i = 0; i < passage->point_count; i++)
        write_number(json, i ? "," : "", *(const double *)((const char *)&passage->points[i] + member));
    gr_buffer_text(json, "]");
}

static void write_gate(gr_buffer *json, const gr_graph_passage *passage) {
    write_vector(json, ",\"gate\":{\"position\":", passage->door.at);
    write_vector(json, ",\"direction\":", passage->door_direction);
    write_number(json, ",\"floor\":", passage->door.floor);
    write_number(json, ",\"width\":", passage->door.width);
    write_number(json, ",\"height\":", passage->door.height);
    gr_buffer_text(json, "}");
}

static void write_passage(gr_buffer *json, const gr_graph_passage *passage) {
    gr_buffer_text(json, "{\"from\":");
    gr_buffer_json_string(json, passage->from);
    gr_buffer_text(json, ",\"to\":");
    gr_buffer_json_string(json, passage->to);
    gr_print(json, ",\"traverse\":\"%s\",\"points\":[", passage->traverse == GR_WALK ? "walk" : "any");
    for (size_t i = 0; i < passage->point_count; i++)
        write_vector(json, i ? "," : "", passage->points[i].at);
    gr_buffer_text(json, "]");
    write_series(json, "floor", passage, offsetof(gr_graph_point, floor));
    write_series(json, "width", passage, offsetof(gr_graph_point, width));
    write_series(json, "height", passage, offsetof(gr_graph_point, height));
    if (passage->gate)
        write_gate(json, passage);
    gr_buffer_text(json, "}");
}

void gr_graph_write_json(const gr_graph *graph, gr_buffer *json) {
    gr_buffer_text(json, "{\"nodes\":[");
    for (size_t i = 0; i < graph->node_count; i++) {
        gr_buffer_text(json, i ? ",\n" : "\n");
        write_node(json, &graph->nodes[i]);
    }
    gr_buffer_text(json, "\n],\"passages\":[");
    for (size_t i = 0; i < graph->passage_count; i++) {
        gr_buffer_text(json, i ? ",\n" : "\n");
        write_passage(json, &graph->passages[i]);
    }
    gr_buffer_text(json, "\n]}\n");
}
