// The C client against a real grottod, judged by what the library builds in this process.
#include "base/buffer.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <ftw.h>
#include <grotto/client.h>
#include <grotto/textures.h>
#include <math.h>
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

Test(with_daemon, gets_the_materials_and_images_that_the_library_makes) {
    gr_buffer json = {0}, png = {0};
    grotto_bytes own = {0};
    REQUIRE(grotto_client_materials(client, manifest.id, (grotto_sink){collect, NULL, &json}));
    cr_assert(!grotto_cave_write_materials(cave, &own, NULL));
    cr_assert(own.size == json.size && memcmp(own.data, json.data, own.size) == 0);

    char hash[GROTTO_IMAGE_HASH_LENGTH + 1] = {0};
    memcpy(hash, (const char *)memmem(json.data, json.size, "/textures/", 10) + 10, GROTTO_IMAGE_HASH_LENGTH);
    grotto_textures *textures = grotto_textures_create();
    const grotto_bytes *made;
    REQUIRE(grotto_client_image(client, hash, (grotto_sink){collect, NULL, &png}));
    cr_assert(!grotto_textures_image(textures, hash, &made, NULL));
    cr_expect(made->size == png.size && memcmp(made->data, png.data, png.size) == 0);
    cr_expect(!grotto_client_image(client, "../caves", (grotto_sink){collect, NULL, &png}) &&
              grotto_client_problem(client)->status == 404);
    grotto_textures_free(textures);
    grotto_bytes_free(&own);
    gr_buffer_free(&json);
    gr_buffer_free(&png);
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
    REQUIRE(grotto_client_restore(client, "copy", file, NULL, &restored));
    cr_expect_str_eq(restored.id, dug.id);

    REQUIRE(grotto_client_upgrade(client, "copy", NULL, &upgraded));
    cr_expect(restored.generator == 1 && upgraded.generator == GROTTO_GENERATOR && upgraded.edit_count == 1);
    rewind(file);
    cr_expect(!grotto_client_restore(client, "copy", file, NULL, NULL) && grotto_client_problem(client)->status == 409);
    fclose(file);
    grotto_manifest_free(&old);
    grotto_manifest_free(&dug);
    grotto_manifest_free(&restored);
    grotto_manifest_free(&upgraded);
}

// Six slabs round a block, after a paint that holds them all; then a rough dig that takes in the whole hall.
static grotto_edit quarry[9] = {
    {GROTTO_PAINT, GROTTO_SPHERE, .center = {8, -40, 8}, .radius = 8},
    [7] = {GROTTO_DIG, GROTTO_CAPSULE, .from = {-2, -10, 0}, .to = {2, -10, 0}, .radius = 8, .roughness = 0.25},
    {GROTTO_DIG, GROTTO_BOX, .center = {-9.75, -49.75, 0.25}, .size = {0.1, 4, 4}},
};
static const grotto_edit_request quarry_request = {{quarry, 9}, (const char *[9]){"gold"}, "{\"by\":[3,\"\\n\"]}"};

static grotto_manifest dig_quarry(const char *world) {
    for (int i = 0; i < 6; i++) {
        quarry[1 + i] = (grotto_edit){GROTTO_DIG, GROTTO_BOX, .center = {8, -40, 8}, .size = {4, 4, 4}};
        quarry[1 + i].center[i / 2] += i % 2 ? 1.5 : -1.5;
        quarry[1 + i].size[i / 2] = 1;
    }
    grotto_manifest dug;
    const grotto_write_options options = {.if_match = manifest.id, .report = true};
    REQUIRE(grotto_client_start_world(client, world, manifest.id, NULL));
    REQUIRE(grotto_client_edit_with(client, world, &quarry_request, &options, &dug));
    return dug;
}

static void expect_quarry(const grotto_edit_request *request) {
    cr_assert_eq(request->edits.count, 9);
    cr_expect_arr_eq(request->edits.items, quarry, sizeof quarry);
    cr_expect(!strcmp(request->materials[0], "gold") && !request->materials[1]);
    cr_expect_str_eq(request->meta, quarry_request.meta);
}

static void expect_report(const grotto_report *report, const grotto_report *own) {
    cr_assert(report->yield.count == own->yield.count && report->debris_count == 1 && own->debris_count == 1);
    for (size_t i = 0; i < own->yield.count; i++) {
        cr_expect_str_eq(report->yield.items[i].material, own->yield.items[i].material);
        cr_expect_float_eq(report->yield.items[i].volume, own->yield.items[i].volume, 1e-3);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        cr_expect_float_eq(report->debris->position[axis], own->debris->position[axis], 1e-3);
        cr_expect_float_eq(report->debris->size[axis], own->debris->size[axis], 1e-3);
    }
    cr_expect_str_eq(report->debris->yield.items[0].material, "gold");
    cr_assert(own->removed_prop_count > 0 && report->removed_prop_count == own->removed_prop_count);
    cr_expect_arr_eq(report->removed_props, own->removed_props, own->removed_prop_count * sizeof(uint64_t));
    cr_expect(report->too_thin_count == 1 && report->too_thin[0] == 8);
}

