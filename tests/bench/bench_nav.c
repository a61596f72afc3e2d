// bench_nav SPEC: prints CPU seconds for the navigation mesh of a whole cave, ours and stock Recast's, and for paths
// from its first POI to each other one. Each is the sum of its parts' fastest runs.
#include "base/vec.h"
#include "bench/stock_recast.h"
#include "support/program.h"

#include <grotto/nav.h>
#include <time.h>

enum {
    RUNS = 5
};

typedef struct chunk_times {
    double stock, stage, whole; // `stage` is ours from the triangles on, and `whole` from the plan on
} chunk_times;

static double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static grotto_arrays *build(const grotto_cave *cave, grotto_chunk_key key, uint32_t layer, grotto_worker *worker) {
    grotto_arrays *arrays = NULL;
    MUST(grotto_arrays_build(cave, &(grotto_chunk_def){key, .output = {.layers = layer}}, worker, &arrays, &error));
    return arrays;
}

static chunk_times time_chunk(const grotto_cave *cave, grotto_chunk_key key, grotto_worker *worker) {
    chunk_times spent = {0};
    grotto_arrays *shell = build(cave, key, GROTTO_LAYER_SHELL, worker);
    grotto_worker_take_profile(worker);
    const double start = cpu_seconds();
    grotto_arrays_free(build(cave, key, GROTTO_LAYER_NAV, worker));
    spent.whole = cpu_seconds() - start;
    spent.stage = (double)grotto_worker_take_profile(worker).nanoseconds[GROTTO_STAGE_NAV] * 1e-9;
    if (shell->mesh_count) {
        const double before = cpu_seconds();
        run_stock_recast(shell->meshes, (float)grotto_cave_describe(cave).chunk_size);
        spent.stock = cpu_seconds() - before;
    }
    grotto_arrays_free(shell);
    return spent;
}

// Each run has a new worker, which remembers nothing of the chunks.
static void time_tiles(const grotto_cave *cave) {
    grotto_chunk_list list;
    MUST(grotto_cave_list_chunks(cave, &(grotto_selection){0}, (grotto_edits){0}, 1 << 20, &list, &error));
    chunk_times *fastest = calloc(list.count + 1, sizeof *fastest), sum = {0};
    for (int run = 0; run < RUNS; run++) {
        grotto_worker *worker = grotto_worker_create(simd_named(getenv("GROTTO_SIMD")));
        for (size_t at = 0; at < list.count; at++) {
            const chunk_times spent = time_chunk(cave, list.keys[at], worker), best = run ? fastest[at] : spent;
            fastest[at] = (chunk_times){gr_min(best.stock, spent.stock), gr_min(best.stage, spent.stage),
                                        gr_min(best.whole, spent.whole)};
        }
        grotto_worker_free(worker);
    }
    size_t shells = 0;
    for (size_t at = 0; at < list.count; at++) {
        sum =
            (chunk_times){sum.stock + fastest[at].stock, sum.stage + fastest[at].stage, sum.whole + fastest[at].whole};
        shells += fastest[at].stock > 0;
    }
    printf("\"chunks\": %zu, \"stock\": %g, \"stage\": %g, \"whole\": %g, ", shells, sum.stock, sum.stage, sum.whole);
    free(fastest);
    grotto_chunk_list_free(&list);
}

// A path's first run has an empty cache.
static void time_paths(const grotto_cave *cave, grotto_worker *worker) {
    const size_t pois = grotto_cave_describe(cave).poi_count;
    double cold = 0, warm = 0, metres = 0;
    size_t tiles = 0;
    for (size_t poi = 1; poi < pois; poi++) {
        grotto_path_def def = {0};
        memcpy(def.from, grotto_cave_poi(cave, 0).spawn, sizeof def.from);
        memcpy(def.to, grotto_cave_poi(cave, poi).spawn, sizeof def.to);
        grotto_cache *cache = grotto_cache_create(256 << 20);
        grotto_query *query = NULL;
        MUST(grotto_query_open(&(grotto_query_def){cave, NULL, cache, .worker = worker}, &query, &error));
        double fastest = INFINITY;
        for (int run = 0; run <= RUNS; run++) {
            grotto_path path;
            const double start = cpu_seconds();
            MUST(grotto_query_path(query, &def, &path, &error));
            fastest = gr_min(fastest, cpu_seconds() - start);
            cold += run ? 0 : fastest;
            metres += run ? 0 : path.length;
            grotto_path_free(&path);
        }
        warm += fastest;
        tiles += grotto_query_chunks_made(query);
        grotto_query_free(query);
        grotto_cache_free(cache);
    }
    printf("\"paths\": %zu, \"metres\": %g, \"tiles\": %zu, \"cold\": %g, \"warm\": %g", pois - 1, metres, tiles, cold,
           warm);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    grotto_worker *worker = grotto_worker_create(simd_named(getenv("GROTTO_SIMD")));
    grotto_cave *cave = NULL;
    MUST(plan_json(argv[1], worker, &cave, &error));
    printf("{");
    time_tiles(cave);
    time_paths(cave, worker);
    printf("}\n");
    grotto_cave_free(cave);
    grotto_worker_free(worker);
    return 0;
}
