/* Taylor series, over an eighth of a turn. */
#include "base/angles.h"

#include <math.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

/* The series that starts at the power 0 is the cosine's, and at 1 the sine's. */
static double series(double degrees, int first_power)
{
    const double x = degrees * RADIANS_PER_DEGREE;
    double sum = 1;
    for (int power = first_power + 18; power > first_power; power -= 2)
        sum = 1 - sum * x * x / (power * (power - 1));
    return first_power ? x * sum : sum;
}

double cosine_of_degrees(double degrees)
{
    const double angle = fabs(remainder(degrees, 360));
    if (angle <= 45)
        return series(angle, 0);
    return angle < 135 ? series(90 - angle, 1) : -series(180 - angle, 0);
}

double sine_of_degrees(double degrees)
{
    return cosine_of_degrees(remainder(degrees, 360) - 90);
}
