// A large plan shares its loops among a crew's threads.
#include "fixture.h"

#include "pipeline/cave.h"
#include "plan/water/waters.h"

#include <grotto/crew.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

TestSuite(crew, .fini = free_cave);

enum {
    THREADS = 3
};

typedef struct loop {
    grotto_step *step;
    void *work;
    atomic_long left;
    atomic_size_t next_thread;
} loop;

static atomic_size_t steps_taken;

// From the last step to the first.
static void *take_steps(void *context) {
    loop *all = context;
    const size_t thread = all->next_thread++;
    for (long index; (index = --all->left) >= 0; steps_taken++)
        all->step(all->work, (size_t)index, thread);
    return NULL;
}

static void run(void *context, size_t count, grotto_step *step, void *work) {
    (void)context;
    loop all = {step, work, (long)count, 0};
    pthread_t threads[THREADS];
    for (int at = 0; at < THREADS; at++)
        cr_assert_eq(pthread_create(&threads[at], NULL, take_steps, &all), 0);
    for (int at = 0; at < THREADS; at++)
        pthread_join(threads[at], NULL);
}

// Its graph, and the mesh round its first room and its last.
static gr_buffer describe(void) {
    gr_buffer all = {0};
    grotto_bytes parts[3];
    cr_assert_eq(grotto_cave_write_graph(cave, &whole_cave, worker, NULL, &parts[0], &error), GROTTO_OK);
    for (size_t end = 0; end < 2; end++) {
        grotto_selection round = {.extent = GROTTO_IN_SPHERE, .radius = 8};
        const grotto_poi room = grotto_cave_poi(cave, end * (grotto_cave_describe(cave).poi_count - 1));
        memcpy(round.center, room.position, sizeof round.center);
        cr_assert_eq(export_cave(cave, (export_request){round, .output = shell_glb}, worker, &parts[1 + end], &error),
                     GROTTO_OK);
    }
    for (int at = 0; at < 3; at++) {
        cr_assert_gt(parts[at].size, 0);
        gr_buffer_append(&all, parts[at].data, parts[at].size);
        grotto_bytes_free(&parts[at]);
    }
    return all;
}

static void plan_with_crew(const char *json) {
    grotto_cave_free(cave);
    grotto_worker_use_crew(worker, (grotto_crew){run, NULL, THREADS});
    steps_taken = 0;
    cr_assert_eq(plan_json(json, worker, &cave, &error), GROTTO_OK, "%s", error.detail);
    cr_assert_gt(steps_taken, 180);
}

Test(crew, changes_no_byte_of_a_seeded_cave_or_of_its_resolved_spec) {
    static const char spec[] = "{\"seed\": 3, \"pois\": 70}";
    plan_cave(spec);
    gr_buffer alone = describe(), resolved = {0};
    grotto_bytes json;
    cr_assert_eq(grotto_cave_write_resolved(cave, &json, &error), GROTTO_OK);
    gr_buffer_append(&resolved, json.data, json.size);
    gr_buffer_append(&resolved, "", 1);
    for (int listed = 0; listed < 2; listed++) {
        plan_with_crew(listed ? (const char *)resolved.data : spec);
        gr_buffer shared = describe();
        cr_assert(shared.size == alone.size && !memcmp(shared.data, alone.data, alone.size));
        gr_buffer_free(&shared);
    }
    grotto_bytes_free(&json);
    gr_buffer_free(&resolved);
    gr_buffer_free(&alone);
}

// The boxes of its rooms, passages and water, which is much quicker than a large cave's graph.
static gr_buffer outline(void) {
    const gr_region *home = gr_plan_home(cave->plan);
    gr_buffer all = {0};
    cr_assert_gt(home->waters->course_count, 100);
    gr_buffer_append(&all, home->index->boxes.items, home->index->boxes.count * sizeof(gr_box));
    gr_buffer_append(&all, home->waters->index.boxes.items, home->waters->index.boxes.count * sizeof(gr_box));
    return all;
}

// It is large enough for routes and streams to be worked out ahead, and small enough for many to spoil each other.
Test(crew, changes_no_passage_or_stream_that_is_worked_out_ahead) {
    static const char spec[] = "{\"seed\": 3, \"pois\": 512}";
    plan_cave(spec);
    gr_buffer alone = outline();
    plan_with_crew(spec);
    gr_buffer shared = outline();
    cr_assert(shared.size == alone.size && !memcmp(shared.data, alone.data, alone.size));
    gr_buffer_free(&shared);
    gr_buffer_free(&alone);
}

static bool after_a_few_steps(void *context) {
    (void)context;
    return steps_taken > 20;
}

Test(crew, stops_when_it_is_cancelled) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 2)));
    grotto_worker_use_crew(worker, (grotto_crew){run, NULL, THREADS});
    static const char json[] = "{\"pois\": 70}";
    grotto_spec *spec = NULL;
    grotto_cave *large = NULL;
    cr_assert_eq(grotto_spec_read(json, strlen(json), &spec, &error), GROTTO_OK);
    cr_assert_eq(grotto_cave_plan(spec, worker, &(grotto_cancel){after_a_few_steps, NULL}, &large, &error),
                 GROTTO_CANCELLED);
    cr_assert_eq(error.status, GROTTO_CANCELLED);
    grotto_spec_free(spec);
}
