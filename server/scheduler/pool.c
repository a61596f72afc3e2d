// Some tasks take seconds: a large plan or map, or a chunk that must first search for traps. So each of the workers'
// lanes also has threads in reserve, which are started as they are needed. One stands in while the others run long.
// Long tasks of one lane can take the workers and that lane's reserves, but never another's.
//
// A crowd of long tasks would still leave a new one little of the CPUs, and take much memory. So a warden lets only a
// few go on (see turns.h), and the rest pause where they next ask whether they are cancelled.
//
// A worker that has no task helps with the loops of a large plan, one step at a time.
#include "scheduler/pool.h"

#include "common/memory.h"
#include "scheduler/turns.h"

#include <grotto/crew.h>
#include <time.h>

// How long a finished bulk task may go unreported while its thread runs more of them. Waking the loop costs as much as
// several empty chunks. A stream's first chunks are the most urgent, so the wait doubles from one report to the next.
enum {
    FIRST_BATCH_NANOSECONDS = 2500000,
    LONGEST_BATCH_NANOSECONDS = 10000000,
    FEW_WAITING = 3, // bulk tasks. The loop is then told at once, so that it adds more before the thread must sleep
};

enum {
    LONG_TASK_NANOSECONDS = 15000000,
    WATCH_NANOSECONDS = 5000000,    // between the warden's rounds, while a task is long and the workers are crowded
    BLOCKED_NANOSECONDS = 50000000, // without using any CPU
    RESERVES_A_CAVE = 2,            // for bulk tasks, which would mostly wait for the same region
    WARM_RESERVES = 1,              // in each lane keep their scratch memory between tasks
};

static const size_t most_reserves[WORKER_LANES] = {
    [LANE_CHUNK] = 64, [LANE_PLAN] = 16, [LANE_STREAM] = 32, [LANE_EXPORT] = 16};

// PostgreSQL commits side by side, and one world that another replica has locked should not stop the rest.
enum {
    POSTGRES_WRITERS = 4
};

// Times are in nanoseconds.
typedef struct running_task {
    task *item;
    uint64_t since;
    // From when the warden first finds it long: its thread's CPU time, when that last rose, and the task's share of it.
    uint64_t cpu, progressed, had;
} running_task;

typedef struct pool_thread {
    pool *owner;
    uv_thread_t thread;
    lane own_lane; // LANE_COUNT for a worker
    tools tools;
    compressor compressor;
    size_t number;             // among those with the same `own_lane`, from 0
    uv_cond_t woken;           // a reserve that is called, or any thread whose task may go on
    running_task busy;         // with a task of the workers' lanes, or all zeros. Under the pool's lock
    uint64_t unreported_since; // 0 when the loop has been told of all that this thread finished
    uint64_t patience;         // how long it may go untold
} pool_thread;

typedef struct shared_loop {
    list_node node; // listed while it has steps that nobody has started
    grotto_step *step;
    void *work;
    size_t count, started, finished;
    uv_cond_t all_finished;
} shared_loop;

struct pool {
    const config *settings;
    grotto_cache *shared;
    uv_async_t *signal;
    uv_thread_t warden;
    long_task *long_tasks;                  // the warden's, with room for every thread's
    uv_mutex_t lock;                        // of everything below
    uv_cond_t work_arrived[LANE_COUNT + 1]; // by `own_lane`, but for reserves
    uv_cond_t crowded;
    bool has_warden, is_watched; // the second while it will wake by itself
    queue tasks;
    list finished, loops;
    pool_figures figures;
    bool stopping;
    size_t thread_count;
    pool_thread threads[];
};

static _Thread_local pool_thread *this_thread;

static void report(pool_thread *self) {
    if (self->unreported_since)
        uv_async_send(self->owner->signal);
    self->unreported_since = 0;
}

static bool is_reserve(const pool_thread *self) {
    return (int)self->own_lane < WORKER_LANES;
}

// A worker that only helps with another's plan does not pause.
bool pool_is_cancelled(task *item) {
    if (atomic_load_explicit(&item->paused, memory_order_relaxed) && this_thread->busy.item == item) {
        uv_mutex_lock(&this_thread->owner->lock);
        while (item->paused)
            uv_cond_wait(&this_thread->woken, &this_thread->owner->lock);
        uv_mutex_unlock(&this_thread->owner->lock);
    }
    return atomic_load_explicit(&item->cancelled, memory_order_relaxed);
}

