// The graph and the map, of whole planned caves.
#include "encode/map/svg.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char gated[] =
    "{\"name\": \"<script>&\", \"pois\": [{\"name\": \"<b>\\\"hall\\uffff\", \"position\": [0, -10, 0], \"radius\": 8},"
    " {\"name\": \"den\", \"position\": [50, -16, 10], \"radius\": 5},"
    " {\"name\": \"pit\", \"position\": [-10, -40, 30], \"radius\": 4}],"
    " \"links\": [{\"from\": \"<b>\\\"hall\\uffff\", \"to\": \"den\", \"radius\": 2, \"gate\": true},"
    " {\"from\": \"<b>\\\"hall\\uffff\", \"to\": \"pit\", \"traverse\": \"any\", \"route\": \"straight\"}]}";
static const grotto_selection whole = {.extent = GROTTO_WHOLE_CAVE};
static grotto_error error;

// NULL after a failure.
static char *survey(const char *json, grotto_selection selection, bool map) {
    grotto_worker *worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    grotto_spec *spec = NULL;
    grotto_cave *cave = NULL;
    cr_assert(!grotto_spec_read(json, strlen(json), &spec, &error) &&
                  !grotto_cave_plan(spec, worker, NULL, &cave, &error),
              "%s", error.detail);
    grotto_bytes bytes;
    const grotto_status status =
        (map ? grotto_cave_write_map : grotto_cave_write_graph)(cave, &selection, worker, NULL, &bytes, &error);
    char *text = status == GROTTO_OK ? strndup((const char *)bytes.data, bytes.size) : NULL;
    grotto_bytes_free(&bytes);
    grotto_cave_free(cave);
    grotto_spec_free(spec);
    grotto_worker_free(worker);
    return text;
}

static json_t *graph_of(const char *json, grotto_selection selection) {
    char *text = survey(json, selection, false);
    cr_assert(text, "%s", error.detail);
    json_t *graph = json_loads(text, 0, NULL);
    cr_assert(graph);
    free(text);
    return graph;
}

static json_t *item(json_t *object, const char *list, size_t index) {
    return json_array_get(json_object_get(object, list), index);
}

static size_t count(json_t *object, const char *list) {
    return json_array_size(json_object_get(object, list));
}

static gr_vec3 vector_of(json_t *json) {
    gr_vec3 v = {0};
    cr_assert_eq(json_unpack(json, "[FFF]", &v.x, &v.y, &v.z), 0);
    return v;
}

Test(graph, passages_run_from_node_to_node_in_short_steps) {
    json_t *graph = graph_of(gated, whole);
    cr_assert(count(graph, "nodes") == 3 && count(graph, "passages") == 2);
    for (size_t i = 0; i < 2; i++) {
        json_t *passage = item(graph, "passages", i);
        const size_t points = count(passage, "points");
        cr_expect(json_equal(item(passage, "points", 0), json_object_get(item(graph, "nodes", 0), "position")));
        cr_expect(
            json_equal(item(passage, "points", points - 1), json_object_get(item(graph, "nodes", i + 1), "position")));
        cr_expect(count(passage, "floor") == points && count(passage, "width") == points &&
                  count(passage, "height") == points);
        for (size_t j = 1; j < points; j++) {
            const gr_vec3 point = vector_of(item(passage, "points", j));
            cr_expect_leq(gr_distance(point, vector_of(item(passage, "points", j - 1))), 4);
            cr_expect_lt(json_number_value(item(passage, "floor", j)), point.y);
        }
        cr_expect_eq(json_object_get(passage, "gate") != NULL, i == 0);
    }
    json_t *gate = json_object_get(item(graph, "passages", 0), "gate");
    const gr_vec3 door = vector_of(json_object_get(gate, "position"));
    cr_expect(gr_distance(door, (gr_vec3){0, -10, 0}) > 8 && gr_distance(door, (gr_vec3){50, -16, 10}) > 5);
    cr_expect_float_eq(gr_length(vector_of(json_object_get(gate, "direction"))), 1, 0.002);
    json_decref(graph);
}

Test(graph, has_only_what_overlaps_the_selection) {
    json_t *near = graph_of(gated, (grotto_selection){GROTTO_IN_SPHERE, .center = {50, -16, 10}, .radius = 3});
    json_t *none = graph_of(gated, (grotto_selection){GROTTO_IN_BOX, .box = {{900, 0, 0}, {999, 1, 1}}});
    cr_expect(count(near, "nodes") == 1 && count(near, "passages") == 1);
    cr_expect(count(none, "nodes") == 0 && count(none, "passages") == 0);
    json_decref(near);
    json_decref(none);
}