Test(with_daemon, gives_the_report_that_the_library_makes) {
    grotto_manifest dug = dig_quarry("w");
    grotto_report *later = NULL, *own = NULL;
    REQUIRE(grotto_client_report(client, dug.id, &later));

    grotto_cache *cache = grotto_cache_create(1 << 26);
    grotto_query *query = NULL;
    grotto_request request;
    quarry[0].material = grotto_spec_material(grotto_cave_spec(cave), "gold");
    cr_assert(!grotto_query_open(&(grotto_query_def){.cave = cave, .cache = cache, .worker = worker}, &query, NULL) &&
              !grotto_request_make(grotto_cave_spec(cave), quarry_request.edits, NULL, &request, NULL) &&
              !grotto_request_settle(query, &request, NULL) && !grotto_report_make(query, &request, &own, NULL));
    expect_report(dug.report, own);
    expect_report(later, own);
    grotto_report_free(own);
    grotto_request_free(&request);
    grotto_query_free(query);
    grotto_cache_free(cache);
    grotto_client_free(later);
    grotto_manifest_free(&dug);
}

// The quarry, a request that lies on two pages, and a short one.
static bool judge_request(void *context, const char *id, const grotto_edit_request *request) {
    grotto_manifest **made = context;
    cr_expect(strcmp(id, (*made)->id) == 0);
    if ((*made)->edit_count == 9)
        expect_quarry(request);
    else
        cr_expect(!request->meta &&
                  request->edits.items[request->edits.count - 1].radius == 1 + (double)request->edits.count / 512);
    ++*made;
    return true;
}

Test(with_daemon, reads_whole_requests_from_the_history) {
    static grotto_edit fills[1000];
    for (size_t i = 0; i < 1000; i++)
        fills[i] =
            (grotto_edit){GROTTO_FILL, GROTTO_SPHERE, .center = {0, -50, 0}, .radius = 1 + (double)(i + 1) / 512};
    grotto_manifest made[3] = {dig_quarry("w")}, *next = made;
    REQUIRE(grotto_client_edit(client, "w", (grotto_edits){fills, 1000}, NULL, &made[1]));
    REQUIRE(grotto_client_edit(client, "w", (grotto_edits){fills, 200}, NULL, &made[2]));
    REQUIRE(grotto_client_history(client, made[2].id, judge_request, &next));
    cr_expect(next == made + 3 && !made[1].report);
    for (size_t i = 0; i < 3; i++)
        grotto_manifest_free(&made[i]);
}

static char last_cursor[128];

// Takes one event: the quarry, or after that its undoing.
static bool judge_event(void *context, const grotto_event *event) {
    const grotto_manifest *dug = context;
    if (*last_cursor) {
        cr_assert_eq(event->kind, GROTTO_EVENT_RESET);
        cr_expect(!strcmp(event->id, manifest.id) && !strcmp(event->previous, dug->id) &&
                  !strcmp(event->reason, "rewind"));
        return false;
    }
    cr_assert(!strcmp(event->id, dug->id) && !strcmp(event->previous, manifest.id) &&
              event->changed.count == dug->changed.count);
    cr_expect_arr_eq(event->changed.keys, dug->changed.keys, dug->changed.count * sizeof(grotto_chunk_key));
    expect_quarry(&event->request);
    snprintf(last_cursor, sizeof last_cursor, "%s", event->cursor);
    return false;
}

static bool count_expiring(void *count, const grotto_listed *item) {
    *(int *)count += item->expires != NULL && !strcmp(item->root, manifest.id);
    return true;
}

