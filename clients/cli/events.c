// Following a world's events, as a line of JSON each.
#include "commands.h"
#include "report.h"
#include "server.h"

#include <string.h>

// The daemon's own object, with `type` put first.
static bool print_event(void *unused, const grotto_event *event) {
    static const char *const starts[] = {
        [GROTTO_EVENT_EDIT] = "{\"type\":\"edit\",",
        [GROTTO_EVENT_RESET] = "{\"type\":\"reset\",",
        [GROTTO_EVENT_DELETED] = "{\"type\":\"deleted\"",
    };
    (void)unused;
    const char *members = event->kind == GROTTO_EVENT_DELETED ? "}" : strchr(event->json, '{') + 1;
    return cli_printf("%s%s\n", starts[event->kind], members);
}

bool cli_follow(const cli_options *options) {
    grotto_client *client = cli_connect(options);
    const grotto_listener listener = {.hear = print_event, .since = options->since};
    return cli_disconnect(options, client, client && grotto_client_events(client, options->world, listener));
}
