/* What the rest of the library asks of a scene. Reading cannot fail and allocates nothing. */
#ifndef CONFIG_SCENE_H
#define CONFIG_SCENE_H

#include "base/status.h"
#include "config/knob.h"

typedef enum reaction { REACTION_FLOCK, REACTION_IGNORE, REACTION_AVOID, REACTION_CHASE } reaction;

/* A scene with the knobs of `groups` at their defaults. The list ends with NULL, and its groups outlive
 * the scene. */
throng_status scene_create(const knob_group *const *groups, throng_scene **scene, throng_error *error);

/* Each fills a new scene, as throng_scene_load and throng_scene_parse describe. One that fails leaves it
 * fit only to destroy. */
throng_status scene_load(throng_scene *scene, const char *source, throng_error *error);
throng_status scene_parse(throng_scene *scene, const char *name, const char *yaml, throng_error *error);

/* Passes `status` on. If that is a failure, first destroys the scene and leaves NULL in its place. */
throng_status scene_keep_if(throng_status status, throng_scene **scene);

/* Exchanges two scenes' contents, so that several edits made on a copy can take effect at once. */
void scene_swap(throng_scene *one, throng_scene *other);

/* Fills the module's struct for one kind or other entry; `entry` is ignored for a group of world knobs.
 * Pointers in it live until the scene is next edited or destroyed. */
void scene_read(const throng_scene *scene, const knob_group *group, uint32_t entry, void *settings);

/* Entries are numbered in order of first appearance, and no edit removes or renumbers one. */
uint32_t scene_entry_count(const throng_scene *scene, const knob_collection *collection);
const char *scene_entry_name(const throng_scene *scene, const knob_collection *collection, uint32_t entry);

/* The entry that it extends, or NO_ENTRY. */
uint32_t scene_entry_parent(const throng_scene *scene, const knob_collection *collection, uint32_t entry);

/* The entry's number. A failure offers the nearest name. */
throng_status scene_find_entry(const throng_scene *scene, const knob_collection *collection, const char *name,
                               uint32_t *entry, throng_error *error);

/* Whether the knob takes its value from a built-in scene. */
bool scene_is_built_in(const throng_scene *scene, const char *path);

/* For a module that refuses a knob's value: puts its path, and the line that states it, before the cause in
 * `error`, and yields THRONG_BAD_INPUT. */
throng_status scene_blame(const throng_scene *scene, const char *path, throng_error *error);

/* What agents of `kind` do about those of `other`. */
reaction scene_reaction(const throng_scene *scene, uint32_t kind, uint32_t other);

typedef struct rule_parameter {
    char name[NAME_SIZE];
    uint32_t row;  /* among the kinds' */
    int32_t layer; /* the latest to declare it */
} rule_parameter;

typedef struct rule_field {
    char name[NAME_SIZE];
    double initial; /* fits a float */
    int32_t layer;
} rule_field;

/* Parameters and fields are in order of first appearance, and may be there without code. */
typedef struct scene_rule {
    char *code;          /* UTF-8 with \n line ends; NULL if the scene has no rule */
    char *origin;        /* for messages: a path, a built-in scene or the caller's name; any bytes */
    uint32_t first_line; /* the line of `origin` that the code starts on */
    bool trusted;        /* false if a world needs the caller's leave to run it */
    int32_t layer;
    rule_parameter parameters[THRONG_MAX_PARAMETERS];
    uint32_t parameter_count;
    rule_field fields[THRONG_MAX_FIELDS];
    uint32_t field_count;
} scene_rule;

/* Never NULL. It lives until the scene is next edited or destroyed. */
const scene_rule *scene_read_rule(const throng_scene *scene);

/* One kind's value of one of the rule's parameters. It fits a float. */
double scene_parameter(const throng_scene *scene, uint32_t kind, uint32_t parameter);

/* For snapshots: the scene as text, which the caller frees, with its overrides apart and its rule's origin.
 */
throng_status scene_to_text(const throng_scene *scene, char **text, size_t *size, throng_error *error);

/* Fills a new scene from that text, as scene_load does, but reads no file. Messages call the text `name`.
 * Its rule is trusted if the caller says so, or if the code is a built-in scene's. */
throng_status scene_from_text(throng_scene *scene, const char *name, const char *bytes, size_t size,
                              bool trusted, throng_error *error);

#endif
