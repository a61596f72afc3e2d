// The shortcuts that a much dug chunk takes must give just what applying every solid in order does.
#include "fixture.h"

#include "base/hash.h"
#include "field/makeup.h"
#include "field/memo.h"
#include "field/protection.h"
#include "field/shortlist.h"
#include "pipeline/cave.h"

#include <grotto/history.h>
#include <grotto/query.h>

enum {
    EDITS = 600,
    BATCHES = 60,
    FIRST_SPLICE = 200,
    SPLICES = 12
};

static gr_arena scratch;
static gr_job job;
static grotto_edit edits[EDITS];

static void finish(void) {
    gr_arena_free(&scratch);
    free_cave();
}

TestSuite(many_edits, .fini = finish);

// All kinds, several deep, in a cube of 6 m. With `on_grid` they are boxes whose faces lie on samples.
static void make_edits(const char *keys, bool on_grid) {
    char json[512];
    snprintf(json, sizeof json,
             SHAPES("%s\"bounds\": {\"min\": [-16, -16, -16], \"max\": [16, 9, 16]},", BALL(2, 2, 2, 3)), keys);
    plan_cave(json);
    job = (gr_job){&scratch, gr_choose_isa(GROTTO_SIMD_AUTO), .error = &error};
    for (uint32_t at = 0; at < EDITS; at++) {
        const uint64_t key = gr_hash(on_grid, at);
        grotto_edit *edit = &edits[at];
        *edit = (grotto_edit){at % 9 ? (grotto_op)(gr_hash(key, 0) % 2) : GROTTO_PAINT,
                              on_grid ? GROTTO_BOX : (grotto_solid)(gr_hash(key, 1) % 3),
                              .radius = gr_random_between(key, 2, 0.3, 0.9), .roughness = on_grid || at % 5 ? 0 : 0.3};
        edit->material = edit->op == GROTTO_DIG ? 0 : at % 4;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const double place = gr_random_between(key, 3 + axis, 2, 8);
            edit->center[axis] = edit->from[axis] = on_grid ? floor(2 * place) / 2 : place;
            edit->to[axis] = place + gr_random_between(key, 6 + axis, -1, 1);
            edit->size[axis] = on_grid ? 1 : gr_random_between(key, 9 + axis, 0.4, 2);
            edit->rotation[axis] = on_grid ? 0 : gr_random_between(key, 12 + axis, 0, 90);
        }
    }
}

static gr_chunk_field *sample_chunk(bool only_signs) {
    gr_chunk_field *chunk = NULL;
    grotto_content content;
    gr_volume volume;
    cr_assert(!gr_chunk_field_open(cave->field, (grotto_chunk_key){0}, (grotto_edits){edits, EDITS}, &job, &chunk));
    chunk->only_signs = only_signs;
    cr_assert(!gr_chunk_field_sample(chunk, &content, &volume) && content == GROTTO_GEOMETRY);
    return chunk;
}

// Places within a metre of a point, with any values.
static gr_box scatter(uint64_t key, gr_batch *batch) {
    const gr_vec3 middle = {gr_random_between(key, 0, 1, 9), gr_random_between(key, 1, 1, 9),
                            gr_random_between(key, 2, 1, 9)};
    for (batch->count = 0; batch->count < GR_BATCH; batch->count++) {
        const uint64_t own = gr_hash(key, 3 + (uint64_t)batch->count);
        const gr_vec3 off = {gr_random(own, 0), gr_random(own, 1), gr_random(own, 2)};
        gr_batch_set(batch, batch->count, gr_place_near(gr_add(middle, off), gr_step_size(0.5, 0)));
        batch->values[batch->count] = (float)gr_random_between(own, 3, -GR_BAND, GR_BAND);
    }
    return gr_box_around(middle, 1.01);
}

