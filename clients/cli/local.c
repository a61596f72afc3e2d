// Checking and building in this process.
#include "commands.h"
#include "interrupt.h"
#include "pieces.h"
#include "report.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_CHUNKS = 1 << 22,
};

static const grotto_cancel on_interrupt = {cli_interrupted, NULL};

typedef struct planned {
    grotto_spec *spec;
    grotto_worker *worker;
    grotto_cave *cave;
    grotto_error error;
} planned;

static bool plan(grotto_bytes json, planned *work) {
    *work = (planned){
        .worker = grotto_worker_create(GROTTO_SIMD_AUTO),
        .error = {.status = GROTTO_NO_MEMORY, .detail = "There is not enough memory."},
    };
    return work->worker && grotto_spec_read(json.data, json.size, &work->spec, &work->error) == GROTTO_OK &&
           grotto_cave_plan(work->spec, work->worker, &on_interrupt, &work->cave, &work->error) == GROTTO_OK;
}

static void release(planned *work) {
    grotto_cave_free(work->cave);
    grotto_spec_free(work->spec);
    grotto_worker_free(work->worker);
}

// Takes the bytes.
static bool print(grotto_bytes json) {
    const bool printed = (fwrite(json.data, 1, json.size, stdout) == json.size && fflush(stdout) == 0) ||
                         cli_fail("Standard output cannot be written: %s.", strerror(errno));
    grotto_bytes_free(&json);
    return printed;
}

bool cli_print_schema(void) {
    grotto_bytes json;
    grotto_error error;
    return grotto_spec_schema(&json, &error) == GROTTO_OK ? print(json) : cli_fail("%s", error.detail);
}

// It plans the cave too, so that it refuses whatever a daemon would.
bool cli_check(const cli_options *options, grotto_bytes spec) {
    planned work;
    grotto_bytes json = {0};
    const bool valid =
        plan(spec, &work) && (options->resolved ? grotto_cave_write_resolved(work.cave, &json, &work.error)
                                                : grotto_spec_write(work.spec, &json, &work.error)) == GROTTO_OK;
    release(&work);
    return valid ? print(json) : cli_fail_with(options->spec_path, &work.error);
}

static bool copy_export(const cli_options *options, grotto_export *mesh, cli_outfile *file) {
    uint8_t block[1 << 16];
    grotto_error error;
    for (size_t count = 0;;) {
        if (grotto_export_read(mesh, block, sizeof block, &count, &error) != GROTTO_OK)
            return cli_fail_with(options->spec_path, &error);
        if (!count)
            return true;
        if (!cli_outfile_write(file, block, count))
            return false;
    }
}

static bool write_mesh(const cli_options *options, const grotto_cave *cave, cli_outfile *file) {
    FILE *scratch = cli_outfile_scratch(file);
    if (!scratch)
        return false;
    cli_pieces_def pieces = {
        .cave = cave, .output = options->output, .threads = options->threads, .show_progress = !options->quiet};
    grotto_export *mesh = NULL;
    grotto_error error;
    uint64_t size = 0;
    grotto_status status =
        grotto_cave_list_chunks(cave, &options->selection, (grotto_edits){0}, MOST_CHUNKS, &pieces.chunks, &error);
    if (status == GROTTO_OK)
        status =
            grotto_export_begin(cave, &(grotto_export_def){options->output, pieces.chunks, scratch}, &mesh, &error);
    if (status == GROTTO_OK)
        status = cli_build_pieces(&pieces, mesh, &error);
    if (status == GROTTO_OK)
        status = grotto_export_finish(mesh, &size, &error);
    const bool written =
        status == GROTTO_OK ? !size || copy_export(options, mesh, file) : cli_fail_with(options->spec_path, &error);
    grotto_export_free(mesh);
    grotto_chunk_list_free(&pieces.chunks);
    fclose(scratch);
    return written;
}

static bool write_survey(const cli_options *options, planned *work, cli_outfile *file) {
    grotto_bytes bytes = {0};
    const grotto_status status = (options->product == CLI_MAP ? grotto_cave_write_map : grotto_cave_write_graph)(
        work->cave, &options->selection, work->worker, &on_interrupt, &bytes, &work->error);
    const bool written = status == GROTTO_OK ? cli_outfile_write(file, bytes.data, bytes.size)
                                             : cli_fail_with(options->spec_path, &work->error);
    grotto_bytes_free(&bytes);
    return written;
}

bool cli_build_here(const cli_options *options, grotto_bytes spec, cli_outfile *file) {
    planned work;
    const bool built =
        (plan(spec, &work) || cli_fail_with(options->spec_path, &work.error)) &&
        (options->product == CLI_MESH ? write_mesh(options, work.cave, file) : write_survey(options, &work, file));
    release(&work);
    return built;
}
