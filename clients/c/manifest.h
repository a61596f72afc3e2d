// Requests that answer with a cave's manifest.
#pragma once

#include "http.h"

// Reads the answer to a request, unless it was not `answered`. `manifest` may be NULL. Otherwise it is all zeros after
// a failure.
bool gr_take_manifest(grotto_client *client, bool answered, grotto_manifest *manifest);
