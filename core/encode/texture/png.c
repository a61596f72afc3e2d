#include "encode/texture/png.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEVEL = 1,      // noise has few matches for a higher one to find
    FILTER_SUB = 1, // each byte less that of the pixel to its left
    GREY = 0,
    TRUE_COLOUR = 2,
    INDEXED = 3,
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

static void filter_rows(gr_image image, uint8_t *rows) {
    const size_t step = image.channels, width = image.side * step;
    for (const uint8_t *row = image.pixels; row < image.pixels + image.side * width; row += width, rows += width) {
        *rows++ = FILTER_SUB;
        memcpy(rows, row, step);
        for (size_t at = step; at < width; at++)
            rows[at] = (uint8_t)(row[at] - row[at - step]);
    }
}

void gr_append_png(gr_buffer *file, gr_image image) {
    const uint32_t side = image.side, channels = image.channels;
    const uint8_t colour = image.palette ? INDEXED : channels == 1 ? GREY : TRUE_COLOUR;
    const size_t size = ((size_t)side * channels + 1) * side, bound = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    uint8_t *rows = malloc(size + bound);
    if (compressor && rows) {
        filter_rows(image, rows);
        const struct {
            uint32_t width, height;
            uint8_t bits, colour, methods[3];
        } __attribute__((packed)) header = {__builtin_bswap32(side), __builtin_bswap32(side), 8, colour, {0}};
        gr_buffer_text(file, "\x89PNG\r\n\x1A\n");
        append_chunk(file, "IHDR", &header, sizeof header);
        if (image.palette)
            append_chunk(file, "PLTE", image.palette, image.palette_size * sizeof *image.palette);
        append_chunk(file, "IDAT", rows + size, libdeflate_zlib_compress(compressor, rows, size, rows + size, bound));
        append_chunk(file, "IEND", "", 0);
    } else {
        file->failed = true;
    }
    free(rows);
    libdeflate_free_compressor(compressor);
}
