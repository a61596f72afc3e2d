// A task cannot be interrupted, and some take seconds: a large plan, or a coarse chunk with many regions under it. So
// each of the workers' lanes also has a few threads in reserve. One stands in while a task runs long, and the kernel
// shares the CPUs between them. Long tasks of one lane can take the workers and that lane's reserves, but never
// another's.
//
// A large plan takes much memory while it is made, so that lane has few reserves. When long plans have them all, one
// more gives each new plan a short trial. Most finish in it, and the rest wait their turn and start again.
//
// A worker that has no task helps with the loops of a large plan, one step at a time.
#include "scheduler/pool.h"

#include "common/memory.h"

#include <grotto/crew.h>

// The longest that a finished bulk task goes unreported while its thread runs more of them. Waking the loop costs as
// much as several empty chunks.
enum {
    BATCH_NANOSECONDS = 3000000
};

enum {
    LONG_TASK_NANOSECONDS = 15000000,
    WATCH_NANOSECONDS = 5000000, // how often a reserve looks for a long task, while its lane lacks a worker
    PLAN_RESERVES = 2,           // besides the one for trials
    TRIAL_NANOSECONDS = 500000000,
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
    compressor compressor;
    size_t number;             // a worker's, from 0
    uint64_t busy_since;       // with a task of the workers' lanes, or 0. Under the pool's lock
    bool gives_trial;          // to that task. Likewise
    uint64_t unreported_since; // 0 when the loop has been told of all that this thread finished
} pool_thread;

typedef struct shared_loop {
    list_node node; // listed while it has steps that nobody has started
    grotto_step *step;
    void *work;
    size_t count, started, finished;
    uv_cond_t all_finished;
} shared_loop;

