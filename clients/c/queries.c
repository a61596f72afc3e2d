// Points, rays, paths and spots.
#include "json.h"
#include "result.h"

#include <inttypes.h>
#include <math.h>

static json_t *pack_path(const grotto_path_def *path) {
    json_t *closed = json_array();
    for (size_t i = 0; i < path->closed_count; i++)
        closed = gr_append(closed, json_string(path->closed[i]));
    return json_pack("{so so so}", "from", gr_pack_point(path->from), "to", gr_pack_point(path->to), "closed", closed);
}

static json_t *pack_questions(const grotto_questions *asked) {
    json_t *points = json_array(), *rays = json_array(), *paths = json_array();
    for (size_t i = 0; i < asked->point_count; i++)
        points = gr_append(points, gr_pack_point(asked->points[i]));
    for (size_t i = 0; i < asked->ray_count; i++)
        rays = gr_append(rays, json_pack("{so so}", "from", gr_pack_point(asked->rays[i].from), "to",
                                         gr_pack_point(asked->rays[i].to)));
    for (size_t i = 0; i < asked->path_count; i++)
        paths = gr_append(paths, pack_path(&asked->paths[i]));
    return json_pack("{so so so}", "points", points, "rays", rays, "paths", paths);
}

static double number_at(const json_t *object, const char *key, double otherwise) {
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : otherwise;
}

static bool read_place(const json_t *json, double position[3], double normal[3]) {
    return gr_read_point(json_object_get(json, "position"), position) &&
           gr_read_point(json_object_get(json, "normal"), normal);
}

static bool read_point(const json_t *json, grotto_answers *answers, void *item) {
    grotto_point *point = item;
    const json_t *ends = json_object_get(json, "passage");
    const bool air = json_is_true(json_object_get(json, "air"));
    *point = (grotto_point){
        .air = air,
        .material = gr_text_at(json, "material"),
        .biome = gr_text_at(json, "biome"),
        .liquid = gr_text_at(json, "liquid"),
        .room = gr_text_at(json, "room"),
        .passage = {json_string_value(json_array_get(ends, 0)), json_string_value(json_array_get(ends, 1))},
        .floor = number_at(json, "floor", air ? -INFINITY : NAN),
        .ceiling = number_at(json, "ceiling", air ? INFINITY : NAN),
    };
    return json_is_object(json) && gr_result_keep(answers, &point->material) &&
           gr_result_keep(answers, &point->biome) && gr_result_keep(answers, &point->liquid) &&
           gr_result_keep(answers, &point->room) && gr_result_keep(answers, &point->passage[0]) &&
           gr_result_keep(answers, &point->passage[1]);
}

static bool read_hit(const json_t *json, grotto_answers *answers, void *item) {
    grotto_hit *hit = item;
    if (json_is_null(json))
        return true;
    *hit = (grotto_hit){
        .found = true, .distance = number_at(json, "distance", 0), .material = gr_text_at(json, "material")};
    return read_place(json, hit->position, hit->normal) && gr_result_keep(answers, &hit->material);
}

static bool read_path(const json_t *json, grotto_answers *answers, void *item) {
    grotto_path *path = item;
    if (json_is_null(json))
        return true;
    const json_t *points = json_object_get(json, "points");
    path->count = json_array_size(points);
    path->length = number_at(json, "length", 0);
    path->points = gr_result_array(answers, path->count, sizeof *path->points);
    for (size_t i = 0; path->points && i < path->count; i++)
        if (!gr_read_point(json_array_get(points, i), path->points[i]))
            return false;
    return path->points && path->count;
}

// NULL unless the list has `count` good items.
static void *read_list(const json_t *list, size_t count, size_t size, grotto_answers *answers,
                       bool (*read)(const json_t *json, grotto_answers *answers, void *item)) {
    char *items = json_array_size(list) == count ? gr_result_array(answers, count, size) : NULL;
    for (size_t i = 0; items && i < count; i++)
        if (!read(json_array_get(list, i), answers, items + i * size))
            return NULL;
    return items;
}

static bool read_answers(const json_t *json, const grotto_questions *asked, grotto_answers *made) {
    made->points =
        read_list(json_object_get(json, "points"), asked->point_count, sizeof *made->points, made, read_point);
    made->rays = read_list(json_object_get(json, "rays"), asked->ray_count, sizeof *made->rays, made, read_hit);
    made->paths = read_list(json_object_get(json, "paths"), asked->path_count, sizeof *made->paths, made, read_path);
    return made->points && made->rays && made->paths;
}

bool grotto_client_query(grotto_client *client, const char *id, const grotto_questions *questions,
                         grotto_answers **answers) {
    *answers = NULL;
    gr_target target = gr_cave_target(id);
    gr_target_add(&target, "/query");
    if (!gr_send_json(client, (gr_request){.method = "POST", .target = &target}, pack_questions(questions)))
        return false;
    json_t *json = gr_load_answer(client);
    grotto_answers *made = gr_result_new(sizeof *made, &client->problem);
    const bool read = made && read_answers(json, questions, made);
    json_decref(json);
    if (read)
        *answers = made;
    else
        grotto_client_free(made);
    return gr_check_answer(client, read, "that of a query");
}

bool grotto_client_spots(grotto_client *client, const char *id, const grotto_spots_def *def, grotto_spot *spots,
                         size_t *found) {
    static const char *const surfaces[] = {
        [GROTTO_ON_FLOOR] = "floor", [GROTTO_ON_WALL] = "wall", [GROTTO_ON_CEILING] = "ceiling"};
    *found = 0;
    gr_target target = gr_cave_target(id);
    gr_target_add(&target, "/spots?count=%zu&seed=%" PRIu64, def->count, def->seed);
    gr_target_text(&target, "room", def->room ? def->room : "");
    gr_target_text(&target, "on", (size_t)def->on < sizeof surfaces / sizeof *surfaces ? surfaces[def->on] : "");
    gr_target_numbers(&target, "spacing", &def->spacing, 1);
    if (!gr_http_send(client, &(gr_request){.target = &target}))
        return false;
    json_t *json = gr_load_answer(client), *list = json_object_get(json, "spots");
    const size_t count = json_array_size(list);
    bool read = json_is_array(list) && count <= def->count;
    for (size_t i = 0; read && i < count; i++)
        read = read_place(json_array_get(list, i), spots[i].position, spots[i].normal);
    json_decref(json);
    *found = read ? count : 0;
    return gr_check_answer(client, read, "a list of spots");
}
