/* What stands between two points, found on the host, for the rare question that cannot wait for a batch. */
#ifndef LEVEL_BARRIERS_H
#define LEVEL_BARRIERS_H

#include "level/level.h"

/* Whether any triangle lies between two points of the world. An obstacle that `from` is in, under or over
 * does not count, since that is what is being left. */
bool level_bars_way_out(const level *self, const double from[3], const double to[3]);

#endif