struct pool {
    uv_async_t *signal;
    uv_mutex_t lock;                        // of everything below
    uv_cond_t work_arrived[LANE_COUNT + 1]; // by `own_lane`
    bool watched[WORKER_LANES];             // one of the lane's reserves will wake by itself
    queue tasks;
    list finished, loops;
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

static bool is_reserve(const pool_thread *self) {
    return (int)self->own_lane < WORKER_LANES;
}

static uint64_t nanoseconds_on(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

bool pool_has_run_out(task *item) {
    if (item->trial_end && nanoseconds_on(item->trial_clock) > item->trial_end)
        item->ran_out = true;
    return item->ran_out;
}

// With the lock held, as for all down to wait_for_task. Short tasks get at most one of a lane's reserves.
static bool may_stand_in(const pool_thread *self) {
    const pool *threads = self->owner;
    bool called = queue_calls_a_reserve(&threads->tasks, self->own_lane);
    if (!called && !queue_lacks_a_worker(&threads->tasks, self->own_lane))
        return false;
    uint64_t now = uv_hrtime();
    for (const pool_thread *other = threads->threads; other < threads->threads + threads->thread_count; other++) {
        if (other->busy_since && now - other->busy_since > LONG_TASK_NANOSECONDS)
            called = true;
        else if (other->busy_since && other->own_lane == self->own_lane)
            return false;
    }
    return called;
}

static lane next_lane(pool_thread *self) {
    if (self->own_lane == LANE_COUNT)
        return queue_choose(&self->owner->tasks);
    return !is_reserve(self) || may_stand_in(self) ? self->own_lane : LANE_COUNT;
}

static bool is_last_for_plans(const pool_thread *self) {
    const pool *threads = self->owner;
    size_t busy = 0;
    for (const pool_thread *other = threads->threads; other < threads->threads + threads->thread_count; other++)
        busy += other->own_lane == LANE_PLAN && other->busy_since && !other->gives_trial;
    return busy >= PLAN_RESERVES;
}

static task *take_task(pool_thread *self) {
    const lane which = next_lane(self);
    self->gives_trial = self->own_lane == LANE_PLAN && which == LANE_PLAN && is_last_for_plans(self);
    task *item = (self->gives_trial ? queue_take_for_trial : queue_take)(&self->owner->tasks, which);
    if (item && self->gives_trial) {
        pthread_getcpuclockid(pthread_self(), &item->trial_clock);
        item->trial_end = nanoseconds_on(item->trial_clock) + TRIAL_NANOSECONDS;
    }
    return item;
}

static bool needs_watching(const pool *threads, lane which) {
    return !threads->watched[which] && queue_lacks_a_worker(&threads->tasks, which);
}

static void set_watches(pool *threads) {
    for (int which = 0; which < WORKER_LANES; which++)
        if (needs_watching(threads, (lane)which))
            uv_cond_signal(&threads->work_arrived[which]);
}

static void sleep_until_needed(pool_thread *self) {
    pool *threads = self->owner;
    uv_cond_t *arrived = &threads->work_arrived[self->own_lane];
    if (is_reserve(self) && needs_watching(threads, self->own_lane)) {
        threads->watched[self->own_lane] = true;
        uv_cond_timedwait(arrived, &threads->lock, WATCH_NANOSECONDS);
        threads->watched[self->own_lane] = false;
    } else {
        uv_cond_wait(arrived, &threads->lock);
    }
}

// With the lock held, which it lets go of meanwhile.
static void take_step(pool *threads, shared_loop *loop, size_t thread) {
    const size_t index = loop->started++;
    if (loop->started == loop->count)
        list_leave(&loop->node);
    uv_mutex_unlock(&threads->lock);
    loop->step(loop->work, index, thread);
    uv_mutex_lock(&threads->lock);
    if (++loop->finished == loop->count)
        uv_cond_signal(&loop->all_finished);
}

// As a grotto_crew's `run`. The caller is the crew's thread 0, and the workers come after it.
static void share_loop(void *context, size_t count, grotto_step *step, void *work) {
    pool *threads = context;
    shared_loop loop = {.step = step, .work = work, .count = count};
    uv_cond_init(&loop.all_finished);
    uv_mutex_lock(&threads->lock);
    if (count > 0)
        list_append(&threads->loops, &loop.node);
    uv_cond_broadcast(&threads->work_arrived[LANE_COUNT]);
    while (loop.started < count)
        take_step(threads, &loop, 0);
    while (loop.finished < count)
        uv_cond_wait(&loop.all_finished, &threads->lock);
    uv_mutex_unlock(&threads->lock);
    uv_cond_destroy(&loop.all_finished);
}

// With the lock held. NULL when the pool is stopping.
static task *wait_for_task(pool_thread *self) {
    pool *threads = self->owner;
    for (self->busy_since = 0;;) {
        task *item = take_task(self);
        if (item && (int)item->lane < WORKER_LANES) {
            self->busy_since = uv_hrtime();
            set_watches(threads);
        }
        if (item || threads->stopping)
            return item;
        if (self->unreported_since) {
            uv_mutex_unlock(&threads->lock);
            report(self);
            uv_mutex_lock(&threads->lock);
        } else if (self->own_lane == LANE_COUNT && threads->loops.first) {
            take_step(threads, CONTAINER_OF(threads->loops.first, shared_loop, node), 1 + self->number);
        } else {
            sleep_until_needed(self);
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
        spent.nanoseconds[GROTTO_STAGE_GZIP] += self->compressor.nanoseconds;
        self->compressor.nanoseconds = 0;
        if (!self->unreported_since)
            self->unreported_since = uv_hrtime();
        uv_mutex_lock(&threads->lock);
        record_finish(threads, item, spent);
    }
    uv_mutex_unlock(&threads->lock);
}

static problem *start_thread(pool *threads, const config *settings, grotto_cache *shared, lane own_lane,
                             size_t number) {
    pool_thread *self = &threads->threads[threads->thread_count];
    *self =
        (pool_thread){.owner = threads, .own_lane = own_lane, .number = number, .tools.compressor = &self->compressor};
    bool uses_store = (int)own_lane >= WORKER_LANES && own_lane != LANE_COUNT;
    problem *fault = uses_store ? store_open(settings->database, settings->data, &self->tools.store) : NULL;
    if (fault)
        return fault;
    self->tools.worker = must(grotto_worker_create((grotto_simd)settings->simd));
    grotto_worker_use_cache(self->tools.worker, shared);
    if (settings->threads > 1)
        grotto_worker_use_crew(self->tools.worker, (grotto_crew){share_loop, threads, 1 + settings->threads});
    int code = uv_thread_create(&self->thread, run_thread, self);
    if (code == 0) {
        threads->thread_count++;
        return NULL;
    }
    grotto_worker_free(self->tools.worker);
    store_close(self->tools.store);
    return problem_new(500, "cannot start a thread: %s", uv_strerror(code));
}

problem *pool_start(const config *settings, grotto_cache *shared, uv_async_t *signal, pool **started) {
    const unsigned counts[LANE_COUNT + 1] = {
        [LANE_CHUNK] = 4,
        [LANE_PLAN] = PLAN_RESERVES + 1,
        [LANE_STREAM] = 2,
        [LANE_EXPORT] = 1,
        [LANE_READ] = 1,
        [LANE_HISTORY] = 1,
        [LANE_WRITE] = settings->database ? POSTGRES_WRITERS : 1,
        [LANE_NEWS] = 1,
        [LANE_COUNT] = settings->threads,
    };
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        total += counts[i];
    pool *threads = allocate_zeroed(sizeof *threads + total * sizeof(pool_thread));
    threads->signal = signal;
    threads->tasks.workers = settings->threads;
    threads->tasks.max_planning = settings->threads / 2;
    uv_mutex_init(&threads->lock);
    for (size_t i = 0; i < COUNT_OF(threads->work_arrived); i++)
        uv_cond_init(&threads->work_arrived[i]);

    problem *fault = NULL;
    for (int which = 0; which <= LANE_COUNT; which++)
        for (unsigned i = 0; i < counts[which] && !fault; i++)
            fault = start_thread(threads, settings, shared, (lane)which, i);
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
        compressor_free(&threads->threads[i].compressor);
        store_close(threads->threads[i].tools.store);
    }
    pool_collect(threads);
    for (size_t i = 0; i < COUNT_OF(threads->work_arrived); i++)
        uv_cond_destroy(&threads->work_arrived[i]);
    uv_mutex_destroy(&threads->lock);
    free(threads);
}

bool pool_submit(pool *threads, task *item, size_t limit) {
    lane which = item->lane;
    uv_mutex_lock(&threads->lock);
    bool accepted = !threads->stopping && (item->bulk || threads->tasks.single_count[which] < limit);
    if (accepted)
        queue_add(&threads->tasks, item);
    bool for_own_thread = (int)which >= WORKER_LANES || queue_calls_a_reserve(&threads->tasks, which);
    set_watches(threads);
    uv_mutex_unlock(&threads->lock);
    if (for_own_thread)
        uv_cond_signal(&threads->work_arrived[which]);
    if ((int)which < WORKER_LANES)
        uv_cond_signal(&threads->work_arrived[LANE_COUNT]);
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
