// Moving a cave to the newest generator.
#include "base/error.h"
#include "pipeline/cave.h"

static grotto_status check_plan(const grotto_spec *spec, grotto_error *error) {
    grotto_worker *worker = grotto_worker_create(GROTTO_SIMD_AUTO);
    if (!worker)
        return gr_no_memory(error);
    grotto_cave *cave = NULL;
    const grotto_status status = grotto_cave_plan(spec, worker, NULL, &cave, error);
    grotto_cave_free(cave);
    grotto_worker_free(worker);
    return status;
}

static grotto_status upgrade(const gr_spec *values, grotto_spec **upgraded, grotto_error *error) {
    GR_TRY(gr_spec_upgrade(values, upgraded, error));
    const grotto_status status = check_plan(*upgraded, error);
    if (status != GROTTO_OK) {
        grotto_spec_free(*upgraded);
        *upgraded = NULL;
    }
    return status;
}

grotto_status grotto_cave_upgrade(const grotto_cave *cave, grotto_spec **upgraded, grotto_error *error) {
    if (cave->spec->values.generator == GROTTO_GENERATOR) {
        *upgraded = gr_spec_retain(cave->spec);
        return GROTTO_OK;
    }
    // What the seed chose is held to no limit until it is written down: it may then be too much text, or a link that is
    // too long. Such a cave keeps the spec that it was given, from which the seed makes the same choices again.
    const grotto_status status = upgrade(cave->resolved, upgraded, error);
    if (status == GROTTO_OK || status == GROTTO_NO_MEMORY)
        return status;
    return upgrade(&cave->spec->values, upgraded, error);
}
