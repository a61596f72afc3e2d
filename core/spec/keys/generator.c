// The spec's generator, which decides the defaults of the keys after it.
#include "base/number.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"

static grotto_status read_generator(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    const char *choices = "";
    for (uint32_t number = 1; number <= GROTTO_GENERATOR; number++) {
        if (json_number_value(json) == number) {
            *(uint32_t *)gr_slot(key, owner) = number;
            return GROTTO_OK;
        }
        choices = gr_choices(reader, choices, gr_number(number).text, number == GROTTO_GENERATOR);
    }
    return gr_refuse(reader, "must be %s, not %s. Leave it out for the newest.", choices,
                     json_is_number(json) ? gr_number(json_number_value(json)).text : gr_json_kind(json));
}

// It has no `fallback`, so it is always written: a stored spec and its id must not follow the newest generator.
static void leave_out_generator(const gr_key *key, void *owner) {
    *(uint32_t *)gr_slot(key, owner) = GROTTO_GENERATOR;
}

static void write_generator(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_count_type.write(writer, key, owner);
}

const gr_type gr_generator_type = {.read = read_generator,
                                   .leave_out = leave_out_generator,
                                   .write = write_generator,
                                   .describe = gr_describe_integer};
