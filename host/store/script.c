/* Reads and runs actors' scripts. */
#include "store/script.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/spelling.h"
#include "config/scene.h"
#include "config/value.h"

/* The first three are the stances. */
enum { WALK, CROUCH, RUN, GO, JUMP, FACE, WAIT, NOISE, THROW, ATTACK, CAP, REVIVE, REPEAT, VERBS };

typedef struct grammar {
    const char *usage; /* the verb, and what follows it */
    double most;       /* of its amount; 0 if it takes none */
    bool has_point;
    bool needs_amount;
} grammar;

static const char *const verbs[VERBS] = {"walk",  "crouch", "run",    "go",  "jump",   "face",  "wait",
                                         "noise", "throw",  "attack", "cap", "revive", "repeat"};

static const grammar grammars[VERBS] = {
    [GO] = {"go X Y Z", .has_point = true},
    [JUMP] = {"jump X Y Z", .has_point = true},
    [FACE] = {"face X Y Z", .has_point = true},
    [WAIT] = {"wait SECONDS", 1e6, .needs_amount = true},
    [NOISE] = {"noise [LOUDNESS]", .most = MOST_LOUDNESS},
    [THROW] = {"throw X Y Z [LOUDNESS]", MOST_LOUDNESS, .has_point = true},
    [ATTACK] = {.usage = "attack [COLUMN VALUE]"},
    [CAP] = {"cap CONFIDENCE", 1, .needs_amount = true},
};

enum { MOST_WORDS = 6, WORD_SIZE = 2 * NAME_SIZE };

typedef struct phrase {
    char words[MOST_WORDS][WORD_SIZE];
    uint32_t count; /* MOST_WORDS stands for more too */
} phrase;

/* Reads up to the command's end, and returns that. A point may be written as it is in YAML. */
static const char *read_phrase(const char *text, phrase *read)
{
    static const char gaps[] = " \t\r,[]";
    read->count = 0;
    for (text += strspn(text, gaps); !strchr("\n;#", *text); text += strspn(text, gaps)) {
        const size_t length = strcspn(text, " \t\r,[]\n;#");
        if (read->count < MOST_WORDS)
            text_format(read->words[read->count++], WORD_SIZE, "%.*s", (int)length, text);
        text += length;
    }
    return *text == '#' ? text + strcspn(text, "\n") : text;
}

static throng_status read_number(const char *word, double least, double most, double *number,
                                 throng_error *error)
{
    double value[3];
    TRY(value_from_text(&(knob){.type = THRONG_KNOB_REAL, .unit = "", .least = least, .most = most}, word,
                        value, error));
    *number = value[0];
    return THRONG_OK;
}

static throng_status read_victim(const phrase *said, const throng_scene *scene, const column_table *columns,
                                 command *made, throng_error *error)
{
    made->column = columns_find(columns, said->words[1]);
    if (made->column == COLUMN_KIND)
        return scene_find_entry(scene, &kind_collection, said->words[2], &made->value, error);
    const column *row = made->column == NO_COLUMN ? NULL : columns_row(columns, made->column);
    if (!row || !row->ledger || row->label_count == 0)
        return fail(error, THRONG_BAD_INPUT,
                    "'%s' is not a column that names agents' kinds, states or roles; try 'kind'",
                    said->words[1]);
    for (made->value = 0; made->value < row->label_count; made->value++)
        if (strcmp(row->labels[made->value], said->words[2]) == 0)
            return THRONG_OK;
    return fail(error, THRONG_BAD_INPUT, "no %s is named '%s'; the nearest is '%s'", row->name,
                said->words[2], nearest_name(said->words[2], row->labels, row->label_count));
}

static throng_status read_command(const phrase *said, const throng_scene *scene, const column_table *columns,
                                  command *made, throng_error *error)
{
    *made = (command){.column = NO_COLUMN, .amount = 1};
    while (made->verb < VERBS && strcmp(verbs[made->verb], said->words[0]) != 0)
        made->verb++;
    if (made->verb == VERBS)
        return fail(error, THRONG_BAD_INPUT, "'%s' is not a command; the nearest is '%s'", said->words[0],
                    nearest_name(said->words[0], verbs, VERBS));
    if (made->verb == ATTACK && said->count == 3)
        return read_victim(said, scene, columns, made, error);
    const grammar *form = &grammars[made->verb];
    const uint32_t amount_at = form->has_point ? 4 : 1;
    if (said->count < amount_at + form->needs_amount || said->count > amount_at + (form->most > 0))
        return fail(error, THRONG_BAD_INPUT, "write it as '%s'",
                    form->usage ? form->usage : verbs[made->verb]);
    for (uint32_t word = 1; word < amount_at; word++)
        TRY(read_number(said->words[word], -1e8, 1e8, &made->point[word - 1], error));
    return said->count > amount_at ? read_number(said->words[amount_at], 0, form->most, &made->amount, error)
                                   : THRONG_OK;
}

