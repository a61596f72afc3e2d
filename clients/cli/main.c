// grotto: builds and checks caves from the command line.
#include "commands.h"
#include "interrupt.h"
#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_USAGE = 2,
};

// One byte past the limit is enough for the spec to be refused.
static bool read_spec(const char *path, grotto_bytes *spec) {
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    spec->data = stream ? malloc(GROTTO_MAX_SPEC_BYTES + 1) : NULL;
    spec->size = spec->data ? fread(spec->data, 1, GROTTO_MAX_SPEC_BYTES + 1, stream) : 0;
    const bool whole = (spec->data && !ferror(stream)) || cli_fail("%s cannot be read: %s.", path, strerror(errno));
    if (stream && stream != stdin)
        fclose(stream);
    return whole;
}

static bool build(const cli_options *options, grotto_bytes spec) {
    cli_catch_interrupts();
    cli_outfile file;
    const bool built =
        cli_outfile_prepare(&file, options->output_path, options->spec_path) &&
        (options->server ? cli_build_on_server : cli_build_here)(options, spec, &file) &&
        (file.size || cli_fail("There is no geometry in that cave, or in those layers and that part of it.")) &&
        cli_outfile_commit(&file);
    cli_outfile_discard(&file);
    cli_clear_progress();
    cli_pass_on_interrupt();
    if (built && !options->quiet)
        fprintf(stderr, "Wrote %s (%.2f MB).\n", options->output_path, (double)file.size / 1e6);
    return built;
}

int main(int count, char **arguments) {
    cli_options options;
    if (!cli_read_options(count, arguments, &options))
        return EXIT_USAGE;
    if (options.command == CLI_HELP)
        return fputs(cli_usage, stdout) < 0;
    if (options.command == CLI_VERSION)
        return printf("grotto %s, generator %d\n", GROTTO_VERSION, GROTTO_GENERATOR) < 0;
    if (options.command == CLI_SCHEMA)
        return cli_print_schema() ? EXIT_SUCCESS : EXIT_FAILURE;
    options.quiet |= !isatty(STDERR_FILENO);
    grotto_bytes spec;
    const bool done =
        read_spec(options.spec_path, &spec) && (options.command == CLI_BUILD ? build : cli_check)(&options, spec);
    free(spec.data);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
