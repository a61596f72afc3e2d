#include "report.h"

#include "interrupt.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum {
    BAR_WIDTH = 30,
    COUNT_STEP = 64, // chunks between updates, when there is no total
    NO_BAR = -1,
    NO_TOTAL = -2,
};

const grotto_error cli_no_memory = {.status = GROTTO_NO_MEMORY, .detail = "There is not enough memory."};

static int shown_percent = NO_BAR;

void cli_show_progress(uint64_t done, uint64_t total) {
    if (!total) {
        if (done % COUNT_STEP == 0) {
            fprintf(stderr, "\r%" PRIu64 " chunks", done);
            shown_percent = NO_TOTAL;
        }
        return;
    }
    const int percent = done >= total ? 100 : (int)(100.0 * (double)done / (double)total);
    if (percent == shown_percent)
        return;
    shown_percent = percent;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', (size_t)(percent * BAR_WIDTH / 100));
    fprintf(stderr, "\r[%-*s] %3d%%  %" PRIu64 "/%" PRIu64 " chunks", BAR_WIDTH, bar, percent, done, total);
}

void cli_clear_progress(void) {
    if (shown_percent != NO_BAR)
        fputs("\r\033[K", stderr);
    shown_percent = NO_BAR;
}

void cli_mask_controls(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = '?';
}

void cli_print_failure(const char *format, ...) {
    cli_clear_progress();
    if (cli_interrupted(NULL))
        return;
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    cli_mask_controls(line);
    fprintf(stderr, "grotto: %s\n", line);
}

bool cli_fail_in_input(const char *path, int line, int column, const char *pointer, const char *detail) {
    path = strcmp(path, "-") == 0 ? "standard input" : path;
    if (line)
        return cli_fail("%s:%d:%d: %s", path, line, column, detail);
    return *pointer ? cli_fail("%s#%s: %s", path, pointer, detail) : cli_fail("%s: %s", path, detail);
}

bool cli_fail_with(const char *input_path, const grotto_error *error) {
    if (error->status == GROTTO_NO_MEMORY || error->status == GROTTO_IO_FAILED)
        return cli_fail("%s", error->detail);
    return cli_fail_in_input(input_path, error->line, error->column, error->pointer, error->detail);
}

static bool flush(bool written) {
    return (written && fflush(stdout) == 0) || cli_fail("Standard output cannot be written: %s.", strerror(errno));
}

bool cli_print(const void *bytes, size_t size) {
    return flush(fwrite(bytes, 1, size, stdout) == size);
}

bool cli_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int size = vprintf(format, arguments);
    va_end(arguments);
    return flush(size >= 0);
}

bool cli_print_id(const char *id) {
    return cli_print(id, GROTTO_ID_LENGTH) && cli_print("\n", 1);
}
