// The daemon's flags. Each is also an environment variable: --cache-mb is GROTTO_CACHE_MB.
#ifndef GROTTOD_CONFIG_H
#define GROTTOD_CONFIG_H

#include "common/problem.h"

#include <netinet/in.h>

typedef enum log_level {
    LOG_ERRORS,
    LOG_REQUESTS, // all but the chunks, health checks and metrics that succeed
    LOG_ALL,
} log_level;

typedef struct config {
    const char *listen, *data, *database, *token_file, *cors; // all but the first may be NULL
    unsigned threads, max_queue, max_connections;
    unsigned cache_mb, plan_mb, history_mb, query_mb, spool_mb;
    unsigned client_timeout, drain_timeout; // seconds
    unsigned simd;                          // a grotto_simd
    unsigned log;                           // a log_level
    unsigned public_reads, help, version;   // switches

    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } address;
    bool loopback;
} config;

// The strings are those of `argv` and the environment.
problem *config_read(int argc, char **argv, config *settings);
void config_print_help(FILE *out);

#endif
