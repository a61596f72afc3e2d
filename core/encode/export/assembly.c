#include "encode/export/assembly.h"

#include "base/base64.h"
#include "base/error.h"

#include <string.h>

enum {
    BLOCK_SIZE = 48 << 10 // a multiple of three, so that no block of base64 but the last is padded
};

uint64_t gr_assembly_size(const gr_assembly *assembly) {
    const uint64_t body = assembly->base64_body ? gr_base64_size(assembly->body.size) : assembly->body.size;
    return assembly->head.size + body + assembly->tail.size;
}

// Makes the body's next block pending, and after its last the tail.
static grotto_status read_block(gr_assembly *assembly, grotto_error *error) {
    uint8_t block[BLOCK_SIZE];
    size_t size = 0;
    GR_TRY(gr_spool_read(&assembly->body, block, sizeof block, &size, error));
    if (assembly->base64_body)
        gr_buffer_base64(&assembly->pending, block, size);
    else
        gr_buffer_append(&assembly->pending, block, size);
    assembly->body_read = size < sizeof block;
    if (assembly->body_read)
        gr_buffer_append(&assembly->pending, assembly->tail.data, assembly->tail.size);
    return assembly->pending.failed ? gr_no_memory(error) : GROTTO_OK;
}

grotto_status gr_assembly_read(gr_assembly *assembly, uint8_t *bytes, size_t capacity, size_t *count,
                               grotto_error *error) {
    if (assembly->head.data) {
        assembly->pending = assembly->head;
        assembly->head = (gr_buffer){0};
    }
    for (*count = 0; *count < capacity;) {
        const size_t left = assembly->pending.size - assembly->read_offset, room = capacity - *count;
        if (left) {
            const size_t size = left < room ? left : room;
            memcpy(bytes + *count, assembly->pending.data + assembly->read_offset, size);
            assembly->read_offset += size;
            *count += size;
        } else if (assembly->body_read) {
            break;
        } else {
            assembly->pending.size = assembly->read_offset = 0;
            GR_TRY(read_block(assembly, error));
        }
    }
    return GROTTO_OK;
}

void gr_assembly_free(gr_assembly *assembly) {
    gr_welder_free(&assembly->welder);
    gr_spool_free(&assembly->body);
    gr_buffer_free(&assembly->head);
    gr_buffer_free(&assembly->tail);
    gr_buffer_free(&assembly->pending);
}
