// The frames of a chunk stream (application/vnd.grotto.chunks): a 20-byte little-endian header, then a payload.
#ifndef GROTTO_API_FRAME_H
#define GROTTO_API_FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GR_FRAME_MEDIA_TYPE "application/vnd.grotto.chunks"
#define GR_FRAME_HEADER_BYTES 20
#define GR_FRAME_MAX_PAYLOAD (256U << 20)

typedef enum gr_frame_kind {
    GR_FRAME_CHUNK = 1,
    GR_FRAME_END,
    GR_FRAME_ERROR, // the payload is a problem document, and nothing follows
    GR_FRAME_ALL_ROCK,
    GR_FRAME_ALL_AIR,
} gr_frame_kind;

typedef struct gr_frame {
    gr_frame_kind kind;
    bool gzipped;
    int32_t lod, x, y, z;
    uint32_t size;
    const uint8_t *payload; // set by the reader, and good until it is next called
} gr_frame;

void gr_frame_write_header(const gr_frame *frame, uint8_t header[GR_FRAME_HEADER_BYTES]);

// Starts zeroed. Its memory follows the bytes that have arrived, not the length that a header claims.
typedef struct gr_frame_reader {
    uint8_t header[GR_FRAME_HEADER_BYTES];
    size_t header_size;
    uint8_t *payload;
    size_t payload_size, payload_capacity;
    bool finished;     // an end or error frame was read; a stream that stops before that was cut short
    const char *fault; // why the stream cannot be read, in plain words; static text
} gr_frame_reader;

typedef enum gr_frame_progress {
    GR_FRAME_READY,
    GR_FRAME_NEEDS_MORE, // all the input was taken
    GR_FRAME_FAILED,     // see `fault`; every later call fails too
} gr_frame_progress;

// Takes bytes off the front of `*input` until one frame is whole. Call it until it stops answering GR_FRAME_READY.
gr_frame_progress gr_frame_read(gr_frame_reader *reader, const uint8_t **input, size_t *size, gr_frame *frame);
void gr_frame_reader_free(gr_frame_reader *reader);

#endif
