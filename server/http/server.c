#include "http/server.h"

#include "common/log.h"
#include "common/memory.h"
#include "http/feed.h"
#include "http/listener.h"
#include "resources/export.h"

#include <sys/epoll.h>
#include <unistd.h>

enum {
    TICK_MS = 100,
    CONNECTION_BUFFER_BYTES = 32 << 10, // the limit on a request's headers too
    // A hang-up may be only a client that has closed its sending side, as `nc` does. Short work gets time to end.
    HANGUP_GRACE_MS = 1000,
    LAST_WORDS_MS = 300, // after the drain's deadline, to tell the remaining clients
};

static void pump(server *self);

static void on_idle(uv_idle_t *handle) {
    pump(handle->loop->data);
}

// Runs after every event. While there is more to do, it goes round through the loop, so that nothing is starved.
static void pump(server *self) {
    scheduler_advance(&self->service.scheduler);
    self->needs_run = false;
    MHD_run(self->http);
    MHD_UNSIGNED_LONG_LONG wait;
    if (self->needs_run || self->service.scheduler.woken.first ||
        (MHD_get_timeout(self->http, &wait) == MHD_YES && wait == 0))
        uv_idle_start(&self->again, on_idle);
    else
        uv_idle_stop(&self->again);
    if (self->drain_deadline && self->connections.count == 0)
        uv_stop(&self->loop);
}

static void on_sockets(uv_poll_t *handle, int status, int events) {
    (void)status;
    (void)events;
    pump(handle->loop->data);
}

static void on_work_finished(uv_async_t *handle) {
    pump(handle->loop->data);
}

static void on_hangups(uv_poll_t *handle, int status, int events) {
    server *self = handle->loop->data;
    struct epoll_event hangups[64];
    for (int i = epoll_wait(self->hangups, hangups, (int)COUNT_OF(hangups), 0); i-- > 0;) {
        connection *client = hangups[i].data.ptr;
        if (client->request.bulk || (hangups[i].events & (EPOLLHUP | EPOLLERR)))
            connection_drop(client);
        else if (!client->deadline)
            client->deadline = uv_now(&self->loop) + HANGUP_GRACE_MS;
    }
    on_sockets(handle, status, events);
}

static void drain(server *self, connection *client, uint64_t now) {
    request *asked = &client->request;
    if (asked->phase == PHASE_IDLE || now >= self->drain_deadline + LAST_WORDS_MS) {
        connection_drop(client);
    } else if (now >= self->drain_deadline && !asked->fault) {
        asked->fault = problem_new(503, "the server is shutting down");
        connection_resume(client);
    }
}

static void on_tick(uv_timer_t *handle) {
    server *self = handle->loop->data;
    uint64_t now = uv_now(&self->loop);
    pump(self); // first, so that a request that has just arrived is not taken for an idle connection
    for (list_node *node = self->connections.first; node; node = node->next) {
        connection *client = CONTAINER_OF(node, connection, node);
        if (client->request.feed)
            feed_tick(client->request.feed, now);
        if (client->deadline && now >= client->deadline)
            connection_drop(client);
        else if (self->drain_deadline)
            drain(self, client, now);
    }
    exports_expire(&self->service, now);
    pump(self);
}

// A second signal does not wait.
static void on_stop_signal(uv_signal_t *handle, int number) {
    server *self = handle->loop->data;
    unsigned seconds = self->drain_deadline ? 0 : self->settings->drain_timeout;
    log_line("%s: finishing the running requests, for up to %u s", strsignal(number), seconds);
    if (!self->drain_deadline)
        close(MHD_quiesce_daemon(self->http));
    self->drain_deadline = uv_now(&self->loop) + 1000 * (uint64_t)seconds;
    on_tick(&self->tick);
}

// The target is read as it was sent, by request_begin.
static size_t leave_escaped(void *context, struct MHD_Connection *handle, char *string) {
    (void)context;
    (void)handle;
    return strlen(string);
}

static struct MHD_Daemon *start_http(server *self, int listener) {
    // clang-format off
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO, 0, NULL, NULL, request_advance, self,
                            MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_CONNECTION_LIMIT, self->settings->max_connections,
                            MHD_OPTION_CONNECTION_TIMEOUT, self->settings->client_timeout,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER_BYTES,
                            MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
                            MHD_OPTION_NOTIFY_CONNECTION, connection_notify, self,
                            MHD_OPTION_URI_LOG_CALLBACK, request_begin, self,
                            MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, self,
                            MHD_OPTION_NOTIFY_COMPLETED, request_end, self,
                            MHD_OPTION_END);
    // clang-format on
}

static void watch_events(server *self) {
    uv_poll_init(&self->loop, &self->http_poll, MHD_get_daemon_info(self->http, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&self->http_poll, UV_READABLE, on_sockets);
    self->hangups = epoll_create1(EPOLL_CLOEXEC);
    uv_poll_init(&self->loop, &self->hangup_poll, self->hangups);
    uv_poll_start(&self->hangup_poll, UV_READABLE, on_hangups);
    uv_idle_init(&self->loop, &self->again);
    uv_timer_init(&self->loop, &self->tick);
    uv_timer_start(&self->tick, on_tick, 0, TICK_MS);
    for (size_t i = 0; i < COUNT_OF(self->stop_signals); i++) {
        uv_signal_init(&self->loop, &self->stop_signals[i]);
        uv_signal_start(&self->stop_signals[i], on_stop_signal, i == 0 ? SIGTERM : SIGINT);
    }
}

static problem *serve(server *self) {
    int listener;
    problem *fault = listener_open(self->settings, &listener);
    if (fault)
        return fault;
    self->http = start_http(self, listener);
    if (!self->http)
        return problem_new(500, "libmicrohttpd did not start");
    watch_events(self);
    listener_announce(listener, &self->access);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_poll_stop(&self->http_poll);
    uv_poll_stop(&self->hangup_poll);
    MHD_stop_daemon(self->http);
    close(self->hangups);
    return NULL;
}

static void close_handle(uv_handle_t *handle, void *context) {
    (void)context;
    uv_close(handle, NULL);
}

problem *server_run(const config *settings) {
    server *self = allocate_zeroed(sizeof *self);
    self->settings = settings;
    uv_loop_init(&self->loop);
    self->loop.data = self;
    uv_async_init(&self->loop, &self->work_finished, on_work_finished);

    problem *fault = access_start(&self->access, settings);
    if (!fault)
        fault = service_start(&self->service, settings, &self->work_finished);
    if (!fault) {
        fault = serve(self);
        service_stop(&self->service);
    }

    access_free(&self->access);
    uv_walk(&self->loop, close_handle, NULL);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_loop_close(&self->loop);
    free(self);
    return fault;
}
