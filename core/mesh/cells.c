#include "mesh/cells.h"

#include "base/error.h"
#include "mesh/kernels/kernels.h"

grotto_status gr_find_cells(const gr_volume *volume, gr_cell_span block, const gr_job *job, gr_crossed_cells *cells) {
    size_t most = 1;
    for (int axis = 0; axis < 3; axis++)
        most *= (size_t)(block.last[axis] - block.first[axis] + 1);
    gr_cell *const items = GR_ALLOC(job->scratch, gr_cell, most + GR_MOST_LANES);
    if (!items)
        return gr_no_memory(job->error);
    *cells = (gr_crossed_cells){items, GR_PICK(job->isa, gr_list_crossed_cells)(volume->air, block, items)};
    return GROTTO_OK;
}
