// A user's text inside a document.
#pragma once

#include "base/buffer.h"

// Appends valid UTF-8 as a JSON string, quotes included.
void gr_buffer_json_string(gr_buffer *buffer, const char *text);
