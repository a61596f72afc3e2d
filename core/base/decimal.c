#include "base/decimal.h"

#include <math.h>

static const uint64_t powers_of_ten[GR_LATTICE_DECIMALS + 1] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000, 100000000000, 1000000000000,
};

// Exactly `count` digits, with leading zeros. Taking two digits at a time halves the chain of divisions.
static char *put_digits(char *text, uint64_t value, int count) {
    char *digit = text + count;
    for (; digit - text >= 2; value /= 100) {
        const unsigned pair = (unsigned)(value % 100);
        *--digit = (char)('0' + pair % 10);
        *--digit = (char)('0' + pair / 10);
    }
    if (digit > text)
        *text = (char)('0' + value);
    return text + count;
}

char *gr_put_integer(char *text, uint64_t value) {
    int count = 1;
    for (uint64_t power = 10; count < 20 && value >= power; power *= 10)
        count++;
    return put_digits(text, value, count);
}

char *gr_put_signed(char *text, int64_t value) {
    *text = '-';
    return gr_put_integer(text + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

char *gr_put_decimal(char *text, double value, int decimals) {
    const double size = fabs(value);
    int64_t whole = (int64_t)size;
    const double halves = 2 * (size - (double)whole) * (double)powers_of_ten[decimals];
    uint64_t fraction = (uint64_t)((int64_t)halves + 1) / 2;
    if (fraction == powers_of_ten[decimals]) {
        fraction = 0;
        whole++;
    }
    if (value < 0 && (whole || fraction))
        *text++ = '-';
    text = gr_put_integer(text, (uint64_t)whole);
    if (!fraction)
        return text;
    *text++ = '.';
    text = put_digits(text, fraction, decimals);
    while (text[-1] == '0')
        text--;
    return text;
}

gr_decimal_text gr_decimal(double value) {
    gr_decimal_text result;
    *gr_put_decimal(result.text, value, GR_LATTICE_DECIMALS) = '\0';
    return result;
}
