// The two documents, a spec and a list of edits: from bytes to structs and back.
#include "spec/keys/keys.h"
#include "spec/reader.h"
#include "spec/types/members.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static grotto_status read_document(gr_reader *reader, const gr_record *record, const void *text, size_t size,
                                   void *value) {
    json_t *json = NULL;
    GR_TRY(gr_json_parse(reader->spec ? "The spec" : "The document", text, size, &json, reader->error));
    reader->path[0].json = json;
    const grotto_status status = gr_read_record(reader, record, json, value);
    json_decref(json);
    return status;
}

static grotto_status write_document(gr_writer writer, const gr_record *record, const void *value, grotto_bytes *json,
                                    grotto_error *error) {
    writer.generator = gr_document_generator(writer.spec);
    gr_write_record(&writer, record, value);
    return gr_buffer_finish(&writer.text, json, error);
}

static grotto_status write_terse(const gr_spec *spec, grotto_bytes *json, grotto_error *error) {
    return write_document((gr_writer){.spec = spec, .terse = true}, &gr_spec_record, spec, json, error);
}

// The canonical form is stored and read again, so where the defaults would take it past a limit they are left out.
grotto_status gr_spec_write(const gr_spec *spec, grotto_bytes *json, grotto_error *error) {
    GR_TRY(write_document((gr_writer){.spec = spec}, &gr_spec_record, spec, json, error));
    if (gr_json_check_size("The spec", json->data, json->size, NULL) == GROTTO_OK)
        return GROTTO_OK;
    grotto_bytes_free(json);
    return write_terse(spec, json, error);
}

// SHA-256, cut to 128 bits. Unlike BLAKE2, libsodium's needs no global initialisation.
static void make_id(grotto_bytes terse, char id[GROTTO_ID_LENGTH + 1]) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, terse.data, terse.size);
    sodium_bin2hex(id, GROTTO_ID_LENGTH + 1, digest, GROTTO_ID_LENGTH / 2);
}

static grotto_status fill_spec(const void *json, size_t size, grotto_spec *spec, grotto_error *error) {
    gr_reader reader = {.arena = &spec->arena, .error = error, .spec = &spec->values, .extent = gr_box_empty()};
    GR_TRY(read_document(&reader, &gr_spec_record, json, size, &spec->values));
    // The limits apply to the text that makes the id. It never changes, so a spec that fitted once always will.
    grotto_bytes terse = {0};
    GR_TRY(write_terse(&spec->values, &terse, error));
    const grotto_status status = gr_json_check_size("In its canonical form, the spec", terse.data, terse.size, error);
    make_id(terse, spec->id);
    grotto_bytes_free(&terse);
    return status;
}

grotto_status grotto_spec_read(const void *json, size_t size, grotto_spec **spec, grotto_error *error) {
    *spec = calloc(1, sizeof **spec);
    if (!*spec)
        return gr_no_memory(error);
    atomic_init(&(*spec)->references, 1);
    const grotto_status status = fill_spec(json, size, *spec, error);
    if (status != GROTTO_OK) {
        grotto_spec_free(*spec);
        *spec = NULL;
    }
    return status;
}

grotto_status gr_spec_upgrade(const gr_spec *spec, grotto_spec **upgraded, grotto_error *error) {
    *upgraded = NULL;
    gr_spec moved = *spec;
    moved.generator = GROTTO_GENERATOR;
    grotto_bytes json = {0};
    const gr_writer writer = {.spec = &moved, .upgraded_from = spec->generator, .terse = true};
    GR_TRY(write_document(writer, &gr_spec_record, &moved, &json, error));
    const grotto_status status = grotto_spec_read(json.data, json.size, upgraded, error);
    grotto_bytes_free(&json);
    return status;
}

grotto_spec *gr_spec_retain(const grotto_spec *spec) {
    grotto_spec *shared = (grotto_spec *)spec;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void grotto_spec_free(grotto_spec *spec) {
    if (!spec || atomic_fetch_sub(&spec->references, 1) > 1)
        return;
    gr_arena_free(&spec->arena);
    free(spec);
}

const char *grotto_spec_id(const grotto_spec *spec) {
    return spec->id;
}

const char *grotto_spec_name(const grotto_spec *spec) {
    return spec->values.name;
}

int grotto_spec_generator(const grotto_spec *spec) {
    return (int)spec->values.generator;
}

grotto_status grotto_spec_write(const grotto_spec *spec, grotto_bytes *json, grotto_error *error) {
    return gr_spec_write(&spec->values, json, error);
}

typedef struct edit_list {
    const grotto_edit *items;
    uint32_t count;
} edit_list;

static const gr_key edit_item = {.type = &gr_object_type, .record = &gr_edit_record};
static const gr_key edits_keys[] = {
    // Required, so the default serves only to write an empty list.
    {GR_KEY("edits", list, edit_list, items), GR_ITEMS(&edit_item, grotto_edit, edit_list, count), .required = true,
     .fallback = "[]", .max = 1000},
    {0},
};
static const gr_record edits_record = {.name = "edits", .keys = edits_keys};

static grotto_status copy_edits(edit_list list, grotto_edits *edits, grotto_error *error) {
    if (!list.count)
        return GROTTO_OK;
    grotto_edit *items = malloc(list.count * sizeof *items);
    if (!items)
        return gr_no_memory(error);
    *edits = (grotto_edits){memcpy(items, list.items, list.count * sizeof *items), list.count};
    return GROTTO_OK;
}

grotto_status grotto_edits_read(const void *json, size_t size, grotto_edits *edits, grotto_error *error) {
    *edits = (grotto_edits){0};
    gr_arena arena = {0};
    gr_reader reader = {.arena = &arena, .error = error};
    edit_list list = {0};
    grotto_status status = read_document(&reader, &edits_record, json, size, &list);
    if (status == GROTTO_OK)
        status = copy_edits(list, edits, error);
    gr_arena_free(&arena);
    return status;
}

grotto_status grotto_edits_write(grotto_edits edits, grotto_bytes *json, grotto_error *error) {
    return write_document((gr_writer){0}, &edits_record, &(edit_list){edits.items, (uint32_t)edits.count}, json, error);
}

void grotto_edits_free(grotto_edits *edits) {
    if (!edits)
        return;
    free(edits->items);
    *edits = (grotto_edits){0};
}