Test(many_edits, a_shortlist_gives_the_same_bits_within_its_margin) {
    make_edits("", false);
    const gr_chunk_field *chunk = sample_chunk(false);
    const float margin = 0.5F;
    gr_shortlist list;
    cr_assert(gr_shortlist_open(chunk, 0, margin, &list));
    int within = 0, wrong = 0;
    for (uint64_t key = 0; key < BATCHES; key++) {
        gr_batch plain;
        gr_shortlist_fill(&list, scatter(key, &plain));
        gr_batch quick = plain;
        gr_apply_solids(chunk, chunk->box, &plain);
        GR_PICK(key % 2 ? job.isa : GR_ISA_BASELINE, gr_apply_shortlist)(&list, margin, &quick);
        for (int at = 0; at < GR_BATCH; at++) {
            within += fabsf(plain.values[at]) < margin;
            wrong += quick.values[at] != (float)gr_clamp(plain.values[at], -margin, margin);
        }
    }
    cr_expect(within > 1000 && !wrong, "%d within the margin, %d wrong", within, wrong);
}

Test(many_edits, a_wall_has_the_same_materials) {
    make_edits("", false);
    gr_chunk_field *chunk = sample_chunk(false);
    const gr_chunk_materials *materials = NULL;
    gr_shortlist list;
    cr_assert(!gr_materials_for_paint(chunk, &materials) && gr_open_wall_shortlist(chunk, materials, &list) &&
              list.chunk);
    int sources[GR_FROM_SOLID + 1] = {0}, wrong = 0;
    for (uint64_t key = 0; key < BATCHES; key++) {
        gr_batch batch;
        gr_makeup plain, quick;
        scatter(key, &batch);
        gr_find_makeup_at(materials, job.isa, GR_BATCH, &batch, &plain);
        gr_find_wall_makeup(materials, &list, GR_BATCH, &batch, &quick);
        for (int at = 0; at < GR_BATCH; at++) {
            sources[plain.sources[at]]++;
            wrong += quick.materials[at] != plain.materials[at] || quick.sources[at] != plain.sources[at];
        }
    }
    cr_expect(sources[GR_FROM_BEDROCK] > 100 && sources[GR_FROM_BACKFILL] > 100 && sources[GR_FROM_SOLID] > 100);
    cr_expect_eq(wrong, 0);
}

Test(many_edits, carving_only_signs_gives_the_same_signs_with_thin_walls_too) {
    for (int on_grid = 0; on_grid < 2; on_grid++) {
        make_edits("", on_grid);
        const gr_volume whole = sample_chunk(false)->volume, signs = sample_chunk(true)->volume;
        cr_expect(!memcmp(whole.air, signs.air, sizeof *whole.air * GR_SIDE * GR_SIDE), "on the grid: %d", on_grid);
    }
}

// The last two go back, as a rewind does.
static const size_t counts[] = {140, 141, 142, 142, 150, 450, 451, 455, 200, 201};

Test(many_edits, a_memo_gives_the_same_samples_as_carving_afresh) {
    for (int turn = 0; turn < 3; turn++) {
        make_edits(turn == 2 ? "\"generator\": 1," : "", turn == 1);
        gr_memo *memo = calloc(1, sizeof *memo);
        for (size_t step = 0; step < sizeof counts / sizeof *counts; step++) {
            const grotto_edits some = {edits, counts[step]};
            gr_chunk_field *plain = NULL, *resumed = NULL;
            grotto_content content;
            gr_volume volume;
            cr_assert(!gr_chunk_field_open(cave->field, (grotto_chunk_key){0}, some, &job, &plain) &&
                      !gr_chunk_field_open(cave->field, (grotto_chunk_key){0}, (grotto_edits){0}, &job, &resumed) &&
                      !gr_chunk_field_resume(resumed, memo, 1, 0, some) && resumed->memo);
            cr_assert(!gr_chunk_field_sample(plain, &content, &volume) &&
                      !gr_chunk_field_sample(resumed, &content, &volume));
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits must be the same
            cr_expect(!memcmp(plain->volume.samples, volume.samples, sizeof(float[GR_SIDE][GR_SIDE][GR_SIDE])),
                      "turn %d, %zu edits", turn, some.count);
            gr_arena_rewind(&scratch, (gr_arena_mark){0});
        }
        gr_memo_free(memo);
    }
}

