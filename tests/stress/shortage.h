/* Makes the library's own allocations fail. Those of the driver, other libraries and the test go on. */
#ifndef TESTS_SHORTAGE_H
#define TESTS_SHORTAGE_H

#include <stdbool.h>
#include <stdint.h>

/* The allocation after the next `granted` fails, and so do all later ones if the shortage is `lasting`. */
void shortage_begin(uint32_t granted, bool lasting);

/* Returns whether any allocation failed. */
bool shortage_end(void);

#endif
