#include "base/quote.h"

const bool gr_json_needs_escape[256] = {[0 ... ' ' - 1] = true, ['"'] = true, ['\\'] = true};

static __attribute__((cold)) char *put_escape(char *out, unsigned char code) {
    if (code >= ' ')
        return mempcpy(out, (char[]){'\\', (char)code}, 2);
    return mempcpy(out, (char[]){'\\', 'u', '0', '0', "01"[code >> 4], "0123456789abcdef"[code & 15]}, 6);
}

char *gr_put_json_string(char *out, const char *text) {
    *out++ = '"';
    for (;;) {
        size_t plain = 0;
        unsigned char code = 0;
        for (; !gr_json_needs_escape[code = (unsigned char)text[plain]]; plain++)
            out[plain] = (char)code;
        out += plain;
        if (!code)
            break;
        out = put_escape(out, code);
        text += plain + 1;
    }
    *out++ = '"';
    return out;
}

void gr_buffer_json_string(gr_buffer *buffer, const char *text) {
    char *out = gr_buffer_reserve(buffer, gr_json_string_room(text));
    if (out)
        gr_buffer_commit(buffer, gr_put_json_string(out, text));
}
