// A batch's JSON becomes its three lists.
#include "pipeline/batch/batch.h"
#include "pipeline/batch/scanner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CLOSED_LINKS = 1 << 18 // in all its paths together
};

const char *const gr_list_pointers[GR_LIST_KINDS] = {"/points", "/rays", "/paths"};

typedef struct reader {
    gr_scanner scan;
    grotto_batch *batch;
    gr_buffer names; // of the closed links of the path that is being read
    size_t closed_count;
} reader;

static grotto_status read_coordinate(gr_scanner *scan, double *value) {
    GR_TRY(gr_scan_number(scan, value));
    return fabs(*value) <= GROTTO_MAX_COORDINATE ? GROTTO_OK
                                                 : gr_scan_refuse(scan, GROTTO_INVALID, "must be from -1e12 to 1e12.");
}

static grotto_status read_named_position(gr_scanner *scan, double position[3]) {
    static const char *const axes[] = {"x", "y", "z", NULL};
    int count = 0, axis = 0;
    GR_TRY(gr_scan_open(scan, '{', "[x, y, z]"));
    for (;; count++) {
        GR_TRY(gr_scan_member(scan, axes, &axis));
        if (axis < 0)
            return count == 3 ? GROTTO_OK : gr_scan_refuse(scan, GROTTO_INVALID, "needs x, y and z.");
        GR_TRY(read_coordinate(scan, &position[axis]));
    }
}

static grotto_status read_position(gr_scanner *scan, double position[3]) {
    if (gr_scan_peek(scan) == '{')
        return read_named_position(scan, position);
    GR_TRY(gr_scan_open(scan, '[', "[x, y, z]"));
    for (int axis = 0;; axis++) {
        bool more = false;
        GR_TRY(gr_scan_next(scan, &more));
        if (!more && axis == 3)
            return GROTTO_OK;
        if (more && axis == 3 && gr_scan_peek(scan) == ']')
            return gr_scan_malformed(scan, "no comma before ]");
        if (!more || axis == 3) {
            scan->depth -= more;
            return gr_scan_refuse(scan, GROTTO_INVALID, "must be three numbers, [x, y, z].");
        }
        GR_TRY(read_coordinate(scan, &position[axis]));
    }
}

static grotto_status read_closed(reader *in, grotto_path_def *path) {
    gr_scanner *scan = &in->scan;
    GR_TRY(gr_scan_open(scan, '[', "a list of the names of links"));
    in->names.size = 0;
    for (bool more = true;; path->closed_count++) {
        const char *name = NULL;
        GR_TRY(gr_scan_next(scan, &more));
        if (!more)
            break;
        if (path->closed_count == GROTTO_MAX_CLOSED_LINKS || in->closed_count++ == MOST_CLOSED_LINKS)
            return gr_scan_refuse(scan, GROTTO_OVER_LIMIT, "is past the limit of %d closed links a path, or %d in all.",
                                  GROTTO_MAX_CLOSED_LINKS, MOST_CLOSED_LINKS);
        GR_TRY(gr_scan_string(scan, &name));
        gr_buffer_append(&in->names, &name, sizeof name);
    }
    path->closed = in->names.failed ? NULL : gr_arena_copy(scan->arena, in->names.data, in->names.size, 1);
    return path->closed ? GROTTO_OK : gr_no_memory(scan->error);
}

// `path` is NULL for a ray.
static grotto_status read_ends(reader *in, double from[3], double to[3], grotto_path_def *path) {
    static const char *const ray_keys[] = {"from", "to", NULL}, *const path_keys[] = {"from", "to", "closed", NULL};
    gr_scanner *scan = &in->scan;
    bool given[3] = {false};
    GR_TRY(gr_scan_open(scan, '{', "an object with from and to"));
    for (int key = 0;; given[key] = true) {
        GR_TRY(gr_scan_member(scan, path ? path_keys : ray_keys, &key));
        if (key < 0)
            break;
        GR_TRY(key == 2 && path ? read_closed(in, path) : read_position(scan, key ? to : from));
    }
    if (given[0] && given[1])
        return GROTTO_OK;
    scan->levels[scan->depth++].key = given[0] ? "to" : "from";
    return gr_scan_refuse(scan, GROTTO_INVALID, "is missing.");
}

