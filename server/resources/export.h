// A whole mesh. Its pieces are built on any workers, a window at a time, welded in order, and spooled to a file.
#ifndef GROTTOD_RESOURCES_EXPORT_H
#define GROTTOD_RESOURCES_EXPORT_H

#include "resources/chunk.h"
#include "resources/listing.h"

// The cave and its listing must be finished.
answer *export_get(cave *source, listing *chunks, const encoding *wanted);
// How many of the listing's chunks are welded in.
size_t export_progress(const answer *mesh);
// Keeps the export going, and then keeps its result, for a while after `now` (milliseconds).
void export_note_poll(answer *result, uint64_t now);
// Lets go of the exports that were not polled in time.
void exports_expire(service *owner, uint64_t now);

#endif
