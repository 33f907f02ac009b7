/* Trigonometry with the same bits on every host, which the C library's does not have. */
#ifndef BASE_ANGLES_H
#define BASE_ANGLES_H

/* Within 1e-15, and exact at multiples of 90 degrees. */
double sine_of_degrees(double degrees);
double cosine_of_degrees(double degrees);

/* From 0 to 180: the angle of the vector (along, across) from (1, 0), to either side. Within 1e-7, and 0 for
 * no vector. */
double degrees_of_turn(double across, double along);

#endif
