#include "resources/report.h"

#include "resources/cave_query.h"
#include "resources/settlement.h"

static const edited_cave *parent_of(const cave *source) {
    return source->edited ? edited_cave_parent(source->edited) : NULL;
}

typedef struct choice {
    const plan *made;
    lane chosen;
} choice;

static void choose_lane(void *context, grotto_edits edits) {
    choice *pick = context;
    pick->chosen = digging_lane(pick->made, edits);
}

lane report_lane(const cave *source, const plan *made) {
    choice pick = {made, LANE_CHUNK};
    if (source->edited)
        edited_cave_lend_edits(source->edited, choose_lane, &pick);
    return pick.chosen;
}

problem *report_write(job *self, const tools *with, const cave *source, const plan *made, grotto_bytes *json) {
    cave_query before;
    problem *fault = cave_query_open(&before, self, with, made, parent_of(source));
    if (fault)
        return fault;
    grotto_request request = source->edited ? edited_cave_request(source->edited) : (grotto_request){0};
    grotto_report *report = NULL;
    grotto_error error;
    grotto_status status = grotto_report_make(before.query, &request, &report, &error);
    if (status == GROTTO_OK)
        status = grotto_report_write(report, json, &error);
    grotto_report_free(report);
    grotto_request_free(&request);
    grotto_query_free(before.query);
    return problem_from_core(status, &error);
}
