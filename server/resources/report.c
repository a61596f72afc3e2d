#include "resources/report.h"

#include "resources/cave_query.h"
#include "resources/settlement.h"

static const edited_cave *parent_of(const cave *source) {
    return source->edited ? edited_cave_parent(source->edited) : NULL;
}

lane report_lane(const cave *source, const plan *made) {
    grotto_request request = source->edited ? edited_cave_request(source->edited) : (grotto_request){0};
    const lane chosen = digging_lane(made, request.edits);
    grotto_request_free(&request);
    return chosen;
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
