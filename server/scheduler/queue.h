// Which waiting task runs next. No locks and no clock: the pool brings those.
#ifndef GROTTOD_SCHEDULER_QUEUE_H
#define GROTTOD_SCHEDULER_QUEUE_H

#include "common/compressor.h"
#include "common/list.h"
#include "store/store.h"

#include <stdatomic.h>

typedef enum lane {
    // The workers share these, most urgent first.
    LANE_CHUNK,
    LANE_PLAN,
    LANE_STREAM,
    LANE_EXPORT,
    // Each of these has its own threads and connections to the store, so a read waits for no fsync or long history.
    LANE_READ,
    LANE_HISTORY,
    LANE_WRITE,
    LANE_NEWS, // waits for what other daemons do, and so is always busy. The metrics leave it out
    LANE_COUNT,
} lane;

enum {
    WORKER_LANES = LANE_READ
};

// What belongs to the thread that runs a task.
typedef struct tools {
    grotto_worker *worker;
    compressor *compressor;
    store *store; // NULL on a worker
} tools;

typedef struct task {
    list_node node;
    lane lane;
    // One of the many small tasks of a stream or an export. These are limited by their owner's window and not by the
    // queue's length, and the loop hears of them in batches.
    bool bulk;
    const void *cave; // of a bulk task: an address that stands for what it is made from
    uint64_t due;     // a lane's tasks start in the order of this, and then of their arrival
    atomic_bool cancelled, paused;
    void (*run)(struct task *, const tools *);
    void (*done)(struct task *); // on the loop
} task;

typedef struct queue {
    list waiting[LANE_COUNT];
    size_t single_count[LANE_COUNT]; // waiting tasks that are not bulk
    size_t running[LANE_COUNT];
    unsigned passed_over[WORKER_LANES];
    size_t workers, max_planning;
} queue;

const char *lane_name(lane which);
// Nanoseconds. Long work is many tasks, which give way for as long as it has gone on, up to a second. So a short job
// is not held up at each of its steps by all that a long one has waiting, and none starves.
uint64_t queue_due(lane which, uint64_t now, uint64_t began);
void queue_add(queue *tasks, task *item);
// False if the task is no longer waiting.
bool queue_withdraw(queue *tasks, task *item);
// The lane that a worker should take from, or LANE_COUNT for none.
lane queue_choose(queue *tasks);
// Whether a task waits in this lane of the workers, and none of them may be free to take it.
bool queue_lacks_a_worker(const queue *tasks, lane which);
// Whether a task waits that a reserve should take at once: a single chunk behind other kinds of work, or a plan when
// the only worker must not be lost to it.
bool queue_calls_a_reserve(const queue *tasks, lane which);
// NULL if the lane is empty. After either, the task counts as running until queue_finish.
task *queue_take(queue *tasks, lane which);
void queue_start(queue *tasks, task *waiting);
void queue_finish(queue *tasks, lane which);

#endif
