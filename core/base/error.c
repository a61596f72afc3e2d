#include "base/error.h"

#include <stdarg.h>
#include <string.h>

const char *grotto_status_title(grotto_status status) {
    static const char *const titles[] = {
        [GROTTO_OK] = "Success",
        [GROTTO_MALFORMED] = "Malformed JSON",
        [GROTTO_INVALID] = "Invalid input",
        [GROTTO_IMPOSSIBLE] = "A promise cannot be kept",
        [GROTTO_OVER_LIMIT] = "Over a limit",
        [GROTTO_CANCELLED] = "Cancelled",
        [GROTTO_NO_MEMORY] = "Out of memory",
        [GROTTO_IO_FAILED] = "Reading or writing failed",
    };
    return (size_t)status < sizeof titles / sizeof *titles ? titles[status] : "Unknown status";
}

// Text that filled its buffer may end inside a character, which JSON writers refuse.
static void drop_cut_character(char *text, size_t capacity) {
    size_t end = strlen(text);
    if (end + 1 < capacity)
        return;
    while (end > 0 && ((unsigned char)text[end - 1] & 0xC0) == 0x80)
        end--;
    if (end > 0 && (unsigned char)text[end - 1] >= 0xC0)
        end--;
    text[end] = '\0';
}

void gr_record_error(grotto_error *error, grotto_status status, const char *pointer, const char *format, ...) {
    if (!error)
        return;
    *error = (grotto_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->detail, sizeof error->detail, format, arguments);
    va_end(arguments);
    snprintf(error->pointer, sizeof error->pointer, "%s", pointer);
    drop_cut_character(error->detail, sizeof error->detail);
    drop_cut_character(error->pointer, sizeof error->pointer);
}
