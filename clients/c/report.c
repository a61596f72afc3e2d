#include "report.h"

#include "result.h"

#include <stdlib.h>

static bool read_yields(json_t *json, grotto_report *report, grotto_yields *yields) {
    grotto_yield *items = gr_result_array(report, json_object_size(json), sizeof *items);
    *yields = (grotto_yields){items, 0};
    if (!items)
        return false;
    for (void *member = json_object_iter(json); member; member = json_object_iter_next(json, member)) {
        grotto_yield *item = &items[yields->count++];
        *item = (grotto_yield){json_object_iter_key(member), json_number_value(json_object_iter_value(member))};
        if (!gr_result_keep(report, &item->material))
            return false;
    }
    return json_is_object(json);
}

static bool read_debris(json_t *list, grotto_report *report) {
    grotto_debris *pieces = gr_result_array(report, report->debris_count = json_array_size(list), sizeof *pieces);
    report->debris = pieces;
    for (size_t i = 0; pieces && i < report->debris_count; i++) {
        const json_t *piece = json_array_get(list, i);
        if (!gr_read_point(json_object_get(piece, "position"), pieces[i].position) ||
            !gr_read_point(json_object_get(piece, "size"), pieces[i].size) ||
            !read_yields(json_object_get(piece, "yield"), report, &pieces[i].yield))
            return false;
    }
    return pieces != NULL;
}

static bool read_removed_props(const json_t *list, grotto_report *report) {
    uint64_t *ids = gr_result_array(report, report->removed_prop_count = json_array_size(list), sizeof *ids);
    report->removed_props = ids;
    for (size_t i = 0; ids && i < report->removed_prop_count; i++) {
        const char *digits = json_string_value(json_array_get(list, i));
        if (!digits)
            return false;
        ids[i] = strtoull(digits, NULL, 16);
    }
    return ids != NULL;
}

static bool read_too_thin(const json_t *list, grotto_report *report) {
    uint32_t *edits = gr_result_array(report, report->too_thin_count = json_array_size(list), sizeof *edits);
    report->too_thin = edits;
    for (size_t i = 0; edits && i < report->too_thin_count; i++)
        edits[i] = (uint32_t)json_integer_value(json_array_get(list, i));
    return edits != NULL;
}

bool gr_read_report(json_t *json, grotto_report **report, grotto_problem *problem) {
    grotto_report *made = gr_result_new(sizeof *made, problem);
    const bool read = made && read_yields(json_object_get(json, "yield"), made, &made->yield) &&
                      read_debris(json_object_get(json, "debris"), made) &&
                      read_removed_props(json_object_get(json, "removed_props"), made) &&
                      read_too_thin(json_object_get(json, "too_thin"), made);
    if (!read)
        grotto_client_free(made);
    *report = read ? made : NULL;
    return read;
}

bool grotto_client_report(grotto_client *client, const char *id, grotto_report **report) {
    *report = NULL;
    gr_target target = gr_cave_target(id);
    gr_target_add(&target, "/report");
    if (!gr_http_send(client, &(gr_request){.target = &target}))
        return false;
    json_t *json = gr_load_answer(client);
    const bool read = gr_read_report(json, report, &client->problem);
    json_decref(json);
    return gr_check_answer(client, read, "a report");
}
