// Listing a daemon's worlds or caves, as lines of columns with tabs between.
#include "commands.h"
#include "report.h"
#include "server.h"

// The name comes last, since it alone may hold spaces.
static bool print_item(void *unused, const grotto_listed *item) {
    (void)unused;
    char name[1024];
    snprintf(name, sizeof name, "%s", item->name ? item->name : "");
    cli_mask_controls(name);
    return cli_printf("%s\t%d\t%zu\t%s\t%s\t%s\n", item->id, item->generator, item->edit_count,
                      item->created ? item->created : "-", item->expires ? item->expires : "-", name);
}

bool cli_list(const cli_options *options) {
    grotto_client *client = cli_connect(options);
    const grotto_lister lister = {
        .visit = print_item, .prefix = options->prefix, .newest_first = options->newest_first};
    if (client && !options->quiet)
        fprintf(stderr, "%-32s\tgen.\tedits\t%-24s\texpires\tname\n", "cave", "created");
    return cli_disconnect(options, client,
                          client && (options->command == CLI_WORLDS ? grotto_client_list_worlds
                                                                    : grotto_client_list_caves)(client, lister));
}
