// remote SPEC URL: writes the GLB of chunk 0/0/-1/0 to standard output, from a daemon. It is both C and C++.
#include <grotto/client.h>

#include <string.h>

static bool write_chunk(void *file, grotto_chunk_key key, const grotto_chunk *chunk) {
    (void)key;
    return fwrite(chunk->bytes.data, 1, chunk->bytes.size, (FILE *)file) == chunk->bytes.size;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    grotto_client_def def;
    memset(&def, 0, sizeof def);
    def.url = argv[2];
    grotto_client *client = grotto_client_open(&def, NULL);
    if (!client)
        return 2;

    grotto_chunk_key key = {0, 0, -1, 0};
    const grotto_chunk_list list = {&key, 1};
    const grotto_receiver receiver = {write_chunk, stdout};
    grotto_manifest manifest;
    bool fetched = grotto_client_create(client, argv[1], strlen(argv[1]), &manifest);
    if (fetched) {
        fetched = grotto_client_stream_list(client, manifest.id, list, NULL, receiver);
        grotto_manifest_free(&manifest);
    }
    if (!fetched)
        fprintf(stderr, "%s\n", grotto_client_problem(client)->detail);
    grotto_client_close(client);
    return !fetched;
}
