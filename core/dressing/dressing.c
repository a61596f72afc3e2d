// Makes a cave's models, once.
#include "base/error.h"
#include "dressing/dresser.h"
#include "dressing/models/sculpt.h"
#include "geology/structure.h"

#include <stdlib.h>

static grotto_status make_models(gr_dressing *dressing, gr_cave_kind *used, const gr_prop_colours *palette,
                                 const gr_job *job) {
    const gr_kind *kind = used->kind;
    if (dressing->model_count + kind->variants > GR_MAX_MODELS)
        return gr_fail(job->error, GROTTO_OVER_LIMIT, "The kinds of prop pass the limit of %d models.", GR_MAX_MODELS);
    gr_sculpt *sculpt = GR_ALLOC(job->scratch, gr_sculpt, 1);
    if (!sculpt)
        return gr_no_memory(job->error);
    used->models = &dressing->models[dressing->model_count];
    for (uint32_t variant = 0; variant < kind->variants; variant++) {
        gr_model *model = &dressing->models[dressing->model_count];
        *model = (gr_model){.kind = kind->name,
                            .species = kind->species,
                            .variant = kind->first_variant + variant,
                            .index = dressing->model_count++,
                            .substance = kind->substance};
        gr_sculpt_begin(sculpt, model, palette, gr_hash_cell(dressing->key, kind->salt, variant, 0), variant);
        kind->sculpt(sculpt);
        if (!gr_sculpt_finish(sculpt, &dressing->arena))
            return gr_no_memory(job->error);
    }
    return GROTTO_OK;
}

static grotto_status prepare(gr_dressing *dressing, const gr_kind *const *kinds, const gr_job *job) {
    const gr_structure structure = gr_structure_of(dressing->spec);
    gr_fracture_directions(&structure, dressing->fractures);
    const gr_prop_colours palette = gr_prop_colours_of(dressing->spec);
    for (; *kinds; kinds++) {
        gr_cave_kind used = {.kind = *kinds};
        if (!used.kind->is_wanted(dressing))
            continue;
        if (used.kind->sculpt)
            GR_TRY(make_models(dressing, &used, &palette, job));
        if (!GR_PUSH(&dressing->arena, &dressing->kinds, used))
            return gr_no_memory(job->error);
    }
    return GROTTO_OK;
}

grotto_status gr_dressing_create(const gr_plan *plan, const gr_field *field, const gr_kind *const *kinds,
                                 const gr_job *job, gr_dressing **dressing) {
    *dressing = malloc(sizeof **dressing);
    if (!*dressing)
        return gr_no_memory(job->error);
    const gr_spec *spec = gr_plan_resolved(plan);
    **dressing = (gr_dressing){
        .plan = plan,
        .field = field,
        .spec = spec,
        .clearances = gr_clearances_of(spec),
        .has_ways = gr_field_has_ways(field),
        .key = gr_hash_text(spec->seed, "dressing"),
        .water_level = gr_plan_water_level(plan),
    };
    const grotto_status status = prepare(*dressing, kinds, job);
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
