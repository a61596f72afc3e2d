#include "common/problem.h"

#include "common/json.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdarg.h>

// Drops the last character of a string that was cut short, since the cut may have split it.
static void drop_last_character(char *string) {
    size_t length = strlen(string) - 1;
    while (length > 0 && ((unsigned char)string[length] & 0xC0) == 0x80)
        length--;
    string[length] = '\0';
}

problem *problem_new(unsigned status, const char *format, ...) {
    problem *fault = allocate_zeroed(sizeof *fault);
    fault->status = status;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(fault->cause.detail, sizeof fault->cause.detail, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof fault->cause.detail)
        drop_last_character(fault->cause.detail);
    return fault;
}

problem *problem_from_core(grotto_status status, const grotto_error *error) {
    static const unsigned statuses[] = {
        [GROTTO_MALFORMED] = 400, [GROTTO_INVALID] = 422,   [GROTTO_IMPOSSIBLE] = 422, [GROTTO_OVER_LIMIT] = 422,
        [GROTTO_CANCELLED] = 503, [GROTTO_NO_MEMORY] = 503, [GROTTO_IO_FAILED] = 507,
    };
    return status == GROTTO_OK ? NULL : problem_copy(&(problem){statuses[status], *error});
}

problem *problem_copy(const problem *fault) {
    return memcpy(allocate_zeroed(sizeof *fault), fault, sizeof *fault);
}

grotto_bytes problem_write(const problem *fault) {
    gr_json json = object_begin(&(gr_buffer){0});
    gr_json_string(&json, "title", MHD_get_reason_phrase_for(fault->status));
    gr_json_integer(&json, "status", fault->status);
    gr_json_string(&json, "detail", fault->cause.detail);
    if (fault->cause.pointer[0])
        gr_json_string(&json, "pointer", fault->cause.pointer);
    if (fault->cause.line > 0) {
        gr_json_integer(&json, "line", fault->cause.line);
        gr_json_integer(&json, "column", fault->cause.column);
    }
    return object_finish(&json);
}

bool means_disk_full(int number) {
    return number == ENOSPC || number == EDQUOT || number == EFBIG;
}
