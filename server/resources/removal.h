// Deleting from the store, and then collecting the edited caves that nothing reaches any more.
#ifndef GROTTOD_RESOURCES_REMOVAL_H
#define GROTTOD_RESOURCES_REMOVAL_H

#include "resources/service.h"

job *remove_cave(service *owner, const cave_id *id);
job *remove_world(service *owner, const world_target *world);
// All that has expired, and what an interrupted removal left.
job *remove_expired(service *owner);
// What an unfinished import wrote, in the background.
void remove_import(service *owner, const char *lease);

#endif
