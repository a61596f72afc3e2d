// A page of a cave's history, as JSON.
#ifndef GROTTOD_RESOURCES_EDIT_PAGE_H
#define GROTTOD_RESOURCES_EDIT_PAGE_H

#include "resources/cave.h"

// `made` is NULL for a cave of an unknown generator.
problem *edit_page_write(const cave *source, const plan *made, size_t first, size_t most, grotto_bytes *bytes);

#endif
