/* How agents regard actors and each other: by an override, or else by the first of the actor's name, the kind
 * and the team that their own kind has a rule for. */
#ifndef SENSES_RELATIONSHIPS_H
#define SENSES_RELATIONSHIPS_H

#include "device/table.h"
#include "kernels/senses_layout.h"
#include "senses/sense_knobs.h"
#include "store/actors.h"
#include "store/ledger.h"

/* Starts zeroed, but for the actors. */
typedef struct relationships {
    actor_list *actors;
    bool active; /* some kind senses or has health */
    uint32_t kind_count;
    sense_settings settings[THRONG_MAX_KINDS];
    char kind_names[THRONG_MAX_KINDS][NAME_SIZE];
    uint32_t parents[THRONG_MAX_KINDS];
    uint8_t between_kinds[THRONG_MAX_KINDS][THRONG_MAX_KINDS]; /* by the regarded, then the regarding */
    device_table regard; /* the same, and on for the other classes of point */
    ledger overrides;    /* single agents', as the kernels read them */
    bool overridden;     /* some agent has had one */
    bool overrides_changed;
} relationships;

void relationships_destroy(relationships *self);

/* Reads every kind's settings, for the other parts of the senses too. Those may point into the scene. */
throng_status relationships_configure(relationships *self, const throng_scene *scene, bool has_health,
                                      column_table *columns, throng_error *error);

/* Catches up with changes to the actors. It must come before the lookups below. */
throng_status relationships_refresh(relationships *self, throng_error *error);

/* The class of an agent or an actor, which is CLASS_OF_NOBODY unless it is alive. */
uint32_t relationships_class(const relationships *self, throng_id id);

/* `other` is there, or is 0 for nobody. */
uint32_t relationship_of(const relationships *self, uint32_t slot, throng_id other);

/* Whether the agent has an override for that actor, or room for one. */
bool relationships_can_override(const relationships *self, uint32_t slot, throng_id actor_id);
void relationships_override(relationships *self, uint32_t slot, throng_id actor_id, uint32_t relationship);

#endif
