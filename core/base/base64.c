#include "base/base64.h"

#include <sodium.h>

void gr_buffer_base64(gr_buffer *buffer, const uint8_t *bytes, size_t size) {
    const size_t length = gr_base64_size(size);
    char *text = gr_buffer_reserve(buffer, length + 1);
    if (text)
        gr_buffer_commit(buffer,
                         sodium_bin2base64(text, length + 1, bytes, size, sodium_base64_VARIANT_ORIGINAL) + length);
}
