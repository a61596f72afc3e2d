#include "pipeline/water.h"

#include "base/error.h"
#include "dressing/water/water.h"
#include "field/memo.h"
#include "pipeline/openings.h"
#include "plan/water/waters.h"
#include "spec/generators.h"

grotto_status gr_stage_water(const grotto_cave *cave, const gr_scene *scene, grotto_edits edits, gr_chunk_field *field,
                             const gr_job *job, gr_mesh meshes[GR_LIQUIDS]) {
    memset(meshes, 0, GR_LIQUIDS * sizeof *meshes);
    if (!gr_spec_has_water(cave->resolved) || scene->content == GROTTO_ALL_ROCK)
        return GROTTO_OK;
    const gr_memo *memo = field->memo; // water reads only the marks
    gr_water_input input = {scene->key, memo ? (grotto_edits){memo->marks.items, memo->marks.count} : edits,
                            .samples = scene->content == GROTTO_GEOMETRY ? scene->volume.samples : NULL};
    if (input.samples && edits.count && gr_generator_of(cave->resolved->generator)->settled_edits) {
        grotto_content content = GROTTO_ALL_ROCK;
        gr_volume unedited = {0};
        GR_TRY(gr_chunk_field_sample_unedited(field, &content, &unedited));
        input.unedited = unedited.samples;
    }
    GR_TRY(gr_make_water(cave->dressing, &input, job, meshes));
    for (gr_liquid liquid = 0; liquid < GR_LIQUIDS; liquid++)
        GR_TRY(gr_cut_part(cave, scene->key, job, &meshes[liquid]));
    return GROTTO_OK;
}
