/* Launches the reductions of kernels/measure.cl, and turns their totals into numbers. */
#include "motion/reduction.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { REDUCED_PER_GROUP = 16384 };

/* A group's sum of limbs must fit the 52 bits that add_to_total takes. */
enum { MOST_PER_GROUP = 1 << 20 };

/* A scale for values smaller than 2 to this power would not be a float. */
enum { LEAST_EXPONENT = -90 };

throng_status measuring_prepare(measuring *self, device *owner, throng_error *error)
{
    if (self->totals.handle)
        return THRONG_OK;
    self->device = owner;
    if (!self->program)
        TRY(program_build(owner, "#include \"measure.cl\"\n", &self->program, error));
    TRY(program_kernel(self->program, "measure_extremes", &self->extremes, error));
    TRY(program_kernel(self->program, "measure_sums", &self->sums, error));
    TRY(program_kernel(self->program, "measure_motion", &self->motion, error));
    TRY(program_kernel(self->program, "measure_nearest", &self->nearest, error));
    return buffer_create(owner, MOST_REDUCED * sizeof(Totals), &self->totals, error);
}

void measuring_destroy(measuring *self)
{
    buffer_destroy(self->device, &self->totals);
    buffer_destroy(self->device, &self->distances);
    program_destroy(self->program);
}

/* Each group ends in atomics, so there are only enough to fill the device. */
static uint32_t groups_for(const measuring *self, const kernel *launched, uint32_t agents)
{
    const uint32_t wanted = kernel_groups(launched, agents, REDUCED_PER_GROUP);
    const uint32_t filling = 8 * device_info(self->device)->compute_units;
    return (wanted < filling ? wanted : filling) + agents / MOST_PER_GROUP;
}

static throng_status total_up(measuring *self, kernel *launched, const store *agents, uint32_t kinds,
                              column_span columns, const float *scales, Totals *totals, throng_error *error)
{
    for (uint32_t row = 0; row < columns.count; row++)
        totals[row] = (Totals){.least = INT_MAX, .greatest = INT_MIN};
    device_upload(self->device, &self->totals, 0, totals, columns.count * sizeof *totals);
    for (uint32_t row = 0; row < columns.count; row++) {
        const Reduction job = {agents->ids.living, agents->memory.stride,    kinds, columns.first + row,
                               columns.whole,      scales ? scales[row] : 0, row};
        LAUNCH(self->device, launched, NULL, groups_for(self, launched, job.agents), VALUE_ARGUMENT(job),
               BUFFER_ARGUMENT(agents->memory.state), BUFFER_ARGUMENT(*columns.values),
               BUFFER_ARGUMENT(self->totals));
    }
    device_download(self->device, totals, &self->totals, 0, columns.count * sizeof *totals);
    return device_wait(self->device, error);
}

static double value_of_key(int key, bool whole)
{
    if (whole)
        return (double)key - INT_MIN;
    float real = 0;
    memcpy(&real, &(int){key < 0 ? key ^ INT_MAX : key}, sizeof real);
    return real;
}

throng_status reduce_extremes(measuring *self, const store *agents, uint32_t kinds, column_span columns,
                              throng_spread *spreads, throng_error *error)
{
    Totals totals[MOST_REDUCED];
    TRY(total_up(self, self->extremes, agents, kinds, columns, NULL, totals, error));
    for (uint32_t row = 0; row < columns.count; row++)
        spreads[row] = (throng_spread){NAN, value_of_key(totals[row].least, columns.whole),
                                       value_of_key(totals[row].greatest, columns.whole),
                                       ids_population(&agents->ids, kinds)};
    return THRONG_OK;
}

static float scale_for(const throng_spread *spread, bool whole)
{
    const double size = fmax(-spread->least, spread->greatest);
    if (whole || !isfinite(size))
        return ldexpf(1, -LIMB_BITS);
    int exponent = 0;
    frexp(size, &exponent);
    return ldexpf(1, LIMB_BITS - (exponent > LEAST_EXPONENT ? exponent : LEAST_EXPONENT));
}

static double sum_of_limbs(const unsigned words[2], uint64_t count)
{
    return (double)((int64_t)((uint64_t)words[1] << 32 | words[0]) - (int64_t)(count * LIMB));
}

throng_status reduce(measuring *self, const store *agents, uint32_t kinds, column_span columns,
                     throng_spread *spreads, throng_error *error)
{
    TRY(reduce_extremes(self, agents, kinds, columns, spreads, error));
    float scales[MOST_REDUCED] = {0};
    for (uint32_t row = 0; row < columns.count; row++)
        scales[row] = scale_for(&spreads[row], columns.whole);
    Totals totals[MOST_REDUCED];
    TRY(total_up(self, self->sums, agents, kinds, columns, scales, totals, error));
    for (uint32_t row = 0; row < columns.count; row++) {
        throng_spread *spread = &spreads[row];
        const double sum = sum_of_limbs(totals[row].high, spread->count) +
                           sum_of_limbs(totals[row].low, spread->count) / LIMB;
        /* A speed can be too great for a float. */
        spread->mean = isfinite(spread->greatest) ? sum / scales[row] / (double)spread->count : INFINITY;
    }
    return THRONG_OK;
}
