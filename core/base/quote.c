#include "base/quote.h"

void gr_buffer_json_string(gr_buffer *buffer, const char *text) {
    gr_buffer_text(buffer, "\"");
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
            plain++;
        gr_buffer_append(buffer, text, plain);
        text += plain;
        if (*text == '"' || *text == '\\')
            gr_buffer_printf(buffer, "\\%c", *text++);
        else if (*text)
            gr_buffer_printf(buffer, "\\u%04x", (unsigned)*text++);
    }
    gr_buffer_text(buffer, "\"");
}