static grotto_status check_count(const reader *in, gr_list_kind kind) {
    const gr_asked_list *lists = in->batch->lists;
    if (kind == GR_LIST_OF_PATHS && lists[kind].count == GROTTO_MAX_BATCH_PATHS)
        return gr_scan_refuse(&in->scan, GROTTO_OVER_LIMIT, "is past the limit of %d paths. Send the rest separately.",
                              GROTTO_MAX_BATCH_PATHS);
    if (kind != GR_LIST_OF_PATHS &&
        lists[GR_LIST_OF_POINTS].count + lists[GR_LIST_OF_RAYS].count == GROTTO_MAX_BATCH_ITEMS)
        return gr_scan_refuse(&in->scan, GROTTO_OVER_LIMIT,
                              "is past the limit of %d points and rays. Send the rest separately.",
                              GROTTO_MAX_BATCH_ITEMS);
    return GROTTO_OK;
}

static grotto_status read_item(reader *in, gr_list_kind kind) {
    static const size_t sizes[GR_LIST_KINDS] = {sizeof(double[3]), sizeof(grotto_ray), sizeof(grotto_path_def)};
    void *item = gr_buffer_extend(&in->batch->lists[kind].items, sizes[kind]);
    if (!item)
        return gr_no_memory(in->scan.error);
    if (kind == GR_LIST_OF_POINTS)
        return read_position(&in->scan, item);
    if (kind == GR_LIST_OF_RAYS)
        return read_ends(in, ((grotto_ray *)item)->from, ((grotto_ray *)item)->to, NULL);
    grotto_path_def *path = memset(item, 0, sizeof *path);
    return read_ends(in, path->from, path->to, path);
}

static grotto_status read_list(reader *in, gr_list_kind kind) {
    gr_asked_list *list = &in->batch->lists[kind];
    list->given = true;
    GR_TRY(gr_scan_open(&in->scan, '[', "a list"));
    for (bool more = true;; list->count++) {
        GR_TRY(gr_scan_next(&in->scan, &more));
        if (!more)
            return GROTTO_OK;
        GR_TRY(check_count(in, kind));
        GR_TRY(read_item(in, kind));
    }
}

static grotto_status read_batch(reader *in) {
    const char *const keys[] = {gr_list_pointers[0] + 1, gr_list_pointers[1] + 1, gr_list_pointers[2] + 1, NULL};
    gr_scanner *scan = &in->scan;
    GR_TRY(gr_scan_open(scan, '{', "an object with points, rays or paths"));
    for (int key = 0;;) {
        GR_TRY(gr_scan_member(scan, keys, &key));
        if (key < 0)
            break;
        GR_TRY(read_list(in, (gr_list_kind)key));
    }
    if (gr_scan_peek(scan) || scan->at < scan->end)
        return gr_scan_malformed(scan, "nothing more");
    return gr_divide_into_parts(in->batch) ? GROTTO_OK : gr_no_memory(scan->error);
}

grotto_status grotto_batch_read(const void *json, size_t size, grotto_batch **batch, grotto_error *error) {
    *batch = NULL;
    if (size > GROTTO_MAX_BATCH_BYTES)
        return gr_fail(error, GROTTO_OVER_LIMIT, "The query is over the limit of %d bytes (32 MiB).",
                       GROTTO_MAX_BATCH_BYTES);
    grotto_batch *made = calloc(1, sizeof *made);
    if (!made)
        return gr_no_memory(error);
    const char *text = size ? json : "", *start = text + (size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0);
    reader in = {{start, start, text + size, error, .arena = &made->arena}, .batch = made};
    const grotto_status status = read_batch(&in);
    gr_buffer_free(&in.names);
    if (status == GROTTO_OK)
        *batch = made;
    else
        grotto_batch_free(made);
    return status;
}
