#include "base/hash.h"
#include "common/compressor.h"
#include "common/memory.h"
#include "gzip/prefix_code.h"

#include <criterion/criterion.h>
#include <libdeflate.h>
#include <zstd.h>

enum {
    MOST_BYTES = 400000
};

static uint8_t plain[MOST_BYTES], restored[MOST_BYTES];

static text pack(compressor *packer, content_coding coding, size_t size, size_t slice) {
    text file = {0};
    compressor_begin(packer, coding);
    for (size_t done = 0, count = 1; count > 0; done += count) {
        count = smaller(slice, size - done);
        grotto_bytes packed;
        cr_assert_null(compressor_write(packer, (grotto_bytes){plain + done, count}, count == 0, &packed));
        text_add_bytes(&file, packed.data, packed.size);
        grotto_bytes_free(&packed);
    }
    return file;
}

static size_t unpack(content_coding coding, text file) {
    if (coding == CODING_ZSTD)
        return ZSTD_decompress(restored, sizeof restored, file.data, file.size);
    size_t size = 0;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    cr_assert(!libdeflate_gzip_decompress(inflater, file.data, file.size, restored, sizeof restored, &size));
    libdeflate_free_decompressor(inflater);
    return size;
}

// The ETag is a checksum of these bytes, so they must not depend on which thread made them.
Test(compressor, any_bytes_come_back_and_owe_nothing_to_earlier_files) {
    compressor used = {0};
    const size_t sizes[] = {MOST_BYTES, 0, 1, 70000}, slices[] = {MOST_BYTES, 999};
    for (unsigned kinds = 4; kinds <= 256; kinds *= 64) { // of byte; with all, nothing can be saved
        for (size_t at = 0; at < MOST_BYTES; at++)
            plain[at] = (uint8_t)(gr_hash(kinds, at) % kinds);
        for (size_t turn = 0; turn < 16; turn++) {
            const content_coding coding = turn % 2 ? CODING_GZIP : CODING_ZSTD;
            const size_t size = sizes[turn / 2 % 4], slice = slices[turn / 8];
            compressor fresh = {0};
            text file = pack(&used, coding, size, slice), again = pack(&fresh, coding, size, slice);
            cr_assert(unpack(coding, file) == size && !memcmp(plain, restored, size), "turn %zu", turn);
            cr_assert(file.size == again.size && !memcmp(file.data, again.data, file.size), "turn %zu", turn);
            text_free(&file);
            text_free(&again);
            compressor_free(&fresh);
        }
    }
    compressor_free(&used);
}

// A GLB's header and 100 bytes of JSON, then arrays: of noise, of a few values, of one word, and of one byte with rare
// others, which gives the longest codes.
static void make_glb(uint64_t seed) {
    for (size_t at = 0, array = 0; at < MOST_BYTES; array++) {
        const size_t end = smaller(at + gr_hash(seed, array) % (array % 3 ? 3000 : 90000), MOST_BYTES);
        for (; at < end; at++) {
            const uint64_t random = gr_hash(seed, at);
            const uint64_t choices[] = {random, random % 23, at % 4, random % 3 ? 0 : random >> 8};
            plain[at] = (uint8_t)choices[(array + seed) % 4];
        }
    }
    memcpy(plain, (uint32_t[]){0x46546C67, 2, MOST_BYTES, 100}, 16);
}

Test(compressor, a_glb_comes_back_however_it_is_cut) {
    compressor packer = {0};
    const size_t slices[] = {MOST_BYTES, 65536, 4099, 29};
    for (size_t turn = 0; turn < 16; turn++) {
        make_glb(turn);
        const size_t size = MOST_BYTES - turn * 23001;
        text file = pack(&packer, CODING_GZIP, size, slices[turn / 4]);
        cr_assert(unpack(CODING_GZIP, file) == size && !memcmp(plain, restored, size), "turn %zu", turn);
        text_free(&file);
    }
    compressor_free(&packer);
}

// Fields of every length, some repeated from near or far, and now and then a long run with no separator, or of nothing
// else.
static void make_fields(uint64_t seed, uint8_t separator) {
    for (size_t at = 0, field = 0; at < MOST_BYTES; field++) {
        const uint64_t kind = gr_hash(seed, gr_hash(seed, field) % (2U << seed));
        plain[at++] = separator;
        for (uint64_t left = kind % (kind % 97 ? 20 : 200); left && at < MOST_BYTES; left--)
            plain[at++] = kind % 89 ? (uint8_t)gr_hash(kind, left) : separator;
    }
}

Test(compressor, text_in_fields_comes_back_however_it_is_cut) {
    compressor packer = {0};
    const size_t slices[] = {MOST_BYTES, 65536, 4099, 67};
    for (size_t turn = 0; turn < 16; turn++) {
        make_fields(turn, turn % 2 ? ' ' : '"');
        memcpy(plain, (uint32_t[]){turn % 2 ? '#' : 0x46546C67, 2, MOST_BYTES, 60000}, 16);
        const size_t size = MOST_BYTES - turn * 23001;
        text file = pack(&packer, CODING_GZIP, size, slices[turn / 2 % 4]);
        cr_assert(unpack(CODING_GZIP, file) == size && !memcmp(plain, restored, size), "turn %zu", turn);
        cr_assert(turn != 3 || file.size < size / 3, "%zu bytes for %zu", file.size, size);
        text_free(&file);
    }
    compressor_free(&packer);
}

Test(compressor, each_array_of_a_glb_costs_about_its_entropy) {
    enum {
        ARRAY = 8192,
        ARRAYS = 48
    };
    static const struct { unsigned lowest, bits; } arrays[] = {{0, 8}, {0, 5}, {128, 6}, {7, 0}};
    size_t entropy = 0; // in bits
    for (size_t at = 0; at < (size_t)ARRAY * ARRAYS; at++) {
        plain[at] = (uint8_t)(arrays[at / ARRAY % 4].lowest + gr_hash(1, at) % (1U << arrays[at / ARRAY % 4].bits));
        entropy += arrays[at / ARRAY % 4].bits;
    }
    memcpy(plain, (uint32_t[]){0x46546C67, 2, MOST_BYTES, ARRAY - 28}, 16);
    compressor packer = {0};
    text file = pack(&packer, CODING_GZIP, (size_t)ARRAY * ARRAYS, MOST_BYTES);
    cr_assert_lt(file.size, entropy / 8 * 106 / 100, "%zu bytes for %zu", file.size, entropy / 8);
    text_free(&file);
    compressor_free(&packer);
}

Test(compressor, prefix_codes_are_complete_and_within_their_limit) {
    for (uint64_t turn = 0; turn < 2000; turn++) {
        const unsigned limit = turn % 2 ? 14 : 7, symbols = turn % 2 ? MOST_SYMBOLS : 2 + (unsigned)turn / 2 % 18;
        uint32_t counts[MOST_SYMBOLS], room = 1U << limit;
        for (size_t symbol = 0; symbol < symbols; symbol++)
            counts[symbol] = gr_hash(turn, symbol) % (turn % 300 + 1) ? 0 : 0xFFFFU >> gr_hash(symbol, turn) % 17;
        uint8_t lengths[MOST_SYMBOLS];
        prefix_code_choose_lengths(counts, symbols, limit, lengths);
        for (size_t symbol = 0; symbol < symbols; symbol++) {
            cr_assert(lengths[symbol] >= 1 && lengths[symbol] <= limit);
            room -= 1U << (limit - lengths[symbol]);
        }
        cr_assert_eq(room, 0);
    }
}
