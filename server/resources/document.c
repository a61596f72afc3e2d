#include "resources/document.h"

#include "common/json.h"
#include "common/limits.h"
#include "common/memory.h"
#include "resources/edit_page.h"
#include "resources/listing.h"
#include "resources/manifest.h"
#include "resources/report.h"

enum {
    QUICK_ROOMS = 16
};

typedef struct document {
    answer answer;
    document_def def;
    cave *cave;
    plan *plan;
} document;

static const job_type document_type = {sizeof(document), CACHE_ANSWERS, NULL, answer_destroy};

typedef problem *document_writer(document *asked, const tools *with, grotto_bytes *bytes);

static problem *write_manifest(document *asked, const tools *with, grotto_bytes *bytes) {
    (void)with;
    return manifest_write(&asked->cave->record, asked->plan, NULL, bytes);
}

// Written from the store's own text, so that a server that lacks its generator can give it.
static problem *write_spec(document *asked, const tools *with, grotto_bytes *bytes) {
    cave_record record;
    char *spec;
    problem *fault = store_get_cave(with->store, &asked->cave->record.root, &record, &spec);
    if (!fault)
        *bytes = (grotto_bytes){(uint8_t *)spec, strlen(spec)};
    return fault;
}

static problem *write_resolved_spec(document *asked, const tools *with, grotto_bytes *bytes) {
    (void)with;
    grotto_error error;
    return problem_from_core(grotto_cave_write_resolved(asked->plan->cave, bytes, &error), &error);
}

static problem *write_graph_or_map(document *asked, const tools *with, grotto_bytes *bytes) {
    grotto_cancel cancel = job_cancel_of(&asked->answer.job);
    grotto_error error;
    grotto_status status = (asked->def.kind == DOCUMENT_GRAPH ? grotto_cave_write_graph : grotto_cave_write_map)(
        asked->plan->cave, &asked->def.selection, with->worker, &cancel, bytes, &error);
    return problem_from_core(status, &error);
}

static problem *write_props(document *asked, const tools *with, grotto_bytes *bytes) {
    (void)with;
    grotto_error error;
    grotto_status status = grotto_cave_write_props(asked->plan->cave, bytes, &error);
    asked->answer.content = bytes->size ? GROTTO_GEOMETRY : GROTTO_ALL_ROCK; // answered with a 204
    return problem_from_core(status, &error);
}

static problem *write_materials(document *asked, const tools *with, grotto_bytes *bytes) {
    (void)with;
    grotto_error error;
    return problem_from_core(grotto_cave_write_materials(asked->plan->cave, bytes, &error), &error);
}

static problem *write_edits(document *asked, const tools *with, grotto_bytes *bytes) {
    (void)with;
    return edit_page_write(asked->cave, asked->plan, asked->def.first, asked->def.count, bytes);
}

static problem *write_changes(document *asked, const tools *with, grotto_bytes *bytes) {
    (void)with;
    const cave_id *since = &asked->def.since;
    uint32_t known_edits = 0;
    if (since->text[0] && !cave_id_equal(since, &asked->cave->record.root) &&
        !history_find_ancestor(asked->cave->edited, since, &known_edits))
        return problem_new(422, "since: %s is not an ancestor of this cave", since->text);

    chunk_region region = selection_region(&asked->def.selection, asked->plan);
    size_t count;
    change *changes = history_changes(asked->cave->edited, known_edits, &region, &count);
    if (count > MAX_CHANGES_LISTED) {
        free(changes);
        return problem_new(422, "the changes are over the limit of %d chunks: ask for a box, with min and max",
                           MAX_CHANGES_LISTED);
    }
    gr_json json = object_begin(&(gr_buffer){0});
    gr_json_list(&json, "changes");
    for (const change *each = changes; count-- > 0; each++) {
        gr_json_list(&json, NULL);
        gr_json_integer(&json, NULL, each->key.x);
        gr_json_integer(&json, NULL, each->key.y);
        gr_json_integer(&json, NULL, each->key.z);
        gr_json_string(&json, NULL, each->by->id.text);
        gr_json_end(&json);
    }
    gr_json_end(&json);
    *bytes = object_finish(&json);
    free(changes);
    return NULL;
}

static problem *write_report(document *asked, const tools *with, grotto_bytes *bytes) {
    return report_write(&asked->answer.job, with, asked->cave, asked->plan, bytes);
}

