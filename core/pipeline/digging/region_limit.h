// The limit on the regions that settling a request, or its report, may have to plan.
#pragma once

#include <grotto/digging.h>

// GROTTO_OVER_LIMIT, pointing at an edit, past GROTTO_MAX_REQUEST_REGIONS. It plans nothing. Only a report looks at the
// cave round a large fill.
grotto_status gr_check_regions(const grotto_cave *cave, grotto_edits edits, bool for_report, grotto_error *error);
