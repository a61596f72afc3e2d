// The C client against a scripted server, for the answers that a healthy daemon does not give.
#include "mock.h"

#include <criterion/criterion.h>
#include <frame.h>
#include <grotto/client.h>
#include <libdeflate.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define ID "0123456789abcdef0123456789abcdef"

static const char manifest_json[] =
    "{\"id\":\"" ID "\",\"root\":\"" ID "\",\"parent\":null,\"generator\":1,\"voxel_size\":0.5,\"chunk_size\":16,"
    "\"bounds\":{\"min\":[null,-64,null],\"max\":[null,0,null]},\"changed\":[[1,-2,3]],\"pois\":[{\"name\":\"a\","
    "\"position\":[1,2,3],\"radius\":4,\"spawn\":null,\"meta\":{\"k\":1}}]}";

static mock server;
static grotto_client *client;
static grotto_problem problem;
static char seen[512];
static bool cancelled;

static bool is_cancelled(void *context) {
    return *(bool *)context;
}

static void begin(void) {
    mock_start(&server);
    const grotto_client_def def = {
        .url = server.url, .token = "secret", .tries = 3, .retry_delay_ms = 1, .cancel = {is_cancelled, &cancelled}};
    client = grotto_client_open(&def, NULL);
    cr_assert(client);
}

static void end(size_t requests) {
    problem = *grotto_client_problem(client);
    grotto_client_close(client);
    mock_stop(&server);
    cr_assert_eq(server.request_count, requests, "%zu requests; %s", server.request_count, problem.detail);
}

static void expect_in_request(size_t index, const char *text) {
    cr_expect(strstr(server.requests[index], text), "no %s in %s", text, server.requests[index]);
}

static bool see_bytes(void *context, const void *bytes, size_t size) {
    (void)context;
    strncat(seen, bytes, size);
    return true;
}

static void see_progress(void *context, uint64_t done, uint64_t total) {
    snprintf(strchr(seen, 0), 32, "%d/%d ", (int)done, (int)total);
    cancelled = context != NULL;
}

static bool see_chunk(void *stop, grotto_chunk_key key, const grotto_chunk *chunk) {
    const char *const fills[] = {[GROTTO_GEOMETRY] = "", [GROTTO_ALL_ROCK] = "rock", [GROTTO_ALL_AIR] = "air"};
    snprintf(strchr(seen, 0), 32, "%d=%s%.*s ", key.x, fills[chunk->content], (int)chunk->bytes.size,
             chunk->bytes.size ? (const char *)chunk->bytes.data : "");
    return !stop;
}

static const grotto_receiver receiver = {see_chunk, NULL};
static gr_buffer frames;

// A payload that starts with "z" is gzipped.
static void add_frame(gr_frame_kind kind, int32_t x, const char *payload) {
    gr_frame frame = {.kind = kind, .x = x, .gzipped = *payload == 'z', .size = (uint32_t)strlen(payload)};
    char zipped[128];
    if (frame.gzipped) {
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
        frame.size = (uint32_t)libdeflate_gzip_compress(compressor, payload, frame.size, zipped, sizeof zipped);
        libdeflate_free_compressor(compressor);
    }
    gr_frame_write_header(&frame, gr_buffer_extend(&frames, GR_FRAME_HEADER_BYTES));
    gr_buffer_append(&frames, frame.gzipped ? zipped : payload, frame.size);
}

static void answer_with_frames(size_t missing_bytes) {
    mock_add_cut(&server, "200 OK", frames.data, frames.size, frames.size - missing_bytes);
    gr_buffer_free(&frames);
}

TestSuite(client, .timeout = 120);

Test(client, waits_as_long_as_a_busy_server_asks_then_reads_the_manifest) {
    mock_add(&server, "503 Busy\r\nRetry-After: 1", "{}");
    mock_add(&server, "201 Created", manifest_json);
    begin();
    struct timespec before, after;
    clock_gettime(CLOCK_MONOTONIC, &before);
    grotto_manifest cave;
    cr_assert(grotto_client_create(client, "{}", 2, &cave));
    clock_gettime(CLOCK_MONOTONIC, &after);
    end(2);
    cr_expect_geq((double)(after.tv_sec - before.tv_sec) + (double)(after.tv_nsec - before.tv_nsec) / 1e9, 1);
    expect_in_request(1, "POST /base/caves ");
    expect_in_request(1, "Authorization: Bearer secret\r\n");
    cr_expect(!strcmp(cave.id, ID) && !*cave.parent && cave.chunk_size == 16 && problem.fault == GROTTO_FAULT_NONE);
    cr_expect(cave.bounds.min[0] == -INFINITY && cave.bounds.min[1] == -64 && cave.changed.keys[0].y == -2);
    cr_expect(cave.poi_count == 1 && !cave.pois[0].has_spawn && !strcmp(cave.pois[0].meta, "{\"k\":1}"));
    grotto_manifest_free(&cave);
}

