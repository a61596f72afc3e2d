#include "base/hash.h"
#include "encode/text.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

static const char *decimal(double value, int decimals) {
    static char text[GR_NUMBER_ROOM + 1];
    *gr_put_decimal(text, value, decimals) = '\0';
    return text;
}

Test(text, decimals_are_rounded_and_trimmed) {
    cr_expect_str_eq(decimal(0, 12), "0");
    cr_expect_str_eq(decimal(-0.0, 12), "0");
    cr_expect_str_eq(decimal(-0.00004, 4), "0");
    cr_expect_str_eq(decimal(-0.00006, 4), "-0.0001");
    cr_expect_str_eq(decimal(9.99996, 4), "10");
    cr_expect_str_eq(decimal(100.5, 3), "100.5");
    cr_expect_str_eq(decimal(9.6 * 3, 12), "28.8");
    cr_expect_str_eq(decimal(-16777216 - 1.0 / 2048, 12), "-16777216.00048828125");
}

Test(text, lattice_numbers_read_back_exactly) {
    for (uint64_t i = 0; i < 20000; i++) {
        const double value = (double)((int64_t)gr_hash(1, i) >> (30 + i % 33)) * ldexp(1, (int)(i % 10) - 11);
        cr_assert_eq(strtod(decimal(value, GR_LATTICE_DECIMALS), NULL), value);
    }
}

// glTF wants an accessor's bounds to equal its floats.
Test(text, floats_on_any_lattice_read_back_as_the_same_float) {
    for (uint64_t i = 0; i < 20000; i++) {
        const float value = (float)((double)(gr_hash(2, i) >> (42 + i % 22)) * gr_random_between(3, i, 0.125, 4) / 256);
        cr_assert_eq((float)strtod(decimal(value, GR_LATTICE_DECIMALS), NULL), value);
    }
}

Test(text, print_knows_its_conversions) {
    gr_buffer buffer = {0};
    gr_print(&buffer, "%s %d %u %lu %f.", "100%s", INT32_MIN, UINT32_MAX, UINT64_MAX, -0.25);
    gr_append_base64(&buffer, (const uint8_t *)"cave", 4);
    gr_buffer_append(&buffer, "", 1);
    cr_expect_str_eq((char *)buffer.data, "100%s -2147483648 4294967295 18446744073709551615 -0.25.Y2F2ZQ==");
    gr_buffer_free(&buffer);
}
