// Trigonometry in degrees from + - * / alone: libm's differs in the last bit between systems.
#pragma once

// Exact at multiples of 90 degrees; otherwise within 1e-15.
double gr_sin(double degrees);
double gr_cos(double degrees);
double gr_tan(double degrees);
// From -180 to 180.
double gr_atan2(double y, double x);
