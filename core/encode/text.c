#include "encode/text.h"

#include <math.h>
#include <sodium.h>
#include <stdarg.h>
#include <string.h>

void gr_print(gr_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark = strchr(format, '%'); mark; mark = strchr(format, '%')) {
        gr_buffer_append(buffer, format, (size_t)(mark - format));
        char number[GR_NUMBER_ROOM], *end = number;
        if (mark[1] == 's')
            gr_buffer_text(buffer, va_arg(arguments, const char *));
        else if (mark[1] == 'f')
            end = gr_put_decimal(number, va_arg(arguments, double), GR_LATTICE_DECIMALS);
        else if (mark[1] == 'd')
            end = gr_put_decimal(number, (double)va_arg(arguments, int), 0);
        else
            end = gr_put_integer(number,
                                 mark[1] == 'l' ? va_arg(arguments, uint64_t) : (uint64_t)va_arg(arguments, unsigned));
        gr_buffer_append(buffer, number, (size_t)(end - number));
        format = mark + (mark[1] == 'l' ? 3 : 2);
    }
    va_end(arguments);
    gr_buffer_text(buffer, format);
}

void gr_print_numbers(gr_buffer *buffer, const char *before, const double *numbers, size_t count, int decimals) {
    char list[4 * (GR_NUMBER_ROOM + 1) + 1], *end = list;
    for (size_t at = 0; at < count; at++) {
        *end++ = at ? ',' : '[';
        end = gr_put_decimal(end, numbers[at], decimals);
    }
    *end++ = ']';
    gr_buffer_text(buffer, before);
    gr_buffer_append(buffer, list, (size_t)(end - list));
}

void gr_append_base64(gr_buffer *buffer, const uint8_t *bytes, size_t size) {
    const size_t room = gr_base64_size(size) + 1;
    char *text = (char *)gr_buffer_extend(buffer, room);
    if (!text)
        return;
    sodium_bin2base64(text, room, bytes, size, sodium_base64_VARIANT_ORIGINAL);
    buffer->size--; // the terminator
}
