/* Growing and searching a set of numbers. */
#include "base/number_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void set_destroy(number_set *self)
{
    free(self->words);
    *self = (number_set){0};
}

throng_status set_reserve(number_set *self, uint32_t end, throng_error *error)
{
    const uint32_t wanted = end / 64 + 1;
    if (wanted <= self->word_count)
        return THRONG_OK;
    TRY(RESIZE_ARRAY(self->words, wanted, error));
    memset(self->words + self->word_count, 0, (wanted - self->word_count) * sizeof *self->words);
    self->word_count = wanted;
    return THRONG_OK;
}

void set_clear(number_set *self)
{
    if (self->count)
        memset(self->words, 0, self->word_count * sizeof *self->words);
    self->count = 0;
}

uint32_t set_next(const number_set *self, uint32_t first)
{
    uint64_t wanted = UINT64_MAX << first % 64;
    for (uint32_t at = first / 64; self->count && at < self->word_count; at++, wanted = UINT64_MAX)
        if (self->words[at] & wanted)
            return at * 64 + lowest_bit(self->words[at] & wanted);
    return NO_NUMBER;
}