Test(with_daemon, rewinds_a_world_and_hears_of_it) {
    grotto_manifest dug = dig_quarry("w"), back;
    cr_assert(!grotto_client_events(client, "w", (grotto_listener){judge_event, &dug, .since = manifest.id}) &&
              *last_cursor);
    const grotto_write_options stale = {.if_match = manifest.id};
    cr_expect(!grotto_client_rewind(client, "w", manifest.id, &stale, NULL) &&
              grotto_client_problem(client)->status == 412);
    cr_expect(!grotto_client_delete_world_with(client, "w", &stale) && grotto_client_problem(client)->status == 412);
    REQUIRE(grotto_client_rewind(client, "w", manifest.id, &(grotto_write_options){.if_match = dug.id}, &back));
    cr_expect(!strcmp(back.id, manifest.id) && back.changed.count == dug.changed.count);

    cr_expect(!grotto_client_events(client, "w", (grotto_listener){judge_event, &dug, .since = last_cursor}));
    cr_expect_eq(grotto_client_problem(client)->fault, GROTTO_FAULT_STOPPED);

    int expiring = 0;
    REQUIRE(grotto_client_start_world_with(client, "brief", dug.id, &(grotto_write_options){.expires_in = 600}, NULL));
    REQUIRE(grotto_client_list_worlds(client, (grotto_lister){.visit = count_expiring, .context = &expiring}));
    cr_expect_eq(expiring, 1);
    grotto_manifest_free(&dug);
    grotto_manifest_free(&back);
}

static void expect_near(const double point[3], const double own[3]) {
    for (size_t axis = 0; axis < 3; axis++)
        cr_expect_float_eq(point[axis], own[axis], 1e-3);
}

Test(with_daemon, gets_the_answers_that_the_library_gives) {
    grotto_cache *cache = grotto_cache_create(1 << 26);
    grotto_query *query = NULL;
    const grotto_spots_def wanted = {"hall", 2, 4.5, GROTTO_ON_FLOOR, UINT64_MAX};
    grotto_spot spots[2], own_spots[2];
    size_t found = 0, own_found = 0;
    cr_assert(!grotto_query_open(&(grotto_query_def){.cave = cave, .cache = cache, .worker = worker}, &query, NULL) &&
              !grotto_query_spots(query, &wanted, own_spots, &own_found, NULL));
    REQUIRE(grotto_client_spots(client, manifest.id, &wanted, spots, &found));
    cr_assert(found == 2 && own_found == 2);
    expect_near(spots[1].position, own_spots[1].position);
    expect_near(spots[1].normal, own_spots[1].normal);

    const double points[][3] = {{0, -10, 0}, {0, -50, 0}};
    const grotto_ray rays[] = {{{0, -10, 0}, {3, -40, 1}}, {{0, -10, 0}, {0, -10, 1}}};
    grotto_path_def paths[2] = {{.from = {0, -50, 0}, .to = {1, -50, 0}}};
    memcpy(paths[1].from, spots[0].position, sizeof paths[1].from);
    memcpy(paths[1].to, spots[1].position, sizeof paths[1].to);
    grotto_answers *answers = NULL;
    REQUIRE(grotto_client_query(client, manifest.id, &(grotto_questions){points, 2, rays, 2, paths, 2}, &answers));

    grotto_point point;
    cr_assert(!grotto_query_points(query, points, 1, 0, &point, NULL));
    const grotto_point *air = &answers->points[0], *rock = &answers->points[1];
    cr_expect(air->air && !air->material && !strcmp(air->room, "hall") && !strcmp(air->biome, point.biome));
    cr_expect(fabs(air->floor - point.floor) < 1e-3 && fabs(air->ceiling - point.ceiling) < 1e-3);
    cr_expect(!rock->air && rock->material && !rock->room && !rock->passage[0] && isnan(rock->floor));
    grotto_hit hit;
    cr_assert(!grotto_query_rays(query, rays, 1, 0, &hit, NULL) && answers->rays[0].found && !answers->rays[1].found);
    cr_expect(!strcmp(answers->rays[0].material, hit.material) &&
              fabs(answers->rays[0].distance - hit.distance) < 1e-3);
    expect_near(answers->rays[0].position, hit.position);
    expect_near(answers->rays[0].normal, hit.normal);
    grotto_path path;
    cr_assert(!grotto_query_path(query, &paths[1], &path, NULL) && path.count > 0 &&
              answers->paths[1].count == path.count);
    cr_expect(answers->paths[0].count == 0 && fabs(answers->paths[1].length - path.length) < 1e-3);
    expect_near(answers->paths[1].points[path.count - 1], path.points[path.count - 1]);
    grotto_path_free(&path);
    grotto_client_free(answers);

    paths[1].closed = (const char *[]){"no such link"};
    paths[1].closed_count = 1;
    cr_expect(
        !grotto_client_query(client, manifest.id, &(grotto_questions){.paths = paths, .path_count = 2}, &answers) &&
        !answers);
    cr_expect_str_eq(grotto_client_problem(client)->pointer, "/paths/1/closed/0");
    grotto_query_free(query);
    grotto_cache_free(cache);
}
