#include "common/memory.h"
#include "http/server.h"

#include <sys/epoll.h>

static void wake_connection(waiter *woken) {
    connection_resume(CONTAINER_OF(woken, connection, waiter));
}

void connection_notify(void *context, struct MHD_Connection *handle, void **socket_context,
                       enum MHD_ConnectionNotificationCode event) {
    server *owner = context;
    connection *client = *socket_context;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
        list_leave(&client->node);
        free(client);
        owner->needs_run = true; // or, once the connection limit was reached, it would never accept again
        return;
    }
    client = *socket_context = allocate_zeroed(sizeof *client);
    client->handle = handle;
    client->socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    client->deadline = uv_now(&owner->loop) + 1000 * (uint64_t)owner->settings->client_timeout;
    client->waiter.wake = wake_connection;
    client->request = (request){.server = owner, .connection = client};
    list_append(&owner->connections, &client->node);
}

void connection_suspend(connection *client, list *waiters) {
    list_append(waiters, &client->waiter.node);
    client->suspended = true;
    struct epoll_event hangup = {.events = EPOLLRDHUP | EPOLLONESHOT, .data.ptr = client};
    if (!client->watched)
        epoll_ctl(client->request.server->hangups, EPOLL_CTL_ADD, client->socket, &hangup);
    client->watched = true;
    MHD_suspend_connection(client->handle);
}

void connection_stop_watching(connection *client) {
    if (client->watched)
        epoll_ctl(client->request.server->hangups, EPOLL_CTL_DEL, client->socket, NULL);
    client->watched = false;
}

void connection_resume(connection *client) {
    if (!client->suspended)
        return;
    list_leave(&client->waiter.node);
    client->suspended = false;
    if (!client->request.feed) // a listener is suspended again at once, and thousands may be woken together
        connection_stop_watching(client);
    MHD_resume_connection(client->handle);
    client->request.server->needs_run = true;
}

void connection_drop(connection *client) {
    client->request.abandoned = true;
    client->deadline = 0;
    shutdown(client->socket, SHUT_RDWR);
    connection_resume(client);
}
