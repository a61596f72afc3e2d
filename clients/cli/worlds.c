// Saving, restoring, upgrading and rewinding a daemon's worlds.
#include "commands.h"
#include "report.h"
#include "server.h"

// Frees the manifest.
static bool report_world(const cli_options *options, grotto_manifest *newest) {
    const bool printed = cli_print_id(newest->id);
    if (printed && !options->quiet)
        fprintf(stderr, "The world is at generator %d, with %zu edits.\n", newest->generator, newest->edit_count);
    grotto_manifest_free(newest);
    return printed;
}

bool cli_save(const cli_options *options, cli_outfile *file) {
    grotto_client *client = cli_connect(options);
    return cli_disconnect(options, client,
                          client && cli_outfile_stream(file) &&
                              grotto_client_save(client, options->world, file->stream));
}

bool cli_restore(const cli_options *options) {
    FILE *save = cli_open_path(options->input_path);
    if (!save)
        return false;
    grotto_client *client = cli_connect(options);
    grotto_manifest newest;
    const bool restored = client && grotto_client_restore(client, options->world, save, &options->write, &newest);
    fclose(save);
    cli_disconnect(options, client, restored);
    return restored && report_world(options, &newest);
}

bool cli_upgrade(const cli_options *options) {
    grotto_client *client = cli_connect(options);
    grotto_manifest newest;
    const bool upgraded = client && grotto_client_upgrade(client, options->world, &options->write, &newest);
    cli_disconnect(options, client, upgraded);
    return upgraded && report_world(options, &newest);
}

bool cli_rewind(const cli_options *options) {
    grotto_client *client = cli_connect(options);
    grotto_manifest newest;
    const bool rewound =
        client && grotto_client_rewind(client, options->world, options->cave, &options->write, &newest);
    cli_disconnect(options, client, rewound);
    return rewound && report_world(options, &newest);
}
