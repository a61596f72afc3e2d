// Flags, keywords, and the user's own text and JSON.
#include "base/quote.h"
#include "spec/reader.h"
#include "spec/schema.h"

static grotto_status read_flag(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    if (!json_is_boolean(json))
        return gr_refuse_type(reader, json, "true or false");
    *(bool *)gr_slot(key, owner) = json_is_true(json);
    return GROTTO_OK;
}

static void write_flag(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_buffer_text(&writer->text, *(const bool *)gr_const_slot(key, owner) ? "true" : "false");
}

static void describe_flag(gr_schema *schema, const gr_key *key) {
    (void)key;
    gr_json_string(&schema->json, "type", "boolean");
}

const gr_type gr_flag_type = {.read = read_flag, .write = write_flag, .describe = describe_flag};

grotto_status gr_read_word(gr_reader *reader, const char *const *words, json_t *json, uint32_t *index) {
    const char *word = json_string_value(json);
    for (*index = 0; word && words[*index]; ++*index)
        if (gr_same_word(word, words[*index]))
            return GROTTO_OK;
    const char *choices = "";
    for (; *words; words++)
        choices = gr_choices(reader, choices, *words, !words[1]);
    return gr_refuse(reader, "must be %s, not %s.", choices, word ? gr_quoted(reader, word) : gr_json_kind(json));
}

static grotto_status read_keyword(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    return gr_read_word(reader, key->words, json, gr_slot(key, owner));
}

static void write_keyword(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_buffer_json_string(&writer->text, key->words[*(const uint32_t *)gr_const_slot(key, owner)]);
}

static void describe_keyword(gr_schema *schema, const gr_key *key) {
    gr_json_list(&schema->json, "enum");
    for (const char *const *word = key->words; *word; word++)
        gr_json_string(&schema->json, NULL, *word);
    gr_json_end(&schema->json);
}

const gr_type gr_keyword_type = {.read = read_keyword, .write = write_keyword, .describe = describe_keyword};

// U+0000 to U+001F and U+007F to U+009F. The text must be valid UTF-8.
static bool has_control_character(const unsigned char *text) {
    for (; *text; text++)
        if (*text < ' ' || *text == 0x7F || (*text == 0xC2 && text[1] < 0xA0))
            return true;
    return false;
}

static grotto_status keep_text(gr_reader *reader, const void *text, size_t size, const char **kept) {
    *kept = gr_arena_copy(reader->arena, text, size, 1);
    return *kept ? GROTTO_OK : gr_no_memory(reader->error);
}

static grotto_status read_text(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    const char *text = json_string_value(json);
    if (!text)
        return gr_refuse_type(reader, json, "text");
    const size_t length = json_string_length(json);
    if (length < (size_t)key->min || length > (size_t)key->max)
        return gr_refuse(reader, "is %zu bytes long; it must be from %zu to %zu.", length, (size_t)key->min,
                         (size_t)key->max);
    if (has_control_character((const unsigned char *)text))
        return gr_refuse(reader, "may not hold a line break, a tab or another control character.");
    return keep_text(reader, text, length + 1, gr_slot(key, owner));
}

static void write_text(gr_writer *writer, const gr_key *key, const void *owner) {
    const char *text = *(const char *const *)gr_const_slot(key, owner);
    if (text)
        gr_buffer_json_string(&writer->text, text);
}

static void describe_text(gr_schema *schema, const gr_key *key) {
    gr_describe_string(schema, key);
    gr_json_number(&schema->json, "minLength", key->min);
    gr_json_number(&schema->json, "maxLength", key->max);
}

const gr_type gr_text_type = {.read = read_text, .write = write_text, .describe = describe_text};

static grotto_status read_meta(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_buffer text = {0};
    gr_json_write(&text, json);
    gr_buffer_append(&text, "", 1);
    const grotto_status status =
        text.failed ? gr_no_memory(reader->error) : keep_text(reader, text.data, text.size, gr_slot(key, owner));
    gr_buffer_free(&text);
    return status;
}

static void write_meta(gr_writer *writer, const gr_key *key, const void *owner) {
    const char *text = *(const char *const *)gr_const_slot(key, owner);
    if (text)
        gr_buffer_text(&writer->text, text);
}

static void describe_meta(gr_schema *schema, const gr_key *key) {
    (void)key;
    gr_json_string(&schema->json, "$comment", "Any JSON.");
}

const gr_type gr_meta_type = {.read = read_meta, .write = write_meta, .describe = describe_meta};
