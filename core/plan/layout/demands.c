// Checks on what the spec asks of its graph that need no positions.
#include "plan/layout/layout.h"

#include "base/error.h"

static grotto_status check_loops(const gr_spec *spec, grotto_error *error) {
    const gr_clearances clearances = gr_clearances_of(spec);
    const double count = spec->pois_listed ? spec->poi_count : gr_seeded_count(spec, &clearances);
    const double most = count > 0 ? gr_min(GR_NEAREST_LINKED * count, (count - 1) * (count - 2) / 2) : 0;
    return spec->loops > most ? gr_refuse_loops(error, most, spec->loops) : GROTTO_OK;
}

grotto_status gr_check_graph(const gr_spec *spec, const gr_job *job) {
    GR_TRY(gr_check_gates(spec, job));
    return check_loops(spec, job->error);
}
