#include "spec/document.h"

#include "spec/types/members.h"

grotto_status gr_read_document(gr_reader *reader, const gr_record *record, const void *text, size_t size, void *value) {
    json_t *json = NULL;
    GR_TRY(gr_json_parse(reader->spec ? "The spec" : "The document", text, size, &json, reader->error));
    reader->path[0].json = json;
    const grotto_status status = gr_read_record(reader, record, json, value);
    json_decref(json);
    return status;
}

grotto_status gr_write_document(gr_writer writer, const gr_record *record, const void *value, grotto_bytes *json,
                                grotto_error *error) {
    writer.generator = gr_document_generator(writer.spec);
    gr_write_record(&writer, record, value);
    return gr_buffer_finish(&writer.text, json, error);
}
