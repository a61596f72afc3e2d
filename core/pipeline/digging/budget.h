// The limits on a request's digs, which are checked from their sizes alone.
#pragma once

#include <grotto/digging.h>

// As grotto_report_check, for GROTTO_MAX_SETTLE_CELLS.
grotto_status gr_check_settling(const grotto_cave *cave, const grotto_request *request, grotto_error *error);
