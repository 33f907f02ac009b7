/* Kernel sources, made whole from the embedded files. */
#ifndef DEVICE_SOURCE_H
#define DEVICE_SOURCE_H

#include "base/status.h"

/* Replaces each line `#include "name"` with the embedded kernel file of that name, or with nothing if it
 * has been brought in already. Conditionals are not looked at. The caller frees the text, even on failure. */
throng_status source_expand(const char *source, char **expanded, throng_error *error);

#endif
