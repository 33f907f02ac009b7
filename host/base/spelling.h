/* Finds the name that a misspelt word was meant to be. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stddef.h>

/* How many letters must be added, dropped, changed or swapped to turn `word` into the first `length`
 * bytes of `name`. Case is ignored, and so is all past the first 64 bytes of each. */
size_t spelling_distance(const char *word, const char *name, size_t length);

/* The first of the names nearest to `word`, however far; NULL only if `count` is 0. */
const char *nearest_name(const char *word, const char *const *names, size_t count);

#endif
