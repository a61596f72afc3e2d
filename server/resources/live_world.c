#include "resources/live_world.h"

#include "common/json.h"

static live_world *find(const service *owner, const char *name) {
    return (live_world *)table_find(&owner->live_worlds, table_key_of(name, strlen(name)));
}

live_world *live_world_hold(service *owner, const char *name) {
    live_world *world = find(owner, name);
    if (!world) {
        world = allocate_zeroed(sizeof *world);
        world->owner = owner;
        snprintf(world->name, sizeof world->name, "%s", name);
        world->entry.key = table_key_of(world->name, strlen(world->name));
        table_insert(&owner->live_worlds, &world->entry);
    }
    world->references++;
    return world;
}

void live_world_release(live_world *world) {
    if (!world || --world->references > 0)
        return;
    table_remove(&world->owner->live_worlds, &world->entry);
    free(world);
}

void live_world_moved(service *owner, const char *name) {
    live_world *world = find(owner, name);
    if (!world)
        return;
    world->moves++;
    scheduler_wake_all(&owner->scheduler, &world->waiters);
}

void live_world_await(live_world *world, const world_position *seen, uint64_t moves, job *self, job_step *next) {
    if (!world->waiters.first)
        world->awaited = *seen;
    job_wait_in(self, moves == world->moves ? &world->waiters : &self->scheduler->woken, next);
}

grotto_bytes live_worlds_awaited(const service *owner) {
    gr_json json = object_begin(&(gr_buffer){0});
    bool any = false;
    for (table_entry *entry = NULL; (entry = table_next(&owner->live_worlds, entry));) {
        const live_world *world = (const live_world *)entry;
        if (!world->waiters.first)
            continue;
        gr_json_list(&json, world->name);
        gr_json_integer(&json, NULL, world->awaited.created);
        gr_json_integer(&json, NULL, world->awaited.run);
        gr_json_string(&json, NULL, world->awaited.cave.id.text);
        gr_json_end(&json);
        any = true;
    }
    grotto_bytes worlds = object_finish(&json);
    worlds.data[worlds.size - 1] = '\0'; // in place of the line break
    if (!any)
        grotto_bytes_free(&worlds);
    return worlds;
}
