// The keys for events in passages, and for ways that cross.
#include "spec/keys/keys.h"
#include "spec/reader.h"
#include "spec/schema.h"

const char *const gr_event_words[] = {GR_EVENTS(GR_ROW_WORD) NULL};
const char *const gr_overlooked_words[] = {"nothing", "passage", "chamber", NULL};

const char *gr_event_name(gr_event_kind kind) {
    return kind == GR_EVENT_WINDOW ? "window" : gr_event_words[kind];
}

static const gr_key passages_keys[] = {
    {GR_KEY("events", number, gr_passages_spec, events), .fallback = "0", .since = 2, .min = 0, .max = 2,
     .about = "Multiplies the squeezes, chimneys, steps, wedged boulders and false floors. 1 is one in about 40 m."},
    {GR_KEY("overpasses", flag, gr_passages_spec, overpasses), .fallback = "false", .since = 2,
     .about = "The seed's loops, or else the dead ends of its POIs, overlook a passage and a chamber where they can."},
    {GR_KEY("variety", flag, gr_passages_spec, variety), .fallback = "false", .since = 2,
     .about = "Between events, passages have notches, ledges, pockets and rifts."},
    {0},
};
const gr_record gr_passages_record = {.name = "passages", .keys = passages_keys};

static grotto_status read_events(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    ((gr_link_spec *)owner)->events.listed = !json_is_true(json);
    if (json_is_boolean(json))
        return GROTTO_OK;
    if (!json_is_array(json))
        return gr_refuse_type(reader, json, "a list of events, true or false");
    return gr_list_type.read(reader, key, json, owner);
}

static void write_events(gr_writer *writer, const gr_key *key, const void *owner) {
    const gr_event_list *events = &((const gr_link_spec *)owner)->events;
    if (events->count)
        gr_list_type.write(writer, key, owner);
    else if (events->listed)
        gr_buffer_text(&writer->text, "false");
}

static void describe_events(gr_schema *schema, const gr_key *key) {
    gr_describe_either(schema, key, gr_describe_list, gr_flag_type.describe);
}

const gr_type gr_events_type = {.read = read_events, .write = write_events, .describe = describe_events};
