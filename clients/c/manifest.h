// Requests that answer with a cave's manifest.
#pragma once

#include "http.h"

// `manifest` may be NULL. Otherwise it is all zeros after a failure.
bool gr_fetch_manifest(grotto_client *client, const gr_request *request, grotto_manifest *manifest);
