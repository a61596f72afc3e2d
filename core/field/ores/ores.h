// A cave's deposits of ore. They lie against its walls and their volumes leave out its air, so they are placed from the
// finished field: a bounded cave's all at once, and an endless cave's a region at a time, when it is first needed.
#pragma once

#include "base/list.h"
#include "field/field.h"
#include "geology/deposit.h"

typedef struct gr_ores gr_ores;
typedef GR_LIST(gr_deposit) gr_deposits;

// Gives a field that is otherwise complete its `ores`, unless the spec has none. Free them even after a failure.
grotto_status gr_ores_create(gr_field *field, const gr_job *job);
void gr_ores_free(gr_ores *ores);
size_t gr_ores_memory_bytes(const gr_ores *ores);

// Appends copies of the deposits whose boxes overlap this one. Where two overlap, the ore is that of the earlier.
// Any thread may call it.
grotto_status gr_find_deposits(const gr_field *field, gr_box box, const gr_job *job, gr_arena *arena,
                               gr_deposits *found);
// The same for a chunk of a level. Levels whose cells are too large to show an endless cave's deposits leave them out,
// since a chunk there spans many regions.
grotto_status gr_find_deposits_of_level(const gr_field *field, int32_t lod, gr_box box, const gr_job *job,
                                        gr_arena *arena, gr_deposits *found);

// How many deposits gr_find_deposits may have to place for this box.
double gr_deposits_to_place(const gr_field *field, gr_box box);
