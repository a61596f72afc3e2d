#include "frame.h"

#include <criterion/criterion.h>
#include <string.h>

// A gzipped chunk of three bytes at level 2, (-1, 258, 3); then the end.
static const uint8_t stream[] = {1,   1, 2, 0, 255, 255, 255, 255, 2, 1, 0, 0, 3, 0, 0, 0, 3, 0, 0, 0, 'a', 'b',
                                 'c', 2, 0, 0, 0,   0,   0,   0,   0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};

// Feeds the bytes `step` at a time, and counts the frames.
static int read_all(gr_frame_reader *reader, const uint8_t *bytes, size_t total, size_t step) {
    int count = 0;
    for (size_t at = 0; at < total; at += step) {
        const uint8_t *input = bytes + at;
        size_t size = total - at < step ? total - at : step;
        gr_frame frame;
        while (gr_frame_read(reader, &input, &size, &frame) == GR_FRAME_READY) {
            if (count++ > 0)
                continue;
            cr_assert(frame.kind == GR_FRAME_CHUNK && frame.gzipped && frame.size == 3);
            cr_assert(frame.lod == 2 && frame.x == -1 && frame.y == 258 && frame.z == 3);
            cr_assert(memcmp(frame.payload, "abc", 3) == 0);
        }
    }
    return count;
}

Test(frame, header_bytes_are_frozen) {
    uint8_t header[GR_FRAME_HEADER_BYTES];
    gr_frame_write_header(&(gr_frame){GR_FRAME_CHUNK, true, 2, -1, 258, 3, 3, NULL}, header);
    cr_assert(memcmp(header, stream, sizeof header) == 0);
}

Test(frame, reads_the_same_however_the_bytes_arrive) {
    for (size_t step = 1; step <= sizeof stream; step++) {
        gr_frame_reader reader = {0};
        cr_assert_eq(read_all(&reader, stream, sizeof stream, step), 2);
        cr_assert(reader.finished && !reader.fault);
        gr_frame_reader_free(&reader);
    }
}

Test(frame, no_truncation_looks_finished) {
    for (size_t size = 0; size < sizeof stream; size++) {
        gr_frame_reader reader = {0};
        read_all(&reader, stream, size, 7);
        cr_assert(!reader.finished && !reader.fault);
        gr_frame_reader_free(&reader);
    }
}

Test(frame, names_what_is_wrong) {
    const struct {
        size_t at;
        const char *word;
    } faults[] = {{0, "kind"}, {1, "encoding"}, {3, "fourth"}, {19, "limit"}, {sizeof stream, "follow"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        uint8_t bytes[sizeof stream + 1];
        memcpy(bytes, stream, sizeof stream);
        bytes[sizeof stream] = 0;
        bytes[faults[i].at] = 99;
        gr_frame_reader reader = {0};
        read_all(&reader, bytes, sizeof bytes, 5);
        cr_assert(reader.fault && strstr(reader.fault, faults[i].word), "byte %zu", faults[i].at);
        gr_frame_reader_free(&reader);
    }
}