static grotto_bytes build_by(grotto_worker *with, grotto_chunk_def def) {
    grotto_chunk chunk;
    cr_assert_eq(grotto_chunk_build(cave, &def, with, &chunk, &error), GROTTO_OK, "%s", error.detail);
    cr_assert_gt(chunk.bytes.size, 0);
    return chunk.bytes;
}

Test(many_edits, a_chunk_is_the_same_whatever_was_built_before) {
    const char *const keys[] = {"", "\"extractor\": \"dual_contouring\",",
                                "\"extractor\": \"dual_contouring\", \"generator\": 1,"};
    for (int turn = 0; turn < 3; turn++) {
        make_edits(keys[turn], false);
        grotto_cache *cache = grotto_cache_create(64 << 20);
        grotto_worker_use_cache(worker, cache);
        for (size_t step = 0; step < sizeof counts / sizeof *counts; step++) {
            edits[139].radius += step == 3 ? 0.5 : 0; // another history of the same length
            const grotto_chunk_def def = {.key.lod = turn == 2,
                                          .output = {GROTTO_GLB, GROTTO_LAYER_SHELL, .extras = GROTTO_EXTRA_SURFACE},
                                          .edits = {edits, counts[step]}};
            grotto_worker *fresh = grotto_worker_create(GROTTO_SIMD_AUTO);
            cr_expect(same_bytes(build_by(fresh, def), build_by(worker, def)), "turn %d, step %zu", turn, step);
            grotto_worker_free(fresh);
        }
        cr_expect_gt(grotto_cache_bytes(cache), sizeof(gr_limits));
        grotto_cache_free(cache);
    }
}

static bool add_new_edits(void *count, grotto_edits *known) {
    const size_t wanted = *(size_t *)count;
    cr_expect(known->count == (wanted > FIRST_SPLICE ? wanted - 1 : 0));
    known->items = realloc(known->items, wanted * sizeof *edits);
    for (; known->count < wanted; known->count++)
        known->items[known->count] = edits[known->count];
    return true;
}

// The edits are moved into a corner of the chunk, so that some blocks lie against its faces.
Test(many_edits, a_shell_that_is_spliced_again_and_again_is_that_of_a_fresh_build) {
    static const struct {
        const char *keys;
        uint32_t extras;
        int32_t lod;
    } turns[] = {
        {"", GROTTO_EXTRA_WEIGHTS | GROTTO_EXTRA_BLEND, 0},
        {"\"extractor\": \"dual_contouring\",", 0, 0},
        {"\"extractor\": \"surface_nets\", \"smoothness\": 0.7,", GROTTO_EXTRA_UVS, 1},
    };
    for (size_t turn = 0; turn < sizeof turns / sizeof *turns; turn++) {
        make_edits(turns[turn].keys, false);
        for (uint32_t at = 0; at < EDITS; at++) {
            for (int axis = 0; axis < 3; axis++) {
                edits[at].center[axis] -= 2.5;
                edits[at].from[axis] -= 2.5;
                edits[at].to[axis] -= 2.5;
            }
        }
        for (size_t count = FIRST_SPLICE; count < FIRST_SPLICE + SPLICES; count++) {
            const grotto_chunk_def def = {.key.lod = turns[turn].lod,
                                          .output = {GROTTO_GLB, GROTTO_LAYER_SHELL, .extras = turns[turn].extras},
                                          .edits = {edits, count}};
            grotto_worker *fresh = grotto_worker_create(GROTTO_SIMD_AUTO);
            grotto_chunk spliced;
            cr_assert(!grotto_chunk_build_from(cave, &def, (grotto_edit_source){1, add_new_edits, &count}, worker,
                                               &spliced, &error));
            cr_expect(same_bytes(build_by(fresh, def), spliced.bytes), "turn %zu, %zu edits", turn, count);
            grotto_worker_free(fresh);
        }
    }
}
