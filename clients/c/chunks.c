// Single chunks, and streams of them that resume.
#include "json.h"
#include "problem.h"

#include <frame.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

bool grotto_client_chunk(grotto_client *client, const char *id, grotto_chunk_key key, const grotto_output *output,
                         grotto_receiver receiver) {
    gr_target target = gr_cave_target(id);
    gr_target_add(&target, "/chunks/%d/%d/%d/%d", key.lod, key.x, key.y, key.z);
    gr_target_extension(&target, output);
    gr_target_output(&target, output);
    if (!gr_http_send(client, &(gr_request){.target = &target}))
        return false;
    grotto_chunk chunk = {GROTTO_GEOMETRY, {client->body, client->size}};
    if (client->status == 204) {
        struct curl_header *fill = NULL;
        const bool air =
            !curl_easy_header(client->curl, "Grotto-Fill", 0, CURLH_HEADER, -1, &fill) && !strcmp(fill->value, "air");
        chunk = (grotto_chunk){.content = air ? GROTTO_ALL_AIR : GROTTO_ALL_ROCK};
    }
    return receiver.receive(receiver.context, key, &chunk) || gr_problem_stopped(&client->problem);
}

typedef struct stream {
    grotto_client *client;
    grotto_receiver receiver;
    gr_target target;
    const grotto_chunk_list *listed; // or NULL

    gr_frame_reader reader;
    struct libdeflate_decompressor *inflater;
    size_t count; // of the chunks delivered, over all tries
    grotto_chunk_key last;
    int failures;
} stream;

static bool refuse_stream(stream *chunks, const char *reason) {
    return gr_problem(&chunks->client->problem, GROTTO_FAULT_PROTOCOL, "The chunk stream cannot be read: %s", reason);
}

// gzip ends with the inflated size, in four little-endian bytes.
static bool inflate_payload(stream *chunks, const gr_frame *frame, grotto_bytes *plain) {
    for (size_t i = 1; i <= 4 && i <= frame->size; i++)
        plain->size = plain->size << 8 | frame->payload[frame->size - i];
    if (plain->size > GR_FRAME_MAX_PAYLOAD)
        return refuse_stream(chunks, "a frame would inflate past the limit.");
    plain->data = malloc(plain->size + 1);
    if (!plain->data)
        return gr_problem_no_memory(&chunks->client->problem);
    return !libdeflate_gzip_decompress(chunks->inflater, frame->payload, frame->size, plain->data, plain->size, NULL) ||
           refuse_stream(chunks, "a frame's gzip is damaged.");
}

static bool deliver(stream *chunks, const gr_frame *frame, grotto_bytes payload) {
    if (frame->kind == GR_FRAME_END)
        return true;
    if (frame->kind == GR_FRAME_ERROR)
        return gr_problem_refused(&chunks->client->problem, 500, payload.data, payload.size);
    const grotto_chunk_key key = {frame->lod, frame->x, frame->y, frame->z};
    if (chunks->listed &&
        (chunks->count == chunks->listed->count || memcmp(&key, &chunks->listed->keys[chunks->count], sizeof key) != 0))
        return refuse_stream(chunks, "it has a chunk other than the next one listed.");
    grotto_chunk chunk = {GROTTO_GEOMETRY, payload};
    if (frame->kind != GR_FRAME_CHUNK)
        chunk = (grotto_chunk){.content = frame->kind == GR_FRAME_ALL_AIR ? GROTTO_ALL_AIR : GROTTO_ALL_ROCK};
    chunks->count++;
    chunks->last = key;
    chunks->failures = 0;
    return chunks->receiver.receive(chunks->receiver.context, key, &chunk) ||
           gr_problem_stopped(&chunks->client->problem);
}

static bool take_frame(stream *chunks, const gr_frame *frame) {
    if (!frame->gzipped)
        return deliver(chunks, frame, (grotto_bytes){(uint8_t *)frame->payload, frame->size});
    grotto_bytes plain = {0};
    const bool taken = inflate_payload(chunks, frame, &plain) && deliver(chunks, frame, plain);
    free(plain.data);
    return taken;
}