Test(client, reports_a_problem_document_and_does_not_try_again) {
    mock_add(&server, "422 No", "{\"detail\":\"Too \\u001b[31m big.\",\"pointer\":\"/pois\",\"line\":2,\"column\":3}");
    begin();
    cr_expect(!grotto_client_create(client, "{}", 2, NULL));
    end(1);
    cr_expect(problem.fault == GROTTO_FAULT_REFUSED && problem.status == 422 && problem.line == 2 &&
              problem.column == 3);
    cr_expect(!strcmp(problem.detail, "Too  [31m big.") && !strcmp(problem.pointer, "/pois"));
}

Test(client, gives_up_on_a_proxy_that_keeps_failing) {
    for (int i = 0; i < 4; i++)
        mock_add(&server, "502 Bad Gateway", "<html>");
    begin();
    cr_expect(!grotto_client_manifest(client, ID, NULL));
    end(3);
    cr_expect(problem.status == 502 && strstr(problem.detail, "502"));
}

Test(client, does_not_follow_redirects_or_take_a_web_page_for_an_answer) {
    mock_add(&server, "302 Found\r\nLocation: /elsewhere", "");
    mock_add(&server, "200 OK", "<html>");
    mock_add(&server, "200 OK", "<html><body>This is not a stream.</body></html>");
    begin();
    cr_expect(!grotto_client_manifest(client, ID, NULL) && grotto_client_problem(client)->status == 302);
    cr_expect(!grotto_client_manifest(client, ID, NULL) &&
              grotto_client_problem(client)->fault == GROTTO_FAULT_PROTOCOL);
    cr_expect(!grotto_client_stream(client, ID, NULL, NULL, receiver));
    end(3);
    cr_expect_eq(problem.fault, GROTTO_FAULT_PROTOCOL);
}

Test(client, polls_a_mesh_and_delivers_each_byte_once) {
    mock_add(&server, "202 Accepted", "{\"done\":3,\"total\":8}");
    mock_add_cut(&server, "200 OK", "abcdefgh", 8, 5);
    mock_add_cut(&server, "200 OK", "abcdefgh", 8, 2);
    mock_add(&server, "200 OK", "abcdefgh");
    begin();
    const grotto_selection box = {GROTTO_IN_BOX, .box = {{-1, 0.5, 0}, {1e20, 2, 3}}, .lod = 2};
    const grotto_output output = {GROTTO_GLTF, GROTTO_LAYER_SHELL | GROTTO_LAYER_WATER, true, 0};
    cr_expect(grotto_client_mesh(client, ID, &box, &output, (grotto_sink){see_bytes, see_progress, NULL}));
    end(4);
    cr_expect_str_eq(seen, "3/8 abcdefgh");
    expect_in_request(0, "/mesh.gltf?layers=shell,water&compression=meshopt&min=-1.0,0.5,0.0&max=1e20,2.0,3.0&lod=2 ");
    expect_in_request(0, "Prefer: respond-async");
}

Test(client, stops_waiting_when_cancelled) {
    mock_add(&server, "202 Accepted\r\nRetry-After: 600", "{\"done\":0,\"total\":8}");
    begin();
    cr_expect(!grotto_client_mesh(client, ID, NULL, NULL, (grotto_sink){see_bytes, see_progress, &cancelled}));
    end(1);
    cr_expect_eq(problem.fault, GROTTO_FAULT_STOPPED);
}

Test(client, tells_air_from_rock) {
    mock_add(&server, "204 No Content\r\nGrotto-Fill: air", "");
    mock_add(&server, "204 No Content\r\nGrotto-Fill: rock", "");
    mock_add(&server, "200 OK", "glb");
    begin();
    for (int32_t x = 0; x < 3; x++)
        cr_expect(grotto_client_chunk(client, ID, (grotto_chunk_key){1, x, -5, 6}, NULL, receiver));
    end(3);
    cr_expect_str_eq(seen, "0=air 1=rock 2=glb ");
    expect_in_request(2, "/chunks/1/2/-5/6.glb ");
}

