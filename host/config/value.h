/* A numeric knob's value: from text, to text, and whether the knob allows it.
 *
 * A value is three doubles, of which all but a vector use the first. "auto" is NaN in all three. Errors
 * give only the cause; the caller adds the place. */
#ifndef CONFIG_VALUE_H
#define CONFIG_VALUE_H

#include "config/document.h"
#include "config/knob.h"

enum { NUMBER_SIZE = 32, VECTOR_SIZE = 3 * NUMBER_SIZE };

/* Each of these checks the value against the knob's type and range. */
throng_status value_from_text(const knob *row, const char *text, double value[3], throng_error *error);
throng_status value_from_node(const knob *row, const node *source, double value[3], throng_error *error);
throng_status value_from_numbers(const knob *row, const double *numbers, uint32_t count, double value[3],
                                 throng_error *error);

/* The shortest text that reads back as the same value. */
void value_to_text(const knob *row, const double value[3], char *text, size_t size);
void print_number(double number, char text[NUMBER_SIZE]);

#endif