static bool take_bytes(void *context, const uint8_t *bytes, size_t size) {
    stream *chunks = context;
    for (gr_frame frame;;) {
        const gr_frame_progress progress = gr_frame_read(&chunks->reader, &bytes, &size, &frame);
        if (progress != GR_FRAME_READY)
            return progress == GR_FRAME_NEEDS_MORE || refuse_stream(chunks, chunks->reader.fault);
        if (!take_frame(chunks, &frame))
            return false;
    }
}

// NULL when memory runs out.
static char *write_keys(const grotto_chunk_key *keys, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = gr_append(list, json_pack("[iiii]", keys[i].lod, keys[i].x, keys[i].y, keys[i].z));
    json_t *body = json_pack("{so}", "chunks", list);
    char *text = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    return text;
}

static bool request_rest(stream *chunks) {
    gr_target target = chunks->target;
    gr_request request = {.target = &target, .take = take_bytes, .context = chunks};
    char *body = NULL;
    if (chunks->listed) {
        body = write_keys(chunks->listed->keys + chunks->count, chunks->listed->count - chunks->count);
        if (!body)
            return gr_problem_no_memory(&chunks->client->problem);
        request.method = "POST";
        request.body = body;
        request.body_size = strlen(body);
    } else if (chunks->count) {
        gr_target_name(&target, "after");
        gr_target_add(&target, "%d,%d,%d,%d", chunks->last.lod, chunks->last.x, chunks->last.y, chunks->last.z);
    }
    const bool answered = gr_http_try(chunks->client, &request);
    free(body);
    return answered;
}

// Makes one request. A list is complete with its last chunk, and any other stream with its end frame.
static bool try_stream(stream *chunks) {
    grotto_problem *problem = &chunks->client->problem;
    const bool answered = request_rest(chunks);
    const bool complete = chunks->listed ? chunks->count == chunks->listed->count : chunks->reader.finished;
    gr_frame_reader_free(&chunks->reader);
    chunks->reader = (gr_frame_reader){0};
    if (!answered && problem->fault != GROTTO_FAULT_CONNECTION)
        return false;
    if (complete)
        *problem = (grotto_problem){0};
    return complete || (answered && gr_problem(problem, GROTTO_FAULT_CONNECTION, "The chunk stream was cut short."));
}

static bool run_stream(stream *chunks, const char *id, const grotto_selection *selection, const grotto_output *output) {
    grotto_problem *problem = &chunks->client->problem;
    if (output && output->format != GROTTO_GLB)
        return gr_problem(problem, GROTTO_FAULT_ARGUMENT, "The chunks of a stream are always GLB.");
    chunks->target = gr_cave_target(id);
    gr_target_add(&chunks->target, "/chunks");
    gr_target_output(&chunks->target, output);
    gr_target_selection(&chunks->target, selection);
    chunks->inflater = libdeflate_alloc_decompressor();
    if (!chunks->inflater)
        return gr_problem_no_memory(problem);
    bool complete = try_stream(chunks);
    while (!complete && gr_http_back_off(chunks->client, &chunks->failures))
        complete = try_stream(chunks);
    libdeflate_free_decompressor(chunks->inflater);
    return complete;
}

bool grotto_client_stream(grotto_client *client, const char *id, const grotto_selection *selection,
                          const grotto_output *output, grotto_receiver receiver) {
    return run_stream(&(stream){.client = client, .receiver = receiver}, id, selection, output);
}

bool grotto_client_stream_list(grotto_client *client, const char *id, grotto_chunk_list chunks,
                               const grotto_output *output, grotto_receiver receiver) {
    return !chunks.count ||
           run_stream(&(stream){.client = client, .receiver = receiver, .listed = &chunks}, id, NULL, output);
}
