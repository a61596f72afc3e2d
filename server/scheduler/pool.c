#include "scheduler/pool.h"

#include "common/memory.h"

// The longest that a finished bulk task goes unreported while its thread runs more of them. Waking the loop costs as
// much as several empty chunks.
enum {
    BATCH_NANOSECONDS = 3000000
};

// PostgreSQL commits side by side, and one world that another replica has locked should not stop the rest.
enum {
    POSTGRES_WRITERS = 4
};

typedef struct pool_thread {
    pool *owner;
    uv_thread_t thread;
    lane own_lane; // LANE_COUNT for a worker
    tools tools;
    uint64_t unreported_since; // 0 when the loop has been told of all that this thread finished
} pool_thread;

struct pool {
    uv_async_t *signal;
    uv_mutex_t lock;                        // of everything below
    uv_cond_t work_arrived[LANE_COUNT + 1]; // by `own_lane`
    queue tasks;
    list finished;
    pool_figures figures;
    bool stopping;
    size_t thread_count;
    pool_thread threads[];
};

static void report(pool_thread *self) {
    if (self->unreported_since)
        uv_async_send(self->owner->signal);
    self->unreported_since = 0;
}

static lane next_lane(pool_thread *self) {
    queue *tasks = &self->owner->tasks;
    if (self->own_lane == LANE_CHUNK && !queue_holds_up_a_chunk(tasks))
        return LANE_COUNT;
    return self->own_lane == LANE_COUNT ? queue_choose(tasks) : self->own_lane;
}

// With the lock held.
static void call_spare_if_needed(pool *threads) {
    if (queue_holds_up_a_chunk(&threads->tasks))
        uv_cond_signal(&threads->work_arrived[LANE_CHUNK]);
}

// With the lock held. NULL when the pool is stopping.
static task *wait_for_task(pool_thread *self) {
    pool *threads = self->owner;
    for (;;) {
        task *item = queue_take(&threads->tasks, next_lane(self));
        call_spare_if_needed(threads);
        if (item || threads->stopping)
            return item;
        if (self->unreported_since) {
            uv_mutex_unlock(&threads->lock);
            report(self);
            uv_mutex_lock(&threads->lock);
        } else {
            uv_cond_wait(&threads->work_arrived[self->own_lane], &threads->lock);
        }
    }
}

static void record_finish(pool *threads, task *item, grotto_profile spent) {
    queue_finish(&threads->tasks, item->lane);
    list_append(&threads->finished, &item->node);
    threads->figures.finished[item->lane]++;
    grotto_profile *total = &threads->figures.profile;
    for (int stage = 0; stage < GROTTO_STAGE_COUNT; stage++)
        total->nanoseconds[stage] += spent.nanoseconds[stage];
    total->peak_scratch_bytes = larger(total->peak_scratch_bytes, spent.peak_scratch_bytes);
    if (item->lane == LANE_PLAN) // another worker may be waiting for this share of planning
        uv_cond_signal(&threads->work_arrived[LANE_COUNT]);
}

static void run_thread(void *argument) {
    pool_thread *self = argument;
    pool *threads = self->owner;
    bool last_was_bulk = false;
    uv_mutex_lock(&threads->lock);
    for (task *item; (item = wait_for_task(self));) {
        bool batching = last_was_bulk && item->bulk && threads->tasks.waiting[item->lane].first;
        last_was_bulk = item->bulk;
        uv_mutex_unlock(&threads->lock);
        if (!batching || uv_hrtime() - self->unreported_since > BATCH_NANOSECONDS)
            report(self);
        item->run(item, &self->tools);
        grotto_profile spent = grotto_worker_take_profile(self->tools.worker);
        if (!self->unreported_since)
            self->unreported_since = uv_hrtime();
        uv_mutex_lock(&threads->lock);
        record_finish(threads, item, spent);
    }
    uv_mutex_unlock(&threads->lock);
}

