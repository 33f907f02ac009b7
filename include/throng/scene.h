/* Scenes: every number that shapes a world, as layers of knobs.
 *
 * A knob belongs to the world, or to each entry of a collection such as "kinds" or "targets". Its path
 * is its name for the world ("bounds.size"), and "COLLECTION.ENTRY." before its name for an entry
 * ("kinds.hawk.speed.max"). A scene needs no device. One caller at a time may use it. */
#ifndef THRONG_SCENE_H
#define THRONG_SCENE_H

#include "status.h"

typedef struct throng_scene throng_scene;

enum { THRONG_MAX_KINDS = 32, THRONG_MAX_PARAMETERS = 32, THRONG_MAX_FIELDS = 16 };

enum {
    THRONG_KNOB_REAL = 0,
    THRONG_KNOB_INTEGER = 1,
    THRONG_KNOB_VECTOR = 2, /* three reals */
    THRONG_KNOB_CHOICE = 3, /* one of `choices`; its number is its place among them */
    THRONG_KNOB_SWITCH = 4, /* false or true; 0 or 1 */
    THRONG_KNOB_TEXT = 5,
    THRONG_KNOB_PATH = 6,      /* a file's path, made absolute; empty for no file */
    THRONG_KNOB_POINTS = 7,    /* a list of vectors */
    THRONG_KNOB_NAMES = 8,     /* a list of names: of `choices` or of `refers_to`, if it has either */
    THRONG_KNOB_REFERENCE = 9, /* an entry of `refers_to`, or "none"; its number is the entry's, or -1 */
    THRONG_KNOB_OUTLINE = 10   /* any YAML, such as a tree's states; its text is one line in flow style */
};

/* A row of the knob table. Its texts live until the scene is next edited or destroyed. */
typedef struct throng_knob_info {
    const char *name;
    const char *unit; /* empty for a plain number */
    const char *help;
    const char *default_text;
    const char *const *choices; /* ends with NULL; NULL if the knob has none */
    const char *collection;     /* whose entries each have their own value; NULL for the world's */
    const char *refers_to;      /* the collection whose entries it names; else NULL */
    double least;
    double most;
    uint32_t type;        /* THRONG_KNOB_... */
    uint32_t per_kind;    /* 1 if `collection` is "kinds" */
    uint32_t allows_auto; /* 1 if it takes "auto", which `help` explains */
} throng_knob_info;

/* A knob's value and where it came from. Its pointers live as those of throng_knob_info do. */
typedef struct throng_knob_value {
    double numbers[3];
    const char *text;     /* as throng_scene_set takes it */
    const double *points; /* three numbers for each item of a list of points; else NULL */
    const char *layer;    /* "default", "override", a file's path or a built-in scene's name */
    const char *kind;     /* the kind or other entry that states it, which may be an ancestor; else NULL */
    uint32_t line;        /* in the layer's file; else 0 */
    uint32_t is_auto;
    uint32_t count; /* of a list's items */
} throng_knob_value;

/* Its texts are static. */
typedef struct throng_collection_info {
    const char *name;
    const char *noun; /* for one entry: "kind" */
    const char *help;
    uint32_t limit; /* on its entries */
} throng_collection_info;

/* What a written scene holds. */
enum {
    THRONG_WRITE_WHOLE = 0,    /* all values and the rule, needing no other scene and no default */
    THRONG_WRITE_OVERRIDES = 1 /* a layer that extends the file or built-in scene that was loaded */
};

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

/* The absolute path of a YAML file that the scene was read from, the most extended first, or NULL past the
 * last. Built-in scenes have none. The text lives until the scene is next edited or destroyed. */
THRONG_API const char *throng_scene_file(const throng_scene *scene, uint32_t index);

/* The collections that a scene can have entries in. The first is "kinds". */
THRONG_API uint32_t throng_scene_collection_count(const throng_scene *scene);
THRONG_API throng_status throng_scene_collection(const throng_scene *scene, uint32_t index,
                                                 throng_collection_info *info, throng_error *error);

