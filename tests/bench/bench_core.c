// The measurements that are taken in process. Each prints a JSON object, with times in seconds; bench.py compares them.
//
//   bench_core samples SPEC    writes the NRRD of each chunk that has a shell to standard output, and nothing else
//   bench_core stages SPEC     each stage's time for all those chunks, for each kind of file
//   bench_core workers SPEC    the time that one worker takes for them, and two
//   bench_core plan SPEC       the time that planning it takes
//   bench_core automaton SIDE  one step on a cube of cells
#include "base/hash.h"
#include "plan/automaton.h"
#include "support/program.h"

#include <time.h>

enum {
    RUNS = 5
}; // of which the fastest counts

static const grotto_output meshopt_shell = {GROTTO_GLB, GROTTO_LAYER_SHELL, true, 0};

typedef struct subject {
    const char *json;
    grotto_worker *worker;
    grotto_cave *cave;
    grotto_chunk_list walls, empty; // the listed chunks that have a shell, and the others
} subject;

static grotto_simd simd(void) {
    return simd_named(getenv("GROTTO_SIMD"));
}

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static grotto_bytes build(const subject *s, grotto_chunk_key key, grotto_output output, grotto_worker *worker) {
    grotto_chunk chunk;
    MUST(grotto_chunk_build(s->cave, &(grotto_chunk_def){.key = key, .output = output}, worker, &chunk, &error));
    return chunk.bytes;
}

static subject open_subject(const char *json) {
    subject s = {.json = json, .worker = grotto_worker_create(simd())};
    MUST(plan_json(json, s.worker, &s.cave, &error));
    MUST(grotto_cave_list_chunks(s.cave, &(grotto_selection){0}, (grotto_edits){0}, 1 << 20, &s.walls, &error));
    const size_t listed = s.walls.count;
    s.empty.keys = calloc(listed + 1, sizeof *s.empty.keys);
    s.walls.count = 0;
    for (size_t i = 0; i < listed; i++) {
        grotto_bytes bytes = build(&s, s.walls.keys[i], meshopt_shell, s.worker);
        grotto_chunk_list *kind = bytes.size ? &s.walls : &s.empty;
        kind->keys[kind->count++] = s.walls.keys[i];
        grotto_bytes_free(&bytes);
    }
    return s;
}

static void write_samples(const subject *s) {
    for (size_t i = 0; i < s->walls.count; i++) {
        grotto_bytes bytes = build(s, s->walls.keys[i], (grotto_output){.format = GROTTO_NRRD}, s->worker);
        fwrite(bytes.data, 1, bytes.size, stdout);
        grotto_bytes_free(&bytes);
    }
}

// Lowers the chunk's fastest time in each stage, and returns its size.
static size_t time_chunk(const subject *s, grotto_chunk_key key, grotto_output output, uint64_t fastest[]) {
    grotto_worker_take_profile(s->worker);
    grotto_bytes bytes = build(s, key, output, s->worker), zipped = {0};
    if (!output.meshopt)
        MUST(grotto_gzip(s->worker, bytes, &zipped, &error));
    const size_t size = output.meshopt ? bytes.size : zipped.size;
    grotto_bytes_free(&bytes);
    grotto_bytes_free(&zipped);
    const grotto_profile spent = grotto_worker_take_profile(s->worker);
    for (int stage = 0; stage < GROTTO_STAGE_COUNT; stage++)
        if (!fastest[stage] || spent.nanoseconds[stage] < fastest[stage])
            fastest[stage] = spent.nanoseconds[stage];
    return size;
}

// Sums each chunk's fastest run: a chunk is short enough to go undisturbed once, and a whole cave is not. Each run goes
// through the whole list, or the branch predictor would learn a chunk by heart.
static void print_stages(const subject *s, const char *name, grotto_chunk_list list, grotto_output output) {
    uint64_t(*fastest)[GROTTO_STAGE_COUNT] = calloc(list.count + 1, sizeof *fastest);
    size_t size = 0;
    for (int run = 0; run < RUNS; run++) {
        size = 0;
        for (size_t i = 0; i < list.count; i++)
            size += time_chunk(s, list.keys[i], output, fastest[i]);
    }
    double seconds[GROTTO_STAGE_COUNT] = {0};
    for (size_t i = 0; i < list.count; i++)
        for (int stage = 0; stage < GROTTO_STAGE_COUNT; stage++)
            seconds[stage] += (double)fastest[i][stage] * 1e-9;
    free(fastest);
    printf("\"%s\": {\"chunks\": %zu, \"bytes\": %zu, \"seconds\": {", name, list.count, size);
    for (grotto_stage stage = GROTTO_STAGE_FIELD; stage < GROTTO_STAGE_COUNT; stage++)
        printf("%s\"%s\": %g", stage == GROTTO_STAGE_FIELD ? "" : ", ", grotto_stage_name(stage), seconds[stage]);
    printf("}}, ");
}

