// The field's inner loops, each compiled for several instruction sets.
#pragma once

#include "base/kernel.h"
#include "field/brackets.h"
#include "field/forms.h"
#include "field/limits.h"

enum {
    // The most bricks that are sampled in one call. They share its branches, and all that does not depend on height.
    GR_STACK = 4
};

// The cave as it is before islands are removed and solids are applied. `picks` may be NULL for none.
typedef void gr_sample_natural_fn(const gr_window *window, const uint64_t *picks, gr_batch *batch);
// The same for the window's brick that starts at this place, and those above it, whose points it fills in. `picks` is
// the first's, and may be NULL only if it is alone.
typedef void gr_sample_bricks_fn(const gr_window *window, const uint64_t *picks, const gr_place *first, uint32_t count,
                                 gr_batch *batches);
// Sets the batch's points round the place that is to be tried on each edge, which is counted from `origin`.
typedef void gr_place_probes_fn(gr_brackets *edges, int count, gr_place origin, int32_t lod, gr_batch *batch);
// Takes the values at those points, with solids and without. Returns a bit for each edge whose crossing is good enough.
typedef uint32_t gr_refine_brackets_fn(gr_brackets *edges, int count, const float *values, const float *natural);
// Digs or fills a solid. It updates the batch's values, and not its bits.
typedef void gr_apply_solid_fn(const gr_level *level, const gr_window_solid *solid, gr_batch *batch);
// Digs or fills a solid in a volume's samples from `low` to `high` inclusive. It may rewrite others of those rows,
// unchanged.
typedef void gr_carve_volume_fn(const gr_level *level, const gr_window_solid *solid, gr_place origin, const int low[3],
                                const int high[3], float *samples);
// Digs or fills a solid in both limits, within a span, and notes which samples are near its surface.
typedef void gr_carve_limits_fn(const gr_level *level, const gr_window_solid *solid, gr_place origin,
                                const gr_sample_span *span, gr_limits *limits);
// Sets the limits' rows of air from their samples, for the rows of a span.
typedef void gr_sign_limits_fn(const gr_sample_span *span, gr_limits *limits);
// Sets GR_BRICK planes of a volume's samples to solid rock.
typedef void gr_fill_with_rock_fn(float *samples);
// Sets the volume's rows of air from its samples.
typedef void gr_sign_rows_fn(const float *samples, uint64_t *rows);

GR_DECLARE_KERNEL(gr_sample_natural_fn, gr_sample_natural);
GR_DECLARE_KERNEL(gr_sample_bricks_fn, gr_sample_bricks);
GR_DECLARE_KERNEL(gr_place_probes_fn, gr_place_probes);
GR_DECLARE_KERNEL(gr_refine_brackets_fn, gr_refine_brackets);
GR_DECLARE_KERNEL(gr_apply_solid_fn, gr_apply_solid);
GR_DECLARE_KERNEL(gr_carve_volume_fn, gr_carve_volume);
GR_DECLARE_KERNEL(gr_carve_limits_fn, gr_carve_limits);
GR_DECLARE_KERNEL(gr_sign_limits_fn, gr_sign_limits);
GR_DECLARE_KERNEL(gr_fill_with_rock_fn, gr_fill_with_rock);
GR_DECLARE_KERNEL(gr_sign_rows_fn, gr_sign_rows);
