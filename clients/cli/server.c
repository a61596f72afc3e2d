#include "server.h"

#include "interrupt.h"
#include "report.h"

#include <stdlib.h>

enum {
    TRIES = 5, // a few seconds: someone is waiting, and may have mistyped the URL
};

static bool fail(const cli_options *options, const grotto_problem *problem) {
    // An interrupt needs no message, and a failed write has given its own.
    if (problem->fault == GROTTO_FAULT_NONE || problem->fault == GROTTO_FAULT_STOPPED)
        return false;
    if (problem->status == 401)
        return cli_fail("%s Set GROTTO_TOKEN to the daemon's token.", problem->detail);
    if (options->input_path && (problem->status == 400 || problem->status == 413 || problem->status == 422))
        return cli_fail_in_input(options->input_path, problem->line, problem->column, problem->pointer,
                                 problem->detail);
    return cli_fail("%s", problem->detail);
}

grotto_client *cli_connect(const cli_options *options) {
    const grotto_client_def def = {
        .url = options->server, .token = getenv("GROTTO_TOKEN"), .tries = TRIES, .cancel = {cli_interrupted, NULL}};
    grotto_problem problem;
    grotto_client *client = grotto_client_open(&def, &problem);
    if (!client)
        fail(options, &problem);
    return client;
}

bool cli_disconnect(const cli_options *options, grotto_client *client, bool succeeded) {
    if (client && !succeeded)
        fail(options, grotto_client_problem(client));
    grotto_client_close(client);
    return succeeded;
}
