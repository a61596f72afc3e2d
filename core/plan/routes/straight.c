// Straight lines. Points on the line near each `via` hold the spline to it, so that only the corner is rounded.
#include "plan/routes/route.h"

#include "base/error.h"

static grotto_status guide(const gr_leg *leg, const gr_job *job, gr_points *points) {
    const double corner = 5 * leg->scale / gr_max(gr_distance(leg->from, leg->to), 1e-9);
    if (corner > 0.22 || !(leg->from_via || leg->to_via))
        return GROTTO_OK;
    const double shares[] = {corner, 2 * corner, 1 - 2 * corner, 1 - corner};
    for (int at = 0; at < 4; at++)
        if (!GR_PUSH(job->scratch, points, gr_mix(leg->from, leg->to, shares[at])))
            return gr_no_memory(job->error);
    return GROTTO_OK;
}

const gr_route_method gr_straight_route = {.guide = guide, .exact = true};