// More failures in all than `tries`: progress starts the count again.
Test(client, resumes_a_stream_after_its_last_whole_chunk) {
    add_frame(GR_FRAME_CHUNK, 1, "one");
    add_frame(GR_FRAME_CHUNK, 2, "two");
    answer_with_frames(1);
    add_frame(GR_FRAME_CHUNK, 2, "zipped");
    answer_with_frames(0);
    add_frame(GR_FRAME_CHUNK, 3, "three");
    add_frame(GR_FRAME_ERROR, 0, "{\"status\":503}");
    answer_with_frames(0);
    add_frame(GR_FRAME_END, 0, "");
    answer_with_frames(0);
    begin();
    cr_expect(grotto_client_stream(client, ID, NULL, NULL, receiver));
    end(4);
    cr_expect_str_eq(seen, "1=one 2=zipped 3=three ");
    expect_in_request(1, "/chunks?after=0,1,0,0 ");
    expect_in_request(3, "/chunks?after=0,3,0,0 ");
}

Test(client, resumes_a_list_with_what_is_left) {
    add_frame(GR_FRAME_ALL_ROCK, 7, "");
    add_frame(GR_FRAME_CHUNK, 8, "eight");
    answer_with_frames(10);
    add_frame(GR_FRAME_CHUNK, 8, "eight");
    add_frame(GR_FRAME_ALL_AIR, 9, "");
    add_frame(GR_FRAME_END, 0, "");
    answer_with_frames(0);
    begin();
    grotto_chunk_key keys[] = {{.x = 7}, {.x = 8}, {.x = 9}};
    cr_expect(grotto_client_stream_list(client, ID, (grotto_chunk_list){keys, 3}, NULL, receiver));
    end(2);
    cr_expect_str_eq(seen, "7=rock 8=eight 9=air ");
    expect_in_request(1, "{\"chunks\":[[0,8,0,0],[0,9,0,0]]}");
}

Test(client, a_stream_ends_at_an_error_frame_or_when_told_to) {
    add_frame(GR_FRAME_ERROR, 0, "{\"status\":422,\"detail\":\"No.\"}");
    answer_with_frames(0);
    add_frame(GR_FRAME_CHUNK, 1, "one");
    add_frame(GR_FRAME_CHUNK, 2, "two");
    answer_with_frames(0);
    begin();
    cr_expect(!grotto_client_stream(client, ID, NULL, NULL, receiver) && grotto_client_problem(client)->status == 422);
    cr_expect(!grotto_client_stream(client, ID, NULL, NULL, (grotto_receiver){see_chunk, seen}));
    end(2);
    cr_expect(problem.fault == GROTTO_FAULT_STOPPED && !strcmp(seen, "1=one "));
}

Test(client, an_edit_keeps_its_key_through_tries_and_the_next_gets_another) {
    mock_add_cut(&server, "201 Created", manifest_json, sizeof manifest_json, 10);
    mock_add(&server, "200 OK", manifest_json);
    mock_add(&server, "201 Created", manifest_json);
    begin();
    grotto_edit dig = {GROTTO_DIG, GROTTO_SPHERE, .center = {1, 2, 3}, .radius = 0.5};
    for (int i = 0; i < 2; i++)
        cr_expect(grotto_client_edit(client, "a/b ?", (grotto_edits){&dig, 1}, NULL, NULL));
    end(3);
    expect_in_request(0, "POST /base/worlds/a%2Fb%20%3F/edits ");
    expect_in_request(0, "Idempotency-Key: ");
    cr_expect(strcmp(server.requests[0], server.requests[1]) == 0 &&
              strcmp(server.requests[1], server.requests[2]) != 0);
}

#define SAVE_HEAD "200 OK\r\nContent-Type: application/vnd.grotto.save"

static const char *read_all(FILE *file) {
    rewind(file);
    seen[fread(seen, 1, sizeof seen - 1, file)] = '\0';
    return seen;
}

Test(client, a_cut_save_starts_again_and_a_failed_one_leaves_nothing) {
    mock_add_cut(&server, SAVE_HEAD, "a longer world", 14, 12);
    mock_add(&server, SAVE_HEAD, "short");
    mock_add_cut(&server, SAVE_HEAD, "another", 7, 3);
    mock_add(&server, "200 OK\r\nContent-Type: text/html", "<html>");
    begin();
    FILE *file = tmpfile();
    fputs("game:", file);
    cr_expect(grotto_client_save(client, "w", file));
    cr_expect_str_eq(read_all(file), "game:short");
    cr_expect(!grotto_client_save(client, "w", file));
    end(4);
    cr_expect_eq(problem.fault, GROTTO_FAULT_PROTOCOL);
    cr_expect_str_eq(read_all(file), "game:short");
    expect_in_request(0, "GET /base/worlds/w/save ");
    fclose(file);
}

