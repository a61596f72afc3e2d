// ISA-L deflates everything but OBJ and GLB files. In most of a GLB's arrays a search for matches finds little, and the
// gain is in giving positions, colours and indices each a code of their own, which takes a third of the time.
#include "gzip/gzip.h"

#include "common/memory.h"
#include "gzip/fields.h"
#include "gzip/survey.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

enum {
    LONGEST_AT_LEVEL_1 = 64 << 10, // bytes; more pay for the larger table of ISA-L's level 2
    LONGEST_SHORT_JSON = 64 << 10,
    GLB_JSON_SIZE_AT = 12,
    GLB_HEADERS_SIZE = 28, // the file's, and its two chunks'
};

struct gzip_writer {
    uint64_t size;         // of the plain bytes so far
    uint64_t arrays_start; // among them, or UINT64_MAX
    uint32_t crc;
    bool started;
    uint8_t separator; // of the fields in the text before any arrays, or 0
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL2_SMALL]; // a larger one makes longer blocks, whose codes fit worse
    uint16_t symbols[LONGEST_TEXT + SPARE_SYMBOLS];
};

gzip_writer *gzip_new(void) {
    return allocate_zeroed(sizeof(gzip_writer));
}

void gzip_begin(gzip_writer *self) {
    self->size = self->crc = 0;
    self->started = false;
}

static uint64_t find_arrays(grotto_bytes head) {
    if (head.size < GLB_HEADERS_SIZE || memcmp(head.data, "glTF", 4) != 0)
        return UINT64_MAX;
    uint32_t json_size;
    memcpy(&json_size, head.data + GLB_JSON_SIZE_AT, sizeof json_size);
    return GLB_HEADERS_SIZE + (uint64_t)le32toh(json_size);
}

// A chunk's JSON is too short to pay for ISA-L's tables. Our OBJ files start with a comment.
static uint8_t find_separator(grotto_bytes head, uint64_t arrays_start) {
    if (arrays_start <= LONGEST_SHORT_JSON)
        return '"';
    return head.size && *head.data == '#' ? ' ' : 0;
}

// Returns room at the end for a block of any kind that holds `size` bytes.
static grotto_bytes make_room(grotto_bytes *packed, size_t *capacity, size_t size) {
    const size_t room = size / 8 * LONGEST_LITERAL_CODE + 2 * (size_t)LONGEST_BLOCK_FRAME;
    packed->data = reserve(packed->data, capacity, packed->size + room, 1);
    return (grotto_bytes){packed->data + packed->size, room};
}

// Returns where it ended, or NULL if ISA-L failed. With no history, ISA-L 2.30 hashes its stream's address in place of
// the third byte, so that two threads could give one file different ETags. The first byte is given to it as history.
static uint8_t *put_matched_blocks(gzip_writer *self, grotto_bytes room, uint8_t *bytes, size_t size) {
    struct isal_zstream *stream = &self->stream;
    isal_deflate_init(stream);
    stream->level = size > LONGEST_AT_LEVEL_1 ? 2 : 1;
    stream->level_buf = self->tables;
    stream->level_buf_size = sizeof self->tables;
    stream->flush = SYNC_FLUSH;
    stream->next_in = bytes + 1;
    stream->avail_in = (uint32_t)size - 1;
    stream->next_out = put_stored_block(room.data, bytes, 1, false);
    stream->avail_out = (uint32_t)(room.data + room.size - stream->next_out);
    const bool written = isal_deflate_set_dict(stream, bytes, 1) == COMP_OK && isal_deflate(stream) == COMP_OK;
    return written && stream->avail_in == 0 && stream->avail_out > 0 ? stream->next_out : NULL;
}

static array_survey first_part(const gzip_writer *self, const uint8_t *bytes, size_t size) {
    if (self->size >= self->arrays_start)
        return survey_first_array(bytes, size);
    size = smaller(size, self->arrays_start - self->size);
    return self->separator ? (array_survey){.size = smaller(size, LONGEST_TEXT), .kind = BLOCK_OF_FIELDS}
                           : (array_survey){.size = size, .kind = BLOCK_WITH_MATCHES};
}

static uint8_t *put_part(gzip_writer *self, const array_survey *part, uint8_t *bytes, grotto_bytes room) {
    switch (part->kind) {
    case BLOCK_STORED:
        return put_stored_block(room.data, bytes, part->size, false);
    case BLOCK_OF_LITERALS:
        return put_literal_block(room.data, bytes, part->size, part->lengths);
    case BLOCK_OF_FIELDS:
        return put_symbol_block(room.data, self->symbols,
                                match_fields(bytes, part->size, self->separator, self->symbols));
    default:
        return put_matched_blocks(self, room, bytes, part->size);
    }
}

problem *gzip_write(gzip_writer *self, grotto_bytes plain, bool last, grotto_bytes *packed) {
    static const uint8_t header[] = {0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF}; // deflate; no name, time or system
    size_t capacity = 0;
    *packed = (grotto_bytes){0};
    make_room(packed, &capacity, plain.size);
    if (!self->started) {
        memcpy(packed->data, header, packed->size = sizeof header);
        self->arrays_start = find_arrays(plain);
        self->separator = find_separator(plain, self->arrays_start);
        self->started = true;
    }
    for (uint8_t *next = plain.data; plain.size;) {
        const array_survey part = first_part(self, next, plain.size);
        const uint8_t *end = put_part(self, &part, next, make_room(packed, &capacity, part.size));
        if (!end)
            return problem_new(500, "cannot compress: ISA-L failed");
        packed->size = (size_t)(end - packed->data);
        self->crc = crc32_gzip_refl(self->crc, next, part.size);
        self->size += part.size;
        next += part.size;
        plain.size -= part.size;
    }
    if (last) {
        const uint32_t trailer[] = {htole32(self->crc), htole32((uint32_t)self->size)};
        uint8_t *end = put_stored_block(make_room(packed, &capacity, 0).data, NULL, 0, true);
        packed->size = (size_t)((uint8_t *)mempcpy(end, trailer, sizeof trailer) - packed->data);
    }
    return NULL;
}
