#include "common/log.h"

#include <ctype.h>
#include <poll.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static atomic_uint_fast64_t dropped;

void log_line(const char *format, ...) {
    char line[1024]; // under PIPE_BUF, so lines from several threads do not mix
    struct timespec now;
    struct tm utc;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t size = strftime(line, sizeof line, "%FT%T", gmtime_r(&now.tv_sec, &utc));
    size += (size_t)snprintf(line + size, sizeof line - size, ".%03ldZ ", now.tv_nsec / 1000000);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + size, sizeof line - size, format, arguments);
    va_end(arguments);
    for (; line[size]; size++)
        if (iscntrl((unsigned char)line[size]))
            line[size] = ' ';
    line[size++] = '\n';

    struct pollfd output = {.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 0) != 1 || write(STDERR_FILENO, line, size) < 0)
        dropped++;
}

uint64_t log_dropped_lines(void) {
    return dropped;
}