static bool is_long(const running_task *busy, uint64_t now) {
    return busy->item && now - busy->since > LONG_TASK_NANOSECONDS;
}

// With the lock held, as for all down to wait_for_task. Short tasks get at most one of a lane's reserves.
static bool needs_a_reserve(const pool *threads, lane which) {
    bool called = queue_calls_a_reserve(&threads->tasks, which);
    if (!called && !queue_lacks_a_worker(&threads->tasks, which))
        return false;
    uint64_t now = uv_hrtime();
    for (const pool_thread *other = threads->threads; other < threads->threads + threads->thread_count; other++) {
        if (is_long(&other->busy, now))
            called = true;
        else if (other->busy.item && other->own_lane == which)
            return false;
    }
    return called;
}

static bool has_its_reserves(const pool *threads, const task *bulk) {
    size_t count = 0;
    for (const pool_thread *other = threads->threads; other < threads->threads + threads->thread_count; other++)
        count += other->own_lane == bulk->lane && other->busy.item && other->busy.item->cave == bulk->cave;
    return count >= RESERVES_A_CAVE;
}

// NULL if the lane needs no reserve.
static task *task_for_a_reserve(const pool *threads, lane which) {
    const void *passed_over = NULL;
    for (list_node *node = needs_a_reserve(threads, which) ? threads->tasks.waiting[which].first : NULL; node;
         node = node->next) {
        task *item = CONTAINER_OF(node, task, node);
        if (!item->bulk || (item->cave != passed_over && !has_its_reserves(threads, item)))
            return item;
        passed_over = item->cave;
    }
    return NULL;
}

static problem *start_thread(pool *threads, lane own_lane, size_t number);

// The first that is free, whose memory is warm. If no more can be started, the lane waits for those that it has.
static void call_reserve(pool *threads, lane which) {
    if (threads->stopping || !task_for_a_reserve(threads, which))
        return;
    size_t count = 0;
    for (pool_thread *other = threads->threads; other < threads->threads + threads->thread_count; other++) {
        if (other->own_lane == which && !other->busy.item) {
            uv_cond_signal(&other->woken);
            return;
        }
        count += other->own_lane == which;
    }
    if (count < most_reserves[which])
        free(start_thread(threads, which, count));
}

static bool is_crowded(const pool *threads) {
    size_t running = 0;
    for (int which = 0; which < WORKER_LANES; which++) {
        if (queue_lacks_a_worker(&threads->tasks, (lane)which))
            return true;
        running += threads->tasks.running[which];
    }
    return running > threads->tasks.workers;
}

static void call_warden(pool *threads) {
    if (!threads->is_watched && is_crowded(threads))
        uv_cond_signal(&threads->crowded);
}

