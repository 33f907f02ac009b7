/* Numbers as short text that reads back exactly, several times faster than printf and strtod. */
#ifndef CLI_NUMBER_TEXT_H
#define CLI_NUMBER_TEXT_H

#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_TEXT_SIZE = 32 };

/* Each writes fewer than NUMBER_TEXT_SIZE bytes, with no NUL, and returns their end. A float reads
 * back directly, and also by way of a double. */
char *put_whole(char *text, uint64_t value);
char *put_float(char *text, float value);
char *put_double(char *text, double value);

/* Gives what strtod would, for a text such as -12.5 or 3,25 with at most 15 digits, and its decimal mark or
 * 0. False for any other text. */
bool read_short_decimal(const char *text, double *value, char *mark);

#endif
