// What the scanner says when it stops.
#include "base/buffer.h"
#include "pipeline/batch/scanner.h"

#include <string.h>

enum {
    LONGEST_QUOTED_KEY = 60 // bytes
};

// A key may be the user's own, of any length.
static void add_key(gr_buffer *words, gr_buffer *pointer, const char *key) {
    size_t size = strnlen(key, LONGEST_QUOTED_KEY);
    while (((unsigned char)key[size] & 0xC0) == 0x80)
        size--;
    gr_buffer_printf(words, "%s%.*s", words->size ? "." : "", (int)size, key);
    gr_buffer_text(pointer, "/");
    for (size_t at = 0; at < size; at++) {
        if (key[at] == '~' || key[at] == '/')
            gr_buffer_text(pointer, key[at] == '~' ? "~0" : "~1");
        else
            gr_buffer_append(pointer, &key[at], 1);
    }
}

void gr_record_scan_error(const gr_scanner *scan, grotto_status status, const char *format, ...) {
    gr_buffer words = {0}, pointer = {0};
    for (const struct gr_scan_level *level = scan->levels; level < scan->levels + scan->depth; level++) {
        if (level->is_list) {
            gr_buffer_printf(&words, "[%zu]", level->count - 1);
            gr_buffer_printf(&pointer, "/%zu", level->count - 1);
        } else if (level->key) {
            add_key(&words, &pointer, level->key);
        }
    }
    gr_buffer_text(&words, words.size ? " " : "The query ");
    va_list arguments;
    va_start(arguments, format);
    gr_buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    gr_buffer_append(&words, "", 1);
    gr_buffer_append(&pointer, "", 1);
    if (words.failed || pointer.failed)
        gr_record_error(scan->error, status, "", "The query cannot be read.");
    else
        gr_record_error(scan->error, status, (const char *)pointer.data, "%s", (const char *)words.data);
    gr_buffer_free(&words);
    gr_buffer_free(&pointer);
}

grotto_status gr_scan_malformed(const gr_scanner *scan, const char *expected) {
    int line = 1, column = 1;
    for (const char *at = scan->start; at < scan->at; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + (((unsigned char)*at & 0xC0) != 0x80);
    }
    gr_record_error(scan->error, GROTTO_MALFORMED, "",
                    "The query cannot be read as JSON at line %d, column %d: it needs %s%s.", line, column, expected,
                    scan->at < scan->end ? "" : ", but ends there");
    if (scan->error) {
        scan->error->line = line;
        scan->error->column = column;
    }
    return GROTTO_MALFORMED;
}

grotto_status gr_scan_mismatch(const gr_scanner *scan, const char *wanted) {
    static const char *const starts[][2] = {{"{", "an object"}, {"[", "a list"},    {"\"", "text"},  {"-", "a number"},
                                            {"true", "true"},   {"false", "false"}, {"null", "null"}};
    const size_t left = (size_t)(scan->end - scan->at);
    const char *found = left && *scan->at >= '0' && *scan->at <= '9' ? "a number" : NULL;
    for (size_t at = 0; at < sizeof starts / sizeof *starts; at++)
        if (strlen(starts[at][0]) <= left && !memcmp(scan->at, starts[at][0], strlen(starts[at][0])))
            found = starts[at][1];
    if (!found)
        return gr_scan_malformed(scan, wanted);
    return gr_scan_refuse(scan, GROTTO_INVALID, "must be %s, not %s.", wanted, found);
}
