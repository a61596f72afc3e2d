// Applies a voxel grammar's rules, after Dey, Doig and Gatzidis (2018). Conditions read the cells as they were when the
// pass began, so that growth has no bias along the scan. Rewrites that overlap take effect from the top layer down,
// then along Z, then along X.
#include "plan/volumes/rewriting.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/list.h"

typedef struct term {
    ptrdiff_t offset; // from the block's corner: its top layer's least X and Z
    gr_symbol symbol;
} term;

typedef GR_LIST(term) terms;

// A rule at one of its quarter turns about Y, without the symbols that match anything or change nothing.
typedef struct pattern {
    const gr_rewrite_spec *rule;
    uint32_t size[3];
    terms conditions, rewrites;
} pattern;

typedef GR_LIST(pattern) patterns;

static bool add_pattern(const gr_rewrite_spec *rule, int turns, const gr_grid *grid, gr_arena *arena, patterns *all) {
    const uint32_t *size = rule->match.size;
    pattern made = {rule, .size = {size[turns % 2 ? 2 : 0], size[1], size[turns % 2 ? 0 : 2]}};
    for (uint32_t at = 0; at < size[0] * size[1] * size[2]; at++) {
        const uint32_t x = at % size[0], z = at / size[0] % size[2], down = at / size[0] / size[2];
        const uint32_t turned[4] = {x, z, size[0] - 1 - x, size[2] - 1 - z};
        const ptrdiff_t offset =
            (ptrdiff_t)(turned[turns] + turned[(turns + 1) % 4] * grid->row) - (ptrdiff_t)(down * grid->layer);
        const gr_symbol match = rule->match.symbols[at], write = rule->write.symbols[at];
        if ((match.low > 0 || match.high < GR_FULL_DENSITY) && !GR_PUSH(arena, &made.conditions, (term){offset, match}))
            return false;
        if ((write.low || !write.high) && !GR_PUSH(arena, &made.rewrites, (term){offset, write}))
            return false;
    }
    return GR_PUSH(arena, all, made);
}

static bool matches(const pattern *tried, const int8_t *corner) {
    for (uint32_t at = 0; at < tried->conditions.count; at++) {
        const term condition = tried->conditions.items[at];
        if (corner[condition.offset] < condition.symbol.low || corner[condition.offset] > condition.symbol.high)
            return false;
    }
    return true;
}

// `room` is the largest block that fits here. NULL if no rule matches.
static const pattern *choose(const patterns *all, const int8_t *corner, const uint32_t room[3], uint64_t key) {
    const pattern *best = NULL;
    uint64_t best_rank = 0;
    for (uint64_t at = 0; at < all->count; at++) {
        const pattern *tried = &all->items[at];
        if (tried->size[0] > room[0] || tried->size[1] > room[1] || tried->size[2] > room[2] ||
            !matches(tried, corner) || gr_random(key, 2 * at) >= tried->rule->chance)
            continue;
        const uint64_t rank = (uint64_t)tried->rule->priority << 32 | gr_hash(key, 2 * at + 1) >> 32;
        if (!best || rank > best_rank) {
            best = tried;
            best_rank = rank;
        }
    }
    return best;
}

static void apply(const pattern *chosen, int8_t *corner) {
    for (uint32_t at = 0; chosen && at < chosen->rewrites.count; at++) {
        const term rewrite = chosen->rewrites.items[at];
        const int density = rewrite.symbol.low + rewrite.symbol.high * corner[rewrite.offset];
        corner[rewrite.offset] = (int8_t)gr_clamp(density, 0, GR_FULL_DENSITY);
    }
}

grotto_status gr_rewrite(const gr_grammar_spec *grammar, uint64_t key, gr_cell_range range, const gr_grid *grid,
                         const gr_job *job) {
    patterns all = {0};
    int8_t *before = GR_ALLOC(job->scratch, int8_t, grid->count);
    bool complete = before;
    for (const gr_rewrite_spec *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++)
        for (int turns = 0; complete && turns < (rule->turn ? 4 : 1); turns++)
            complete = add_pattern(rule, turns, grid, job->scratch, &all);
    if (!complete)
        return gr_no_memory(job->error);
    const uint32_t stride[3] = {(uint32_t)grammar->stride[0], (uint32_t)grammar->stride[1],
                                (uint32_t)grammar->stride[2]};
    for (uint32_t pass = 0; pass < grammar->passes; pass++) {
        memcpy(before, grid->values, grid->count);
        for (int64_t y = (int64_t)range.high[1] - 1; y >= range.low[1]; y -= stride[1]) {
            GR_TRY(gr_check_cancel(job->cancel, job->error));
            for (uint32_t z = range.low[2]; z < range.high[2]; z += stride[2]) {
                const uint64_t row = gr_hash_cell(key, pass, grid->first[1] + y, grid->first[2] + z);
                for (uint32_t x = range.low[0]; x < range.high[0]; x += stride[0]) {
                    const size_t cell = (size_t)y * grid->layer + z * grid->row + x;
                    const uint32_t room[3] = {range.high[0] - x, (uint32_t)y + 1 - range.low[1], range.high[2] - z};
                    apply(choose(&all, before + cell, room, gr_hash(row, (uint64_t)(grid->first[0] + x))),
                          grid->values + cell);
                }
            }
        }
    }
    return GROTTO_OK;
}
