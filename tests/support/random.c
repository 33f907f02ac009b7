/* The SplitMix64 generator. */
#include "random.h"

uint64_t random_bits(generator *self)
{
    uint64_t bits = self->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

uint32_t random_below(generator *self, uint32_t count)
{
    return (uint32_t)(((random_bits(self) >> 32) * count) >> 32);
}

double random_between(generator *self, double least, double most)
{
    return least + (most - least) * ((double)(random_bits(self) >> 11) * 0x1p-53);
}
