/* Shots in flight. Each goes in a straight line, as far as the wall that was in its way when it was fired,
 * and can hit only the one that it was aimed at. */
#ifndef MINDS_SHOTS_H
#define MINDS_SHOTS_H

#include "groups/surroundings.h"
#include "minds/ability_knobs.h"

/* It is hashed as it lies, so it has no padding. */
typedef struct shot {
    throng_id shooter;
    throng_id target;
    uint64_t tag;       /* the shooter's, who may be gone when it lands */
    double position[3]; /* in the world */
    double direction[3];
    double speed;
    double left; /* metres */
    double radius;
    double amount;
    uint32_t kind;
    uint32_t ability;
} shot;

/* An upright egg round a body. */
typedef struct physique {
    float radius;
    float half_height;
    float lift; /* of its middle, over its position */
} physique;

/* Starts zeroed. */
typedef struct shot_list {
    shot *items;
    uint32_t count;
    uint32_t room;
    uint32_t fresh; /* at the end, whose walls are not yet known */
    throng_ray *rays;
    throng_hit *hits;
    uint32_t ray_room;
    uint32_t hit_room;
    physique physiques[THRONG_MAX_KINDS];
} shot_list;

void shots_destroy(shot_list *self);
void shots_configure(shot_list *self, const throng_scene *scene);

/* Where shots leave a body and are aimed: high, so that what can be seen over can mostly be shot over. */
void shots_chest(const shot_list *self, const surroundings *around, throng_id id, double world[3]);

/* At a target that is alive. Gives the point that it is aimed at, in the world. */
throng_status shots_fire(shot_list *self, const surroundings *around, uint32_t slot, throng_id target,
                         uint32_t ability, const ability_settings *settings, double aim[3],
                         throng_error *error);

/* Moves them through the last step's time. It comes before this step's are fired. */
throng_status shots_fly(shot_list *self, const surroundings *around, throng_error *error);

/* Casts one ray for each that is new, in one batch. The device must be idle. */
throng_status shots_find_walls(shot_list *self, level *walls, throng_error *error);

uint64_t shots_hash(const shot_list *self);
void shots_save(const shot_list *self, byte_writer *out);
throng_status shots_load(shot_list *self, uint32_t kinds, byte_reader *in, throng_error *error);

#endif
