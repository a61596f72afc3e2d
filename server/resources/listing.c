#include "resources/listing.h"

#include "common/limits.h"
#include "common/memory.h"
#include "resources/service.h"

#include <jansson.h>
#include <math.h>

static void destroy_selected(job *self) {
    grotto_chunk_list_free(&((listing *)self)->chunks);
}

static void retire_named(job *self) {
    text_free(&((listing *)self)->body.content);
}

static void destroy_named(job *self) {
    free(((listing *)self)->chunks.keys);
}

static const job_type selected_type = {sizeof(listing), CACHE_ANSWERS, NULL, destroy_selected};
static const job_type named_type = {sizeof(listing), CACHE_ANSWERS, retire_named, destroy_named};

void selection_add_to_key(const grotto_selection *selection, job_key *key) {
    const double scalars[] = {selection->extent, selection->lod, selection->radius, selection->lod_distance};
    job_key_add(key, scalars, sizeof scalars);
    job_key_add(key, &selection->box, sizeof selection->box);
    job_key_add(key, selection->center, sizeof selection->center);
}

chunk_region selection_region(const grotto_selection *selection, const plan *made) {
    chunk_region region = {selection->lod, selection->lod, selection->box, grotto_cave_describe(made->cave).chunk_size};
    double reach = selection->extent == GROTTO_IN_SPHERE ? selection->radius : INFINITY;
    if (selection->lod_distance > 0)
        region.last_lod = GROTTO_MAX_LOD;
    for (int axis = 0; axis < 3 && selection->extent != GROTTO_IN_BOX; axis++) {
        region.box.min[axis] = selection->center[axis] - reach;
        region.box.max[axis] = selection->center[axis] + reach;
    }
    return region;
}

static problem *list_selected(job *self, const tools *with) {
    (void)with;
    listing *asked = (listing *)self;
    chunk_region region = selection_region(&asked->selection, asked->plan);
    grotto_edits edits = history_edits_in_region(asked->cave->edited, &region);
    grotto_error error;
    grotto_status status =
        grotto_cave_list_chunks(asked->plan->cave, &asked->selection, edits, asked->limit, &asked->chunks, &error);
    free(edits.items);
    self->result_bytes = asked->chunks.count * sizeof(grotto_chunk_key);
    return problem_from_core(status, &error);
}

// A player's surroundings are listed at once. A list that may take long does not go before the players' chunks.
static void start_listing(job *self) {
    enum {
        QUICK_CHUNKS = 1 << 14
    };
    const listing *asked = (const listing *)self;
    chunk_region region = selection_region(&asked->selection, asked->plan);
    grotto_box bounds = grotto_cave_describe(asked->plan->cave).bounds;
    double chunks = 1;
    for (int axis = 0; axis < 3; axis++) {
        double span = fmin(region.box.max[axis], bounds.max[axis]) - fmax(region.box.min[axis], bounds.min[axis]);
        chunks *= 1 + fmax(span, 0) / ldexp(region.chunk_size, region.first_lod);
    }
    job_run(self, chunks <= QUICK_CHUNKS ? LANE_CHUNK : LANE_STREAM, list_selected, job_finish_if_room);
}

listing *listing_get(cave *source, const grotto_selection *selection, size_t limit) {
    service *owner = service_of(&source->job);
    job_key key;
    job_key_start(&key, &selected_type);
    job_key_add(&key, source->record.id.text, GROTTO_ID_LENGTH);
    job_key_add(&key, &limit, sizeof limit);
    selection_add_to_key(selection, &key);
    listing *asked = job_find(&owner->scheduler, &key);
    if (asked)
        return asked;
    asked = job_new_shared(&owner->scheduler, &key);
    asked->selection = *selection;
    asked->limit = limit;
    asked->cave = job_use(&asked->job, job_retain(&source->job));
    asked->plan = job_use(&asked->job, &plan_get(owner, &source->record)->job);
    job_after(&asked->job, &asked->plan->job, start_listing);
    return asked;
}

problem *chunk_key_from(const long long numbers[4], grotto_chunk_key *key) {
    if (numbers[0] < 0 || numbers[0] > GROTTO_MAX_LOD)
        return problem_new(422, "a chunk's level must be from 0 to %d", GROTTO_MAX_LOD);
    for (int i = 1; i < 4; i++)
        if (numbers[i] < -GROTTO_MAX_CHUNK_INDEX || numbers[i] > GROTTO_MAX_CHUNK_INDEX)
            return problem_new(422, "a chunk's x, y and z must be within the limit of ±%d", GROTTO_MAX_CHUNK_INDEX);
    *key = (grotto_chunk_key){(int32_t)numbers[0], (int32_t)numbers[1], (int32_t)numbers[2], (int32_t)numbers[3]};
    return NULL;
}

static problem *read_key(const json_t *item, grotto_chunk_key *key) {
    long long numbers[4];
    for (size_t i = 0; i < 4; i++) {
        double value = json_number_value(json_array_get(item, i));
        if (json_array_size(item) != 4 || !json_is_number(json_array_get(item, i)) || value != floor(value))
            return problem_new(422, "a chunk must be four whole numbers: [lod, x, y, z]");
        numbers[i] = (long long)fmax(fmin(value, INT32_MAX), INT32_MIN);
    }
    return chunk_key_from(numbers, key);
}

static problem *read_keys(const json_t *document, grotto_chunk_list *chunks) {
    const json_t *items = json_object_get(document, "chunks");
    if (!json_is_array(items) || json_object_size(document) != 1)
        return problem_new(422, "the body must be {\"chunks\": [[lod, x, y, z], ...]}, with no other key");
    chunks->keys = allocate_zeroed(json_array_size(items) * sizeof *chunks->keys);
    for (; chunks->count < json_array_size(items); chunks->count++) {
        problem *fault = read_key(json_array_get(items, chunks->count), &chunks->keys[chunks->count]);
        if (fault) {
            snprintf(fault->cause.pointer, sizeof fault->cause.pointer, "/chunks/%zu", chunks->count);
            return fault;
        }
    }
    return NULL;
}

static problem *list_named(job *self, const tools *with) {
    (void)with;
    listing *asked = (listing *)self;
    json_t *document;
    char what[64];
    snprintf(what, sizeof what, "a list within the limit of %d chunks", MAX_LISTED_CHUNKS);
    problem *fault = body_read_json(&asked->body, 1 + 5 * MAX_LISTED_CHUNKS, what, &document);
    if (!fault)
        fault = read_keys(document, &asked->chunks);
    json_decref(document);
    self->result_bytes = asked->chunks.count * sizeof(grotto_chunk_key);
    return fault;
}

listing *listing_read(service *owner, body sent) {
    listing *asked = job_new(&owner->scheduler, &named_type);
    asked->body = sent;
    job_run(&asked->job, body_lane(&sent), list_named, job_finish_if_room);
    return asked;
}
