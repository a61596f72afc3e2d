#include "pipeline/layers/kept_shell.h"

#include "base/error.h"
#include "field/memo.h"
#include "mesh/splice.h"
#include "pipeline/openings.h"

enum {
    // A cell's triangles, and their colours, depend on no sample that is farther than this from its lowest, and on no
    // solid that reaches only such samples.
    REACH = 2
};

typedef struct gr_kept_shell {
    gr_ranked_mesh ranked;
    uint32_t extras;
    bool unpainted;
    float samples[GR_SIDE][GR_SIDE][GR_SIDE]; // that it was made from
} gr_kept_shell;

bool gr_can_keep_shell(const gr_layer_job *work) {
    return work->field->memo && !gr_is_shaded_flat((float)work->cave->resolved->smoothness) &&
           !gr_may_cut_rock(work->cave, work->scene->key);
}

static void take_in(gr_sample_span *span, int x, int y, int z) {
    const int at[3] = {x - GR_HALO, y - GR_HALO, z - GR_HALO};
    for (int axis = 0; axis < 3; axis++) {
        span->low[axis] = at[axis] < span->low[axis] ? at[axis] : span->low[axis];
        span->high[axis] = at[axis] > span->high[axis] ? at[axis] : span->high[axis];
    }
}

// NOLINTBEGIN(bugprone-suspicious-memory-comparison): it is the bits that must be the same
static void take_in_changed_samples(const gr_kept_shell *kept, const float *samples, gr_sample_span *span) {
    for (int z = 0; z < GR_SIDE; z++) {
        for (int y = 0; y < GR_SIDE; y++, samples += GR_SIDE) {
            if (!memcmp(kept->samples[z][y], samples, sizeof kept->samples[z][y]))
                continue;
            for (int x = 0; x < GR_SIDE; x++)
                if (memcmp(&kept->samples[z][y][x], &samples[x], sizeof *samples) != 0)
                    take_in(span, x, y, z);
        }
    }
}
// NOLINTEND(bugprone-suspicious-memory-comparison)

// Never empty, which spares a special case.
static gr_cell_span changed_block(const gr_layer_job *work, const gr_memo *memo) {
    gr_sample_span span = gr_span_in(work->field, memo->unmeshed, 0);
    take_in_changed_samples(memo->shell, work->scene->volume.samples, &span);
    gr_cell_span block;
    for (int axis = 0; axis < 3; axis++) {
        block.first[axis] = (int)gr_clamp(span.low[axis] - REACH, 0, GR_CELLS - 1);
        block.last[axis] = (int)gr_clamp(span.high[axis] + REACH, block.first[axis], GR_CELLS - 1);
    }
    return block;
}

static grotto_status make_block(const gr_layer_job *work, const gr_cell_span *block, gr_ranked_mesh *made) {
    gr_mesh_input input = gr_mesh_input_of(work);
    input.block = block;
    GR_TRY(gr_extract(&input, work->job, &made->mesh));
    GR_TRY(gr_paint_rock_mesh(work, &made->mesh));
    return gr_rank_triangles(input.extractor, work->job->scratch, made) ? GROTTO_OK : gr_no_memory(work->job->error);
}

static grotto_status keep(const gr_layer_job *work, const gr_ranked_mesh *made, gr_memo *memo) {
    gr_arena_rewind(&memo->shell_arena, (gr_arena_mark){0});
    gr_kept_shell *kept = memo->shell = GR_ALLOC(&memo->shell_arena, gr_kept_shell, 1);
    if (!kept || !gr_copy_ranked_mesh(made, &memo->shell_arena, &kept->ranked))
        return gr_no_memory(work->job->error);
    kept->extras = work->extras;
    kept->unpainted = work->unpainted;
    memcpy(kept->samples, work->scene->volume.samples, sizeof kept->samples);
    memo->unmeshed = gr_box_empty();
    return GROTTO_OK;
}

grotto_status gr_update_kept_shell(const gr_layer_job *work, gr_mesh *mesh) {
    gr_memo *memo = work->field->memo;
    const gr_kept_shell *kept = memo->shell;
    gr_ranked_mesh made;
    if (kept && kept->ranked.mesh.triangle_count && kept->extras == work->extras &&
        kept->unpainted == work->unpainted) {
        const gr_cell_span block = changed_block(work, memo), with_rim = gr_block_with_rim(block);
        gr_ranked_mesh patch;
        GR_TRY(make_block(work, &with_rim, &patch));
        if (!gr_splice(&kept->ranked, &patch, block, work->job->scratch, &made))
            return gr_no_memory(work->job->error);
    } else {
        GR_TRY(make_block(work, NULL, &made));
    }
    *mesh = made.mesh;
    return keep(work, &made, memo);
}
