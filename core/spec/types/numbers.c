// Numbers, counts and triples.
#include "base/number.h"
#include "spec/reader.h"
#include "spec/schema.h"

grotto_status gr_read_number(gr_reader *reader, const gr_key *key, json_t *json, double *number) {
    if (!json_is_number(json))
        return gr_refuse_type(reader, json, "a number");
    *number = json_number_value(json) + 0.0; // negative zero becomes zero, as it does in the canonical form
    if (key->min < key->max && (*number < key->min || *number > key->max))
        return gr_refuse(reader, "is %s; it must be from %s to %s.", gr_number(*number).text, gr_number(key->min).text,
                         gr_number(key->max).text);
    if (key->whole && *number != floor(*number))
        return gr_refuse(reader, "is %s; it must be a whole number.", gr_number(*number).text);
    return GROTTO_OK;
}

static grotto_status read_number(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    return gr_read_number(reader, key, json, gr_slot(key, owner));
}

static void leave_out_number(const gr_key *key, void *owner) {
    *(double *)gr_slot(key, owner) = NAN;
}

static void write_number(gr_writer *writer, const gr_key *key, const void *owner) {
    const double *number = gr_const_slot(key, owner);
    if (gr_is_given(*number))
        gr_buffer_number(&writer->text, *number);
}

static void describe_number(gr_schema *schema, const gr_key *key) {
    gr_describe_range(schema, key->whole ? "integer" : "number", key);
}

const gr_type gr_number_type = {
    .read = read_number, .leave_out = leave_out_number, .write = write_number, .describe = describe_number};

static grotto_status read_count(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    double number = 0;
    GR_TRY(gr_read_number(reader, &(gr_key){.min = key->min, .max = key->max, .whole = true}, json, &number));
    *(uint32_t *)gr_slot(key, owner) = (uint32_t)number;
    return GROTTO_OK;
}

static void write_count(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_buffer_number(&writer->text, *(const uint32_t *)gr_const_slot(key, owner));
}

const gr_type gr_count_type = {.read = read_count, .write = write_count, .describe = gr_describe_integer};

static grotto_status read_named_parts(gr_reader *reader, const gr_key *key, json_t *json, bool gaps, double triple[3]) {
    static const char *const axes[] = {"x", "y", "z"};
    gr_key parts[4] = {{0}};
    for (size_t axis = 0; axis < 3; axis++)
        parts[axis] = (gr_key){.name = axes[axis],
                               .type = &gr_number_type,
                               .at = axis * sizeof(double),
                               .required = !gaps,
                               .min = key->min,
                               .max = key->max};
    return gr_read_record(reader, &(gr_record){.keys = parts}, json, triple);
}

grotto_status gr_read_triple(gr_reader *reader, const gr_key *key, json_t *json, bool gaps, double triple[3]) {
    if (json_is_object(json))
        return read_named_parts(reader, key, json, gaps, triple);
    if (!json_is_array(json))
        return gr_refuse_type(reader, json, "[x, y, z]");
    if (json_array_size(json) != 3)
        return gr_refuse(reader, "must be three numbers, [x, y, z], not %zu.", json_array_size(json));
    for (size_t axis = 0; axis < 3; axis++) {
        json_t *part = json_array_get(json, axis);
        gr_enter(reader, NULL, axis, part);
        if (gaps && json_is_null(part))
            triple[axis] = NAN;
        else
            GR_TRY(gr_read_number(reader, key, part, &triple[axis]));
        gr_leave(reader);
    }
    return GROTTO_OK;
}

void gr_write_numbers(gr_writer *writer, const double *numbers, size_t count) {
    gr_buffer_text(&writer->text, "[");
    for (size_t i = 0; i < count; i++) {
        if (i)
            gr_write_comma(writer);
        if (isfinite(numbers[i]))
            gr_buffer_number(&writer->text, numbers[i]);
        else
            gr_buffer_text(&writer->text, "null");
    }
    gr_buffer_text(&writer->text, "]");
}

static grotto_status read_triple(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    return gr_read_triple(reader, key, json, false, gr_slot(key, owner));
}

void gr_leave_out_triple(const gr_key *key, void *owner) {
    double *triple = gr_slot(key, owner);
    triple[0] = triple[1] = triple[2] = NAN;
}

void gr_write_triple(gr_writer *writer, const gr_key *key, const void *owner) {
    const double *triple = gr_const_slot(key, owner);
    if (gr_is_given(triple[1]))
        gr_write_numbers(writer, triple, 3);
}

void gr_describe_triple(gr_schema *schema, const gr_key *key) {
    gr_describe_tuple(schema, key, 3, describe_number);
}

const gr_type gr_triple_type = {
    .read = read_triple, .leave_out = gr_leave_out_triple, .write = gr_write_triple, .describe = gr_describe_triple};