throng_status script_read(cast *into, const char *text, const throng_scene *scene,
                          const column_table *columns, throng_error *error)
{
    for (uint32_t line = 1; *text; line += *text == '\n', text += *text != '\0') {
        phrase said;
        text = read_phrase(text, &said);
        if (said.count == 0)
            continue;
        TRY(GROW_ARRAY(into->commands, into->command_room, (uint64_t)into->command_count + 1, error));
        if (read_command(&said, scene, columns, &into->commands[into->command_count++], error) != THRONG_OK)
            return fail(error, THRONG_BAD_INPUT, "its line %u, at '%s': %s", line, said.words[0],
                        error->message);
    }
    return THRONG_OK;
}

/* Returns the distance to the point. */
static double face_towards(actor *one, const double point[3])
{
    double way[3], square = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        way[axis] = point[axis] - one->pose.position[axis];
        square += way[axis] * way[axis];
    }
    const double distance = sqrt(square);
    for (uint32_t axis = 0; distance > 0 && axis < 3; axis++)
        one->pose.facing[axis] = way[axis] / distance;
    return distance;
}

/* These two use up as much of `seconds` as they need, and return whether they are done. */
static bool go_to(actor *one, const double point[3], double *seconds)
{
    const double speed = one->def.speed[one->pose.stance];
    const double needed = face_towards(one, point) / speed, taken = fmin(needed, *seconds);
    const bool arrives = needed <= *seconds;
    for (uint32_t axis = 0; axis < 3; axis++)
        one->pose.position[axis] =
            arrives ? point[axis] : one->pose.position[axis] + one->pose.facing[axis] * speed * taken;
    *seconds -= taken;
    return arrives;
}

static bool wait_for(actor *one, double duration, double *seconds)
{
    const double needed = fmax(duration - one->command_time, 0);
    const bool done = needed <= *seconds;
    one->command_time = done ? 0 : one->command_time + *seconds;
    *seconds = done ? *seconds - needed : 0;
    return done;
}

static throng_status make_noise(actor_list *actors, const actor *one, const command *order,
                                throng_error *error)
{
    const bool thrown = order->verb == THROW;
    const double *at = thrown ? order->point : one->pose.position;
    return noises_add(actors->noises,
                      &(throng_noise){{at[0], at[1], at[2]}, thrown ? 0 : one->id, order->amount}, error);
}

/* Returns whether the command is done. */
static bool obey(actor_list *actors, actor *one, const command *order, double *seconds)
{
    switch (order->verb) {
    case GO:
        return go_to(one, order->point, seconds);
    case WAIT:
        return wait_for(one, order->amount, seconds);
    case JUMP:
        memcpy(one->pose.position, order->point, sizeof order->point);
        memcpy(one->trail, order->point, sizeof order->point);
        break;
    case FACE:
        face_towards(one, order->point);
        break;
    case ATTACK:
        one->attacking = true;
        one->attack = order;
        *seconds = 0;
        break;
    case CAP:
        actors_cap(actors, one, order->amount);
        break;
    case REVIVE:
        actors_revive(actors, one);
        break;
    default:
        one->pose.stance = order->verb < THRONG_STANCES ? order->verb : one->pose.stance;
    }
    return true;
}

/* Less than this of a step is rounding, in which no command begins. */
#define SLIVER 1e-9

/* A step goes round a script at most once. The dead skip all but `wait`, `revive` and `repeat`. */
throng_status script_run(actor_list *actors, actor *one, double seconds, throng_error *error)
{
    for (uint32_t run = 0;
         run < one->command_count && one->next_command < one->command_count && seconds > SLIVER; run++) {
        const command *order = &one->commands[one->next_command];
        if (one->health > 0 || order->verb == REVIVE || order->verb == WAIT) {
            if (order->verb == NOISE || order->verb == THROW)
                TRY(make_noise(actors, one, order, error));
            else if (!obey(actors, one, order, &seconds))
                break;
        }
        one->next_command = order->verb == REPEAT ? 0 : one->next_command + 1;
    }
    return THRONG_OK;
}
