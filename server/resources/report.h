// What the request that made a cave did. It follows from the history, so it is never stored.
#ifndef GROTTOD_RESOURCES_REPORT_H
#define GROTTOD_RESOURCES_REPORT_H

#include "resources/cave.h"

lane report_lane(const cave *source, const plan *made);
// A root's report is empty.
problem *report_write(job *self, const tools *with, const cave *source, const plan *made, grotto_bytes *json);

#endif
