// Reads a save a line at a time. Each cave's id is a hash of its parent's id and its edits, so the id in the header
// vouches for every line after it.
#include "base/error.h"
#include "spec/json.h"

#include <errno.h>
#include <grotto/save.h>
#include <stdlib.h>
#include <string.h>

struct grotto_save {
    FILE *file;
    gr_buffer line;
    int line_number;
    char id[GROTTO_ID_LENGTH + 1], newest[GROTTO_ID_LENGTH + 1]; // as the header claims; as far as has been read
    size_t edit_count, edits_read;
    grotto_spec *spec;
    grotto_save_request request;
};

bool grotto_is_save(const void *start, size_t size) {
    static const char key[] = "\"grotto_save\"";
    const char *quote = size ? memchr(start, '"', size) : NULL;
    return quote && size - (size_t)(quote - (const char *)start) >= strlen(key) && !memcmp(quote, key, strlen(key));
}

// The next line that is not blank; empty at the end of the file.
static grotto_status read_line(grotto_save *save, grotto_error *error) {
    save->line.size = 0;
    save->line_number++;
    for (size_t taken = 0;; taken++) {
        const int letter = getc_unlocked(save->file);
        if (letter == EOF || (letter == '\n' && save->line.size))
            break;
        if (taken > GROTTO_MAX_SPEC_BYTES)
            return gr_fail(error, GROTTO_OVER_LIMIT, "It is over the limit of %d bytes.", GROTTO_MAX_SPEC_BYTES);
        save->line_number += letter == '\n';
        if (save->line.size < save->line.capacity && save->line.size)
            save->line.data[save->line.size++] = (uint8_t)letter;
        else if (save->line.size || (letter != '\n' && letter != '\r' && letter != ' ' && letter != '\t'))
            gr_buffer_append(&save->line, &(uint8_t){(uint8_t)letter}, 1);
    }
    if (ferror(save->file))
        return gr_fail(error, GROTTO_IO_FAILED, "It cannot be read: %s.", strerror(errno));
    return save->line.failed ? gr_no_memory(error) : GROTTO_OK;
}

static grotto_status blame_line(const grotto_save *save, grotto_status status, grotto_error *error) {
    if (status == GROTTO_OK || status == GROTTO_NO_MEMORY || !error)
        return status;
    const grotto_error cause = *error;
    // Only the last line of a cut file lacks its line break.
    if (status == GROTTO_MALFORMED && feof(save->file) && save->line_number > 1)
        gr_record_error(error, status, "", "The save is cut short, in line %d.", save->line_number);
    else
        gr_record_error(error, status, cause.pointer, "Line %d of the save: %s", save->line_number, cause.detail);
    error->line = save->line_number;
    error->column = cause.column > 0 ? cause.column : 1;
    return status;
}

static grotto_status take_header(grotto_save *save, const json_t *header, grotto_error *error) {
    const json_t *count = json_object_get(header, "edit_count");
    const char *id = json_string_value(json_object_get(header, "id"));
    const json_int_t version = json_integer_value(json_object_get(header, "grotto_save"));
    if (version > GROTTO_SAVE_VERSION)
        return gr_fail(error, GROTTO_INVALID, "It has version %lld, from a later release. This one reads up to %d.",
                       (long long)version, GROTTO_SAVE_VERSION);
    if (version < 1 || !id || strlen(id) != GROTTO_ID_LENGTH || strspn(id, "0123456789abcdef") != GROTTO_ID_LENGTH ||
        !json_is_integer(count) || json_integer_value(count) < 0)
        return gr_fail(error, GROTTO_INVALID,
                       "The header must have grotto_save, id and edit_count, as it was written.");
    memcpy(save->id, id, sizeof save->id);
    save->edit_count = (size_t)json_integer_value(count);
    return GROTTO_OK;
}

static grotto_status read_start(grotto_save *save, grotto_error *error) {
    GR_TRY(read_line(save, error));
    if (!grotto_is_save(save->line.data, save->line.size))
        return gr_fail(error, GROTTO_MALFORMED,
                       "This is no save. One starts with {\"grotto_save\": and has a JSON object on each line.");
    json_t *header = NULL;
    GR_TRY(gr_json_parse("The header", save->line.data, save->line.size, &header, error));
    const grotto_status status = take_header(save, header, error);
    json_decref(header);
    GR_TRY(status);
    GR_TRY(read_line(save, error));
    GR_TRY(grotto_spec_read(save->line.data, save->line.size, &save->spec, error));
    memcpy(save->newest, grotto_spec_id(save->spec), sizeof save->newest);
    if (memcmp(save->newest, save->id, GROTTO_ROOT_DIGITS) != 0)
        return gr_fail(error, GROTTO_INVALID, "The spec does not give the header's id, so one of them was altered.");
    return GROTTO_OK;
}

grotto_status grotto_save_open(FILE *file, grotto_save **save, grotto_error *error) {
    *save = calloc(1, sizeof **save);
    if (!*save)
        return gr_no_memory(error);
    (*save)->file = file;
    const grotto_status status = blame_line(*save, read_start(*save, error), error);
    if (status != GROTTO_OK) {
        grotto_save_free(*save);
        *save = NULL;
    }
    return status;
}

const grotto_spec *grotto_save_spec(const grotto_save *save) {
    return save->spec;
}

const char *grotto_save_id(const grotto_save *save) {
    return save->id;
}

size_t grotto_save_edit_count(const grotto_save *save) {
    return save->edit_count;
}

static void free_request(grotto_save *save) {
    grotto_request_free(&save->request.request);
    grotto_bytes_free(&save->request.text);
}

static grotto_status read_request(grotto_save *save, grotto_error *error) {
    grotto_request *request = &save->request.request;
    GR_TRY(read_line(save, error));
    if (!save->line.size)
        return GROTTO_OK;
    GR_TRY(grotto_request_read_stored(save->spec, save->line.data, save->line.size, request, error));
    if (!request->edit_count)
        return gr_fail(error, GROTTO_INVALID, "It has no edits.");
    save->edits_read += request->edit_count;
    if (save->edits_read > save->edit_count)
        return gr_fail(error, GROTTO_INVALID, "It goes past the %zu edits that the header gives.", save->edit_count);
    GR_TRY(grotto_request_write(save->spec, request, &save->request.text, error));
    grotto_child_id(save->newest, save->request.text, save->newest);
    return GROTTO_OK;
}

static grotto_status check_end(const grotto_save *save, grotto_error *error) {
    if (save->edits_read < save->edit_count)
        return gr_fail(error, GROTTO_INVALID, "The save is cut short, or has lost lines: it has %zu of its %zu edits.",
                       save->edits_read, save->edit_count);
    if (strcmp(save->newest, save->id) != 0)
        return gr_fail(error, GROTTO_INVALID, "The save was altered: its spec and edits give the id %s, not %s.",
                       save->newest, save->id);
    return GROTTO_OK;
}

grotto_status grotto_save_next(grotto_save *save, grotto_save_request *request, grotto_error *error) {
    free_request(save);
    *request = (grotto_save_request){0};
    GR_TRY(blame_line(save, read_request(save, error), error));
    *request = save->request;
    request->id = save->newest;
    return request->request.edit_count ? GROTTO_OK : check_end(save, error);
}

void grotto_save_free(grotto_save *save) {
    if (!save)
        return;
    free_request(save);
    grotto_spec_free(save->spec);
    gr_buffer_free(&save->line);
    free(save);
}
