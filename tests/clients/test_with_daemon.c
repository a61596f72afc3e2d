// The C client against a real grottod, judged by what the library builds in this process.
#include "base/buffer.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <ftw.h>
#include <grotto/client.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const char spec_json[] = "{\"bounds\": {\"min\": [-20, -60, -20], \"max\": [20, 0, 20]}, \"pois\": [{\"name\": "
                                "\"hall\", \"position\": [0, -10, 0], \"radius\": 6, \"meta\": [1]}]}";
static const grotto_output shell = {GROTTO_GLB, GROTTO_LAYER_SHELL, false, 0};

static char folder[] = "/tmp/grotto-test-XXXXXX";
static pid_t daemon_id;
static grotto_client *client;
static grotto_manifest manifest;
static grotto_worker *worker;
static grotto_cave *cave;

#define REQUIRE(call) cr_assert(call, "%s: %s", #call, grotto_client_problem(client)->detail)

static int find_free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert(bind(probe, (struct sockaddr *)&address, sizeof address) == 0 &&
              getsockname(probe, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0);
    close(probe);
    return ntohs(address.sin_port);
}

// The client's own retries wait for the daemon to listen.
static void start(void) {
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", find_free_port());
    cr_assert(mkdtemp(folder));
    daemon_id = fork();
    if (daemon_id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execle(GROTTOD, "grottod", "--listen", address, "--data", folder, (char *)NULL,
               (char *[]){"GROTTO_TOKEN=a-token-for-the-c-client", NULL});
        _exit(1);
    }
    client = grotto_client_open(
        &(grotto_client_def){.url = address, .token = "a-token-for-the-c-client", .tries = 16, .retry_delay_ms = 10},
        NULL);
    REQUIRE(grotto_client_create(client, spec_json, strlen(spec_json), &manifest));

    grotto_spec *spec = NULL;
    worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    cr_assert(!grotto_spec_read(spec_json, strlen(spec_json), &spec, NULL) &&
              !grotto_cave_plan(spec, worker, NULL, &cave, NULL));
    cr_assert_str_eq(manifest.id, grotto_spec_id(spec));
    grotto_spec_free(spec);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void stop(void) {
    grotto_manifest_free(&manifest);
    grotto_client_close(client);
    grotto_cave_free(cave);
    grotto_worker_free(worker);
    if (daemon_id > 0 && kill(daemon_id, SIGKILL) == 0)
        waitpid(daemon_id, NULL, 0);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

TestSuite(with_daemon, .init = start, .fini = stop, .timeout = 300);

static bool collect(void *buffer, const void *bytes, size_t size) {
    gr_buffer_append(buffer, bytes, size);
    return true;
}

typedef struct tally {
    grotto_edits edits;
    size_t chunks, with_geometry;
} tally;

static bool judge(void *context, grotto_chunk_key key, const grotto_chunk *chunk) {
    tally *seen = context;
    grotto_chunk own;
    cr_assert(!grotto_chunk_build(cave, &(grotto_chunk_def){key, shell, seen->edits, NULL}, worker, &own, NULL));
    cr_expect(own.content == chunk->content && own.bytes.size == chunk->bytes.size &&
              (!own.bytes.size || memcmp(own.bytes.data, chunk->bytes.data, own.bytes.size) == 0));
    grotto_bytes_free(&own.bytes);
    seen->chunks++;
    seen->with_geometry += chunk->content == GROTTO_GEOMETRY;
    return true;
}

Test(with_daemon, gets_a_cave_in_every_way) {
    cr_expect(manifest.poi_count == 1 && manifest.pois[0].position[1] == -10 && manifest.bounds.min[1] == -60);
    cr_expect(!strcmp(manifest.pois[0].name, "hall") && !strcmp(manifest.pois[0].meta, "[1]"));

    tally streamed = {0}, listed = {0};
    const grotto_selection near = {GROTTO_IN_SPHERE, .center = {0, -10, 0}, .radius = 30};
    grotto_chunk_key keys[] = {{0, 0, -1, 0}, {0, 90, 0, 0}, {1, -1, -1, -1}};
    REQUIRE(grotto_client_stream(client, manifest.id, &near, &shell, (grotto_receiver){judge, &streamed}));
    REQUIRE(grotto_client_stream_list(client, manifest.id, (grotto_chunk_list){keys, 3}, &shell,
                                      (grotto_receiver){judge, &listed}));
    for (size_t i = 0; i < 2; i++)
        REQUIRE(grotto_client_chunk(client, manifest.id, keys[i], &shell, (grotto_receiver){judge, &listed}));
    cr_expect(streamed.chunks >= 4 && streamed.with_geometry == streamed.chunks);
    cr_expect(listed.chunks == 5 && listed.with_geometry == 3);

    gr_buffer mesh = {0};
    REQUIRE(grotto_client_mesh(client, manifest.id, NULL, NULL, (grotto_sink){collect, NULL, &mesh}));
    cr_expect(mesh.size > 1000 && memcmp(mesh.data, "glTF", 4) == 0);
    gr_buffer_free(&mesh);

    cr_expect(!grotto_client_create(client, "{\n\"seed\"}", 9, NULL));
    cr_expect(grotto_client_problem(client)->status == 400 && grotto_client_problem(client)->line == 2);
    REQUIRE(grotto_client_delete(client, manifest.id));
    cr_expect(!grotto_client_manifest(client, manifest.id, NULL) && grotto_client_problem(client)->status == 404);
}

Test(with_daemon, digs_in_a_world) {
    grotto_edit edits[] = {
        {GROTTO_DIG, GROTTO_SPHERE, .center = {8.1, -40, 8}, .radius = 3},
        {GROTTO_DIG, GROTTO_CAPSULE, .from = {8, -40, 8}, .to = {-8, -41, 8}, .radius = 1.5},
        {GROTTO_FILL, GROTTO_BOX, .center = {8, -40, 8}, .size = {1, 9, 2}, .rotation = {0, 30, 10}},
    };
    tally seen = {.edits = {edits, 3}};
    grotto_manifest dug, again, newest;
    REQUIRE(grotto_client_start_world(client, "match-1", manifest.id, NULL));
    REQUIRE(grotto_client_edit(client, "match-1", seen.edits, "first", &dug));
    REQUIRE(grotto_client_edit(client, "match-1", seen.edits, "first", &again));
    REQUIRE(grotto_client_world(client, "match-1", &newest));
    cr_expect(!strcmp(dug.parent, manifest.id) && !strcmp(again.id, dug.id) && !strcmp(newest.id, dug.id));
    REQUIRE(grotto_client_stream_list(client, dug.id, dug.changed, &shell, (grotto_receiver){judge, &seen}));
    cr_expect(seen.chunks == dug.changed.count && seen.with_geometry >= 2);

    cr_expect(!grotto_client_delete(client, manifest.id) && grotto_client_problem(client)->status == 409);
    REQUIRE(grotto_client_delete_world(client, "match-1"));
    grotto_manifest_free(&dug);
    grotto_manifest_free(&again);
    grotto_manifest_free(&newest);
}

Test(with_daemon, saves_restores_and_upgrades_a_world) {
    static const char old_spec[] = "{\"generator\": 1, \"pois\": [{\"name\": \"hall\", \"position\": [0, -10, 0]}]}";
    grotto_edit dig = {GROTTO_DIG, GROTTO_SPHERE, .center = {0, -16, 0}, .radius = 3};
    grotto_manifest old, dug, restored, upgraded;
    REQUIRE(grotto_client_create(client, old_spec, strlen(old_spec), &old));
    REQUIRE(grotto_client_start_world(client, "old", old.id, NULL));
    REQUIRE(grotto_client_edit(client, "old", (grotto_edits){&dig, 1}, NULL, &dug));
    FILE *file = tmpfile();
    REQUIRE(grotto_client_save(client, "old", file));
    rewind(file);
    REQUIRE(grotto_client_restore(client, "copy", file, &restored));
    cr_expect_str_eq(restored.id, dug.id);

    REQUIRE(grotto_client_upgrade(client, "copy", &upgraded));
    cr_expect(restored.generator == 1 && upgraded.generator == GROTTO_GENERATOR && upgraded.edit_count == 1);
    rewind(file);
    cr_expect(!grotto_client_restore(client, "copy", file, NULL) && grotto_client_problem(client)->status == 409);
    fclose(file);
    grotto_manifest_free(&old);
    grotto_manifest_free(&dug);
    grotto_manifest_free(&restored);
    grotto_manifest_free(&upgraded);
}
