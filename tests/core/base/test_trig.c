#include "base/trig.h"

#include <criterion/criterion.h>
#include <math.h>

Test(trig, agrees_with_libm) {
    for (int step = -2000; step <= 2000; step++) {
        const double degrees = step * 0.37, radians = degrees * M_PI / 180;
        cr_assert_float_eq(gr_sin(degrees), sin(radians), 1e-14);
        cr_assert_float_eq(gr_cos(degrees), cos(radians), 1e-14);
        cr_assert_float_eq(gr_atan2(sin(radians), cos(radians)), atan2(sin(radians), cos(radians)) * 180 / M_PI, 1e-12);
    }
}

Test(trig, right_angles_are_exact) {
    cr_assert(gr_sin(-270) == 1 && gr_cos(90) == 0 && gr_sin(180) == 0 && gr_cos(540) == -1);
}
