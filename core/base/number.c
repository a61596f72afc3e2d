#include "base/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// digits x 10^exponent
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

// Any whole number below this, and any power of ten up to it, is a double, so their quotient rounds as strtod would.
static const double EXACT_DIGITS = 1e15;

// The fast path, without printf: succeeds for a number of up to 15 digits, as nearly all in a spec are.
static bool find_short(double value, decimal *found) {
    double scale = 1;
    for (int decimals = 0; decimals <= DBL_DIG && value * scale < EXACT_DIGITS; decimals++) {
        const uint64_t digits = (uint64_t)llrint(value * scale);
        if ((double)digits / scale == value) {
            *found = (decimal){digits, -decimals};
            return true;
        }
        scale *= 10;
    }
    return false;
}

// Neither this nor reads_as depends on the locale's decimal point: one skips it and the other writes none.
static decimal round_to_digits(double value, int count) {
    char text[48];
    snprintf(text, sizeof text, "%.*e", count - 1, value);
    const char *mark = strrchr(text, 'e');
    decimal result = {0, (int)strtol(mark + 1, NULL, 10) - (count - 1)};
    for (const char *at = text; at < mark; at++)
        if (*at >= '0' && *at <= '9')
            result.digits = result.digits * 10 + (uint64_t)(*at - '0');
    return result;
}

static bool reads_as(decimal candidate, double value) {
    char text[48];
    snprintf(text, sizeof text, "%" PRIu64 "e%d", candidate.digits, candidate.exponent);
    return strtod(text, NULL) == value;
}

static decimal find_shortest(double value) {
    decimal found;
    if (find_short(value, &found))
        return found;
    for (int count = value < DBL_MIN ? 1 : DBL_DIG; count < DBL_DECIMAL_DIG; count++) {
        found = round_to_digits(value, count);
        if (reads_as(found, value))
            return found;
        found.digits++; // doubles are twice as far apart above a power of two, so the farther decimal may still do
        if (reads_as(found, value))
            return found;
    }
    return round_to_digits(value, DBL_DECIMAL_DIG);
}

static gr_number_text spell(bool negative, decimal number) {
    if (number.digits == 0)
        return (gr_number_text){"0"};
    for (; number.digits % 10 == 0; number.digits /= 10)
        number.exponent++;
    char reversed[20];
    int count = 0;
    for (; number.digits; number.digits /= 10)
        reversed[count++] = (char)('0' + number.digits % 10);

    // Whole numbers of 19 digits get an exponent because JSON readers may take them for 64-bit integers.
    const int magnitude = number.exponent + count - 1;
    const bool scientific = magnitude < -9 || magnitude >= 18;
    const int lowest = scientific ? 1 - count : number.exponent, highest = lowest + count - 1;
    gr_number_text result = {"-"};
    size_t size = negative;
    for (int place = highest > 0 ? highest : 0; place >= lowest || place >= 0; place--) {
        if (place == -1)
            result.text[size++] = '.';
        result.text[size++] = (char)(place >= lowest && place <= highest ? reversed[place - lowest] : '0');
    }
    if (scientific)
        snprintf(result.text + size, sizeof result.text - size, "e%d", magnitude);
    return result;
}

gr_number_text gr_number(double value) {
    return spell(value < 0, find_shortest(fabs(value)));
}

void gr_buffer_number(gr_buffer *buffer, double value) {
    const gr_number_text number = gr_number(value);
    gr_buffer_text(buffer, number.text);
}
