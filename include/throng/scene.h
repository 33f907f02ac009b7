/* Scenes: every number that shapes a world, as layers of knobs.
 *
 * A knob's path is its name for a world knob ("bounds.size"), and "kinds.KIND." before its name for
 * a kind's ("kinds.hawk.speed.max"). A scene needs no device. One caller at a time may use it. */
#ifndef THRONG_SCENE_H
#define THRONG_SCENE_H

#include "status.h"

typedef struct throng_scene throng_scene;

enum { THRONG_MAX_KINDS = 32 };

enum {
    THRONG_KNOB_REAL = 0,
    THRONG_KNOB_INTEGER = 1,
    THRONG_KNOB_VECTOR = 2, /* three reals */
    THRONG_KNOB_CHOICE = 3, /* one of `choices`; its number is its place among them */
    THRONG_KNOB_SWITCH = 4  /* false or true; 0 or 1 */
};

/* A row of the knob table. Its texts live until the scene is next edited or destroyed. */
typedef struct throng_knob_info {
    const char *name;
    const char *unit; /* empty for a plain number */
    const char *help;
    const char *default_text;
    const char *const *choices; /* ends with NULL; NULL unless the knob is a choice */
    double least;
    double most;
    uint32_t type;        /* THRONG_KNOB_... */
    uint32_t per_kind;    /* 1 if each kind has its own value */
    uint32_t allows_auto; /* 1 if it takes "auto", which `help` explains */
} throng_knob_info;

/* A knob's value and where it came from. Its pointers live as those of throng_knob_info do. */
typedef struct throng_knob_value {
    double numbers[3];
    char text[96];     /* as a scene file would spell it */
    const char *layer; /* "default", "override", a file's path or a built-in scene's name */
    const char *kind;  /* the kind that states it, which may be an ancestor; else NULL */
    uint32_t line;     /* in the layer's file; else 0 */
    uint32_t is_auto;
} throng_knob_value;

/* Each of these makes a scene that the caller destroys: one with no kinds and every knob at its
 * default; one from a YAML file or a built-in scene's name; one from YAML in memory, which messages
 * call `name`; and a copy. */
THRONG_API throng_status throng_scene_create(throng_scene **scene, throng_error *error);
THRONG_API throng_status throng_scene_load(const char *source, throng_scene **scene, throng_error *error);
THRONG_API throng_status throng_scene_parse(const char *name, const char *yaml, throng_scene **scene,
                                            throng_error *error);
THRONG_API throng_status throng_scene_copy(const throng_scene *original, throng_scene **scene,
                                           throng_error *error);

/* Accepts NULL. */
THRONG_API void throng_scene_destroy(throng_scene *scene);

/* The name of a built-in scene, or NULL past the last. The text is static. */
THRONG_API const char *throng_builtin_scene(uint32_t index);

/* Adds a kind, whose number is the count of kinds before the call. It takes every value that it
 * does not state from the kind `extends`, or from the defaults if that is NULL. */
THRONG_API throng_status throng_scene_add_kind(throng_scene *scene, const char *name, const char *extends,
                                               throng_error *error);
THRONG_API uint32_t throng_scene_kind_count(const throng_scene *scene);

/* NULL past the last kind. The text lives until the scene is next edited or destroyed. */
THRONG_API const char *throng_scene_kind_name(const throng_scene *scene, uint32_t kind);

/* Overrides a knob with a value spelt as in a scene file, or removes the override if `value` is
 * NULL. A kind's knob named without "kinds.KIND." is overridden in every kind. */
THRONG_API throng_status throng_scene_set(throng_scene *scene, const char *path, const char *value,
                                          throng_error *error);

/* The same with `count` numbers: three for a vector, else one. */
THRONG_API throng_status throng_scene_set_numbers(throng_scene *scene, const char *path,
                                                  const double *numbers, uint32_t count, throng_error *error);

THRONG_API throng_status throng_scene_get(const throng_scene *scene, const char *path,
                                          throng_knob_value *value, throng_error *error);

/* Overrides the kinds' spawn counts so that they total `agents` and keep their proportions. With
 * bounds.keep_density, the box and the spawn areas are scaled to match. */
THRONG_API throng_status throng_scene_rescale(throng_scene *scene, uint32_t agents, throng_error *error);

/* The scene's knob table, which includes a "reactions.KIND" row for each of its kinds. */
THRONG_API uint32_t throng_scene_knob_count(const throng_scene *scene);
THRONG_API throng_status throng_scene_knob(const throng_scene *scene, uint32_t index, throng_knob_info *info,
                                           throng_error *error);

#endif