static const struct {
    document_writer *write;
    lane lane; // LANE_COUNT if its size decides
    enum {
        NO_PLAN,
        PLAN,
        PLAN_IF_KNOWN
    } needs;
} kinds[] = {
    [DOCUMENT_MANIFEST] = {write_manifest, LANE_CHUNK, PLAN},
    [DOCUMENT_SPEC] = {write_spec, LANE_READ, NO_PLAN},
    [DOCUMENT_RESOLVED_SPEC] = {write_resolved_spec, LANE_PLAN, PLAN},
    [DOCUMENT_GRAPH] = {write_graph_or_map, LANE_COUNT, PLAN},
    [DOCUMENT_MAP] = {write_graph_or_map, LANE_COUNT, PLAN},
    [DOCUMENT_PROPS] = {write_props, LANE_CHUNK, PLAN},
    [DOCUMENT_MATERIALS] = {write_materials, LANE_CHUNK, PLAN},
    [DOCUMENT_EDITS] = {write_edits, LANE_STREAM, PLAN_IF_KNOWN},
    [DOCUMENT_CHANGES] = {write_changes, LANE_CHUNK, PLAN},
    [DOCUMENT_REPORT] = {write_report, LANE_COUNT, PLAN},
};

// Replaces a spec's text. On failure it frees it.
static problem *leave_out_defaults(grotto_bytes *json) {
    grotto_spec *spec = NULL;
    grotto_error error;
    grotto_status status = grotto_spec_read(json->data, json->size, &spec, &error);
    grotto_bytes_free(json);
    if (status == GROTTO_OK)
        status = grotto_spec_write_terse(spec, json, &error);
    grotto_spec_free(spec);
    return problem_from_core(status, &error);
}

static problem *write_document(job *self, const tools *with) {
    document *asked = (document *)self;
    grotto_bytes bytes;
    problem *fault = kinds[asked->def.kind].write(asked, with, &bytes);
    if (!fault && asked->def.terse)
        fault = leave_out_defaults(&bytes);
    return fault ? fault : answer_take(&asked->answer, with, bytes);
}

// A graph or a map samples the whole cave, which for a large one takes seconds. Those wait with the exports, or a few
// of them would take every thread that can plan a new cave.
static lane lane_of(const document *asked) {
    if (kinds[asked->def.kind].lane != LANE_COUNT)
        return kinds[asked->def.kind].lane;
    if (asked->def.kind == DOCUMENT_REPORT)
        return report_lane(asked->cave, asked->plan);
    const grotto_cave_info info = grotto_cave_describe(asked->plan->cave);
    return info.endless || info.poi_count > QUICK_ROOMS ? LANE_EXPORT : LANE_PLAN;
}

static void start_writing(job *self) {
    job_run(self, lane_of((document *)self), write_document, job_finish_if_room);
}

answer *document_get(cave *source, const document_def *def) {
    service *owner = service_of(&source->job);
    const size_t scalars[] = {def->kind, def->coding, def->first, def->count, def->terse};
    job_key key;
    job_key_start(&key, &document_type);
    job_key_add(&key, source->record.id.text, GROTTO_ID_LENGTH);
    job_key_add(&key, scalars, sizeof scalars);
    job_key_add(&key, def->since.text, GROTTO_ID_LENGTH);
    selection_add_to_key(&def->selection, &key);
    document *asked = job_find(&owner->scheduler, &key);
    if (asked)
        return &asked->answer;

    asked = job_new_shared(&owner->scheduler, &key);
    job *self = &asked->answer.job;
    asked->def = *def;
    asked->answer.coding = def->coding;
    asked->cave = job_use(self, job_retain(&source->job));
    // Only a generator that is known has defaults to leave out, and asking for the plan refuses any other.
    if (kinds[def->kind].needs == PLAN || def->terse ||
        (kinds[def->kind].needs == PLAN_IF_KNOWN && generator_is_known(source->record.generator))) {
        asked->plan = job_use(self, &plan_get(owner, &source->record)->job);
        job_after(self, &asked->plan->job, start_writing);
    } else {
        start_writing(self);
    }
    return &asked->answer;
}

typedef struct embedded {
    answer answer;
    const uint8_t *bytes;
    size_t size;
} embedded;

static const job_type embedded_type = {sizeof(embedded), CACHE_ANSWERS, NULL, answer_destroy};

static problem *copy_embedded(job *self, const tools *with) {
    embedded *file = (embedded *)self;
    grotto_bytes bytes = {.size = file->size};
    grotto_error error;
    problem *fault = NULL;
    if (file->bytes)
        bytes.data = memcpy(allocate_zeroed(file->size), file->bytes, file->size);
    else
        fault = problem_from_core(grotto_spec_schema(&bytes, &error), &error);
    return fault ? fault : answer_take(&file->answer, with, bytes);
}

answer *document_get_embedded(service *owner, const uint8_t *bytes, size_t size, content_coding coding) {
    const uintptr_t scalars[] = {(uintptr_t)bytes, size, coding};
    job_key key;
    job_key_start(&key, &embedded_type);
    job_key_add(&key, scalars, sizeof scalars);
    embedded *file = job_find(&owner->scheduler, &key);
    if (!file) {
        file = job_new_shared(&owner->scheduler, &key);
        file->bytes = bytes;
        file->size = size;
        file->answer.coding = coding;
        job_run(&file->answer.job, LANE_CHUNK, copy_embedded, job_finish);
    }
    return &file->answer;
}
