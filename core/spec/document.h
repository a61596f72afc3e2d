// A whole JSON document, which is one record: a spec, or a request of edits.
#pragma once

#include "spec/reader.h"

grotto_status gr_read_document(gr_reader *reader, const gr_record *record, const void *text, size_t size, void *value);
grotto_status gr_write_document(gr_writer writer, const gr_record *record, const void *value, grotto_bytes *json,
                                grotto_error *error);
