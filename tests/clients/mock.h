// A scripted HTTP server on loopback: each connection gets the next answer, and is then closed.
#pragma once

#include "base/buffer.h"

#include <pthread.h>

enum {
    MOST_ANSWERS = 8,
};

typedef struct mock {
    char url[40];
    gr_buffer answers[MOST_ANSWERS];
    char requests[MOST_ANSWERS][4096];
    bool stalls[MOST_ANSWERS]; // these connections stay open until the client hangs up
    size_t answer_count, request_count;
    int listener;
    pthread_t thread;
} mock;

// `head` is the status and any headers. Only the first `sent` bytes of the body go out.
void mock_add_cut(mock *server, const char *head, const void *body, size_t size, size_t sent);
void mock_add(mock *server, const char *head, const char *body);
void mock_start(mock *server);
// The requests may be read after this.
void mock_stop(mock *server);
