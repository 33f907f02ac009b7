/* Declares the parts of a scene's rule. Errors give only the cause; the caller adds the place. */
#ifndef CONFIG_RULE_H
#define CONFIG_RULE_H

#include "config/layers.h"

enum { MAX_RULE_BYTES = 256 << 10 };

/* Any real that a float holds with room to spare. */
extern const knob rule_number;

typedef struct rule_code {
    const char *text; /* NULL removes the code */
    const char *origin;
    uint32_t first_line;
    bool trusted;
} rule_code;

typedef struct parameter_form {
    double initial;
    double least;
    double most;
    const char *unit;
    const char *help;
} parameter_form;

/* The form that the named parameter has, or else the one that a new parameter starts from. Its texts live
 * until the scene is next edited. */
parameter_form rule_parameter_form(const throng_scene *scene, const char *name);

/* Each replaces what an earlier layer declared. One layer may declare a name only once. */
throng_status rule_put_code(scene_rule *rule, rule_code code, int32_t layer, throng_error *error);
throng_status rule_put_parameter(throng_scene *scene, const char *name, parameter_form form, int32_t layer,
                                 throng_error *error);
throng_status rule_put_field(scene_rule *rule, const char *name, double initial, int32_t layer,
                             throng_error *error);

#endif
