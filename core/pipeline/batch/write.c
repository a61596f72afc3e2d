// The answers as JSON.
#include "base/error.h"
#include "base/json_writer.h"
#include "pipeline/batch/batch.h"

#include <stdlib.h>

enum {
    DECIMALS = 4 // a tenth of a millimetre
};

void gr_write_point(gr_buffer *text, const grotto_point *point) {
    gr_json json = {.text = text};
    gr_json_object(&json, NULL);
    gr_json_bool(&json, "air", point->air);
    gr_json_string(&json, "material", point->material);
    gr_json_string(&json, "biome", point->biome);
    gr_json_string(&json, "liquid", point->liquid);
    gr_json_string(&json, "room", point->room);
    if (point->passage[0]) {
        gr_json_list(&json, "passage");
        gr_json_string(&json, NULL, point->passage[0]);
        gr_json_string(&json, NULL, point->passage[1]);
        gr_json_end(&json);
    } else {
        gr_json_null(&json, "passage");
    }
    // What is not finite is written as null.
    gr_json_decimal(&json, "floor", point->floor, DECIMALS);
    gr_json_decimal(&json, "ceiling", point->ceiling, DECIMALS);
    gr_json_end(&json);
}

void gr_write_hit(gr_buffer *text, const grotto_hit *hit) {
    gr_json json = {.text = text};
    if (!hit->found) {
        gr_json_null(&json, NULL);
        return;
    }
    gr_json_object(&json, NULL);
    gr_json_decimals(&json, "position", hit->position, 3, DECIMALS);
    gr_json_decimals(&json, "normal", hit->normal, 3, DECIMALS);
    gr_json_decimal(&json, "distance", hit->distance, DECIMALS);
    gr_json_string(&json, "material", hit->material);
    gr_json_end(&json);
}

void gr_write_path(gr_buffer *text, const grotto_path *path) {
    gr_json json = {.text = text};
    if (!path->count) {
        gr_json_null(&json, NULL);
        return;
    }
    gr_json_object(&json, NULL);
    gr_json_list(&json, "points");
    for (size_t at = 0; at < path->count; at++)
        gr_json_decimals(&json, NULL, path->points[at], 3, DECIMALS);
    gr_json_end(&json);
    gr_json_decimal(&json, "length", path->length, DECIMALS);
    gr_json_end(&json);
}

static grotto_status finish(gr_json *json, grotto_bytes *bytes, grotto_error *error) {
    gr_json_end(json);
    gr_buffer_text(json->text, "\n");
    return gr_buffer_finish(json->text, bytes, error);
}

grotto_status grotto_batch_write(const grotto_batch *batch, grotto_bytes *bytes, grotto_error *error) {
    *bytes = (grotto_bytes){0};
    size_t size = 128; // for the keys and brackets
    for (const gr_asked_part *part = batch->parts; part < batch->parts + batch->part_count; part++) {
        if (part->next < part->end || part->text.failed)
            return gr_fail(error, GROTTO_INVALID, "Part %td of the batch is not done.", part - batch->parts);
        size += part->text.size;
    }
    for (gr_list_kind kind = 0; kind < GR_LIST_KINDS; kind++)
        size += batch->lists[kind].count;
    gr_json json = {.text = &(gr_buffer){0}};
    gr_buffer_reserve(json.text, size);
    gr_json_object(&json, NULL);
    for (gr_list_kind kind = 0; kind < GR_LIST_KINDS; kind++) {
        const gr_asked_list *list = &batch->lists[kind];
        if (!list->given)
            continue;
        gr_json_list(&json, gr_list_pointers[kind] + 1);
        for (const gr_answer_span *span = list->answers; span < list->answers + list->count; span++)
            gr_json_raw(&json, NULL, batch->parts[span->part].text.data + span->start, span->size);
        gr_json_end(&json);
    }
    return finish(&json, bytes, error);
}

static grotto_status write_spots(const grotto_spot *spots, size_t count, grotto_bytes *bytes, grotto_error *error) {
    gr_json json = {.text = &(gr_buffer){0}};
    gr_json_object(&json, NULL);
    gr_json_list(&json, "spots");
    for (size_t at = 0; at < count; at++) {
        gr_json_object(&json, NULL);
        gr_json_decimals(&json, "position", spots[at].position, 3, DECIMALS);
        gr_json_decimals(&json, "normal", spots[at].normal, 3, DECIMALS);
        gr_json_end(&json);
    }
    gr_json_end(&json);
    return finish(&json, bytes, error);
}

grotto_status grotto_query_write_spots(grotto_query *query, const grotto_spots_def *def, grotto_bytes *bytes,
                                       grotto_error *error) {
    *bytes = (grotto_bytes){0};
    size_t count = 0;
    grotto_spot *spots = malloc(GROTTO_MAX_SPOTS * sizeof *spots);
    grotto_status status = spots ? grotto_query_spots(query, def, spots, &count, error) : gr_no_memory(error);
    if (status == GROTTO_OK)
        status = write_spots(spots, count, bytes, error);
    free(spots);
    return status;
}
