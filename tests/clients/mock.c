#include "mock.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void mock_add_cut(mock *server, const char *head, const void *body, size_t size, size_t sent) {
    gr_buffer *answer = &server->answers[server->answer_count++];
    gr_buffer_printf(answer, "HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n", head, size);
    gr_buffer_append(answer, body, sent);
}

void mock_add(mock *server, const char *head, const char *body) {
    mock_add_cut(server, head, body, strlen(body), strlen(body));
}

static bool is_whole(const char *request) {
    const char *end = strstr(request, "\r\n\r\n"), *length = strstr(request, "Content-Length:");
    return end && (!length || strlen(end + 4) >= strtoul(strchr(length, ':') + 1, NULL, 10));
}

static void *serve(void *context) {
    mock *server = context;
    for (int peer; (peer = accept(server->listener, NULL, NULL)) >= 0; close(peer)) {
        if (server->request_count == MOST_ANSWERS)
            continue;
        char *request = server->requests[server->request_count];
        const gr_buffer *answer = &server->answers[server->request_count++];
        while (!is_whole(request) &&
               recv(peer, strchr(request, 0), sizeof *server->requests - 1 - strlen(request), 0) > 0) {
        }
        if (answer->size)
            send(peer, answer->data, answer->size, MSG_NOSIGNAL);
        if (server->stalls[answer - server->answers])
            recv(peer, &(char){0}, 1, 0);
    }
    return NULL;
}

void mock_start(mock *server) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    server->listener = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert(bind(server->listener, (struct sockaddr *)&address, sizeof address) == 0 &&
              listen(server->listener, 8) == 0 &&
              getsockname(server->listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0);
    snprintf(server->url, sizeof server->url, "http://127.0.0.1:%d/base/", ntohs(address.sin_port));
    cr_assert_eq(pthread_create(&server->thread, NULL, serve, server), 0);
}

void mock_stop(mock *server) {
    shutdown(server->listener, SHUT_RDWR);
    pthread_join(server->thread, NULL);
    close(server->listener);
    for (size_t i = 0; i < server->answer_count; i++)
        gr_buffer_free(&server->answers[i]);
}
