// One image of a texture. It belongs to no cave, so any replica can make it from its name alone.
#ifndef GROTTOD_RESOURCES_IMAGE_H
#define GROTTOD_RESOURCES_IMAGE_H

#include "resources/answer.h"

// The image must exist.
answer *image_get(service *owner, const char *hash);

#endif