static problem *start_thread(pool *threads, const config *settings, lane own_lane) {
    pool_thread *self = &threads->threads[threads->thread_count];
    *self = (pool_thread){.owner = threads, .own_lane = own_lane};
    bool uses_store = (int)own_lane >= WORKER_LANES && own_lane != LANE_COUNT;
    problem *fault = uses_store ? store_open(settings->database, settings->data, &self->tools.store) : NULL;
    if (fault)
        return fault;
    self->tools.worker = must(grotto_worker_create((grotto_simd)settings->simd));
    int code = uv_thread_create(&self->thread, run_thread, self);
    if (code == 0) {
        threads->thread_count++;
        return NULL;
    }
    grotto_worker_free(self->tools.worker);
    store_close(self->tools.store);
    return problem_new(500, "cannot start a thread: %s", uv_strerror(code));
}

problem *pool_start(const config *settings, uv_async_t *signal, pool **started) {
    pool *threads =
        allocate_zeroed(sizeof *threads + (settings->threads + LANE_COUNT + POSTGRES_WRITERS) * sizeof(pool_thread));
    threads->signal = signal;
    threads->tasks.max_planning = settings->threads / 2;
    uv_mutex_init(&threads->lock);
    for (size_t i = 0; i < COUNT_OF(threads->work_arrived); i++)
        uv_cond_init(&threads->work_arrived[i]);

    const unsigned counts[LANE_COUNT + 1] = {
        [LANE_CHUNK] = 1, // a spare, for when the workers are in the midst of other things
        [LANE_PLAN] = threads->tasks.max_planning == 0, // a lone worker must not be lost to a long plan
        [LANE_READ] = 1,
        [LANE_HISTORY] = 1,
        [LANE_WRITE] = settings->database ? POSTGRES_WRITERS : 1,
        [LANE_NEWS] = 1,
        [LANE_COUNT] = settings->threads,
    };
    problem *fault = NULL;
    for (int which = 0; which <= LANE_COUNT; which++)
        for (unsigned i = 0; i < counts[which] && !fault; i++)
            fault = start_thread(threads, settings, (lane)which);
    if (fault)
        pool_stop(threads);
    *started = fault ? NULL : threads;
    return fault;
}

void pool_stop(pool *threads) {
    uv_mutex_lock(&threads->lock);
    threads->stopping = true;
    for (size_t i = 0; i < COUNT_OF(threads->work_arrived); i++)
        uv_cond_broadcast(&threads->work_arrived[i]);
    uv_mutex_unlock(&threads->lock);
    for (size_t i = 0; i < threads->thread_count; i++) {
        uv_thread_join(&threads->threads[i].thread);
        grotto_worker_free(threads->threads[i].tools.worker);
        store_close(threads->threads[i].tools.store);
    }
    pool_collect(threads);
    for (size_t i = 0; i < COUNT_OF(threads->work_arrived); i++)
        uv_cond_destroy(&threads->work_arrived[i]);
    uv_mutex_destroy(&threads->lock);
    free(threads);
}

bool pool_submit(pool *threads, task *item, size_t limit) {
    bool own_thread = (int)item->lane >= WORKER_LANES || (item->lane == LANE_PLAN && threads->tasks.max_planning == 0);
    uv_cond_t *arrived = &threads->work_arrived[own_thread ? item->lane : LANE_COUNT];
    uv_mutex_lock(&threads->lock);
    bool accepted = !threads->stopping && (item->bulk || threads->tasks.single_count[item->lane] < limit);
    if (accepted)
        queue_add(&threads->tasks, item);
    call_spare_if_needed(threads);
    uv_mutex_unlock(&threads->lock);
    uv_cond_signal(arrived);
    return accepted;
}

bool pool_withdraw(pool *threads, task *item) {
    uv_mutex_lock(&threads->lock);
    bool withdrawn = queue_withdraw(&threads->tasks, item);
    uv_mutex_unlock(&threads->lock);
    return withdrawn;
}

void pool_collect(pool *threads) {
    list finished = {0};
    uv_mutex_lock(&threads->lock);
    list_append_all(&finished, &threads->finished);
    uv_mutex_unlock(&threads->lock);
    for (list_node *node; (node = list_take_first(&finished));) {
        task *item = CONTAINER_OF(node, task, node);
        item->done(item);
    }
}

pool_figures pool_read_figures(pool *threads) {
    uv_mutex_lock(&threads->lock);
    pool_figures figures = threads->figures;
    for (int which = 0; which < LANE_COUNT; which++) {
        figures.waiting[which] = threads->tasks.waiting[which].count;
        figures.running[which] = threads->tasks.running[which];
    }
    uv_mutex_unlock(&threads->lock);
    return figures;
}
