#include "http/listener.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

// Left to itself, the kernel would take some 4 MB for each client that does not read, and we would generate them.
enum {
    MAX_UNSENT_BYTES = 512 << 10
};

problem *listener_open(const config *settings, int *listener) {
    int family = settings->address.any.sa_family, yes = 1, unsent = MAX_UNSENT_BYTES;
    socklen_t size = family == AF_INET6 ? sizeof settings->address.v6 : sizeof settings->address.v4;
    *listener = socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    setsockopt(*listener, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent, sizeof unsent);
    if (*listener >= 0 && bind(*listener, &settings->address.any, size) == 0 && listen(*listener, SOMAXCONN) == 0)
        return NULL;
    problem *fault = problem_new(500, "cannot listen on %s: %s (see --listen)", settings->listen, strerror(errno));
    close(*listener);
    return fault;
}

void listener_announce(int listener, const access_rules *rules) {
    config bound = *rules->settings;
    socklen_t size = sizeof bound.address;
    getsockname(listener, &bound.address.any, &size);
    char host[INET6_ADDRSTRLEN] = "", url[INET6_ADDRSTRLEN + 20];
    uv_ip_name(&bound.address.any, host, sizeof host);
    bool v6 = bound.address.any.sa_family == AF_INET6;
    snprintf(url, sizeof url, v6 ? "http://[%s]:%u" : "http://%s:%u", host,
             ntohs(v6 ? bound.address.v6.sin6_port : bound.address.v4.sin_port));

    printf("Grotto is at %s/\n", url);
    if (rules->token_path.data)
        printf("Its token is in %s; put that in GROTTO_TOKEN.\n", rules->token_path.data);
    printf("Make a cave:\n  curl --compressed%s -d '{\"seed\": 7}' '%s/caves?format=glb&extras=textures' -o cave.glb\n",
           rules->has_token ? " -H \"Authorization: Bearer $GROTTO_TOKEN\"" : "", url);
    fflush(stdout);
}
