// embedded SPEC: writes the GLB of chunk 0/0/-1/0 to standard output, with no daemon. It is both C and C++.
#include <grotto/grotto.h>

#include <string.h>

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    const grotto_chunk_def def = {{0, 0, -1, 0}, {GROTTO_GLB, GROTTO_DEFAULT_LAYERS, false, 0}, {NULL, 0}, NULL};
    grotto_worker *worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    grotto_spec *spec = NULL;
    grotto_cave *cave = NULL;
    grotto_chunk chunk;
    grotto_error error;

    const bool built = worker && grotto_spec_read(argv[1], strlen(argv[1]), &spec, &error) == GROTTO_OK &&
                       grotto_cave_plan(spec, worker, NULL, &cave, &error) == GROTTO_OK &&
                       grotto_chunk_build(cave, &def, worker, &chunk, &error) == GROTTO_OK;
    if (built) {
        fwrite(chunk.bytes.data, 1, chunk.bytes.size, stdout);
        grotto_bytes_free(&chunk.bytes);
    } else {
        fprintf(stderr, "%s\n", worker ? error.detail : "Out of memory.");
    }
    grotto_cave_free(cave);
    grotto_spec_free(spec);
    grotto_worker_free(worker);
    return !built;
}
