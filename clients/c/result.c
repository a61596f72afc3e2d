#include "result.h"

#include "problem.h"

#include <jansson.h>
#include <stdlib.h>

typedef struct block {
    struct block *next;
    max_align_t items[];
} block;

typedef struct owner {
    block *blocks;
    json_t *texts;           // an object, used as a set of strings
    grotto_problem *problem; // only while the result is being made
    max_align_t result[];
} owner;

static owner *owner_of(void *result) {
    return (owner *)((char *)result - offsetof(owner, result));
}

void *gr_result_new(size_t size, grotto_problem *problem) {
    owner *made = calloc(1, sizeof *made + size);
    if (!made || !(made->texts = json_object())) {
        free(made);
        (void)gr_problem_no_memory(problem);
        return NULL;
    }
    made->problem = problem;
    return made->result;
}

void *gr_result_array(void *result, size_t count, size_t size) {
    owner *whole = owner_of(result);
    block *made = calloc(1, sizeof *made + count * size);
    if (!made) {
        (void)gr_problem_no_memory(whole->problem);
        return NULL;
    }
    made->next = whole->blocks;
    whole->blocks = made;
    return made->items;
}

bool gr_result_keep(void *result, const char **text) {
    owner *whole = owner_of(result);
    if (!*text)
        return true;
    if (!json_object_iter_at(whole->texts, *text) && json_object_set_new(whole->texts, *text, json_null()))
        return gr_problem_no_memory(whole->problem);
    *text = json_object_iter_key(json_object_iter_at(whole->texts, *text));
    return true;
}

void grotto_client_free(void *result) {
    if (!result)
        return;
    owner *whole = owner_of(result);
    for (block *next; whole->blocks; whole->blocks = next) {
        next = whole->blocks->next;
        free(whole->blocks);
    }
    json_decref(whole->texts);
    free(whole);
}
