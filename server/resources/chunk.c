#include "resources/chunk.h"

#include "common/json.h"

// From this level on, a chunk of an endless cave lies over several regions, and may take seconds to plan them.
enum {
    FIRST_SLOW_LOD = 2
};

typedef struct chunk {
    answer answer;
    cave *cave;
    plan *plan;
    grotto_chunk_key key;
    grotto_output output;
    bool urgent, slow;
} chunk;

static const job_type chunk_type = {sizeof(chunk), CACHE_ANSWERS, NULL, answer_destroy};

void encoding_add_to_key(const encoding *wanted, job_key *key) {
    const uint8_t parts[] = {(uint8_t)wanted->output.format,
                             (uint8_t)wanted->output.layers,
                             wanted->output.meshopt,
                             (uint8_t)wanted->output.extras,
                             (uint8_t)(wanted->output.layers / GROTTO_NO_SEAM_X),
                             (uint8_t)wanted->coding};
    job_key_add(key, parts, sizeof parts);
}

static grotto_bytes no_placements(void) {
    gr_json none = object_begin(&(gr_buffer){0});
    gr_json_list(&none, "props");
    gr_json_end(&none);
    return object_finish(&none);
}

static bool update_edits(void *context, grotto_edits *edits) {
    const chunk *asked = context;
    *edits = history_update_edits(asked->cave->edited, asked->key, asked->output.layers, *edits);
    return true;
}

static problem *build(job *self, const tools *with) {
    chunk *asked = (chunk *)self;
    grotto_cancel cancel = job_cancel_of(self);
    const grotto_chunk_def def = {.key = asked->key, .output = asked->output, .cancel = &cancel};
    const edited_cave *edited = asked->cave->edited;
    grotto_chunk built;
    grotto_error error;
    grotto_status status =
        edited ? grotto_chunk_build_from(asked->plan->cave, &def,
                                         (grotto_edit_source){history_lineage(edited), update_edits, asked},
                                         with->worker, &built, &error)
               : grotto_chunk_build(asked->plan->cave, &def, with->worker, &built, &error);
    if (status != GROTTO_OK)
        return problem_from_core(status, &error);
    bool has_body = built.content == GROTTO_GEOMETRY || asked->output.format == GROTTO_PLACEMENTS;
    asked->answer.content = has_body ? GROTTO_GEOMETRY : built.content;
    if (!has_body)
        return NULL;
    return answer_take(&asked->answer, with, built.content == GROTTO_GEOMETRY ? built.bytes : no_placements());
}

static void start_building(job *self) {
    chunk *asked = (chunk *)self;
    asked->slow = asked->key.lod >= FIRST_SLOW_LOD && grotto_cave_describe(asked->plan->cave).endless;
    if (asked->urgent)
        job_run(self, asked->slow ? LANE_STREAM : LANE_CHUNK, build, job_finish_if_room);
    else
        job_run_bulk(self, LANE_STREAM, asked->plan, build, job_finish);
}

answer *chunk_get(cave *source, grotto_chunk_key key, const encoding *wanted, lane where) {
    service *owner = service_of(&source->job);
    const cave_id *maker = history_last_change(source->edited, key, wanted->output.layers);
    job_key name;
    job_key_start(&name, &chunk_type);
    job_key_add(&name, (maker ? maker : &source->record.root)->text, GROTTO_ID_LENGTH);
    job_key_add(&name, &key, sizeof key);
    encoding_add_to_key(wanted, &name);

    chunk *asked = job_find(&owner->scheduler, &name);
    if (asked) {
        if (where == LANE_CHUNK && !asked->slow)
            job_hurry(&asked->answer.job);
        return &asked->answer;
    }
    asked = job_new_shared(&owner->scheduler, &name);
    job *self = &asked->answer.job;
    asked->key = key;
    asked->output = wanted->output;
    asked->answer.coding = wanted->coding;
    asked->urgent = where == LANE_CHUNK;
    asked->cave = job_use(self, job_retain(&source->job));
    asked->plan = job_use(self, &plan_get(owner, &source->record)->job);
    job_after(self, &asked->plan->job, start_building);
    return &asked->answer;
}
