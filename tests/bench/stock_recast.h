// The yardstick for the navigation mesh.
#pragma once

#include <grotto/arrays.h>

#ifdef __cplusplus
extern "C" {
#endif

// Takes a chunk's mesh through Recast's usual steps as far as its polygons, for the default agent, at cells of 0.2 by
// 0.1 m. It is spared a border, the neighbours' triangles and the detail mesh. Returns the number of polygons.
int run_stock_recast(const grotto_mesh *mesh, float chunk_size);

#ifdef __cplusplus
}
#endif
