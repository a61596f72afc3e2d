// The commands that print JSON.
#include "cave.h"
#include "commands.h"
#include "report.h"

// Frees the bytes.
static bool print(grotto_bytes json) {
    const bool printed = cli_print(json.data, json.size);
    grotto_bytes_free(&json);
    return printed;
}

bool cli_print_schema(void) {
    grotto_bytes json;
    grotto_error error;
    return grotto_spec_schema(&json, &error) == GROTTO_OK ? print(json) : cli_fail("%s", error.detail);
}

static bool print_cave(const cli_options *options, const cli_cave *cave) {
    grotto_bytes json;
    grotto_error error;
    const grotto_status status = options->resolved ? grotto_cave_write_resolved(cave->plan, &json, &error)
                                 : cave->spec      ? grotto_spec_write(cave->spec, &json, &error)
                                                   : cli_cave_write_manifest(cave, &json, &error);
    return status == GROTTO_OK ? print(json) : cli_fail_with(options->input_path, &error);
}

// It plans the cave too, so that it refuses any spec that a daemon would.
bool cli_check(const cli_options *options, cli_input *input) {
    cli_cave cave;
    const bool valid = cli_cave_load(&cave, input, options) && print_cave(options, &cave);
    cli_cave_free(&cave);
    return valid;
}
