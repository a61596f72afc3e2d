// A world's save, streamed to and from a file.
#include "json.h"
#include "manifest.h"
#include "problem.h"

#include <grotto/save.h>
#include <string.h>
#include <unistd.h>

typedef struct download {
    grotto_client *client;
    FILE *file;
    off_t start; // negative if the file cannot seek
    bool written;
} download;

// A save often replaces an older one, so a web page from a mistyped URL must not pass for one.
static bool check_media_type(grotto_client *client) {
    return gr_check_answer(client, gr_http_has_type(client, GROTTO_SAVE_MEDIA_TYPE), "a save");
}

static bool take_save(void *context, const uint8_t *bytes, size_t size) {
    download *save = context;
    if (!save->written && !check_media_type(save->client))
        return false;
    save->written = true;
    return fwrite(bytes, 1, size, save->file) == size || gr_problem_file(&save->client->problem, "written");
}

static bool try_download(download *save, const gr_target *target) {
    grotto_problem *problem = &save->client->problem;
    return gr_http_try(save->client, &(gr_request){.target = target, .take = take_save, .context = save}) &&
           (save->written || gr_problem(problem, GROTTO_FAULT_PROTOCOL, "The answer is empty, and not a save.")) &&
           (fflush(save->file) == 0 || gr_problem_file(problem, "written"));
}

// The world may have moved by the next try, so a cut save cannot be resumed. False if its bytes cannot be taken back.
static bool discard(download *save) {
    if (!save->written)
        return true;
    save->written = false;
    const int descriptor = fileno(save->file); // negative for a stream in memory
    // Without the flush, stdio would still give a reader the truncated bytes from its buffer.
    return save->start >= 0 && fseeko(save->file, save->start, SEEK_SET) == 0 && fflush(save->file) == 0 &&
           (descriptor < 0 || ftruncate(descriptor, save->start) == 0);
}

bool grotto_client_save(grotto_client *client, const char *world, FILE *file) {
    gr_target target = gr_world_target(world);
    gr_target_add(&target, "/save");
    download save = {client, file, ftello(file), false};
    for (int failures = 0; !try_download(&save, &target);)
        if (!discard(&save) || !gr_http_back_off(client, &failures))
            return false;
    return true;
}

bool grotto_client_restore(grotto_client *client, const char *world, FILE *file, const grotto_write_options *options,
                           grotto_manifest *manifest) {
    gr_target target = gr_world_target(world);
    gr_target_add(&target, "/save");
    gr_target_write(&target, options);
    gr_upload save = gr_upload_of(file);
    const gr_request request = {
        .method = "PUT", .target = &target, .header = "Content-Type: " GROTTO_SAVE_MEDIA_TYPE, .upload = &save};
    return gr_take_manifest(client, gr_http_send(client, &request), manifest);
}
