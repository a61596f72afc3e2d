#include "base/quote.h"

char *gr_put_json_string(char *out, const char *text) {
    *out++ = '"';
    for (;; text++) {
        const unsigned char code = (unsigned char)*text;
        if (__builtin_expect(code > '"' && code != '\\', true) || code == ' ' || code == '!') {
            *out++ = (char)code;
        } else if (!code) {
            break;
        } else if (code >= ' ') {
            out = mempcpy(out, (char[]){'\\', (char)code}, 2);
        } else {
            out = mempcpy(out, (char[]){'\\', 'u', '0', '0', "01"[code >> 4], "0123456789abcdef"[code & 15]}, 6);
        }
    }
    *out++ = '"';
    return out;
}

void gr_buffer_json_string(gr_buffer *buffer, const char *text) {
    char *out = gr_buffer_reserve(buffer, gr_json_string_room(text));
    if (out)
        gr_buffer_commit(buffer, gr_put_json_string(out, text));
}