Test(graph, of_an_endless_cave_has_a_limit) {
    const grotto_selection wide = {GROTTO_IN_BOX, .box = {{0, -99, 0}, {3001, 0, 10}}};
    free(survey("{\"endless\": true}", wide, false));
    cr_expect_eq(error.status, GROTTO_OVER_LIMIT);
    free(survey("{\"endless\": true}", whole, true));
    cr_expect_eq(error.status, GROTTO_INVALID);
}

Test(map, keeps_names_as_text) {
    char *svg = survey(gated, whole, true);
    cr_expect(strstr(svg, ">&lt;script&gt;&amp;</text>") && strstr(svg, ">&lt;b&gt;\"hall\uFFFD</text>"));
    cr_expect(!strstr(svg, "<script") && !strstr(svg, "<b>") && !strstr(svg, "\xEF\xBF\xBF"));
    free(svg);
}

static long number_after(const char *text, const char *mark) {
    return strtol(strstr(text, mark) + strlen(mark), NULL, 10);
}

// In square tenths of a pixel, for a path of one outline.
static double area_of(const char *path) {
    double area = 0, y = 0;
    for (char *at = strchr(path, 'l') + 1; *at != 'z';) {
        const double across = (double)strtol(at, &at, 10), down = (double)strtol(at, &at, 10);
        area += across * (y + down / 2);
        y += down;
    }
    return fabs(area);
}

Test(map, walls_are_the_fields_and_measure_true_against_the_scale_bar) {
    char *svg = survey("{\"pois\": [], \"automata\": false, \"walls\": {\"roughness\": 0}, \"shapes\": [{\"shape\": "
                       "\"box\", \"center\": [1000.2, 0.1, 0.1], \"size\": [40, 10, 24]}]}",
                       whole, true);
    cr_assert(strstr(svg, ">5 m</text>"));
    const double metre = (double)number_after(strstr(svg, "id=\"scale\""), "width=\"") / 5;
    cr_expect_float_eq(area_of(strstr(strstr(svg, "id=\"plan-walls\""), " d=")) / metre / metre, 40 * 24, 10);
    cr_expect_float_eq(area_of(strstr(strstr(svg, "id=\"elevation-walls\""), " d=")) / metre / metre, 40 * 10, 5);
    free(svg);
}

Test(map, names_keep_clear_of_each_other) {
    char json[4096] = "{\"automata\": false, \"links\": [], \"pois\": [";
    for (int i = 0; i < 30; i++)
        snprintf(strchr(json, 0), 120, "{\"name\": \"chamber %d\", \"position\": [%d, -9, %d], \"radius\": 1}%s",
                 10 + i, i ? i % 6 * 5 : 150, i / 6 * 5, i < 29 ? "," : "]}");
    char *svg = survey(json, whole, true);
    const double width = gr_name_width("chamber 10", INFINITY) * 130;
    gr_page_point names[60];
    size_t found = 0;
    for (const char *at = svg; (at = strstr(at + 1, "<text class=\"name")); found++) {
        const char *style = at + strlen("<text class=\"name");
        const double share = *style == '"' ? 0 : style[1] == 'm' ? 0.5 : 1;
        names[found] =
            (gr_page_point){(double)number_after(at, " x=\"") - share * width, (double)number_after(at, " y=\"")};
        for (size_t i = 0; i < found; i++)
            cr_expect(fabs(names[i].x - names[found].x) >= width || fabs(names[i].y - names[found].y) >= 130);
    }
    cr_expect_geq(found, 20);
    free(svg);
}

Test(map, of_nothing_and_of_a_wide_cave) {
    char *rock = survey(gated, (grotto_selection){GROTTO_IN_BOX, .box = {{900, 0, 0}, {999, 1, 1}}}, true);
    char *wide =
        survey("{\"pois\": [{\"position\": [0, 0, 0]}, {\"position\": [0, -50, 2000]}], \"links\": [{\"from\": "
               "\"poi 1\", \"to\": \"poi 2\", \"route\": \"straight\"}]}",
               whole, true);
    cr_expect(strstr(rock, "Solid rock") && strstr(rock, "id=\"plan-walls\" d=\"\""));
    cr_expect(strstr(wide, "LOOKING EAST") && strstr(wide, "id=\"plan-walls\" d=\"M") && strstr(wide, ">poi 2</text>"));
    free(rock);
    free(wide);
}
