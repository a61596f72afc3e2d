// Lists of any other type.
#include "spec/reader.h"
#include "spec/schema.h"

#include <string.h>

static grotto_status read_list(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    if (!json_is_array(json))
        return gr_refuse_type(reader, json, "a list");
    const size_t count = json_array_size(json);
    if (count > (size_t)key->max)
        return gr_refuse_excess(reader, "has %zu items; the limit is %zu.", count, (size_t)key->max);
    if (count < (size_t)key->min)
        return gr_refuse(reader, "has %zu items; it needs at least %zu.", count, (size_t)key->min);
    char *items = gr_arena_zeroed(reader->arena, count, key->item_size);
    if (!items)
        return gr_no_memory(reader->error);
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_array_get(json, i);
        gr_enter(reader, NULL, i, item);
        GR_TRY(key->item->type->read(reader, key->item, item, items + i * key->item_size));
        gr_leave(reader);
    }
    memcpy(gr_slot(key, owner), &items, sizeof items);
    *(uint32_t *)((char *)owner + key->count_at) = (uint32_t)count;
    return GROTTO_OK;
}

// Unless the form is terse, each object in a top-level list gets a line.
void gr_write_list(gr_writer *writer, const gr_key *item, const void *items, size_t count, size_t item_size) {
    const bool lines = !writer->terse && writer->depth == 1 && item->record && count;
    gr_buffer_text(&writer->text, "[");
    for (size_t i = 0; i < count; i++) {
        if (lines)
            gr_buffer_text(&writer->text, i ? ",\n    " : "\n    ");
        else if (i)
            gr_write_comma(writer);
        item->type->write(writer, item, (const char *)items + i * item_size);
    }
    gr_buffer_text(&writer->text, lines ? "\n  ]" : "]");
}

static void write_list(gr_writer *writer, const gr_key *key, const void *owner) {
    const uint32_t count = *(const uint32_t *)((const char *)owner + key->count_at);
    const void *items = NULL;
    memcpy(&items, gr_const_slot(key, owner), sizeof items);
    if (count || key->fallback)
        gr_write_list(writer, key->item, items, count, key->item_size);
}

void gr_describe_list(gr_schema *schema, const gr_key *key) {
    if (key->min > 0)
        gr_json_number(&schema->json, "minItems", key->min);
    gr_json_string(&schema->json, "type", "array");
    gr_json_number(&schema->json, "maxItems", key->max);
    gr_json_object(&schema->json, "items");
    key->item->type->describe(schema, key->item);
    gr_json_end(&schema->json);
}

const gr_type gr_list_type = {.read = read_list, .write = write_list, .describe = gr_describe_list};
