#include "dressing/kinds/kinds.h"

const gr_kind *const gr_kinds[GR_KIND_COUNT] = {
    [GR_BOULDER] = &gr_boulder_kind,       [GR_PILE] = &gr_pile_kind,           [GR_STALACTITE] = &gr_stalactite_kind,
    [GR_STALAGMITE] = &gr_stalagmite_kind, [GR_COLUMN] = &gr_column_kind,       [GR_ROCK] = &gr_rock_kind,
    [GR_PEBBLE] = &gr_pebble_kind,         [GR_MOSS] = &gr_moss_kind,           [GR_SEAGRASS] = &gr_seagrass_kind,
    [GR_SHOAL] = &gr_shoal_kind,           [GR_FLOWSTONE] = &gr_flowstone_kind, [GR_CRYSTAL_CLUSTER] = &gr_crystal_kind,
};
