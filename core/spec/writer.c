// Writing an object's keys, and choosing which of them to leave out. These bytes are hashed for ids.
#include "base/quote.h"
#include "spec/types/members.h"

#include <string.h>

void gr_write_comma(gr_writer *writer) {
    gr_buffer_text(&writer->text, writer->terse ? "," : ", ");
}

static bool ends_with_default(const gr_writer *writer, gr_member member, size_t start) {
    const char *fallback = gr_default_of(member, writer->generator);
    const size_t size = writer->text.size - start;
    return fallback && size == strlen(fallback) && memcmp(writer->text.data + start, fallback, size) == 0;
}

// Defaults are terse text, so the value is written that way on the end of the buffer, compared and taken back.
static bool is_default(gr_writer *writer, gr_member member, const void *value, uint32_t generator) {
    const size_t start = writer->text.size;
    gr_writer trial = {
        .text = writer->text, .spec = writer->spec, .cave = writer->cave, .generator = generator, .terse = true};
    member.key->type->write(&trial, member.key, value);
    const bool same = ends_with_default(&trial, member, start);
    writer->text = trial.text;
    writer->text.size = start;
    return same;
}

static bool is_left_out(gr_writer *writer, gr_member member, const void *value) {
    if (!member.key->fallback)
        return false;
    if (writer->upgraded_from) {
        const gr_default *changed = gr_find_default(writer->generator, member.record->name, member.key->name);
        return changed && changed->taken_on_upgrade && is_default(writer, member, value, writer->upgraded_from);
    }
    return !writer->terse && member.key->since > writer->generator &&
           is_default(writer, member, value, writer->generator);
}

// False if the value has no place in the document. One that is `stated` has a place even at its default.
static bool write_member(gr_writer *writer, gr_member member, const void *value, bool stated) {
    if (!stated && is_left_out(writer, member, value))
        return false;
    gr_buffer_json_string(&writer->text, member.key->name);
    gr_buffer_text(&writer->text, writer->terse ? ":" : ": ");
    const size_t start = writer->text.size;
    member.key->type->write(writer, member.key, value);
    return writer->text.size > start && (stated || !(writer->terse && ends_with_default(writer, member, start)));
}

// All the keys, or those with a bit in `stated`. Unless the form is terse, each key of the outermost object gets a
// line.
static void write_members(gr_writer *writer, const gr_record *record, const void *value, const uint64_t *stated) {
    const bool lines = !writer->terse && writer->depth == 0;
    gr_members list;
    gr_list_members(record, gr_variant_of(record, value), &list);
    gr_buffer_text(&writer->text, "{");
    const size_t first = writer->text.size;
    writer->depth++;
    for (size_t i = 0; i < list.count; i++) {
        const size_t before = writer->text.size;
        if (lines)
            gr_buffer_text(&writer->text, before > first ? ",\n  " : "\n  ");
        else if (before > first)
            gr_write_comma(writer);
        if ((stated && !(*stated >> i & 1)) || !write_member(writer, list.items[i], value, stated))
            writer->text.size = before;
    }
    writer->depth--;
    gr_buffer_text(&writer->text, lines ? "\n}\n" : "}");
}

void gr_write_record(gr_writer *writer, const gr_record *record, const void *value) {
    write_members(writer, record, value, NULL);
}

void gr_write_changes(gr_writer *writer, const gr_record *record, const void *value, uint64_t keys) {
    write_members(writer, record, value, &keys);
}
