/* The senses' rows of the knob table, and the names of their values. docs/senses.md has the rules. */
#include "senses/sense_knobs.h"

#include <math.h>

#include "config/scene.h"
#include "store/actors.h"
#include "store/body_knobs.h"

#define AT(field) offsetof(sense_settings, field)

/* As a multiple of the sight radius. */
#define AUTO_LOSE_RADIUS 1.2

const char *const relationship_names[] = {"unknown", "enemy",    "high_value", "feared",
                                          "neutral", "friendly", "teammate",   NULL};

#define WEIGHT_ROW(name, RELATIONSHIP, weight)                                                               \
    {                                                                                                        \
        "threat.weights." name, THRONG_KNOB_REAL, AT(weights[THRONG_RELATIONSHIP_##RELATIONSHIP]), "", 0,    \
            1e3, weight, .help = "The threat of a target that it is sure of, and regards as " name           \
    }

#define LIST_ROW(name, RELATIONSHIP)                                                                         \
    {                                                                                                        \
        "relationships." name, THRONG_KNOB_NAMES, AT(listed[THRONG_RELATIONSHIP_##RELATIONSHIP]), "", 0, 0,  \
            "[]", .help = "The actors, kinds and teams that it regards as " name                             \
    }

static const knob sense_rows[] = {
    {"sight.radius", THRONG_KNOB_REAL, AT(sight_radius), "m", 0, 1e5, "0",
     .help = "How far it can come to see a target; at 0 it is blind"},
    {"sight.lose_radius", THRONG_KNOB_REAL, AT(lose_radius), "m", 0, 2e5, "auto",
     .help = "How far it goes on seeing one, and at least the radius; auto is 1.2 times that",
     .allows_auto = true},
    {"sight.field_of_view", THRONG_KNOB_REAL, AT(field_of_view), "degrees", 0, 360, "120",
     .help = "The whole angle of its cone of sight"},
    {"sight.eye_height", THRONG_KNOB_REAL, AT(eye_height), "m", 0, 100, "auto",
     .help = "Where it senses from and is looked at; auto is 0.9 of a walker's height, and 0 for a flier",
     .allows_auto = true},
    {"sight.sure_radius", THRONG_KNOB_REAL, AT(sure_radius), "m", 0, 1e5, "1.5",
     .help = "A target this near to where it was last in plain view stays seen, in the cone or not"},
    {"sight.interval", THRONG_KNOB_REAL, AT(interval), "s", 0, 60, "0.2",
     .help = "The time between its looks, and at least a step"},
    {"sight.candidates", THRONG_KNOB_INTEGER, AT(candidates), "", 1, 4096, "16",
     .help = "The most targets that it tries a line of sight to in one look"},
    {"sight.notices", THRONG_KNOB_NAMES, AT(sight_notices), "", 0, 0,
     "[unknown, enemy, high_value, feared, neutral]", .help = "The relationships that it looks for",
     .choices = relationship_names},
    {"hearing.range", THRONG_KNOB_REAL, AT(hearing_range), "m", 0, 1e3, "0",
     .help = "How far it hears a noise of loudness 1; at 0 it is deaf"},
    {"hearing.notices", THRONG_KNOB_NAMES, AT(hearing_notices), "", 0, 0,
     "[unknown, enemy, high_value, feared]",
     .help = "The relationships whose noises it heeds; a noise of nobody's is unknown",
     .choices = relationship_names},
    {"beliefs.memory", THRONG_KNOB_REAL, AT(memory), "s", 0, 1e4, "10",
     .help = "How long after its last stimulus a belief expires"},
    {"beliefs.rise", THRONG_KNOB_REAL, AT(rise), "1/s", 0, 1e6, "5",
     .help = "How quickly confidence rises while a target is in sight"},
    {"beliefs.decay", THRONG_KNOB_REAL, AT(decay), "1/s", 0, 1e6, "0.15",
     .help = "How quickly it falls otherwise, as far as the suspect threshold"},
    {"beliefs.from_noise", THRONG_KNOB_REAL, AT(from_noise), "", 0, 1, "0.4",
     .help = "A noise raises confidence to this"},
    {"beliefs.from_damage", THRONG_KNOB_REAL, AT(from_damage), "", 0, 1, "0.8",
     .help = "A blow raises confidence in its instigator to this"},
    {"beliefs.suspect", THRONG_KNOB_REAL, AT(suspect), "", 0, 1, "0.2",
     .help = "The confidence from which a target is suspected"},
    {"beliefs.detect", THRONG_KNOB_REAL, AT(detect), "", 0, 1, "0.6",
     .help = "That from which it is detected, and at least the last"},
    {"beliefs.track", THRONG_KNOB_REAL, AT(track), "", 0, 1, "0.9",
     .help = "That from which it is tracked, and at least the last"},
    {"beliefs.prediction", THRONG_KNOB_REAL, AT(prediction), "s", 0, 1e3, "1.5",
     .help = "How long it expects a lost target to keep its velocity"},
    {"threat.medium", THRONG_KNOB_REAL, AT(medium_threat), "", 0, 1e3, "0.4",
     .help = "The weight times the confidence from which a threat is medium"},
    {"threat.high", THRONG_KNOB_REAL, AT(high_threat), "", 0, 1e3, "0.75",
     .help = "That from which it is high"},
    WEIGHT_ROW("enemy", ENEMY, "1"),
    WEIGHT_ROW("high_value", HIGH_VALUE, "1.2"),
    WEIGHT_ROW("feared", FEARED, "1.5"),
    WEIGHT_ROW("neutral", NEUTRAL, "0.3"),
    WEIGHT_ROW("unknown", UNKNOWN, "0.5"),
    {"team", THRONG_KNOB_TEXT, AT(team), "", 0, 0, "", .help = "Its team, whose members are its teammates"},
    LIST_ROW("enemy", ENEMY),
    LIST_ROW("high_value", HIGH_VALUE),
    LIST_ROW("feared", FEARED),
    LIST_ROW("neutral", NEUTRAL),
    LIST_ROW("friendly", FRIENDLY),
    LIST_ROW("teammate", TEAMMATE),
    LIST_ROW("unknown", UNKNOWN),
    {"relationships.default", THRONG_KNOB_CHOICE, AT(fallback), "", 0, THRONG_RELATIONSHIPS - 1, "unknown",
     .help = "How it regards all the rest", .choices = relationship_names},
};

const knob_group sense_knobs = {sense_rows, COUNT_OF(sense_rows), .per_kind = true};

static const knob limit_rows[] = {
    {"senses.beliefs", THRONG_KNOB_INTEGER, offsetof(sense_limits, beliefs), "", 1, THRONG_MAX_BELIEFS, "4",
     .help = "The most beliefs that an agent holds; a change makes all forget"},
    {"senses.later_names", THRONG_KNOB_NAMES, offsetof(sense_limits, later_names), "", 0, 0, "[]",
     .help = "Actors and teams that a program will add, and that relationships may therefore name"},
};

const knob_group sense_limit_knobs = {limit_rows, COUNT_OF(limit_rows), .per_kind = false};

sense_settings sense_settings_of(const throng_scene *scene, uint32_t kind)
{
    sense_settings own = {0};
    body_settings shape;
    scene_read(scene, &sense_knobs, kind, &own);
    scene_read(scene, &body_knobs, kind, &shape);
    own.lose_radius = isnan(own.lose_radius) ? AUTO_LOSE_RADIUS * own.sight_radius
                                             : fmax(own.lose_radius, own.sight_radius);
    if (isnan(own.eye_height))
        own.eye_height = shape.type == BODY_WALKER ? EYES_IN_HEIGHT * shape.height : 0;
    own.flies = shape.type == BODY_FLIER;
    own.detect = fmax(own.detect, own.suspect);
    own.track = fmax(own.track, own.detect);
    return own;
}

const char *throng_relationship_name(uint32_t relationship)
{
    return relationship < THRONG_RELATIONSHIPS ? relationship_names[relationship] : NULL;
}

const char *throng_awareness_name(uint32_t awareness)
{
    static const char *const names[] = {"undetected", "expired", "suspected", "detected", "tracked"};
    return awareness < COUNT_OF(names) ? names[awareness] : NULL;
}

const char *throng_threat_name(uint32_t threat)
{
    static const char *const names[] = {"none", "low", "medium", "high"};
    return threat < COUNT_OF(names) ? names[threat] : NULL;
}

const char *throng_stimulus_name(uint32_t stimulus)
{
    static const char *const names[] = {"none", "sight", "hearing", "damage", "shared"};
    return stimulus < COUNT_OF(names) ? names[stimulus] : NULL;
}
