// Answers some of a part's items, and prints them. So the printing is shared among threads too.
#include "pipeline/batch/batch.h"
#include "pipeline/queries/lists.h"

// The answer to the part's next item has been printed from `start` on.
static void note_answer(grotto_batch *batch, gr_asked_part *part, size_t start) {
    const gr_asked_list *list = &batch->lists[part->kind];
    list->answers[list->order[part->next++]] =
        (gr_answer_span){(uint32_t)(part - batch->parts), (uint32_t)start, (uint32_t)(part->text.size - start)};
}

static grotto_status step_run(grotto_batch *batch, gr_asked_part *part, grotto_query *query, gr_run *run) {
    const gr_asked_list *list = &batch->lists[part->kind];
    const bool of_rays = part->kind == GR_LIST_OF_RAYS;
    const size_t size = list->items.size / list->count;
    uint8_t *items = gr_arena_alloc(query->job.scratch, run->count, size);
    void *answers = gr_arena_alloc(query->job.scratch, run->count, of_rays ? sizeof(grotto_hit) : sizeof(grotto_point));
    if (!items || !answers)
        return gr_no_memory(query->job.error);
    for (size_t at = 0; at < run->count; at++)
        memcpy(items + at * size, list->items.data + list->order[part->next + at] * size, size);
    gr_arena_rewind(&query->names, (gr_arena_mark){0});
    GR_TRY(of_rays ? gr_query_run_rays(query, (const grotto_ray *)items, run, answers)
                   : gr_query_run_points(query, (const double(*)[3])items, run, answers));
    for (size_t at = 0; at < run->done; at++) {
        const size_t start = part->text.size;
        if (of_rays)
            gr_write_hit(&part->text, (const grotto_hit *)answers + at);
        else
            gr_write_point(&part->text, (const grotto_point *)answers + at);
        note_answer(batch, part, start);
    }
    return GROTTO_OK;
}

static grotto_status step_path(grotto_batch *batch, gr_asked_part *part, grotto_query *query, size_t chunks,
                               grotto_error *error) {
    const gr_asked_list *list = &batch->lists[GR_LIST_OF_PATHS];
    const grotto_path_def *def = (const grotto_path_def *)list->items.data + list->order[part->next];
    if (!part->search)
        GR_TRY(grotto_path_search_begin(query->def.cave, def, &part->search, error));
    grotto_path path = {0};
    bool done = false;
    const grotto_status status = grotto_path_search_step(part->search, query, chunks, &done, &path, error);
    if (status != GROTTO_OK || done) {
        grotto_path_search_free(part->search);
        part->search = NULL;
    }
    if (status == GROTTO_OK && done) {
        gr_write_path(&part->text, &path);
        note_answer(batch, part, 0);
        grotto_path_free(&path);
    }
    return status;
}

static grotto_status step(grotto_batch *batch, gr_asked_part *part, grotto_query *query, size_t chunks,
                          grotto_error *error) {
    const size_t first = part->next, before = query->chunks_made;
    gr_run run = {part->end - first, .chunks = chunks < SIZE_MAX - before ? before + chunks : SIZE_MAX};
    grotto_status status = GROTTO_OK;
    if (part->kind == GR_LIST_OF_PATHS) {
        status = step_path(batch, part, query, chunks, error);
    } else {
        gr_query_begin(query, error);
        status = gr_query_end(query, step_run(batch, part, query, &run));
    }
    batch->chunks_made += query->chunks_made - before;
    if (status != GROTTO_OK && run.done < run.count)
        gr_blame_item(error, gr_list_pointers[part->kind], batch->lists[part->kind].order[first + run.done]);
    return status;
}

grotto_status grotto_batch_step(grotto_batch *batch, size_t part, grotto_query *query, size_t chunks, bool *done,
                                grotto_error *error) {
    *done = false;
    if (part >= batch->part_count)
        return gr_fail(error, GROTTO_INVALID, "The batch has %zu parts, and so no part %zu.", batch->part_count, part);
    gr_asked_part *stepped = &batch->parts[part];
    if (stepped->next < stepped->end) {
        if (batch->chunks_made > GROTTO_MAX_BATCH_CHUNKS)
            return gr_fail(
                error, GROTTO_OVER_LIMIT,
                "The query needs more than the limit of %d new chunks. Ask about a smaller part of the cave.",
                GROTTO_MAX_BATCH_CHUNKS);
        const size_t capacity = stepped->text.capacity;
        GR_TRY(step(batch, stepped, query, chunks, error));
        batch->text_bytes += stepped->text.capacity - capacity;
    }
    *done = stepped->next == stepped->end && !stepped->text.failed;
    return stepped->text.failed ? gr_no_memory(error) : GROTTO_OK;
}
