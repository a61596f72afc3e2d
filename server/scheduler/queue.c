#include "scheduler/queue.h"

#include "common/memory.h"

// How many tasks from more urgent lanes may go first before a lane has its turn.
static const unsigned patience[WORKER_LANES] = {[LANE_PLAN] = 4, [LANE_STREAM] = 8, [LANE_EXPORT] = 12};

const char *lane_name(lane which) {
    static const char *const names[LANE_COUNT] = {"chunk", "plan",    "stream", "export",
                                                  "read",  "history", "write",  "news"};
    return names[which];
}

// In the other lanes a job has few steps, or is as old as its client is slow.
uint64_t queue_due(lane which, uint64_t now, uint64_t began) {
    const uint64_t longest = 1000000000;
    return which != LANE_EXPORT ? 0 : now + (now - began < longest ? now - began : longest);
}

void queue_add(queue *tasks, task *item) {
    list_node *previous = tasks->waiting[item->lane].last;
    while (previous && CONTAINER_OF(previous, task, node)->due > item->due)
        previous = previous->previous;
    list_insert(&tasks->waiting[item->lane], previous, &item->node);
    tasks->single_count[item->lane] += !item->bulk;
}

bool queue_withdraw(queue *tasks, task *item) {
    if (item->node.owner != &tasks->waiting[item->lane])
        return false;
    list_leave(&item->node);
    tasks->single_count[item->lane] -= !item->bulk;
    return true;
}

static bool can_run(const queue *tasks, lane which) {
    return tasks->waiting[which].first && (which != LANE_PLAN || tasks->running[LANE_PLAN] < tasks->max_planning);
}

lane queue_choose(queue *tasks) {
    lane chosen = LANE_COUNT;
    for (int which = 0; which < WORKER_LANES; which++)
        if (can_run(tasks, (lane)which) && (chosen == LANE_COUNT || tasks->passed_over[which]++ >= patience[which]))
            chosen = (lane)which;
    if (chosen != LANE_COUNT)
        tasks->passed_over[chosen] = 0;
    return chosen;
}

static size_t running_besides_chunks(const queue *tasks) {
    return tasks->running[LANE_PLAN] + tasks->running[LANE_STREAM] + tasks->running[LANE_EXPORT];
}

bool queue_lacks_a_worker(const queue *tasks, lane which) {
    return tasks->waiting[which].first &&
           (!can_run(tasks, which) || tasks->running[LANE_CHUNK] + running_besides_chunks(tasks) >= tasks->workers);
}

bool queue_calls_a_reserve(const queue *tasks, lane which) {
    return tasks->waiting[which].first &&
           (which == LANE_CHUNK ? running_besides_chunks(tasks) > 0 : which == LANE_PLAN && tasks->max_planning == 0);
}

void queue_start(queue *tasks, task *waiting) {
    queue_withdraw(tasks, waiting);
    tasks->running[waiting->lane]++;
}

task *queue_take(queue *tasks, lane which) {
    if (which == LANE_COUNT || !tasks->waiting[which].first)
        return NULL;
    task *item = CONTAINER_OF(tasks->waiting[which].first, task, node);
    queue_start(tasks, item);
    return item;
}

void queue_finish(queue *tasks, lane which) {
    tasks->running[which]--;
}
