#include "frame.h"

#include <stdlib.h>
#include <string.h>

static void put_u32(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (8 * i));
}

static uint32_t get_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

void gr_frame_write_header(const gr_frame *frame, uint8_t header[GR_FRAME_HEADER_BYTES]) {
    header[0] = (uint8_t)frame->kind;
    header[1] = frame->gzipped;
    header[2] = (uint8_t)frame->lod;
    header[3] = 0;
    put_u32(header + 4, (uint32_t)frame->x);
    put_u32(header + 8, (uint32_t)frame->y);
    put_u32(header + 12, (uint32_t)frame->z);
    put_u32(header + 16, frame->size);
}

// Returns what is wrong with the header, or NULL.
static const char *read_header(const uint8_t *header, gr_frame *frame) {
    if (header[0] < GR_FRAME_CHUNK || header[0] > GR_FRAME_ALL_AIR)
        return "a frame is of an unknown kind";
    if (header[1] > 1)
        return "a frame has an unknown encoding";
    if (header[3] != 0)
        return "a frame's fourth byte is not zero";
    *frame = (gr_frame){
        .kind = (gr_frame_kind)header[0],
        .gzipped = header[1] == 1,
        .lod = header[2],
        .x = (int32_t)get_u32(header + 4),
        .y = (int32_t)get_u32(header + 8),
        .z = (int32_t)get_u32(header + 12),
        .size = get_u32(header + 16),
    };
    return frame->size > GR_FRAME_MAX_PAYLOAD ? "a frame's payload is over the limit of 256 MiB" : NULL;
}

static void take(uint8_t *into, size_t *filled, size_t wanted, const uint8_t **input, size_t *size) {
    size_t count = wanted - *filled < *size ? wanted - *filled : *size;
    if (count == 0)
        return;
    memcpy(into + *filled, *input, count);
    *filled += count;
    *input += count;
    *size -= count;
}

static bool make_room(gr_frame_reader *reader, size_t whole, size_t arriving) {
    size_t needed = whole - reader->payload_size < arriving ? whole : reader->payload_size + arriving;
    if (needed <= reader->payload_capacity)
        return true;
    uint8_t *grown = realloc(reader->payload, 2 * needed);
    if (!grown)
        return false;
    reader->payload = grown;
    reader->payload_capacity = 2 * needed;
    return true;
}

gr_frame_progress gr_frame_read(gr_frame_reader *reader, const uint8_t **input, size_t *size, gr_frame *frame) {
    if (!reader->fault && reader->finished && *size > 0)
        reader->fault = "bytes follow the last frame";
    if (reader->fault)
        return GR_FRAME_FAILED;

    take(reader->header, &reader->header_size, GR_FRAME_HEADER_BYTES, input, size);
    if (reader->header_size < GR_FRAME_HEADER_BYTES)
        return GR_FRAME_NEEDS_MORE;
    reader->fault = read_header(reader->header, frame);
    if (!reader->fault && !make_room(reader, frame->size, *size))
        reader->fault = "out of memory";
    if (reader->fault)
        return GR_FRAME_FAILED;

    take(reader->payload, &reader->payload_size, frame->size, input, size);
    if (reader->payload_size < frame->size)
        return GR_FRAME_NEEDS_MORE;
    frame->payload = reader->payload;
    reader->header_size = reader->payload_size = 0;
    reader->finished = frame->kind == GR_FRAME_END || frame->kind == GR_FRAME_ERROR;
    return GR_FRAME_READY;
}

void gr_frame_reader_free(gr_frame_reader *reader) {
    free(reader->payload);
    *reader = (gr_frame_reader){0};
}