Test(client, a_save_is_not_tried_again_into_a_used_pipe_or_a_full_disk) {
    mock_add(&server, "503 Busy", "");
    mock_add_cut(&server, SAVE_HEAD, "world", 5, 3);
    mock_add(&server, SAVE_HEAD, "world");
    begin();
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    FILE *piped = fdopen(ends[1], "w"), *full = fopen("/dev/full", "w");
    cr_expect(!grotto_client_save(client, "w", piped) &&
              grotto_client_problem(client)->fault == GROTTO_FAULT_CONNECTION);
    cr_expect(!grotto_client_save(client, "w", full));
    end(3);
    cr_expect(problem.fault == GROTTO_FAULT_FILE && strstr(problem.detail, "space"));
    fclose(piped);
    fclose(full);
    close(ends[0]);
}

Test(client, a_restore_sends_the_same_bytes_in_each_try_and_the_next_request_has_none) {
    mock_add(&server, "503 Busy", "");
    for (int i = 0; i < 3; i++)
        mock_add(&server, "200 OK", manifest_json);
    begin();
    FILE *file = tmpfile();
    fputs("game:world", file);
    fseek(file, 5, SEEK_SET);
    cr_expect(grotto_client_restore(client, "w", file, NULL, NULL));
    fclose(file);
    cr_expect(grotto_client_upgrade(client, "w", NULL, NULL) && grotto_client_world(client, "w", NULL));
    end(4);
    expect_in_request(0, "PUT /base/worlds/w/save ");
    expect_in_request(0, "\r\n\r\nworld");
    cr_expect_str_eq(server.requests[0], server.requests[1]);
    expect_in_request(2, "POST /base/worlds/w/upgrade ");
    expect_in_request(2, "Content-Length: 0\r\n");
    expect_in_request(3, "GET /base/worlds/w ");
}

// Programs put ids into paths.
Test(client, refuses_a_manifest_whose_id_is_not_one) {
    char forged[sizeof manifest_json];
    memcpy(forged, manifest_json, sizeof forged);
    strstr(forged, ID)[2] = '/';
    mock_add(&server, "200 OK", forged);
    begin();
    cr_expect(!grotto_client_world(client, "w", NULL));
    end(1);
    cr_expect_eq(problem.fault, GROTTO_FAULT_PROTOCOL);
}

Test(client, sends_nothing_for_a_bad_argument) {
    begin();
    grotto_edit dig = {.radius = 1}, nowhere = {.center = {NAN}};
    cr_expect(!grotto_client_manifest(client, "../worlds", NULL));
    cr_expect(!grotto_client_delete_world(client, ".."));
    cr_expect(!grotto_client_edit(client, "w", (grotto_edits){&dig, 1}, "k\r\nHost: x", NULL));
    cr_expect(!grotto_client_edit(client, "w", (grotto_edits){&nowhere, 1}, NULL, NULL));
    cr_expect(!grotto_client_stream(client, ID, &(grotto_selection){GROTTO_IN_SPHERE, .radius = NAN}, NULL, receiver));
    cr_expect(!grotto_client_get(client, "healthz", (grotto_sink){.write = see_bytes}));
    end(0);
    cr_expect_eq(problem.fault, GROTTO_FAULT_ARGUMENT);
    cr_expect(!grotto_client_open(&(grotto_client_def){.url = "file:///tmp"}, &problem) &&
              strstr(problem.detail, "URL"));
    cr_expect(!grotto_client_open(&(grotto_client_def){.token = "a\nb"}, &problem) && strstr(problem.detail, "token"));
}

#define EVENTS "200 OK\r\nContent-Type: text/event-stream"
#define EDIT_EVENT(run)                                                                                                \
    "event: edit\nid: " ID "\ndata: {\"id\":\"" ID "\",\"parent\":\"" ID "\",\"cursor\":\"" ID "." run                 \
    "\",\"edits\":[]}\n"

