/* The actors' rows of the knob table, which also give a caller's definition its defaults and ranges. */
#include "store/actor_knobs.h"

#include <string.h>

#include "config/knob_path.h"
#include "config/statement.h"
#include "config/value.h"
#include "store/noises.h"

#define AT(field) offsetof(actor_settings, def.field)

const knob_collection actor_collection = {"actors", "actor", THRONG_MAX_ACTORS,
                                          "Players, clues and other bodies that agents perceive"};

/* Snapshots hold the numbers in this order, so a new row goes last. */
static const knob actor_rows[] = {
    {"position", THRONG_KNOB_VECTOR, AT(position), "m", -1e8, 1e8, "[0, 0, 0]",
     .help = "Where its feet start"},
    {"facing", THRONG_KNOB_VECTOR, AT(facing), "", -1e8, 1e8, "[0, 0, 1]",
     .help = "The way that it first faces"},
    {"script", THRONG_KNOB_TEXT, offsetof(actor_settings, script), "", 0, 0, "",
     .help = "What it does: commands, one a line or parted by semicolons"},
    {"team", THRONG_KNOB_TEXT, AT(team), "", 0, 0, "", .help = "Its team; with none, that of its kind"},
    {"kind", THRONG_KNOB_REFERENCE, AT(kind), "", 0, 0, "none", .help = "The kind that agents take it for",
     .refers_to = &kind_collection},
    {"clue", THRONG_KNOB_SWITCH, AT(clue), "", 0, 1, "false",
     .help = "Whether it is a thing, which is noticed but never hurt, heard or shared"},
    {"radius", THRONG_KNOB_REAL, AT(radius), "m", 0, 100, "0.4", .help = "Of its body"},
    {"height", THRONG_KNOB_REAL, AT(height), "m", 0.01, 100, "1.8",
     .help = "Agents look at the point at nine tenths of this"},
    {"crouch_height", THRONG_KNOB_REAL, AT(crouch_height), "m", 0.01, 100, "1",
     .help = "Its height while it crouches"},
    {"health", THRONG_KNOB_REAL, AT(health), "", 0.001, 1e9, "100", .help = "The damage that kills it"},
    {"takes_damage", THRONG_KNOB_SWITCH, AT(takes_damage), "", 0, 1, "true",
     .help = "If not, a blow only makes a 'hit' event, for the caller to resolve"},
    {"confidence_cap", THRONG_KNOB_REAL, AT(confidence_cap), "", 0, 1, "1",
     .help = "No agent grows surer of it than this"},
    {"footsteps.interval", THRONG_KNOB_REAL, AT(footstep_interval), "s", 0, 1e3, "0.5",
     .help = "The time between footsteps while it moves"},
    {"footsteps.walk", THRONG_KNOB_REAL, AT(loudness[THRONG_STANCE_WALK]), "", 0, MOST_LOUDNESS, "0.5",
     .help = "A footstep's loudness while it walks"},
    {"footsteps.crouch", THRONG_KNOB_REAL, AT(loudness[THRONG_STANCE_CROUCH]), "", 0, MOST_LOUDNESS, "0.1",
     .help = "The same while it crouches"},
    {"footsteps.run", THRONG_KNOB_REAL, AT(loudness[THRONG_STANCE_RUN]), "", 0, MOST_LOUDNESS, "1",
     .help = "The same while it runs"},
    {"speed.walk", THRONG_KNOB_REAL, AT(speed[THRONG_STANCE_WALK]), "m/s", 0.001, 1e5, "2",
     .help = "How fast a script walks it"},
    {"speed.crouch", THRONG_KNOB_REAL, AT(speed[THRONG_STANCE_CROUCH]), "m/s", 0.001, 1e5, "1",
     .help = "The same while it crouches"},
    {"speed.run", THRONG_KNOB_REAL, AT(speed[THRONG_STANCE_RUN]), "m/s", 0.001, 1e5, "6",
     .help = "The same while it runs"},
    {"attack.range", THRONG_KNOB_REAL, AT(attack_range), "m", 0, 1e5, "20",
     .help = "How far its attack reaches"},
    {"attack.damage", THRONG_KNOB_REAL, AT(attack_damage), "", 0, 1e9, "25",
     .help = "The health that its attack takes"},
    {"attack.loudness", THRONG_KNOB_REAL, AT(attack_loudness), "", 0, MOST_LOUDNESS, "1",
     .help = "Of the noise that its attack makes"},
};

const knob_group actor_knobs = {actor_rows, COUNT_OF(actor_rows), .collection = &actor_collection};

_Static_assert(THRONG_NO_KIND == NO_ENTRY, "a reference reads straight into the definition");

static uint32_t reals_in(const knob *row)
{
    return row->type == THRONG_KNOB_VECTOR ? 3 : row->type == THRONG_KNOB_REAL;
}

#define FOR_EACH_ROW(row)                                                                                    \
    for (const knob *(row) = actor_rows; (row) < actor_rows + COUNT_OF(actor_rows); (row)++)

throng_actor_def actor_def_default(void)
{
    throng_actor_def def = {
        .size = sizeof def, .takes_damage = 1, .kind = THRONG_NO_KIND, .name = "", .team = ""};
    FOR_EACH_ROW(row) {
        double value[3];
        if (reals_in(row) && value_from_text(row, row->default_text, value, NULL) == THRONG_OK)
            memcpy((char *)&def + row->offset, value, reals_in(row) * sizeof *value);
    }
    return def;
}

static throng_status check_label(const char *field, const char *text, throng_error *error)
{
    if (!text)
        return fail(error, THRONG_BAD_INPUT, "%s: is NULL; use \"\" for none", field);
    return text[0] ? blame_field(field, check_name(text, strlen(text), error), error) : THRONG_OK;
}

throng_status actor_def_check(const throng_actor_def *def, uint32_t kinds, throng_error *error)
{
    FOR_EACH_ROW(row) {
        double value[3];
        const double *given = (const double *)((const char *)def + row->offset);
        if (reals_in(row))
            TRY(blame_field(row->name, value_from_numbers(row, given, reals_in(row), value, error), error));
    }
    if (def->clue > 1 || def->takes_damage > 1)
        return fail(error, THRONG_BAD_INPUT, "clue and takes_damage must each be 0 or 1");
    if (def->kind >= kinds && def->kind != THRONG_NO_KIND)
        return fail(error, THRONG_BAD_INPUT, "kind: %u is not one of the world's %u, nor THRONG_NO_KIND",
                    def->kind, kinds);
    TRY(check_label("name", def->name, error));
    return check_label("team", def->team, error);
}

void actor_def_save(const throng_actor_def *def, byte_writer *out)
{
    bytes_put_words(out, (const uint32_t[]){def->clue, def->takes_damage, def->kind}, 3);
    bytes_put_u64(out, def->tag);
    FOR_EACH_ROW(row)
        bytes_put_reals(out, (const double *)((const char *)def + row->offset), reals_in(row));
}

void actor_def_load(throng_actor_def *def, byte_reader *in)
{
    *def = (throng_actor_def){.size = sizeof *def};
    def->clue = bytes_get_u32(in);
    def->takes_damage = bytes_get_u32(in);
    def->kind = bytes_get_u32(in);
    def->tag = bytes_get_u64(in);
    FOR_EACH_ROW(row)
        bytes_get_reals(in, (double *)((char *)def + row->offset), reals_in(row));
}
