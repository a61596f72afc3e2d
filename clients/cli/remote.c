// Building on a daemon.
#include "commands.h"
#include "interrupt.h"
#include "report.h"

#include <grotto/client.h>
#include <stdlib.h>

enum {
    TRIES = 5, // a few seconds: someone is waiting, and may have mistyped the URL
};

static void show_progress(void *file, uint64_t done, uint64_t total) {
    (void)file;
    cli_show_progress(done, total);
}

static bool fetch(grotto_client *client, const cli_options *options, const char *id, cli_outfile *file) {
    const grotto_sink sink = {cli_outfile_write, options->quiet ? NULL : show_progress, file};
    if (options->product == CLI_MESH)
        return grotto_client_mesh(client, id, &options->selection, &options->output, sink);
    return (options->product == CLI_MAP ? grotto_client_map : grotto_client_graph)(client, id, &options->selection,
                                                                                   sink);
}

static bool fail(const cli_options *options, const grotto_problem *problem) {
    if (problem->fault == GROTTO_FAULT_STOPPED) // by an interrupt, or by a write that has said why
        return false;
    if (problem->status == 401)
        return cli_fail("%s Set GROTTO_TOKEN to the daemon's token.", problem->detail);
    if (problem->status == 400 || problem->status == 413 || problem->status == 422)
        return cli_fail_in_spec(options->spec_path, problem->line, problem->column, problem->pointer, problem->detail);
    return cli_fail("%s", problem->detail);
}

bool cli_build_on_server(const cli_options *options, grotto_bytes spec, cli_outfile *file) {
    const grotto_client_def def = {
        .url = options->server, .token = getenv("GROTTO_TOKEN"), .tries = TRIES, .cancel = {cli_interrupted, NULL}};
    grotto_problem problem;
    grotto_client *client = grotto_client_open(&def, &problem);
    if (!client)
        return fail(options, &problem);
    grotto_manifest manifest;
    const bool built =
        (grotto_client_create(client, spec.data, spec.size, &manifest) && fetch(client, options, manifest.id, file)) ||
        fail(options, grotto_client_problem(client));
    grotto_manifest_free(&manifest);
    grotto_client_close(client);
    return built;
}
