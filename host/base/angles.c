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

/* Halving the angle twice leaves a tangent of at most 0.42, for which the arctangent's series is short. */
double degrees_of_turn(double across, double along)
{
    const double length = sqrt(across * across + along * along);
    if (length == 0)
        return 0;
    const double half = fabs(across) / (length + fabs(along));
    const double x = half / (1 + sqrt(1 + half * half));
    static const double terms[] = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                   1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1};
    double sum = 0;
    for (unsigned i = 0; i < sizeof terms / sizeof *terms; i++)
        sum = terms[i] - sum * x * x;
    const double degrees = 4 * x * sum / RADIANS_PER_DEGREE;
    return along < 0 ? 180 - degrees : degrees;
}
