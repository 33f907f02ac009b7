/* Edit distance, in which swapping two adjacent letters is one edit. */
#include "base/spelling.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"

enum { LONGEST = 64 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return text_lower(a) == text_lower(b);
}

size_t spelling_distance(const char *word, const char *name, size_t length)
{
    const size_t rows = least(strlen(word), LONGEST);
    const size_t columns = least(length, LONGEST);
    uint8_t edits[LONGEST + 1][LONGEST + 1] = {{0}}; /* between the two texts' beginnings */
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = least(best, (size_t)edits[i - 1][j - 1] + !same_letter(word[i - 1], name[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(word[i - 1], name[j - 2]) &&
                same_letter(word[i - 2], name[j - 1]))
                best = least(best, (size_t)edits[i - 2][j - 2] + 1);
            edits[i][j] = (uint8_t)best;
        }
    }
    return edits[rows][columns];
}

const char *nearest_name(const char *word, const char *const *names, size_t count)
{
    const char *nearest = NULL;
    size_t nearest_distance = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        const size_t distance = spelling_distance(word, names[i], strlen(names[i]));
        if (distance < nearest_distance) {
            nearest = names[i];
            nearest_distance = distance;
        }
    }
    return nearest;
}
