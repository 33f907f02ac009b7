/* A clock and a median. The benchmarks' peers include this too, so that both sides measure alike. */
#ifndef CLI_MEASURE_H
#define CLI_MEASURE_H

#include <stdlib.h>
#include <time.h>

/* Milliseconds on a clock that only goes forwards. */
static inline double clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static inline int compare_reals(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Sorts `values`. With none, 0. */
static inline double median(double *values, size_t count)
{
    if (count == 0)
        return 0;
    qsort(values, count, sizeof *values, compare_reals);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

#endif
