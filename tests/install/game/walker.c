// walker SPEC: prints the length of the path between the cave's first two POIs.
#include <grotto/nav.h>

#include <string.h>

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    grotto_worker *worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    grotto_cache *cache = grotto_cache_create(64 << 20);
    grotto_spec *spec = NULL;
    grotto_cave *cave = NULL;
    grotto_query *query = NULL;
    grotto_path path = {0};
    grotto_error error = {.detail = "Out of memory."};

    bool asked =
        worker && cache && grotto_spec_read(argv[1], strlen(argv[1]), &spec, &error) == GROTTO_OK &&
        grotto_cave_plan(spec, worker, NULL, &cave, &error) == GROTTO_OK &&
        grotto_query_open(&(grotto_query_def){cave, .cache = cache, .worker = worker}, &query, &error) == GROTTO_OK;
    if (asked) {
        grotto_path_def def = {0};
        memcpy(def.from, grotto_cave_poi(cave, 0).spawn, sizeof def.from);
        memcpy(def.to, grotto_cave_poi(cave, 1).spawn, sizeof def.to);
        asked = grotto_query_path(query, &def, &path, &error) == GROTTO_OK;
    }
    if (asked)
        printf("%g\n", path.length);
    else
        fprintf(stderr, "%s\n", error.detail);
    grotto_path_free(&path);
    grotto_query_free(query);
    grotto_cache_free(cache);
    grotto_cave_free(cave);
    grotto_spec_free(spec);
    grotto_worker_free(worker);
    return !asked;
}
