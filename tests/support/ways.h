/* A brute force for an agent's search for a way past the level. */
#ifndef TESTS_WAYS_H
#define TESTS_WAYS_H

#include "levels.h"

enum { DIRECTIONS = 300 };

/* `margin` is first_crossing's. */
throng_way expected_way(const triangle_list *list, const agent *looker, double distance, double margin);

#endif
