#include "encode/texture/png.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    LEVEL = 4,
    FILTER_SUB = 1, // each byte less that of the pixel to its left
    GREY = 0,
    TRUE_COLOUR = 2,
};

static void append_word(gr_buffer *file, uint32_t word) {
    const uint32_t big_endian = __builtin_bswap32(word);
    gr_buffer_append(file, &big_endian, sizeof big_endian);
}

static void append_chunk(gr_buffer *file, const char type[4], const void *bytes, size_t size) {
    append_word(file, (uint32_t)size);
    gr_buffer_append(file, type, 4);
    gr_buffer_append(file, bytes, size);
    append_word(file, libdeflate_crc32(libdeflate_crc32(0, type, 4), bytes, size));
}

static void filter_rows(const uint8_t *pixels, size_t side, size_t channels, uint8_t *rows) {
    for (size_t y = 0; y < side; y++) {
        *rows++ = FILTER_SUB;
        for (size_t at = 0; at < side * channels; at++, pixels++)
            *rows++ = (uint8_t)(*pixels - (at < channels ? 0 : *(pixels - channels)));
    }
}

void gr_append_png(gr_buffer *file, const uint8_t *pixels, uint32_t side, uint32_t channels) {
    const size_t size = ((size_t)side * channels + 1) * side, bound = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    uint8_t *rows = malloc(size + bound);
    if (compressor && rows) {
        filter_rows(pixels, side, channels, rows);
        const struct {
            uint32_t width, height;
            uint8_t bits, colour, methods[3];
        } __attribute__((packed))
        header = {__builtin_bswap32(side), __builtin_bswap32(side), 8, channels == 1 ? GREY : TRUE_COLOUR, {0}};
        gr_buffer_text(file, "\x89PNG\r\n\x1A\n");
        append_chunk(file, "IHDR", &header, sizeof header);
        append_chunk(file, "IDAT", rows + size, libdeflate_zlib_compress(compressor, rows, size, rows + size, bound));
        append_chunk(file, "IEND", "", 0);
    } else {
        file->failed = true;
    }
    free(rows);
    libdeflate_free_compressor(compressor);
}
