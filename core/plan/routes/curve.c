// A spline through the link's `via` points. With none to shape it, it is one gentle arc.
#include "plan/routes/route.h"

#include "base/error.h"
#include "base/hash.h"

static grotto_status guide(const gr_leg *leg, const gr_job *job, gr_points *points) {
    if (leg->from_via || leg->to_via)
        return GROTTO_OK;
    const gr_vec3 along = gr_sub(leg->to, leg->from), across = {along.z, 0, -along.x};
    const double bow = gr_random_between(leg->key, 0, 0.08, 0.16) * (gr_hash(leg->key, 1) & 1 ? 1 : -1);
    const gr_vec3 middle = gr_add(gr_mix(leg->from, leg->to, 0.5), gr_scale(across, bow));
    return GR_PUSH(job->scratch, points, middle) ? GROTTO_OK : gr_no_memory(job->error);
}

const gr_route_method gr_curve_route = {.guide = guide};
