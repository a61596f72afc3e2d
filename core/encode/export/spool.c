#include "encode/export/spool.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEGMENT_SIZE = 128 << 10 // files take a few large, aligned writes at a fraction of the cost of many small ones
};

typedef struct segment {
    uint8_t *bytes; // NULL if it is in the file, at `start`
    uint64_t start, size;
} segment;

static grotto_status io_failed(const char *verb, grotto_error *error) {
    char room[128];
    const char *reason = errno ? strerror_r(errno, room, sizeof room) : "it was cut short";
    return gr_fail(error, GROTTO_IO_FAILED, "The export's scratch file cannot be %s: %s.", verb, reason);
}

static grotto_status write_out(gr_spool *spool, size_t run, grotto_error *error) {
    gr_buffer *held = &spool->held[run];
    if (!held->size)
        return GROTTO_OK;
    const bool stays = !spool->file || spool->kept + held->size <= spool->spared;
    gr_buffer_append(&spool->segments[run], &(segment){stays ? held->data : NULL, spool->written, held->size},
                     sizeof(segment));
    if (spool->segments[run].failed)
        return gr_no_memory(error);
    if (stays) {
        spool->kept += held->size;
        *held = (gr_buffer){0};
        return GROTTO_OK;
    }
    if (fwrite(held->data, 1, held->size, spool->file) != held->size)
        return io_failed("written", error);
    spool->written += held->size;
    held->size = 0;
    return GROTTO_OK;
}

grotto_status gr_spool_append(gr_spool *spool, size_t run, const void *bytes, size_t size, grotto_error *error) {
    gr_buffer *held = &spool->held[run];
    spool->size += size;
    for (size_t done = 0, part = 0; done < size; done += part) {
        part = size - done < SEGMENT_SIZE - held->size ? size - done : SEGMENT_SIZE - held->size;
        gr_buffer_reserve(held, SEGMENT_SIZE - held->size);
        gr_buffer_append(held, (const uint8_t *)bytes + done, part);
        if (held->failed)
            return gr_no_memory(error);
        if (held->size == SEGMENT_SIZE)
            GR_TRY(write_out(spool, run, error));
    }
    return GROTTO_OK;
}

grotto_status gr_spool_flush(gr_spool *spool, grotto_error *error) {
    for (size_t run = 0; run < GR_SPOOL_RUNS; run++)
        GR_TRY(write_out(spool, run, error));
    return spool->file && fflush(spool->file) ? io_failed("written", error) : GROTTO_OK;
}

static grotto_status read_next(gr_spool *spool, segment from, uint8_t *bytes, size_t size, grotto_error *error) {
    errno = 0;
    if (from.bytes)
        memcpy(bytes, from.bytes + spool->next.offset, size);
    else if (fseeko(spool->file, (off_t)(from.start + spool->next.offset), SEEK_SET) ||
             fread(bytes, 1, size, spool->file) != size)
        return io_failed("read", error);
    return GROTTO_OK;
}

grotto_status gr_spool_read(gr_spool *spool, uint8_t *bytes, size_t capacity, size_t *count, grotto_error *error) {
    *count = 0;
    while (*count < capacity && spool->next.run < GR_SPOOL_RUNS) {
        const gr_buffer *segments = &spool->segments[spool->next.run];
        if (spool->next.segment == segments->size / sizeof(segment)) {
            spool->next.run++;
            spool->next.segment = 0;
            continue;
        }
        const segment current = ((const segment *)segments->data)[spool->next.segment];
        const size_t left = current.size - spool->next.offset, room = capacity - *count;
        const size_t size = left < room ? left : room;
        GR_TRY(read_next(spool, current, bytes + *count, size, error));
        *count += size;
        spool->next.offset = size == left ? 0 : spool->next.offset + size;
        spool->next.segment += size == left;
    }
    return GROTTO_OK;
}

void gr_spool_free(gr_spool *spool) {
    for (size_t run = 0; run < GR_SPOOL_RUNS; run++) {
        for (size_t at = 0; at < spool->segments[run].size / sizeof(segment); at++)
            free(((segment *)spool->segments[run].data)[at].bytes);
        gr_buffer_free(&spool->segments[run]);
        gr_buffer_free(&spool->held[run]);
    }
}