static void answer_with_events(const char *text, bool stalls) {
    server.stalls[server.answer_count] = stalls;
    mock_add_cut(&server, EVENTS, text, strlen(text) + 1, strlen(text));
}

static bool see_event(void *cancels, const grotto_event *event) {
    snprintf(strchr(seen, 0), 32, "%s ", event->kind == GROTTO_EVENT_DELETED ? "deleted" : strchr(event->cursor, '.'));
    cancelled = cancels != NULL;
    return true;
}

Test(client, resumes_events_from_the_last_cursor_for_as_long_as_it_takes) {
    answer_with_events("retry: 1000\nid: " ID ".0\n\n" EDIT_EVENT("1"), true);
    answer_with_events(":\n\n" EDIT_EVENT("1") "\nevent: novelty\ndata: {}\n\nevent: edit\nid: " ID "\nda", false);
    for (int i = 0; i < 3; i++)
        mock_add(&server, "502 Bad Gateway", "");
    answer_with_events(EDIT_EVENT("2") "\nevent: problem\ndata: {\"status\":409}\n\n", false);
    mock_add(&server, "404 Not Found", "{}");
    begin();
    cr_expect(grotto_client_events(client, "w", (grotto_listener){see_event, .silence_seconds = 1}));
    end(7);
    cr_expect_str_eq(seen, ".1 .2 deleted ");
    expect_in_request(0, "GET /base/worlds/w/events HTTP");
    expect_in_request(1, "?since=" ID ".0 ");
    expect_in_request(5, "?since=" ID ".1 ");
    expect_in_request(6, "?since=" ID ".2 ");
}

Test(client, stops_listening_when_cancelled_or_for_what_is_no_passing_fault) {
    mock_add(&server, "404 Not Found", "{}");
    mock_add(&server, "200 OK", "<html>\n\n");
    answer_with_events("event: edit\ndata: {}\n\n", false);
    answer_with_events("event: problem\ndata: {\"status\":500}\n\n", false);
    answer_with_events(EDIT_EVENT("0") "\n", true);
    begin();
    const grotto_fault faults[] = {GROTTO_FAULT_REFUSED, GROTTO_FAULT_PROTOCOL, GROTTO_FAULT_PROTOCOL,
                                   GROTTO_FAULT_REFUSED, GROTTO_FAULT_STOPPED};
    for (size_t i = 0; i < 5; i++) {
        cr_expect(!grotto_client_events(client, "w", (grotto_listener){see_event, &cancelled, .since = ID}));
        cr_expect_eq(grotto_client_problem(client)->fault, faults[i], "case %zu", i);
    }
    end(5);
    cr_expect_str_eq(seen, ".0 ");
}

static bool see_listed(void *context, const grotto_listed *item) {
    (void)context;
    snprintf(strchr(seen, 0), 64, "%s:%s ", item->name, item->expires ? item->expires : "never");
    return true;
}

Test(client, follows_a_list_over_its_pages) {
    mock_add(&server, "200 OK",
             "{\"caves\":[{\"id\":\"" ID "\",\"name\":\"a\",\"expires\":null}],\"next\":\"/caves?after=a\"}");
    mock_add(&server, "200 OK", "{\"caves\":[{\"id\":\"" ID "\",\"name\":\"b\",\"expires\":\"soon\"}],\"next\":null}");
    begin();
    cr_expect(grotto_client_list_caves(client, (grotto_lister){see_listed, .prefix = "a&?", .newest_first = true}));
    end(2);
    cr_expect_str_eq(seen, "a:never b:soon ");
    expect_in_request(0, "GET /base/caves?order=newest&prefix=a%26%3F ");
    expect_in_request(1, "GET /base/caves?after=a ");
}

Test(client, sends_no_edit_that_would_lose_its_material_meta_or_condition) {
    grotto_edit plain = {GROTTO_FILL, GROTTO_SPHERE, .radius = 1}, numbered = plain;
    numbered.material = 3;
    const grotto_edit_request requests[] = {
        {.edits = {&numbered, 1}}, {.edits = {&plain, 1}, .meta = "1, \"edits\": []"}, {.edits = {&plain, 1}}};
    begin();
    for (size_t i = 0; i < 3; i++) {
        const grotto_write_options options = {.if_match = i == 2 ? "" : NULL};
        cr_expect(!grotto_client_edit_with(client, "w", &requests[i], &options, NULL));
        cr_expect_eq(grotto_client_problem(client)->fault, GROTTO_FAULT_ARGUMENT, "case %zu", i);
    }
    end(0);
}
