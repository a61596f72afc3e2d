// The chunks of a stream or an export, in order.
#ifndef GROTTOD_RESOURCES_LISTING_H
#define GROTTOD_RESOURCES_LISTING_H

#include "resources/body.h"
#include "resources/cave.h"

typedef struct listing {
    job job;
    grotto_chunk_list chunks;
    grotto_selection selection;

    cave *cave;
    plan *plan;
    size_t limit;
    body body;
} listing;

// Those that may have geometry. The cave must be finished.
listing *listing_get(cave *source, const grotto_selection *selection, size_t limit);
// Those that the body names: {"chunks": [[lod, x, y, z], ...]}.
listing *listing_read(service *owner, body sent);

void selection_add_to_key(const grotto_selection *selection, job_key *key);
// It holds every chunk of the selection, and perhaps more.
chunk_region selection_region(const grotto_selection *selection, const plan *made);
// 422 if the level or an index is out of range.
problem *chunk_key_from(const long long numbers[4], grotto_chunk_key *key);

#endif
