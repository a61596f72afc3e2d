// Which edits each chunk needs, so that a build costs what the edits touch, and not edits times chunks.
#pragma once

#include "cave.h"
#include "key_set.h"

// The edits that touch one chunk, as rising positions in the history.
typedef struct cli_touches {
    uint32_t *edits;
    uint32_t count, capacity;
} cli_touches;

typedef struct cli_edit_index {
    const cli_cave *cave;
    uint32_t layers;
    cli_key_set sources;  // the chunks that the listed ones are made from
    cli_touches *touches; // one for each source
    size_t touch_count;
} cli_edit_index;

// False after saying why. Free it either way.
bool cli_edit_index_make(cli_edit_index *index, const cli_cave *cave, grotto_chunk_list chunks, uint32_t layers);
// A listed chunk's edits in order, whose `items` the caller frees. False when memory runs out. Any thread may call it.
bool cli_edit_index_find(const cli_edit_index *index, grotto_chunk_key key, grotto_edits *edits);
void cli_edit_index_free(cli_edit_index *index);
