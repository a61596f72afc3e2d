#include "base/base64.h"

#include <criterion/criterion.h>

Test(buffer, printf_writes_texts_of_any_length) {
    for (int width = 1; width < 600; width++) {
        gr_buffer buffer = {0};
        gr_buffer_printf(&buffer, "%*zu", width, (size_t)7);
        cr_assert(buffer.size == (size_t)width && buffer.data[width - 1] == '7');
        gr_buffer_free(&buffer);
    }
}

Test(buffer, base64_is_padded_and_not_terminated) {
    gr_buffer buffer = {0};
    gr_buffer_base64(&buffer, (const uint8_t *)"cave", 4);
    cr_assert_eq(buffer.size, gr_base64_size(4));
    cr_assert_arr_eq(buffer.data, "Y2F2ZQ==", 8);
    gr_buffer_free(&buffer);
}

Test(buffer, a_failure_sticks) {
    gr_buffer buffer = {0};
    gr_buffer_text(&buffer, "cave");
    cr_assert_null(gr_buffer_extend(&buffer, SIZE_MAX - 2));
    gr_buffer_printf(&buffer, "%d", 1);
    cr_assert_null(gr_buffer_reserve(&buffer, 1));
    grotto_bytes bytes;
    cr_assert_eq(gr_buffer_finish(&buffer, &bytes, NULL), GROTTO_NO_MEMORY);
}
