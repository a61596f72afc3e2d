// What a request of edits did.
#pragma once

#include "json.h"

// From an object that has a report's keys. `*report` is for grotto_client_free, and NULL after a failure.
bool gr_read_report(json_t *json, grotto_report **report, grotto_problem *problem);
