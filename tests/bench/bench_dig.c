// bench_dig SPEC: a miner's digs of 1 m radius, in tunnels from each spawn. It prints the CPU seconds that settling,
// the reports and the changed chunks take in all, as JSON: for a new cache, and at each dig's fastest with a warm one.
#include "base/hash.h"
#include "base/vec.h"
#include "support/program.h"

#include <grotto/digging.h>
#include <time.h>

enum {
    DIGS = 300,
    DIGS_A_FACE = 15,
    RUNS = 5,
};

enum {
    SETTLE,
    REPORT,
    CHUNKS,
    UNEDITED, // the same chunks with no edits
    PARTS,
};

static const char *const part_names[PARTS] = {"settle", "report", "chunks", "unedited"};

typedef struct miner {
    grotto_worker *worker;
    grotto_cave *cave;
    grotto_cache *cache;
    grotto_log *log;
    grotto_edit digs[DIGS];
    size_t chunks;
} miner;

static double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static grotto_query *open_query(const miner *m) {
    grotto_query *query = NULL;
    MUST(grotto_query_open(&(grotto_query_def){m->cave, grotto_log_history(m->log), m->cache, .worker = m->worker},
                           &query, &error));
    return query;
}

// Each dig is centred where a ray from the spawn meets the wall.
static void choose_digs(miner *m) {
    m->log = grotto_log_create(m->cave);
    for (uint64_t dig = 0, tries = 0; dig < DIGS; tries++) {
        const uint64_t face = tries / DIGS_A_FACE;
        const grotto_poi poi = grotto_cave_poi(m->cave, face % grotto_cave_describe(m->cave).poi_count);
        grotto_ray ray;
        for (uint64_t axis = 0; axis < 3; axis++) {
            const double aim = gr_random_between(face, axis, -1, 1) + gr_random_between(~tries, axis, -0.1, 0.1);
            ray.from[axis] = poi.spawn[axis] + (axis == 1 ? 1.5 : 0);
            ray.to[axis] = ray.from[axis] + aim * (axis == 1 ? 20 : 60);
        }
        grotto_hit hit;
        grotto_query *query = open_query(m);
        MUST(grotto_query_rays(query, &ray, 1, 0, &hit, &error));
        grotto_query_free(query);
        if (!hit.found)
            continue;
        m->digs[dig] = (grotto_edit){.center = {hit.position[0], hit.position[1], hit.position[2]}, .radius = 1};
        MUST(grotto_log_add(m->log, (grotto_edits){&m->digs[dig++], 1}, &error));
    }
    grotto_log_free(m->log);
}

static double time_chunk(const miner *m, grotto_chunk_key key, bool edited) {
    grotto_chunk_def def = {key, .output = {GROTTO_GLB, GROTTO_DEFAULT_LAYERS, .meshopt = true}};
    grotto_chunk chunk;
    const double start = cpu_seconds();
    if (edited)
        MUST(grotto_log_find(m->log, key, def.output.layers, &def.edits, &error));
    MUST(grotto_chunk_build(m->cave, &def, m->worker, &chunk, &error));
    grotto_edits_free(&def.edits);
    grotto_bytes_free(&chunk.bytes);
    return cpu_seconds() - start;
}

// Only the chunks whose rock the dig reaches. Those that are listed for their navigation alone would flatter the ratio.
static void time_chunks(miner *m, const grotto_edit *dig, double seconds[PARTS]) {
    grotto_chunk_key first, last;
    if (!grotto_edit_rock_range(m->cave, dig, 0, &first, &last))
        return;
    for (grotto_chunk_key key = first; key.x <= last.x; key.x++) {
        for (key.y = first.y; key.y <= last.y; key.y++) {
            for (key.z = first.z; key.z <= last.z; key.z++, m->chunks++) {
                seconds[CHUNKS] += time_chunk(m, key, true);
                seconds[UNEDITED] += time_chunk(m, key, false);
            }
        }
    }
}

static void time_dig(miner *m, grotto_edit *dig, double seconds[PARTS]) {
    grotto_request request;
    grotto_report *report = NULL;
    grotto_bytes json;
    MUST(grotto_request_make(NULL, (grotto_edits){dig, 1}, NULL, &request, &error));
    const double start = cpu_seconds();
    grotto_query *query = open_query(m);
    MUST(grotto_request_settle(query, &request, &error));
    seconds[SETTLE] = cpu_seconds() - start;
    MUST(grotto_report_make(query, &request, &report, &error));
    MUST(grotto_report_write(report, &json, &error));
    grotto_query_free(query);
    seconds[REPORT] = cpu_seconds() - start - seconds[SETTLE];
    MUST(grotto_log_add(m->log, request.edits, &error));
    time_chunks(m, dig, seconds);
    grotto_bytes_free(&json);
    grotto_report_free(report);
    grotto_request_free(&request);
}

static void print_sums(const char *name, double seconds[DIGS][PARTS]) {
    printf("\"%s\": {", name);
    for (int part = 0; part < PARTS; part++) {
        double sum = 0;
        for (int dig = 0; dig < DIGS; dig++)
            sum += seconds[dig][part];
        printf("\"%s\": %g%s", part_names[part], sum, part + 1 < PARTS ? ", " : "}, ");
    }
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    static miner m;
    static double fastest[DIGS][PARTS];
    m.worker = grotto_worker_create(simd_named(getenv("GROTTO_SIMD")));
    m.cache = grotto_cache_create(256 << 20);
    MUST(plan_json(argv[1], m.worker, &m.cave, &error));
    choose_digs(&m);
    printf("{");
    for (int run = 0; run < RUNS; run++) {
        m.log = grotto_log_create(m.cave);
        m.chunks = 0;
        for (int dig = 0; dig < DIGS; dig++) {
            double seconds[PARTS] = {0};
            time_dig(&m, &m.digs[dig], seconds);
            for (int part = 0; part < PARTS; part++)
                fastest[dig][part] = run ? gr_min(fastest[dig][part], seconds[part]) : seconds[part];
        }
        grotto_log_free(m.log);
        if (!run)
            print_sums("first", fastest);
    }
    print_sums("warm", fastest);
    printf("\"digs\": %d, \"chunks\": %zu}\n", DIGS, m.chunks);
    grotto_cache_free(m.cache);
    grotto_cave_free(m.cave);
    grotto_worker_free(m.worker);
    return 0;
}