static long_task observe(pool_thread *runner, uint64_t now) {
    running_task *busy = &runner->busy;
    clockid_t clock = 0;
    struct timespec time = {0};
    if (pthread_getcpuclockid(runner->thread, &clock) == 0)
        clock_gettime(clock, &time);
    const uint64_t cpu = (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
    busy->had += busy->progressed ? cpu - busy->cpu : now - busy->since;
    if (!busy->progressed || cpu != busy->cpu || busy->item->paused)
        busy->progressed = now;
    busy->cpu = cpu;
    return (long_task){busy->item, busy->since, busy->had, .is_blocked = now - busy->progressed > BLOCKED_NANOSECONDS};
}

// Returns whether any task is left paused.
static bool give_turns(pool *threads, size_t round) {
    pool_thread *const end = threads->threads + threads->thread_count;
    const uint64_t now = uv_hrtime();
    size_t count = 0;
    for (pool_thread *runner = threads->threads; runner < end; runner++)
        if (!threads->stopping && is_long(&runner->busy, now) && !runner->busy.item->cancelled)
            threads->long_tasks[count++] = observe(runner, now);
    turns_choose(&threads->tasks, threads->long_tasks, count, round);
    bool any = false;
    for (pool_thread *runner = threads->threads; runner < end; runner++) {
        task *item = runner->busy.item;
        bool pauses = false;
        for (const long_task *one = threads->long_tasks; one < threads->long_tasks + count; one++)
            pauses |= one->item == item && one->pauses;
        if (item && atomic_exchange(&item->paused, pauses) && !pauses)
            uv_cond_signal(&runner->woken);
        any |= pauses;
    }
    return any;
}

// The warden has nothing to do before a task can be long.
static uint64_t until_next_round(const pool *threads) {
    const uint64_t now = uv_hrtime();
    uint64_t oldest = 0;
    for (const pool_thread *runner = threads->threads; runner < threads->threads + threads->thread_count; runner++)
        oldest = larger(oldest, runner->busy.item ? now - runner->busy.since : 0);
    return oldest < LONG_TASK_NANOSECONDS ? LONG_TASK_NANOSECONDS - oldest : WATCH_NANOSECONDS;
}

static void run_warden(void *argument) {
    pool *threads = argument;
    uv_mutex_lock(&threads->lock);
    for (size_t round = 0;; round++) {
        threads->is_watched = give_turns(threads, round) || is_crowded(threads);
        if (threads->stopping)
            break;
        for (int which = 0; which < WORKER_LANES; which++)
            call_reserve(threads, (lane)which);
        if (threads->is_watched)
            uv_cond_timedwait(&threads->crowded, &threads->lock, until_next_round(threads));
        else
            uv_cond_wait(&threads->crowded, &threads->lock);
    }
    uv_mutex_unlock(&threads->lock);
}

static task *take_task(pool_thread *self) {
    queue *tasks = &self->owner->tasks;
    if (!is_reserve(self))
        return queue_take(tasks, self->own_lane == LANE_COUNT ? queue_choose(tasks) : self->own_lane);
    task *item = task_for_a_reserve(self->owner, self->own_lane);
    if (item)
        queue_start(tasks, item);
    return item;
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

static void take_tools(pool_thread *self) {
    pool *threads = self->owner;
    self->tools.worker = must(grotto_worker_create((grotto_simd)threads->settings->simd));
    grotto_worker_use_cache(self->tools.worker, threads->shared);
    if (threads->settings->threads > 1)
        grotto_worker_use_crew(self->tools.worker, (grotto_crew){share_loop, threads, 1 + threads->settings->threads});
}

static void drop_tools(pool_thread *self) {
    grotto_worker_free(self->tools.worker);
    compressor_free(&self->compressor);
    self->tools.worker = NULL;
    self->compressor = (compressor){0};
}

// With the lock held. NULL when the pool is stopping.
static task *wait_for_task(pool_thread *self) {
    pool *threads = self->owner;
    for (self->busy = (running_task){0};;) {
        task *item = take_task(self);
        if (item && (int)item->lane < WORKER_LANES) {
            self->busy = (running_task){.item = item, .since = uv_hrtime()};
            call_warden(threads);
        }
        if (item || threads->stopping)
            return item;
        if (self->unreported_since) {
            uv_mutex_unlock(&threads->lock);
            report(self);
            uv_mutex_lock(&threads->lock);
        } else if (is_reserve(self) && self->number >= WARM_RESERVES && self->tools.worker) {
            uv_mutex_unlock(&threads->lock);
            drop_tools(self);
            uv_mutex_lock(&threads->lock);
        } else if (self->own_lane == LANE_COUNT && threads->loops.first) {
            take_step(threads, CONTAINER_OF(threads->loops.first, shared_loop, node), 1 + self->number);
        } else {
            self->patience = 0;
            uv_cond_wait(is_reserve(self) ? &self->woken : &threads->work_arrived[self->own_lane], &threads->lock);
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
    pool_thread *self = this_thread = argument;
    pool *threads = self->owner;
    bool last_was_bulk = false;
    uv_mutex_lock(&threads->lock);
    for (task *item; (item = wait_for_task(self));) {
        bool batching = last_was_bulk && item->bulk && threads->tasks.waiting[item->lane].count > FEW_WAITING;
        last_was_bulk = item->bulk;
        uv_mutex_unlock(&threads->lock);
        if (!batching || uv_hrtime() - self->unreported_since > self->patience) {
            self->patience = smaller(larger(2 * self->patience, FIRST_BATCH_NANOSECONDS), LONGEST_BATCH_NANOSECONDS);
            report(self);
        }
        if (!self->tools.worker)
            take_tools(self);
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
    drop_tools(self);
}

// With the lock held.
static problem *start_thread(pool *threads, lane own_lane, size_t number) {
    pool_thread *self = &threads->threads[threads->thread_count];
    *self =
        (pool_thread){.owner = threads, .own_lane = own_lane, .number = number, .tools.compressor = &self->compressor};
    const config *settings = threads->settings;
    bool uses_store = (int)own_lane >= WORKER_LANES && own_lane != LANE_COUNT;
    problem *fault = uses_store ? store_open(settings->database, settings->data, &self->tools.store) : NULL;
    if (fault)
        return fault;
    uv_cond_init(&self->woken);
    int code = uv_thread_create(&self->thread, run_thread, self);
    if (code == 0) {
        threads->thread_count++;
        return NULL;
    }
    uv_cond_destroy(&self->woken);
    store_close(self->tools.store);
    return problem_new(500, "cannot start a thread: %s", uv_strerror(code));
}

problem *pool_start(const config *settings, grotto_cache *shared, uv_async_t *signal, pool **started) {
    unsigned counts[LANE_COUNT + 1] = {
        [LANE_READ] = 1,
        [LANE_HISTORY] = 1,
        [LANE_WRITE] = settings->database ? POSTGRES_WRITERS : 1,
        [LANE_NEWS] = 1,
        [LANE_COUNT] = settings->threads,
    };
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        total += i < WORKER_LANES ? most_reserves[i] : counts[i];
        counts[i] = i < WORKER_LANES ? WARM_RESERVES : counts[i];
    }
    pool *threads = allocate_zeroed(sizeof *threads + total * sizeof(pool_thread));
    threads->settings = settings;
    threads->shared = shared;
    threads->signal = signal;
    threads->long_tasks = allocate_zeroed(total * sizeof(long_task));
    threads->tasks.workers = settings->threads;
    threads->tasks.max_planning = settings->threads / 2;
    uv_mutex_init(&threads->lock);
    uv_cond_init(&threads->crowded);
    for (size_t i = 0; i < COUNT_OF(threads->work_arrived); i++)
        uv_cond_init(&threads->work_arrived[i]);

    const int code = uv_thread_create(&threads->warden, run_warden, threads);
    threads->has_warden = code == 0;
    problem *fault = code ? problem_new(500, "cannot start a thread: %s", uv_strerror(code)) : NULL;
    uv_mutex_lock(&threads->lock);
    for (int which = 0; which <= LANE_COUNT; which++)
        for (unsigned i = 0; i < counts[which] && !fault; i++)
            fault = start_thread(threads, (lane)which, i);
    uv_mutex_unlock(&threads->lock);
    if (fault)
        pool_stop(threads);
    *started = fault ? NULL : threads;
    return fault;
}

void pool_stop(pool *threads) {
    uv_mutex_lock(&threads->lock);
    threads->stopping = true;
    uv_cond_signal(&threads->crowded);
    for (size_t i = 0; i < COUNT_OF(threads->work_arrived); i++)
        uv_cond_broadcast(&threads->work_arrived[i]);
    for (size_t i = 0; i < threads->thread_count; i++)
        uv_cond_signal(&threads->threads[i].woken);
    uv_mutex_unlock(&threads->lock);
    if (threads->has_warden)
        uv_thread_join(&threads->warden);
    for (size_t i = 0; i < threads->thread_count; i++) {
        uv_thread_join(&threads->threads[i].thread);
        uv_cond_destroy(&threads->threads[i].woken);
        store_close(threads->threads[i].tools.store);
    }
    pool_collect(threads);
    for (size_t i = 0; i < COUNT_OF(threads->work_arrived); i++)
        uv_cond_destroy(&threads->work_arrived[i]);
    uv_cond_destroy(&threads->crowded);
    uv_mutex_destroy(&threads->lock);
    free(threads->long_tasks);
    free(threads);
}

bool pool_submit(pool *threads, task *item, size_t limit) {
    lane which = item->lane;
    uv_mutex_lock(&threads->lock);
    bool accepted = !threads->stopping && (item->bulk || threads->tasks.single_count[which] < limit);
    if (accepted)
        queue_add(&threads->tasks, item);
    if ((int)which < WORKER_LANES)
        call_reserve(threads, which);
    call_warden(threads);
    uv_mutex_unlock(&threads->lock);
    uv_cond_signal(&threads->work_arrived[(int)which < WORKER_LANES ? LANE_COUNT : which]);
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
