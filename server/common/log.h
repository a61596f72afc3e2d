// One line an event on standard error, from any thread.
#ifndef GROTTOD_COMMON_LOG_H
#define GROTTOD_COMMON_LOG_H

#include <stdint.h>

// Control characters become spaces. If nobody is reading the log, the line is dropped rather than waited for.
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);
uint64_t log_dropped_lines(void);

#endif
