/* The program round a user's rule. */
#ifndef MOTION_RULE_SOURCE_H
#define MOTION_RULE_SOURCE_H

#include "config/scene.h"

/* The caller frees the text. It holds no knob's value, so that changing one compiles nothing. */
throng_status rule_source(const throng_scene *scene, char **source, throng_error *error);

#endif
