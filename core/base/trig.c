#include "base/trig.h"

#include <math.h>

// Taylor's series by Horner's rule, for at most 45 degrees. A `first_power` of 1 gives sin(x) / x, and 0 gives cos(x).
static double series(double radians, int first_power) {
    double sum = 1;
    for (int power = first_power + 16; power > first_power; power -= 2)
        sum = 1 - sum * radians * radians / (power * (power - 1));
    return sum;
}

static double sine_after_quarter_turns(double degrees, int quarter_turns) {
    const double turned = fmod(degrees, 360), quarters = floor(turned / 90 + 0.5);
    const double radians = (turned - 90 * quarters) * (M_PI / 180);
    const int quadrant = ((int)quarters + quarter_turns + 4) % 4;
    const double size = quadrant % 2 ? series(radians, 0) : radians * series(radians, 1);
    return quadrant < 2 ? size : 0 - size;
}

double gr_sin(double degrees) {
    return sine_after_quarter_turns(degrees, 0);
}

double gr_cos(double degrees) {
    return sine_after_quarter_turns(degrees, 1);
}

double gr_tan(double degrees) {
    return gr_sin(degrees) / gr_cos(degrees);
}

// For a ratio from 0 to 1. Halving the angle twice brings it to where Gregory's series converges in a few terms.
static double arctangent(double ratio) {
    for (int halving = 0; halving < 2; halving++)
        ratio /= 1 + sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int power = 21; power > 0; power -= 2)
        sum = 1.0 / power - sum * ratio * ratio;
    return 4 * ratio * sum * (180 / M_PI);
}

double gr_atan2(double y, double x) {
    if (x == 0 && y == 0)
        return 0;
    const double acute = fabs(y) <= fabs(x) ? arctangent(fabs(y / x)) : 90 - arctangent(fabs(x / y));
    const double upper = x < 0 ? 180 - acute : acute;
    return y < 0 ? -upper : upper;
}
