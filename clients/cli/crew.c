// A loop takes tens of milliseconds, so its threads are started for it alone.
#include "crew.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct loop {
    grotto_step *step;
    void *work;
    size_t count;
    atomic_size_t next_index, next_thread;
} loop;

static void *take_steps(void *context) {
    loop *all = context;
    const size_t thread = all->next_thread++;
    for (size_t index; (index = all->next_index++) < all->count;)
        all->step(all->work, index, thread);
    return NULL;
}

static void run(void *options, size_t count, grotto_step *step, void *work) {
    loop all = {.step = step, .work = work, .count = count};
    const size_t wanted = cli_thread_count(options);
    pthread_t *threads = calloc(wanted, sizeof *threads);
    size_t started = 0;
    while (threads && started + 1 < wanted && started < count &&
           !pthread_create(&threads[started], NULL, take_steps, &all))
        started++;
    take_steps(&all);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}

size_t cli_thread_count(const cli_options *options) {
    static size_t cpus; // counted once, since a crew must not grow
    cpu_set_t allowed;
    if (!cpus)
        cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
    return options->threads ? (size_t)options->threads : cpus;
}

grotto_crew cli_crew(const cli_options *options) {
    return (grotto_crew){run, (void *)options, cli_thread_count(options)};
}
