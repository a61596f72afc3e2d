#include "base/decimal.h"
#include "base/hash.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

static const char *rounded(double value, int decimals) {
    static char text[GR_NUMBER_ROOM + 1];
    *gr_put_decimal(text, value, decimals) = '\0';
    return text;
}

Test(decimal, decimals_are_rounded_and_trimmed) {
    cr_expect_str_eq(rounded(0, 12), "0");
    cr_expect_str_eq(rounded(-0.0, 12), "0");
    cr_expect_str_eq(rounded(-0.00004, 4), "0");
    cr_expect_str_eq(rounded(-0.00006, 4), "-0.0001");
    cr_expect_str_eq(rounded(9.99996, 4), "10");
    cr_expect_str_eq(rounded(100.5, 3), "100.5");
    cr_expect_str_eq(rounded(9.6 * 3, 12), "28.8");
    cr_expect_str_eq(rounded(-16777216 - 1.0 / 2048, 12), "-16777216.00048828125");
}

Test(decimal, lattice_numbers_read_back_exactly) {
    for (uint64_t i = 0; i < 20000; i++) {
        const double value = (double)((int64_t)gr_hash(1, i) >> (30 + i % 33)) * ldexp(1, (int)(i % 10) - 11);
        cr_assert_eq(strtod(rounded(value, GR_LATTICE_DECIMALS), NULL), value);
    }
}

// glTF wants an accessor's bounds to equal its floats.
Test(decimal, floats_on_any_lattice_read_back_as_the_same_float) {
    for (uint64_t i = 0; i < 20000; i++) {
        const float value = (float)((double)(gr_hash(2, i) >> (42 + i % 22)) * gr_random_between(3, i, 0.125, 4) / 256);
        cr_assert_eq((float)strtod(rounded(value, GR_LATTICE_DECIMALS), NULL), value);
    }
}

Test(decimal, integers_keep_every_digit) {
    char text[GR_NUMBER_ROOM];
    *gr_put_integer(text, UINT64_MAX) = '\0';
    cr_expect_str_eq(text, "18446744073709551615");
    *gr_put_signed(text, INT64_MIN) = '\0';
    cr_expect_str_eq(text, "-9223372036854775808");
}
