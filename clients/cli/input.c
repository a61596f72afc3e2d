#include "input.h"

#include "report.h"

#include <errno.h>
#include <grotto/save.h>
#include <stdlib.h>
#include <string.h>

static bool fail_to_read(const char *path) {
    return cli_fail("%s cannot be read: %s.", path, strerror(errno));
}

FILE *cli_open_path(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        fail_to_read(path);
    return file;
}

// One byte past the limit is enough for a spec to be refused.
bool cli_input_open(cli_input *input, const char *path) {
    *input = (cli_input){.path = path, .file = cli_open_path(path), .head.data = malloc(GROTTO_MAX_SPEC_BYTES + 1)};
    if (!input->file)
        return false;
    if (!input->head.data)
        return cli_fail_no_memory();
    input->head.size = fread(input->head.data, 1, GROTTO_MAX_SPEC_BYTES + 1, input->file);
    input->is_save = grotto_is_save(input->head.data, input->head.size);
    if (input->head.size >= 2 && memcmp(input->head.data, "\x1f\x8b", 2) == 0)
        return cli_fail("%s is gzipped. Unzip it, or pipe it in: zcat FILE | grotto check -", path);
    return !ferror(input->file) || fail_to_read(path);
}

static ssize_t read_again(void *context, char *bytes, size_t capacity) {
    cli_input *input = context;
    const size_t left = input->head.size - input->replayed;
    if (!left) {
        const size_t size = fread(bytes, 1, capacity, input->file);
        return ferror(input->file) ? -1 : (ssize_t)size;
    }
    const size_t size = left < capacity ? left : capacity;
    memcpy(bytes, input->head.data + input->replayed, size);
    input->replayed += size;
    return (ssize_t)size;
}

FILE *cli_input_replay(cli_input *input) {
    return fopencookie(input, "rb", (cookie_io_functions_t){.read = read_again});
}

void cli_input_close(cli_input *input) {
    if (input->file)
        fclose(input->file);
    free(input->head.data);
}
