// Runs a rule over bit planes: allocates them, and calls the kernel in kernels/automaton_step.c once a step.
#include "plan/automaton.h"

#include "base/error.h"
#include "plan/kernels/automaton_step.h"

#include <string.h>

static uint64_t *new_plane(gr_arena *arena, size_t words, int fill_byte) {
    const size_t padded = words + (size_t)2 * GR_PLANE_PADDING;
    uint64_t *plane = GR_ALLOC(arena, uint64_t, padded);
    return plane ? (uint64_t *)memset(plane, fill_byte, padded * sizeof *plane) + GR_PLANE_PADDING : NULL;
}

bool gr_cells_create(gr_cells *cells, const uint32_t size[3], gr_arena *arena) {
    *cells = (gr_cells){.size = {size[0], size[1], size[2]}, .row_words = (size[0] + 63) / 64};
    cells->layer_words = cells->row_words * size[2];
    cells->words = cells->layer_words * size[1];
    cells->rock = new_plane(arena, cells->words, 0xFF);
    cells->pinned = new_plane(arena, cells->words, 0xFF);
    return cells->rock && cells->pinned;
}

static bool allocate_planes(gr_automaton_step *step, const gr_cells *cells, gr_arena *arena) {
    step->next_alive = new_plane(arena, cells->words, 0);
    bool complete = step->next_alive;
    for (uint32_t longest = step->rule->states - 2; longest; longest >>= 1) {
        step->decay[step->decay_planes] = new_plane(arena, cells->words, 0);
        complete &= step->decay[step->decay_planes++] != NULL;
    }
    for (int plane = 0; plane < 12; plane++) {
        step->sums[plane / 4][plane % 4] = new_plane(arena, cells->layer_words, 0);
        complete &= step->sums[plane / 4][plane % 4] != NULL;
    }
    return complete;
}

// Copies the layer that starts at word `plan_start` to the unpinned cells of every layer.
static void extrude(gr_cells *cells, size_t plan_start) {
    for (size_t word = 0; word < cells->words; word++) {
        const uint64_t plan = cells->rock[plan_start + word % cells->layer_words];
        cells->rock[word] ^= (cells->rock[word] ^ plan) & ~cells->pinned[word];
    }
}

static grotto_status run_steps(gr_cells *cells, gr_automaton_step *step, const gr_job *job) {
    if (!allocate_planes(step, cells, job->scratch))
        return gr_no_memory(job->error);
    uint64_t *alive = cells->rock;
    memcpy(step->next_alive, alive, cells->words * sizeof *alive);
    for (uint32_t done = 0; done < step->rule->steps; done++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        uint64_t *next = step->next_alive;
        step->alive = alive;
        GR_PICK(job->isa, gr_step_automaton)(step);
        step->next_alive = alive;
        alive = next;
    }
    if (alive != cells->rock)
        memcpy(cells->rock, alive, cells->words * sizeof *alive);
    for (int plane = 0; plane < step->decay_planes; plane++)
        for (size_t word = 0; word < cells->words; word++)
            cells->rock[word] |= step->decay[plane][word];
    return GROTTO_OK;
}

grotto_status gr_cells_run(gr_cells *cells, const gr_rule *rule, uint32_t plan_layer, const gr_job *job) {
    const bool flat = rule->neighborhood == GR_MOORE_2D;
    gr_automaton_step step = {
        .rule = rule,
        .row_words = cells->row_words,
        .layer_words = cells->layer_words,
        .first = (flat ? plan_layer : 1) * cells->layer_words,
        .end = (flat ? plan_layer + 1 : cells->size[1] - 1) * cells->layer_words,
        .pinned = cells->pinned,
    };
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    const grotto_status status = run_steps(cells, &step, job);
    gr_arena_rewind(job->scratch, mark);
    if (status == GROTTO_OK && flat)
        extrude(cells, step.first);
    return status;
}
