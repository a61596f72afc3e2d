// A link's cross-section: a keyword, or a cubic Bezier curve for each wall.
#include "base/quote.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"
#include "spec/schema.h"

enum {
    FIRST_NAMED = GR_PROFILE_SEEDED + 1 // the kind of the first word below
};

static const char *const profiles[] = {GR_PROFILES(GR_ROW_WORD) NULL};

static bool is_list_of(const json_t *json, size_t count) {
    return json_is_array(json) && json_array_size(json) == count;
}

static grotto_status read_control_point(gr_reader *reader, const gr_key *key, json_t *json, double point[2]) {
    if (!is_list_of(json, 2))
        return gr_refuse(reader, "must be two numbers, [across, up].");
    for (size_t part = 0; part < 2; part++) {
        gr_enter(reader, NULL, part, json_array_get(json, part));
        GR_TRY(gr_read_number(reader, key, json_array_get(json, part), &point[part]));
        gr_leave(reader);
    }
    return GROTTO_OK;
}

static grotto_status read_curve(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    double(*points)[2] = gr_slot(key, owner);
    if (!is_list_of(json, 4))
        return gr_refuse(reader, "must be four [across, up] control points, from floor to roof.");
    for (size_t i = 0; i < 4; i++) {
        gr_enter(reader, NULL, i, json_array_get(json, i));
        GR_TRY(read_control_point(reader, key, json_array_get(json, i), points[i]));
        gr_leave(reader);
    }
    if (points[0][1] >= 0 || points[3][1] <= 0)
        return gr_refuse(reader, "must start at the floor, below 0, and end at the roof, above 0.");
    const bool left = key->at == offsetof(gr_profile_curves, walls[0]);
    const double halfway = (points[0][0] + 3 * points[1][0] + 3 * points[2][0] + points[3][0]) / 8;
    if (left ? halfway >= 0 : halfway <= 0)
        return gr_refuse(reader, "must pass the centre line on the %s.",
                         left ? "left, where across is negative" : "right, where across is positive");
    return GROTTO_OK;
}

static void write_control_point(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_write_numbers(writer, gr_const_slot(key, owner), 2);
}

static void write_curve(gr_writer *writer, const gr_key *key, const void *owner) {
    static const gr_type point = {.write = write_control_point};
    gr_write_list(writer, &(gr_key){.type = &point}, gr_const_slot(key, owner), 4, sizeof(double[2]));
}

static void describe_control_point(gr_schema *schema, const gr_key *key) {
    gr_describe_tuple(schema, key, 2, gr_number_type.describe);
}

static void describe_curve(gr_schema *schema, const gr_key *key) {
    gr_describe_tuple(schema, key, 4, describe_control_point);
}

static const gr_type gr_curve_type = {.read = read_curve, .write = write_curve, .describe = describe_curve};

static const gr_key curves_keys[] = {
    {GR_KEY("left", curve, gr_profile_curves, walls[0]), .required = true, .min = -2, .max = 2,
     .about = "The left wall from floor to roof: four [across, up] control points, in radii from the centre line."},
    {GR_KEY("right", curve, gr_profile_curves, walls[1]), .required = true, .min = -2, .max = 2,
     .about = "The right wall, likewise. Across is positive on this side."},
    {0},
};
static const gr_record curves_record = {.name = "curves", .keys = curves_keys};

static grotto_status read_curve_pair(gr_reader *reader, json_t *json, gr_profile_curves *curves) {
    if (!is_list_of(json, 2))
        return gr_refuse(reader, "must be two curves, the left wall and the right.");
    for (size_t side = 0; side < 2; side++) {
        gr_enter(reader, NULL, side, json_array_get(json, side));
        GR_TRY(read_curve(reader, &curves_keys[side], json_array_get(json, side), curves));
        gr_leave(reader);
    }
    return GROTTO_OK;
}

static grotto_status read_profile(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_link_spec *link = owner;
    link->profile = GR_PROFILE_CURVES;
    if (json_is_object(json))
        return gr_read_record(reader, &curves_record, json, gr_slot(key, owner));
    if (json_is_array(json))
        return read_curve_pair(reader, json, gr_slot(key, owner));
    uint32_t index = 0;
    GR_TRY(gr_read_word(reader, profiles, json, &index));
    link->profile = (gr_profile_kind)(FIRST_NAMED + index);
    return GROTTO_OK;
}

static void write_profile(gr_writer *writer, const gr_key *key, const void *owner) {
    const gr_link_spec *link = owner;
    if (link->profile == GR_PROFILE_CURVES)
        gr_write_record(writer, &curves_record, gr_const_slot(key, owner));
    else if (link->profile != GR_PROFILE_SEEDED)
        gr_buffer_json_string(&writer->text, profiles[link->profile - FIRST_NAMED]);
}

static void describe_profile(gr_schema *schema, const gr_key *key) {
    (void)key;
    gr_describe_word_or(schema, &(gr_key){.record = &curves_record}, profiles, gr_describe_object);
}

const gr_type gr_profile_type = {.read = read_profile, .write = write_profile, .describe = describe_profile};
