// A POI's `form`: a keyword that may be left out.
#include "spec/forms.h"

#include "base/quote.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"

const char *const gr_form_names[] = {"hall", GR_FORMS(GR_ROW_WORD) NULL};

const char *gr_form_name(gr_form_kind kind) {
    return gr_form_names[kind == GR_FORM_SEEDED ? 0 : kind - GR_FORM_HALL];
}

static grotto_status read_form(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    uint32_t *kind = gr_slot(key, owner);
    GR_TRY(gr_read_word(reader, key->words, json, kind));
    *kind += GR_FORM_HALL;
    return GROTTO_OK;
}

static void write_form(gr_writer *writer, const gr_key *key, const void *owner) {
    const uint32_t kind = *(const uint32_t *)gr_const_slot(key, owner);
    if (kind != GR_FORM_SEEDED)
        gr_buffer_json_string(&writer->text, gr_form_name(kind));
}

static void describe_form(gr_schema *schema, const gr_key *key) {
    gr_keyword_type.describe(schema, key);
}

const gr_type gr_form_type = {.read = read_form, .write = write_form, .describe = describe_form};
