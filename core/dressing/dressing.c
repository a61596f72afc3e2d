// Makes a cave's models, once.
#include "base/error.h"
#include "base/trig.h"
#include "dressing/dresser.h"
#include "dressing/models/sculpt.h"
#include "geology/structure.h"

#include <stdlib.h>

static grotto_status make_models(gr_dressing *dressing, gr_kind_id id, const gr_prop_colours *palette,
                                 const gr_job *job) {
    const gr_kind *kind = gr_kinds[id];
    gr_sculpt *sculpt = GR_ALLOC(job->scratch, gr_sculpt, 1);
    if (!sculpt)
        return gr_no_memory(job->error);
    dressing->variants[id] = &dressing->models[dressing->model_count];
    for (uint32_t variant = 0; variant < kind->variants; variant++) {
        gr_model *model = &dressing->models[dressing->model_count];
        *model = (gr_model){.kind = kind->name,
                            .species = kind->species,
                            .variant = kind->first_variant + variant,
                            .index = dressing->model_count++,
                            .substance = kind->substance};
        gr_sculpt_begin(sculpt, model, palette, gr_hash_cell(dressing->key, id, variant, 0), variant);
        kind->sculpt(sculpt);
        if (!gr_sculpt_finish(sculpt, &dressing->arena))
            return gr_no_memory(job->error);
    }
    return GROTTO_OK;
}

static grotto_status prepare(gr_dressing *dressing, const gr_job *job) {
    const gr_spec *spec = dressing->spec;
    const gr_structure rock = gr_structure_of(spec);
    for (int set = 0; set < 2; set++)
        dressing->fractures[set] = (gr_vec3){gr_cos(rock.fractures[set]), 0, gr_sin(rock.fractures[set])};
    const gr_prop_colours palette = gr_prop_colours_of(spec);
    for (gr_kind_id kind = 0; kind < GR_KIND_COUNT; kind++)
        if (gr_kinds[kind]->sculpt && gr_kinds[kind]->is_wanted(dressing))
            GR_TRY(make_models(dressing, kind, &palette, job));
    return GROTTO_OK;
}

grotto_status gr_dressing_create(const gr_plan *plan, const gr_field *field, const gr_job *job,
                                 gr_dressing **dressing) {
    *dressing = malloc(sizeof **dressing);
    if (!*dressing)
        return gr_no_memory(job->error);
    const gr_spec *spec = gr_plan_resolved(plan);
    **dressing = (gr_dressing){
        .plan = plan,
        .field = field,
        .spec = spec,
        .clearances = gr_clearances_of(spec),
        .key = gr_hash_text(spec->seed, "dressing"),
        .water_level = gr_plan_water_level(plan),
    };
    const grotto_status status = prepare(*dressing, job);
    if (status != GROTTO_OK) {
        gr_dressing_free(*dressing);
        *dressing = NULL;
    }
    return status;
}

void gr_dressing_free(gr_dressing *dressing) {
    if (!dressing)
        return;
    gr_arena_free(&dressing->arena);
    free(dressing);
}
