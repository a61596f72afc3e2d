#include "base/hash.h"
#include "base/number.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Test(number, is_as_short_as_it_can_be) {
    const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "0"},
        {12, "12"},
        {-0.1, "-0.1"},
        {0.1 + 0.2, "0.30000000000000004"},
        {1.0 / 3, "0.3333333333333333"},
        {16000000.125, "16000000.125"},
        {1e-9, "0.000000001"},
        {-1.5e-10, "-1.5e-10"},
        {0x1p53, "9007199254740992"},
        {1e17, "100000000000000000"},
        {1e18, "1e18"},
        {1e23, "1e23"},
        {0x1p-44, "5.684341886080802e-14"},
        {0x1p-1074, "5e-324"},
        {-DBL_MAX, "-1.7976931348623157e308"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const gr_number_text number = gr_number(cases[i].value);
        cr_expect_str_eq(number.text, cases[i].text);
    }
}

static int significant_digits(const char *text) {
    int count = 0, zeros = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++)
        if (*text != '.') {
            count++;
            zeros = *text == '0' ? zeros + 1 : 0;
        }
    return count - zeros;
}

Test(number, reads_back_exactly_and_one_digit_fewer_does_not) {
    int wrong = 0;
    for (uint64_t i = 0; i < 30000; i++) {
        const uint64_t bits = gr_hash(1, i);
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        if (i % 3)
            value = i % 3 == 1 ? gr_random_between(2, i, -1000, 1000) : (double)(bits % 100000000) / 1000;
        if (!isfinite(value))
            continue;
        const gr_number_text number = gr_number(value);
        const int digits = significant_digits(number.text);
        char shorter[40];
        snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        wrong += strtod(number.text, NULL) != value || (digits > 1 && strtod(shorter, NULL) == value);
    }
    cr_assert_eq(wrong, 0);
}
