/* The trees' and the minds' rows of the knob table. docs/minds.md has the language. */
#include "minds/tree_knobs.h"

#include "config/scene.h"
#include "senses/sense_knobs.h"

const knob_collection tree_collection = {"trees", "tree", MOST_TREES, "State trees, which kinds name"};

const char *const selector_names[] = {"ladder", "first", "sequence", "random", "utility", NULL};

#define AT(field) offsetof(tree_settings, field)

static const knob tree_rows[] = {
    {"states", THRONG_KNOB_OUTLINE, AT(outlines[TREE_STATES]), "", 0, 0, "{}",
     .help = "Its states, by name and in order"},
    {"select", THRONG_KNOB_CHOICE, AT(select), "", 0, 4, "ladder", .help = "How it chooses among them",
     .choices = selector_names},
    {"transitions", THRONG_KNOB_OUTLINE, AT(outlines[TREE_TRANSITIONS]), "", 0, 0, "[]",
     .help = "Transitions that apply in all of them"},
    {"meanwhile", THRONG_KNOB_OUTLINE, AT(outlines[TREE_MEANWHILE]), "", 0, 0, "[]",
     .help = "Tasks that run in all of them"},
    {"facts", THRONG_KNOB_OUTLINE, AT(outlines[TREE_FACTS]), "", 0, 0, "{}",
     .help = "Names for expressions that it uses"},
};

const knob_group tree_knobs = {tree_rows, COUNT_OF(tree_rows), .collection = &tree_collection};

static const knob mind_rows[] = {
    {"mind.tree", THRONG_KNOB_REFERENCE, offsetof(mind_settings, tree), "", 0, 0, "none",
     .help = "The tree that it decides by", .refers_to = &tree_collection},
    {"mind.rate", THRONG_KNOB_REAL, offsetof(mind_settings, rate), "Hz", 0.01, 1e4, "5",
     .help = "How often it decides while nothing wakes it sooner"},
    {"mind.targets", THRONG_KNOB_NAMES, offsetof(mind_settings, targets), "", 0, 0,
     "[unknown, enemy, high_value, feared]", .help = "The relationships of those that can be its target",
     .choices = relationship_names},
    {"patrol.points", THRONG_KNOB_POINTS, offsetof(mind_settings, patrol), "m", -1e8, 1e8, "[]",
     .help = "Where it patrols, unless the task names other points"},
};

const knob_group mind_knobs = {mind_rows, COUNT_OF(mind_rows), .per_kind = true};

static const knob signal_rows[] = {
    {"signals", THRONG_KNOB_NAMES, offsetof(signal_settings, names), "", 0, 0, "[]",
     .help = "Events of your own, up to 32, that trees emit or wait for"},
};

const knob_group signal_knobs = {signal_rows, COUNT_OF(signal_rows), .per_kind = false};

const char *scene_signal(const throng_scene *scene, uint32_t number)
{
    signal_settings signals;
    scene_read(scene, &signal_knobs, 0, &signals);
    return number < signals.names.count ? signals.names.items[number].text : NULL;
}
