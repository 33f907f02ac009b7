/* Actors in snapshots and in the state hash. */
#include <string.h>
#include <xxhash.h>

#include <throng/senses.h>

#include "base/memory.h"
#include "store/actor_knobs.h"
#include "store/actors.h"

/* Over a velocity from one end of the world to the other in the shortest step. */
#define GREATEST_SPEED 1e15

static void save_actor(const actor *one, byte_writer *out)
{
    bytes_put_u64(out, one->id);
    if (!is_actor(one->id))
        return;
    bytes_put_name(out, one->name);
    bytes_put_name(out, one->team);
    actor_def_save(&one->def, out);
    bytes_put_reals(out, one->pose.position, 3);
    bytes_put_reals(out, one->pose.facing, 3);
    bytes_put_reals(out, one->trail, 3);
    bytes_put_reals(out, one->velocity, 3);
    bytes_put_reals(
        out, (const double[]){one->health, one->confidence_cap, one->footstep_wait, one->command_time}, 4);
    bytes_put_words(
        out,
        (const uint32_t[]){one->pose.stance, one->next_command, one->attacking, one->of_scene, one->paused},
        5);
    bytes_put_u64(out, one->script_hash);
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        bytes_put_u32(out, one->overrides[kind]);
}

void actors_save(const actor_list *self, byte_writer *out)
{
    for (uint32_t slot = 0; slot < self->slots; slot++)
        save_actor(&self->items[slot], out);
}

uint64_t actors_hash(const actor_list *self)
{
    uint64_t sum = 0;
    FOR_EACH_ACTOR(one, self) {
        const double reals[] = {one->health, one->confidence_cap, one->footstep_wait, one->command_time};
        const uint64_t wholes[] = {one->def.tag, one->next_command, one->attacking, one->paused};
        uint64_t hash = XXH3_64bits_withSeed(&one->pose, sizeof one->pose, one->id);
        hash = XXH3_64bits_withSeed(one->trail, sizeof one->trail, hash);
        hash = XXH3_64bits_withSeed(one->velocity, sizeof one->velocity, hash);
        hash = XXH3_64bits_withSeed(reals, sizeof reals, hash);
        hash = XXH3_64bits_withSeed(wholes, sizeof wholes, hash);
        sum += XXH3_64bits_withSeed(one->overrides, sizeof one->overrides, hash);
    }
    return sum;
}

static throng_status check_actor(const actor *one, uint32_t kinds, throng_error *error)
{
    throng_actor_def def = one->def;
    def.name = one->name;
    def.team = one->team;
    TRY(actor_def_check(&def, kinds, error));
    TRY(actor_check_pose(&one->pose, error));
    TRY(place_check("trail", one->trail, error));
    bool sound = one->health >= 0 && one->health <= def.health && one->confidence_cap >= 0 &&
                 one->confidence_cap <= 1 && one->command_time >= 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        sound &= one->velocity[axis] >= -GREATEST_SPEED && one->velocity[axis] <= GREATEST_SPEED;
    return sound ? THRONG_OK
                 : fail(error, THRONG_BAD_INPUT, "an actor's health, cap or motion is out of range");
}

static throng_status load_actor(actor *one, uint32_t kinds, byte_reader *in, throng_error *error)
{
    bytes_get_name(in, one->name, sizeof one->name);
    bytes_get_name(in, one->team, sizeof one->team);
    actor_def_load(&one->def, in);
    bytes_get_reals(in, one->pose.position, 3);
    bytes_get_reals(in, one->pose.facing, 3);
    bytes_get_reals(in, one->trail, 3);
    bytes_get_reals(in, one->velocity, 3);
    bytes_get_reals(in, &one->health, 1);
    bytes_get_reals(in, &one->confidence_cap, 1);
    bytes_get_reals(in, &one->footstep_wait, 1);
    bytes_get_reals(in, &one->command_time, 1);
    one->pose.stance = bytes_get_u32(in);
    one->next_command = bytes_get_u32(in);
    one->attacking = bytes_get_flag(in);
    one->of_scene = bytes_get_flag(in);
    one->paused = bytes_get_flag(in);
    one->script_hash = bytes_get_u64(in);
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++) {
        const uint32_t relationship = bytes_get_u32(in);
        if (relationship > THRONG_NO_OVERRIDE)
            return fail(error, THRONG_BAD_INPUT, "%u is not a relationship", relationship);
        one->overrides[kind] = (uint8_t)relationship;
    }
    TRY(bytes_check(in, error));
    return check_actor(one, kinds, error);
}

throng_status actors_load(actor_list *self, const throng_scene *scene, byte_reader *in, throng_error *error)
{
    self->slots = self->count = self->first_free = 0;
    while (in->left > 0) {
        const throng_id id = bytes_get_u64(in);
        const throng_id generation = (id & ~THRONG_ACTOR_BIT) - ((throng_id)self->slots << GENERATION_BITS);
        if (self->slots == THRONG_MAX_ACTORS || generation == 0 || generation > LAST_GENERATION)
            return fail(error, THRONG_BAD_INPUT, "actor %u has an id that is not its own", self->slots);
        TRY(GROW_ARRAY(self->items, self->room, self->slots + 1, error));
        actor *one = &self->items[self->slots++];
        *one = (actor){.id = id};
        self->count += is_actor(id);
        if (is_actor(id))
            TRY(load_actor(one, throng_scene_kind_count(scene), in, error));
    }
    TRY(actors_configure(self, scene, &self->agents->columns, error));
    actors_commit(self, scene);
    return THRONG_OK;
}
