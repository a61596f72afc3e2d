// A spec, through its plan and the chunk at its first POI.
#include "fuzz.h"

#include <math.h>
#include <time.h>

// A valid spec may ask for minutes of work. Work that does not stop when asked is a finding: libFuzzer's timeout.
static bool out_of_time(void *started) {
    return clock() - *(clock_t *)started > CLOCKS_PER_SEC / 4;
}

static void build_one_chunk(const grotto_cave *cave, grotto_worker *worker, const grotto_cancel *cancel) {
    grotto_cave_info info = grotto_cave_describe(cave);
    grotto_poi poi = info.poi_count ? grotto_cave_poi(cave, 0) : (grotto_poi){0};
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int32_t)floor(poi.position[axis] / info.chunk_size);
    grotto_chunk_def def = {
        {0, at[0], at[1], at[2]}, {GROTTO_GLB, GROTTO_DEFAULT_LAYERS, true, GROTTO_EXTRA_UVS}, .cancel = cancel};
    grotto_chunk chunk;
    grotto_status status = grotto_chunk_build(cave, &def, worker, &chunk, NULL);
    REQUIRE(status == GROTTO_OK || status == GROTTO_CANCELLED);
    if (status == GROTTO_OK)
        grotto_bytes_free(&chunk.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    grotto_spec *spec = read_checked_spec(data, size);
    if (!spec)
        return 0;
    grotto_worker *worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    clock_t started = clock();
    grotto_cancel cancel = {out_of_time, &started};
    grotto_cave *cave;
    grotto_error error;
    if (grotto_cave_plan(spec, worker, &cancel, &cave, &error) == GROTTO_OK) {
        started = clock();
        build_one_chunk(cave, worker, &cancel);
        grotto_cave_free(cave);
    } else {
        require_plain_words(&error);
    }
    grotto_worker_free(worker);
    grotto_spec_free(spec);
    return 0;
}
