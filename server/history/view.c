// A cave's history, as the library asks for it.
#include "history/history.h"

#include <stdlib.h>

// In units of chunks, from the middle of the first to the middle of the last.
chunk_region chunk_region_between(grotto_chunk_key first, grotto_chunk_key last) {
    return (chunk_region){
        .box = {{first.x + 0.5, first.y + 0.5, first.z + 0.5}, {last.x + 0.5, last.y + 0.5, last.z + 0.5}},
        .chunk_size = 1,
    };
}

static bool edits_in(void *cave, grotto_chunk_key first, grotto_chunk_key last, grotto_edits *edits) {
    if (chunk_key_compare(&first, &last) == 0) {
        *edits = history_edits_of_chunk(cave, first, GROTTO_LAYER_SHELL);
        return true;
    }
    const chunk_region region = chunk_region_between(first, last);
    *edits = history_edits_in_region(cave, &region);
    return true;
}

static bool some_edits_in(void *cave, grotto_chunk_key first, grotto_chunk_key last, grotto_edit_filter filter,
                          grotto_edits *edits) {
    const chunk_region region = chunk_region_between(first, last);
    *edits = history_some_edits(cave, &region, filter);
    return true;
}

// The last 16 digits of the id of the last cave to change the chunk, which hash its whole history.
static uint64_t version_of(void *cave, grotto_chunk_key key, uint32_t layers) {
    const cave_id *maker = history_last_change(cave, key, layers);
    return maker ? strtoull(maker->text + GROTTO_ID_LENGTH - 16, NULL, 16) | 1 : 0;
}

grotto_history history_view(const edited_cave *cave) {
    return (grotto_history){edits_in,      version_of,           (void *)cave,
                            some_edits_in, history_length(cave), cave ? history_lineage(cave) : 0};
}
