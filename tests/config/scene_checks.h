/* What the tests of scenes share. A call that goes the other way fails the test. */
#ifndef TESTS_SCENE_CHECKS_H
#define TESTS_SCENE_CHECKS_H

#include "support/test.h"

/* A text that is refused, and the start of the message that says why. */
typedef struct refusal {
    const char *yaml;
    const char *message;
} refusal;

/* Messages call the text "s.yaml". */
throng_scene *parse_scene(const char *yaml);
throng_scene *load_scene(const char *source);
void assert_refused(refusal expected);

/* The message, which lives until the test ends. */
const char *parse_error(const char *yaml);
const char *load_error(const char *source);

void set_knob(throng_scene *scene, const char *path, const char *value);
throng_knob_value get_knob(const throng_scene *scene, const char *path);
throng_knob_info find_row(const throng_scene *scene, const char *name);

/* "VALUE from LAYER:LINE KIND", with "-" for no kind. */
const char *knob_origin(const throng_scene *scene, const char *path);

/* Every knob's path and value, a line each. */
const char *scene_values(const throng_scene *scene);

/* `part` is THRONG_WRITE_... */
const char *scene_yaml(const throng_scene *scene, uint32_t part);

#define ASSERT_KNOB(scene, path, expected)                                                                   \
    do {                                                                                                     \
        const throng_knob_value found = get_knob(scene, path);                                               \
        ck_assert_str_eq(found.text, expected);                                                              \
    } while (0)

#endif
