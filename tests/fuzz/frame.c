// A chunk stream. The first byte says how many bytes arrive at a time; the frames read must be the bytes given.
#include "fuzz.h"

#include "frame.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gr_frame_reader reader = {0};
    size_t matched = 1;
    for (size_t at = 1; at < size; at += 1U + data[0]) {
        const uint8_t *input = data + at;
        size_t left = size - at < 1U + data[0] ? size - at : 1U + data[0];
        gr_frame frame;
        gr_frame_progress progress;
        while ((progress = gr_frame_read(&reader, &input, &left, &frame)) == GR_FRAME_READY) {
            uint8_t header[GR_FRAME_HEADER_BYTES];
            gr_frame_write_header(&frame, header);
            REQUIRE(memcmp(header, data + matched, sizeof header) == 0);
            matched += sizeof header;
            REQUIRE(frame.size == 0 || memcmp(frame.payload, data + matched, frame.size) == 0);
            matched += frame.size;
            REQUIRE(input == data + matched);
        }
        REQUIRE(progress == GR_FRAME_FAILED ? reader.fault != NULL : left == 0);
        REQUIRE(reader.payload_capacity <= 2 * size);
    }
    gr_frame_reader_free(&reader);
    return 0;
}