static size_t count_triangles(const subject *s) {
    size_t triangles = 0;
    for (size_t i = 0; i < s->walls.count; i++) {
        grotto_bytes obj =
            build(s, s->walls.keys[i], (grotto_output){GROTTO_OBJ, GROTTO_LAYER_SHELL, false, 0}, s->worker);
        for (size_t at = 1; at < obj.size; at++)
            triangles += obj.data[at - 1] == '\n' && obj.data[at] == 'f';
        grotto_bytes_free(&obj);
    }
    return triangles;
}

static double time_plan(const char *json, grotto_worker *worker) {
    double fastest = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        grotto_cave *cave = NULL;
        const double start = read_clock(CLOCK_THREAD_CPUTIME_ID);
        MUST(plan_json(json, worker, &cave, &error));
        fastest = gr_min(fastest, read_clock(CLOCK_THREAD_CPUTIME_ID) - start);
        grotto_cave_free(cave);
    }
    return fastest;
}

static void time_stages(const subject *s) {
    printf("{");
    print_stages(s, "meshopt", s->walls, meshopt_shell);
    print_stages(s, "dressed", s->walls, (grotto_output){GROTTO_GLB, GROTTO_DEFAULT_LAYERS, true, 0});
    print_stages(s, "gzip", s->walls, (grotto_output){GROTTO_GLB, GROTTO_LAYER_SHELL, false, 0});
    print_stages(s, "empty", s->empty, meshopt_shell);
    printf("\"plan\": %g, \"triangles\": %zu}\n", time_plan(s->json, s->worker), count_triangles(s));
}

static void build_and_drop(void *context, size_t index, grotto_worker *worker) {
    const subject *s = context;
    grotto_bytes bytes = build(s, s->walls.keys[index % s->walls.count], meshopt_shell, worker);
    grotto_bytes_free(&bytes);
}

static void time_workers(subject *s) {
    crew crews[2];
    double fastest[2] = {INFINITY, INFINITY};
    for (size_t i = 0; i < 2; i++)
        crew_hire(&crews[i], i + 1, simd());
    for (int run = 0; run < 2 * RUNS; run++) {
        const double start = read_clock(CLOCK_MONOTONIC);
        crew_run(&crews[run % 2], 4 * s->walls.count, build_and_drop, s);
        fastest[run % 2] = gr_min(fastest[run % 2], read_clock(CLOCK_MONOTONIC) - start);
    }
    printf("{\"one\": %g, \"two\": %g}\n", fastest[0], fastest[1]);
    for (size_t i = 0; i < 2; i++)
        crew_free(&crews[i]);
}

// The side counts the cells that step, not the pinned faces round them.
static void time_automaton(uint32_t side) {
    const gr_rule rule = {.birth = (1U << 27) - (1U << 14),
                          .survival = (1U << 27) - (1U << 13),
                          .states = 2,
                          .neighborhood = GR_MOORE,
                          .steps = 4};
    gr_arena arena = {0};
    double fastest = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        gr_arena_rewind(&arena, (gr_arena_mark){0});
        gr_cells cells;
        if (!gr_cells_create(&cells, (uint32_t[]){side + 2, side + 2, side + 2}, &arena))
            abort();
        for (uint32_t cell = 0; cell < side * side * side; cell++)
            gr_cell_set(&cells, 1 + cell % side, 1 + cell / side / side, 1 + cell / side % side, gr_hash(0, cell) & 1,
                        false);
        const double start = read_clock(CLOCK_THREAD_CPUTIME_ID);
        MUST(gr_cells_run(&cells, &rule, 0, &(gr_job){&arena, gr_choose_isa(simd()), .error = &error}));
        fastest = gr_min(fastest, read_clock(CLOCK_THREAD_CPUTIME_ID) - start);
    }
    printf("{\"step\": %g}\n", fastest / rule.steps);
    gr_arena_free(&arena);
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    if (!strcmp(argv[1], "automaton")) {
        time_automaton((uint32_t)strtoul(argv[2], NULL, 10));
        return 0;
    }
    if (!strcmp(argv[1], "plan")) {
        grotto_worker *worker = grotto_worker_create(simd());
        printf("%g\n", time_plan(argv[2], worker));
        grotto_worker_free(worker);
        return 0;
    }
    subject s = open_subject(argv[2]);
    if (!strcmp(argv[1], "samples"))
        write_samples(&s);
    else if (!strcmp(argv[1], "stages"))
        time_stages(&s);
    else
        time_workers(&s);
    free(s.empty.keys);
    grotto_chunk_list_free(&s.walls);
    grotto_cave_free(s.cave);
    grotto_worker_free(s.worker);
    return 0;
}
