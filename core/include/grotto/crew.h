// Lending threads to the library, which starts none of its own, so that a large plan takes less time.
#ifndef GROTTO_CREW_H
#define GROTTO_CREW_H

#include <grotto/grotto.h>

#ifdef __cplusplus
extern "C" {
#endif

// `thread` is below the crew's `thread_count`, and no two calls that overlap in time may have the same.
typedef void grotto_step(void *work, size_t index, size_t thread);

typedef struct grotto_crew {
    // Calls `step` once for each index below `count`, in any order and on any threads, and returns when all have
    // returned. A step takes about a millisecond, and waits for nothing.
    void (*run)(void *context, size_t count, grotto_step *step, void *work);
    void *context;
    size_t thread_count; // with the one that calls `run`
} grotto_crew;

// The worker then shares out parts of grotto_cave_plan, whose `cancel` is asked on the crew's threads too. The cave is
// the same with any crew, or with none.
void grotto_worker_use_crew(grotto_worker *worker, grotto_crew crew);

#ifdef __cplusplus
}
#endif

#endif
