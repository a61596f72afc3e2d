// The still water that a form holds.
#include "plan/forms/builder.h"

// NULL when memory runs out.
static const gr_basin *keep_in_world(gr_form_builder *builder, const gr_basin *basins, uint32_t count) {
    gr_basin *kept = GR_ALLOC(builder->network->kept, gr_basin, count);
    builder->failed |= !kept;
    for (uint32_t at = 0; kept && at < count; at++) {
        const gr_vec3 middle = gr_out_of_frame(builder->frame, (gr_vec3){basins[at].x, 0, basins[at].z});
        kept[at] = (gr_basin){middle.x, middle.z, basins[at].radius};
    }
    return kept;
}

void gr_add_pool(gr_form_builder *builder, const gr_pool *in_frame) {
    gr_pool pool = *in_frame;
    pool.key = gr_hash(gr_hash_text(builder->frame->key, "pool"), builder->pools.count);
    pool.basins = keep_in_world(builder, pool.basins, pool.basin_count);
    pool.patches = keep_in_world(builder, pool.patches, pool.patch_count);
    pool.box = gr_box_empty();
    for (uint32_t at = 0; pool.basins && at < pool.basin_count; at++) {
        const gr_basin basin = pool.basins[at];
        pool.box = gr_box_union(pool.box, (gr_box){{basin.x - basin.radius, pool.bottom, basin.z - basin.radius},
                                                   {basin.x + basin.radius, pool.level, basin.z + basin.radius}});
    }
    builder->failed |= !GR_PUSH(builder->network->job->scratch, &builder->pools, pool);
}
