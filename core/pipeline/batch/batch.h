// A batch's items, the parts that they are answered in, and the text of the answers.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

#include <grotto/batch.h>
#include <grotto/nav.h>
#include <stdatomic.h>

typedef enum gr_list_kind {
    GR_LIST_OF_POINTS,
    GR_LIST_OF_RAYS,
    GR_LIST_OF_PATHS,
    GR_LIST_KINDS,
} gr_list_kind;

// "/points" and so on: a list's JSON Pointer, and from the second byte its key.
extern const char *const gr_list_pointers[GR_LIST_KINDS];

// Where an item's answer is, in the text of a part.
typedef struct gr_answer_span {
    uint32_t part, start, size;
} gr_answer_span;

typedef struct gr_asked_list {
    bool given;
    size_t count;
    gr_buffer items;         // double[3], grotto_ray or grotto_path_def
    uint32_t *order;         // indices of the items, with those that are near each other together
    gr_answer_span *answers; // by item
} gr_asked_list;

typedef struct gr_asked_part {
    gr_list_kind kind;
    uint32_t next, end; // what is left of it, as places in its list's `order`
    gr_buffer text;
    grotto_path_search *search; // of a path, between steps
} gr_asked_part;

struct grotto_batch {
    gr_asked_list lists[GR_LIST_KINDS];
    gr_asked_part *parts;
    size_t part_count;
    gr_arena arena;
    atomic_size_t chunks_made, text_bytes;
};

// Orders the items that have been read, and shares them out among parts. False when memory runs out.
bool gr_divide_into_parts(grotto_batch *batch);

// Each appends one answer.
void gr_write_point(gr_buffer *text, const grotto_point *point);
void gr_write_hit(gr_buffer *text, const grotto_hit *hit);
void gr_write_path(gr_buffer *text, const grotto_path *path);
