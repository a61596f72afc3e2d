// Which of the tasks that have run long go on, and which pause. No locks and no clock: the pool brings those.
#ifndef GROTTOD_SCHEDULER_TURNS_H
#define GROTTOD_SCHEDULER_TURNS_H

#include "scheduler/queue.h"

typedef struct long_task {
    task *item;
    uint64_t started, had; // nanoseconds: when, and how much CPU since
    bool is_blocked;       // on what another task is making
    bool pauses;           // the answer
} long_task;

// Each lane's oldest goes on, so that none starves, and as many more as there are workers: first those that have had
// least. `round` counts the calls. It reorders the tasks.
void turns_choose(const queue *shares, long_task *tasks, size_t count, size_t round);

#endif
