// Filling in a grotto_problem. Each function returns false, for its caller to pass on.
#pragma once

#include <errno.h>
#include <grotto/client.h>
#include <string.h>

__attribute__((format(printf, 3, 4))) void gr_record_problem(grotto_problem *problem, grotto_fault fault,
                                                             const char *format, ...);
// A macro, so that the analyser sees the false.
#define gr_problem(problem, ...) (gr_record_problem(problem, __VA_ARGS__), false)
#define gr_problem_no_memory(problem) gr_problem(problem, GROTTO_FAULT_MEMORY, "There is not enough memory.")
#define gr_problem_file(problem, participle)                                                                           \
    gr_problem(problem, GROTTO_FAULT_FILE, "The file cannot be %s: %s.", participle, strerror(errno))
#define gr_problem_stopped(problem) gr_problem(problem, GROTTO_FAULT_STOPPED, "The call was stopped.")

// From a problem document, whose own status comes first, or from whatever a proxy sent in place of one.
bool gr_problem_refused(grotto_problem *problem, int status, const uint8_t *body, size_t size);
