// The built-in kinds of prop. A row NAME stands for `gr_NAME_kind`, which NAME.c defines.
//
// Plots are sown in this order, and a seed that overlaps an earlier one is dropped. So a kind may gather round those
// above it, and a new row at the end moves no other prop.
#pragma once

#include "dressing/dresser.h"

// clang-format off
#define GR_KIND_TABLE(X) \
    X(boulder) \
    X(pile) \
    X(stalactite) \
    X(stalagmite) \
    X(column) \
    X(rock) \
    X(pebble) \
    X(seagrass) \
    X(shoal) \
    X(moss) \
    X(flowstone) \
    X(crystal)
// clang-format on

#define GR_DECLARE_KIND(name) extern const gr_kind gr_##name##_kind;
GR_KIND_TABLE(GR_DECLARE_KIND)
