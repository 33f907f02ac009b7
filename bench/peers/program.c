/* A peer's memory, input and output. */
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/measure.h"
#include "exchange.h"

enum { CACHE_LINE = 64 };

_Noreturn void give_up(const char *cause)
{
    fprintf(stderr, "peer: %s\n", cause);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
    const size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *memory = aligned_alloc(CACHE_LINE, bytes);
    if (!memory)
        give_up("out of memory");
    return memset(memory, 0, bytes);
}

void receive(void *bytes, size_t size)
{
    if (fread(bytes, 1, size, stdin) != size)
        give_up("the input ends early; this program is for 'throng bench' to run");
}

void reply(const void *bytes, size_t size)
{
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout) != 0)
        give_up("cannot write the result");
}

void reply_times(double *step_ms, uint32_t steps, uint32_t threads, const char *method)
{
    peer_result result = {.ms_per_step = median(step_ms, steps), .threads = threads};
    for (uint32_t step = 0; step < steps; step++)
        result.mean_ms += step_ms[step] / steps;
    snprintf(result.method, sizeof result.method, "%s", method);
    reply(&result, sizeof result);
}
