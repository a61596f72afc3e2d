// libmicrohttpd, driven by a libuv loop that does no generation, compression or store I/O.
#ifndef GROTTOD_HTTP_SERVER_H
#define GROTTOD_HTTP_SERVER_H

#include "http/metrics.h"
#include "http/request.h"
#include "resources/service.h"

struct server {
    const config *settings;
    access_rules access;
    service service;
    metrics metrics;

    struct MHD_Daemon *http;
    int hangups; // an epoll set of the suspended connections, which libmicrohttpd does not watch, and the listeners
    list connections;
    size_t stream_count, listener_count, upload_bytes;
    bool needs_run;          // libmicrohttpd has something to do that none of its descriptors will show
    uint64_t drain_deadline; // milliseconds; 0 until we are asked to stop

    uv_loop_t loop;
    uv_poll_t http_poll, hangup_poll;
    uv_async_t work_finished;
    uv_idle_t again;
    uv_timer_t tick;
    uv_signal_t stop_signals[2];
};

// Serves until SIGTERM or SIGINT.
problem *server_run(const config *settings);

#endif
