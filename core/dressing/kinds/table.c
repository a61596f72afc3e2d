#include "dressing/kinds/table.h"

#define ADDRESS(name) &gr_##name##_kind,

const gr_kind *const gr_kinds[] = {GR_KIND_TABLE(ADDRESS) NULL};
