#include "encode/whole.h"

#include "base/error.h"
#include "encode/text.h"

#include <string.h>

enum {
    BLOCK_SIZE = 48 << 10
}; // a multiple of three, so that blocks of base64 join

uint64_t gr_whole_size(const gr_whole *whole) {
    const uint64_t body = whole->base64_body ? gr_base64_size(whole->body.size) : whole->body.size;
    return whole->head.size + body + whole->tail.size;
}

// Makes the body's next block pending, and after its last the tail.
static grotto_status read_block(gr_whole *whole, grotto_error *error) {
    uint8_t block[BLOCK_SIZE];
    size_t size = 0;
    GR_TRY(gr_spool_read(&whole->body, block, sizeof block, &size, error));
    if (whole->base64_body)
        gr_append_base64(&whole->pending, block, size);
    else
        gr_buffer_append(&whole->pending, block, size);
    whole->body_read = size < sizeof block;
    if (whole->body_read)
        gr_buffer_append(&whole->pending, whole->tail.data, whole->tail.size);
    return whole->pending.failed ? gr_no_memory(error) : GROTTO_OK;
}

grotto_status gr_whole_read(gr_whole *whole, uint8_t *bytes, size_t capacity, size_t *count, grotto_error *error) {
    if (whole->head.data) {
        whole->pending = whole->head;
        whole->head = (gr_buffer){0};
    }
    for (*count = 0; *count < capacity;) {
        const size_t left = whole->pending.size - whole->read_offset, room = capacity - *count;
        if (left) {
            const size_t size = left < room ? left : room;
            memcpy(bytes + *count, whole->pending.data + whole->read_offset, size);
            whole->read_offset += size;
            *count += size;
        } else if (whole->body_read) {
            break;
        } else {
            whole->pending.size = whole->read_offset = 0;
            GR_TRY(read_block(whole, error));
        }
    }
    return GROTTO_OK;
}

void gr_whole_free(gr_whole *whole) {
    gr_welder_free(&whole->welder);
    gr_spool_free(&whole->body);
    gr_buffer_free(&whole->head);
    gr_buffer_free(&whole->tail);
    gr_buffer_free(&whole->meshes);
    gr_buffer_free(&whole->props);
    gr_buffer_free(&whole->prop_tiles);
    gr_buffer_free(&whole->pending);
}
