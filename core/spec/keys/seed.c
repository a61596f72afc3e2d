// The seed, which decides all that a spec leaves open.
#include "base/quote.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"
#include "spec/schema.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

// Digits that fit in 64 bits, signed or not. A negative number stands for the same bits read as unsigned.
static bool parse_integer(const char *text, uint64_t *seed) {
    const bool negative = *text == '-';
    text += negative;
    if (!*text)
        return false;
    uint64_t value = 0;
    for (; *text; text++)
        if (*text < '0' || *text > '9' || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *text - '0', &value))
            return false;
    *seed = negative ? -value : value;
    return !negative || value <= (uint64_t)1 << 63;
}

static uint64_t hash_text(const char *text) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const uint8_t *)text, strlen(text));
    uint64_t seed = 0;
    for (size_t i = 0; i < sizeof seed; i++)
        seed = seed << 8 | digest[i];
    return seed;
}

static grotto_status read_seed_text(gr_reader *reader, const gr_key *key, json_t *json, gr_spec *spec) {
    if (parse_integer(json_string_value(json), &spec->seed))
        return GROTTO_OK;
    const gr_key text = {.at = offsetof(gr_spec, seed_text), .max = key->max};
    GR_TRY(gr_text_type.read(reader, &text, json, spec));
    spec->seed = hash_text(spec->seed_text);
    return GROTTO_OK;
}

static grotto_status read_seed(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_spec *spec = owner;
    if (json_is_string(json))
        return read_seed_text(reader, key, json, spec);
    if (json_is_integer(json)) {
        spec->seed = (uint64_t)json_integer_value(json);
        return GROTTO_OK;
    }
    if (!json_is_real(json))
        return gr_refuse_type(reader, json, "a whole number or text");
    double number = 0;
    GR_TRY(gr_read_number(reader, &(gr_key){.whole = true}, json, &number));
    if (fabs(number) >= 0x1p53)
        return gr_refuse(reader, "is too large to be exact with a decimal point or an exponent. Write it as a string.");
    spec->seed = (uint64_t)(int64_t)number;
    return GROTTO_OK;
}

static void write_seed(gr_writer *writer, const gr_key *key, const void *owner) {
    (void)key;
    const gr_spec *spec = owner;
    if (spec->seed_text)
        gr_buffer_json_string(&writer->text, spec->seed_text);
    else
        gr_buffer_printf(&writer->text, "\"%" PRIu64 "\"", spec->seed);
}

static void describe_seed(gr_schema *schema, const gr_key *key) {
    (void)key; // its limit is on the length of text, not on a number
    gr_describe_either(schema, &(gr_key){0}, gr_describe_integer, gr_describe_string);
}

const gr_type gr_seed_type = {.read = read_seed, .write = write_seed, .describe = describe_seed};
