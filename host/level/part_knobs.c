/* The level's and the obstacles' rows of the knob table. */
#include "level/part_knobs.h"

#include "level/shapes.h"

#define AT(field) offsetof(part_settings, field)

const knob_collection obstacle_collection = {"obstacles", "obstacle", 1024,
                                             "Parts of the level that can move, come and go"};

static const char *const shape_names[] = {"none", "box", "sphere", "cylinder", "city", NULL};
static const char *const up_names[] = {"y", "z", NULL};

/* clang-format off */
#define PART_ROWS(prefix, usual_shape)                                                                       \
    {prefix "file", THRONG_KNOB_PATH, AT(file), "", 0, 0, "",                                                \
     .help = "A mesh file, such as OBJ or glTF, which takes the place of the shape"},                        \
    {prefix "scale", THRONG_KNOB_REAL, AT(scale), "m", 1e-6, 1e6, "1",                                       \
     .help = "The length of the file's unit: 0.01 for centimetres"},                                         \
    {prefix "up", THRONG_KNOB_CHOICE, AT(up), "", 0, 1, "y",                                                 \
     .help = "The file's axis that points up", .choices = up_names},                                         \
    {prefix "shape", THRONG_KNOB_CHOICE, AT(shape), "", 0, 4, usual_shape,                                   \
     .help = "A built-in shape", .choices = shape_names},                                                    \
    {prefix "size", THRONG_KNOB_VECTOR, AT(size), "m", 1e-6, FURTHEST_COORDINATE, "auto",                    \
     .help = "The shape's sides; auto is [400, 40, 400] for a city, and else 1", .allows_auto = true},       \
    {prefix "sides", THRONG_KNOB_INTEGER, AT(sides), "", LEAST_SIDES, MOST_SIDES, "24",                      \
     .help = "How many flat sides go round a sphere or a cylinder"},                                         \
    {prefix "seed", THRONG_KNOB_INTEGER, AT(seed), "", 0, UINT32_MAX, "1",                                   \
     .help = "Chooses a city's towers"},                                                                     \
    {prefix "position", THRONG_KNOB_VECTOR, AT(position), "m", -FURTHEST_COORDINATE, FURTHEST_COORDINATE,    \
     "[0, 0, 0]", .help = "Where the shape's centre is, or the middle of a city's ground, or a file's origin"}, \
    {prefix "rotation", THRONG_KNOB_VECTOR, AT(rotation), "degrees", -1e6, 1e6, "[0, 0, 0]",                 \
     .help = "Turns about the world's X, Y and Z, made in that order"}
/* clang-format on */

static const knob level_rows[] = {PART_ROWS("level.", "none")};
static const knob obstacle_rows[] = {PART_ROWS("", "box")};

const knob_group level_knobs = {level_rows, COUNT_OF(level_rows), .per_kind = false};
const knob_group obstacle_knobs = {obstacle_rows, COUNT_OF(obstacle_rows),
                                   .collection = &obstacle_collection};