/* Adds an entry, whose number is the collection's count before the call. It takes every value that it
 * does not state from the entry `extends`, or from the defaults if that is NULL. */
THRONG_API throng_status throng_scene_add_entry(throng_scene *scene, const char *collection, const char *name,
                                                const char *extends, throng_error *error);

/* 0 for a collection that does not exist. */
THRONG_API uint32_t throng_scene_entry_count(const throng_scene *scene, const char *collection);

/* NULL past the last entry. The text lives until the scene is next edited or destroyed. */
THRONG_API const char *throng_scene_entry_name(const throng_scene *scene, const char *collection,
                                               uint32_t entry);

/* The same three for "kinds". */
THRONG_API throng_status throng_scene_add_kind(throng_scene *scene, const char *name, const char *extends,
                                               throng_error *error);
THRONG_API uint32_t throng_scene_kind_count(const throng_scene *scene);
THRONG_API const char *throng_scene_kind_name(const throng_scene *scene, uint32_t kind);

/* Overrides a knob with a value spelt as in a scene file, or removes the override if `value` is
 * NULL. A kind's knob named without "kinds.KIND." is overridden in every kind. */
THRONG_API throng_status throng_scene_set(throng_scene *scene, const char *path, const char *value,
                                          throng_error *error);

/* The same with `count` numbers: three for a vector or for each point of a list, else one. */
THRONG_API throng_status throng_scene_set_numbers(throng_scene *scene, const char *path,
                                                  const double *numbers, uint32_t count, throng_error *error);

/* The value that holds, through all layers. A kind's knob may be named alone only if there is one kind. */
THRONG_API throng_status throng_scene_get(const throng_scene *scene, const char *path,
                                          throng_knob_value *value, throng_error *error);

/* Overrides the kinds' spawn counts so that they total `agents` and keep their proportions. With
 * bounds.keep_density, the box and the spawn areas are scaled to match. */
THRONG_API throng_status throng_scene_rescale(throng_scene *scene, uint32_t agents, throng_error *error);

/* The scene's knob table, which includes a "reactions.KIND" row for each of its kinds and a
 * "parameters.NAME" row for each of its rule's parameters. */
THRONG_API uint32_t throng_scene_knob_count(const throng_scene *scene);
THRONG_API throng_status throng_scene_knob(const throng_scene *scene, uint32_t index, throng_knob_info *info,
                                           throng_error *error);

/* Sets the rule's OpenCL C, which compile errors call `name`, or removes it if `code` is NULL. */
THRONG_API throng_status throng_scene_set_rule(throng_scene *scene, const char *name, const char *code,
                                               throng_error *error);

/* Adds a parameter of the rule, which each kind has as the knob "parameters.NAME". `unit` and `help` may
 * be NULL. Parameters and fields are named by distinct C identifiers. */
THRONG_API throng_status throng_scene_add_parameter(throng_scene *scene, const char *name, double initial,
                                                    double least, double most, const char *unit,
                                                    const char *help, throng_error *error);

/* Adds a real number that each agent carries for the rule, as a column of that name. */
THRONG_API throng_status throng_scene_add_field(throng_scene *scene, const char *name, double initial,
                                                throng_error *error);

/* The file that the rule's code came from, if a world needs the caller's leave to run it. NULL if there
 * is no code, or if it is a built-in scene's or the caller's own. It lives as an entry's name does. */
THRONG_API const char *throng_scene_untrusted_code(const throng_scene *scene);

/* Writes YAML that loads back to the same values; `part` is THRONG_WRITE_... The first replaces a file,
 * whole or not at all, and keeps its mode and the symbolic links to it. The second gives the text's size with
 * its NUL, and copies the text if `capacity` is at least that. */
THRONG_API throng_status throng_scene_save(const throng_scene *scene, uint32_t part, const char *path,
                                           throng_error *error);
THRONG_API throng_status throng_scene_write(const throng_scene *scene, uint32_t part, char *yaml,
                                            uint32_t capacity, uint32_t *size, throng_error *error);

#endif
