#include "base/hash.h"
#include "encode/export/spool.h"

#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

Test(spool, runs_that_grew_in_turns_are_read_one_after_another) {
    for (int on_disk = 0; on_disk < 2; on_disk++) {
        gr_spool spool = {.file = on_disk ? tmpfile() : NULL};
        gr_buffer runs[GR_SPOOL_RUNS] = {0};
        for (uint64_t turn = 0; turn < 200; turn++) {
            uint64_t bytes[2000];
            for (size_t at = 0; at < sizeof bytes / sizeof *bytes; at++)
                bytes[at] = gr_hash(turn, at);
            const size_t run = gr_hash(3, turn) % 3 * 2; // some runs stay empty
            const size_t size = gr_hash(4, turn) % (turn % 2 ? 3 : sizeof bytes);
            cr_assert_eq(gr_spool_append(&spool, run, bytes, size, NULL), GROTTO_OK);
            gr_buffer_append(&runs[run], bytes, size);
        }
        cr_assert_eq(gr_spool_flush(&spool, NULL), GROTTO_OK);
        for (size_t run = 1; run < GR_SPOOL_RUNS; run++) {
            gr_buffer_append(&runs[0], runs[run].data, runs[run].size);
            gr_buffer_free(&runs[run]);
        }
        static uint8_t read[2 << 20];
        size_t total = 0;
        for (size_t count = 1; count; total += count)
            cr_assert_eq(gr_spool_read(&spool, read + total, 777, &count, NULL), GROTTO_OK);
        cr_assert(total == runs[0].size && total == spool.size && !memcmp(read, runs[0].data, total));
        gr_buffer_free(&runs[0]);
        gr_spool_free(&spool);
        if (on_disk)
            fclose(spool.file);
    }
}

Test(spool, a_full_disk_is_reported_even_for_bytes_still_buffered) {
    gr_spool spool = {.file = fopen("/dev/full", "w+")};
    grotto_error error;
    cr_assert_eq(gr_spool_append(&spool, 0, "rock", 4, &error), GROTTO_OK);
    cr_assert_eq(gr_spool_flush(&spool, &error), GROTTO_IO_FAILED);
    cr_assert_not_null(strstr(error.detail, "No space left"));
    gr_spool_free(&spool);
    fclose(spool.file);
}

Test(spool, a_full_disk_is_reported_before_much_is_held) {
    static const uint8_t much[1 << 18];
    gr_spool spool = {.file = fopen("/dev/full", "w+")};
    cr_assert_eq(gr_spool_append(&spool, 0, much, sizeof much, NULL), GROTTO_IO_FAILED);
    gr_spool_free(&spool);
    fclose(spool.file);
}

Test(spool, a_file_that_was_cut_short_is_reported) {
    gr_spool spool = {.file = tmpfile()};
    cr_assert(!gr_spool_append(&spool, 0, "rock", 4, NULL) && !gr_spool_flush(&spool, NULL));
    cr_assert_eq(ftruncate(fileno(spool.file), 2), 0);
    uint8_t read[4];
    size_t count = 0;
    cr_assert_eq(gr_spool_read(&spool, read, sizeof read, &count, NULL), GROTTO_IO_FAILED);
    gr_spool_free(&spool);
    fclose(spool.file);
}
