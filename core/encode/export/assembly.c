#include "encode/export/assembly.h"

#include "base/error.h"

#include <string.h>

uint64_t gr_assembly_size(const gr_assembly *assembly) {
    const uint64_t body = assembly->expand ? assembly->expanded_size : assembly->body.size;
    return assembly->dropped + assembly->head.size + body + assembly->tail.size;
}

size_t gr_assembly_read_head(gr_assembly *assembly, uint8_t *bytes, size_t capacity) {
    const size_t left = assembly->head.size - assembly->head_offset, size = left < capacity ? left : capacity;
    if (size)
        memcpy(bytes, assembly->head.data + assembly->head_offset, size);
    assembly->head_offset += size;
    if (size == left) {
        assembly->dropped += assembly->head.size;
        assembly->head.size = assembly->head_offset = 0;
    }
    return size;
}

grotto_status gr_assembly_read_body(gr_assembly *assembly, uint8_t *bytes, size_t capacity, size_t *count,
                                    grotto_error *error) {
    GR_TRY(gr_spool_read(&assembly->body, bytes, capacity, count, error));
    assembly->body_read = *count < capacity;
    return GROTTO_OK;
}

// What cannot go straight to the reader goes through the emptied head: what is expanded, and at last the tail.
grotto_status gr_assembly_read(gr_assembly *assembly, uint8_t *bytes, size_t capacity, size_t *count,
                               grotto_error *error) {
    for (*count = 0;;) {
        *count += gr_assembly_read_head(assembly, bytes + *count, capacity - *count);
        if (*count == capacity || assembly->body_read)
            return GROTTO_OK;
        size_t size = 0;
        GR_TRY(assembly->expand ? assembly->expand(assembly, error)
                                : gr_assembly_read_body(assembly, bytes + *count, capacity - *count, &size, error));
        *count += size;
        if (assembly->body_read)
            gr_buffer_append(&assembly->head, assembly->tail.data, assembly->tail.size);
        if (assembly->head.failed)
            return gr_no_memory(error);
    }
}

void gr_assembly_free(gr_assembly *assembly) {
    gr_welder_free(&assembly->welder);
    gr_spool_free(&assembly->body);
    gr_buffer_free(&assembly->head);
    gr_buffer_free(&assembly->tail);
}
