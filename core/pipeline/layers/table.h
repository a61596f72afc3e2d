// The builders of layers. A row NAME stands for `gr_NAME_layer`, which NAME.c defines. Files hold the layers in this
// order.
#pragma once

#include "pipeline/layers/layer.h"

// clang-format off
#define GR_LAYER_BUILDERS(X) \
    X(shell) \
    X(props) \
    X(water) \
    X(seams) \
    X(hull) \
    X(nav) \
    X(pieces)
// clang-format on

#define GR_DECLARE_LAYER(name) extern const gr_layer gr_##name##_layer;
GR_LAYER_BUILDERS(GR_DECLARE_LAYER)
