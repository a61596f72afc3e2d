#include "resources/cave_query.h"

problem *cave_query_open(cave_query *view, job *self, const tools *with, const plan *made, const edited_cave *edited) {
    return cave_query_open_with(view, self, with, made, edited ? history_view(edited) : (grotto_history){0}, 0);
}

problem *cave_query_open_with(cave_query *view, job *self, const tools *with, const plan *made, grotto_history edits,
                              size_t chunk_limit) {
    *view = (cave_query){.history = edits, .cancel = job_cancel_of(self)};
    const grotto_query_def def = {
        .cave = made->cave,
        .history = edits.edits_in ? &view->history : NULL,
        .cache = service_of(self)->query_cache,
        .worker = with->worker,
        .cancel = &view->cancel,
        .chunk_limit = chunk_limit,
    };
    grotto_error error;
    return problem_from_core(grotto_query_open(&def, &view->query, &error), &error);
}
