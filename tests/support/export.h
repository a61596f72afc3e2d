// A whole export on one thread, for programs that only want its bytes.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct export_request {
    grotto_selection selection;
    grotto_output output;
    grotto_edits edits;
    FILE *scratch;
} export_request;

// Finishes the export and reads it all, in pieces of an awkward size.
static inline grotto_status drain_export(grotto_export *file, grotto_bytes *bytes, grotto_error *error) {
    enum {
        STEP = 10007
    };
    uint64_t size = 0;
    GR_TRY(grotto_export_finish(file, &size, error));
    gr_buffer all = {0};
    grotto_status status = GROTTO_OK;
    for (size_t count = 1; count && status == GROTTO_OK;) {
        uint8_t block[STEP];
        status = grotto_export_read(file, block, sizeof block, &count, error);
        if (count)
            gr_buffer_append(&all, block, count);
    }
    if (status == GROTTO_OK && !all.failed && all.size != size)
        status = gr_fail(error, GROTTO_IO_FAILED, "The export has %zu bytes, not the %zu promised.", all.size, size);
    if (status == GROTTO_OK)
        return gr_buffer_finish(&all, bytes, error);
    gr_buffer_free(&all);
    return status;
}

static inline grotto_status export_cave(const grotto_cave *cave, export_request request, grotto_worker *worker,
                                        grotto_bytes *bytes, grotto_error *error) {
    *bytes = (grotto_bytes){0};
    grotto_export_def def = {.output = request.output, .scratch = request.scratch};
    GR_TRY(grotto_cave_list_chunks(cave, &request.selection, request.edits, 1 << 20, &def.chunks, error));
    grotto_export *file = NULL;
    grotto_status status = grotto_export_begin(cave, &def, &file, error);
    for (size_t i = 0; i < def.chunks.count && status == GROTTO_OK; i++) {
        const grotto_chunk_def chunk = {def.chunks.keys[i], request.output, request.edits, NULL};
        grotto_piece *piece = NULL;
        status = grotto_piece_build(cave, &chunk, worker, &piece, error);
        if (status == GROTTO_OK)
            status = grotto_export_add(file, piece, error);
        grotto_piece_free(piece);
    }
    if (status == GROTTO_OK)
        status = drain_export(file, bytes, error);
    grotto_export_free(file);
    grotto_chunk_list_free(&def.chunks);
    return status;
}
