// Writes a save, and names the caves that edits make.
#include "base/error.h"
#include "base/json_writer.h"

#include <errno.h>
#include <grotto/save.h>
#include <sodium.h>
#include <string.h>

void grotto_child_id(const char *parent, grotto_bytes edits, char child[GROTTO_ID_LENGTH + 1]) {
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, edits.data, edits.size, (const uint8_t *)parent, GROTTO_ID_LENGTH);
    memmove(child, parent, GROTTO_ROOT_DIGITS);
    sodium_bin2hex(child + GROTTO_ROOT_DIGITS, GROTTO_ID_LENGTH - GROTTO_ROOT_DIGITS + 1, hash,
                   (GROTTO_ID_LENGTH - GROTTO_ROOT_DIGITS) / 2);
}

// JSON escapes the line breaks in its strings, so those that remain, and the indentation after them, can be dropped.
static grotto_status write_line(FILE *file, grotto_bytes json, grotto_error *error) {
    for (const uint8_t *at = json.data, *end = at + json.size; at < end;) {
        const uint8_t *line_end = memchr(at, '\n', (size_t)(end - at));
        line_end = line_end ? line_end : end;
        fwrite(at, 1, (size_t)(line_end - at), file);
        for (at = line_end; at < end && (*at == '\n' || *at == ' ');)
            at++;
    }
    if (fputc('\n', file) == EOF || ferror(file))
        return gr_fail(error, GROTTO_IO_FAILED, "The save cannot be written: %s.", strerror(errno));
    return GROTTO_OK;
}

grotto_status grotto_save_write_start(FILE *file, const char *id, size_t edit_count, grotto_bytes spec,
                                      grotto_error *error) {
    gr_buffer text = {0};
    gr_json json = {.text = &text};
    gr_json_object(&json, NULL);
    gr_json_integer(&json, "grotto_save", GROTTO_SAVE_VERSION);
    gr_json_string(&json, "id", id);
    gr_json_integer(&json, "edit_count", (int64_t)edit_count);
    gr_json_end(&json);
    grotto_bytes header;
    GR_TRY(gr_buffer_finish(&text, &header, error));
    const grotto_status status = write_line(file, header, error);
    grotto_bytes_free(&header);
    return status == GROTTO_OK ? write_line(file, spec, error) : status;
}

grotto_status grotto_save_write_request(FILE *file, grotto_bytes edits, grotto_error *error) {
    return write_line(file, edits, error);
}
