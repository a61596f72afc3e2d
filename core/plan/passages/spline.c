// Cubic Hermite spans whose tangents bisect each corner and are as long as the span, so that turns are round however
// unevenly the controls are spaced.
#include "plan/passages/spline.h"

static gr_vec3 step_between(const gr_controls *controls, uint32_t from, bool flat) {
    const gr_vec3 step = gr_sub(controls->items[from + 1].at, controls->items[from].at);
    return flat ? gr_flat(step) : step;
}

static gr_vec3 tangent_at(const gr_controls *controls, uint32_t span, uint32_t at, bool flat) {
    if (controls->items[at].corner)
        return gr_normalize(step_between(controls, span, flat));
    const gr_vec3 in = gr_normalize(step_between(controls, at ? at - 1 : 0, flat));
    const gr_vec3 out = gr_normalize(step_between(controls, at + 1 < controls->count ? at : at - 1, flat));
    const gr_vec3 sum = gr_add(in, out);
    return gr_normalize(gr_length(sum) > 1e-3 ? sum : (gr_vec3){in.z, 0, -in.x});
}

// Appends the span's points but its first.
static bool trace_span(const gr_controls *controls, uint32_t span, double spacing, bool flat, gr_arena *arena,
                       gr_points *trace) {
    const gr_vec3 from = controls->items[span].at, to = controls->items[span + 1].at;
    const gr_vec3 step = step_between(controls, span, flat);
    const double length = gr_length(step);
    const gr_vec3 leaving = gr_sub(gr_scale(tangent_at(controls, span, span, flat), length), step);
    const gr_vec3 arriving = gr_sub(gr_scale(tangent_at(controls, span, span + 1, flat), length), step);
    const uint32_t pieces = 2 + (uint32_t)(1.5 * length / spacing);
    for (uint32_t piece = 1; piece < pieces; piece++) {
        const double t = (double)piece / pieces;
        const gr_vec3 swerve = gr_scale(gr_sub(gr_scale(leaving, 1 - t), gr_scale(arriving, t)), t * (1 - t));
        if (!GR_PUSH(arena, trace, gr_add(gr_mix(from, to, t), swerve)))
            return false;
    }
    return GR_PUSH(arena, trace, to);
}

static double piece_length(const gr_points *trace, uint32_t piece, bool flat) {
    const gr_vec3 a = trace->items[piece], b = trace->items[piece + 1];
    return flat ? gr_flat_distance(a, b) : gr_distance(a, b);
}

typedef GR_LIST(gr_draft_station) station_list;

static bool cut_evenly(const gr_points *trace, double spacing, bool flat, gr_arena *arena, station_list *stations) {
    double length = 0, passed = 0;
    for (uint32_t piece = 0; piece + 1 < trace->count; piece++)
        length += piece_length(trace, piece, flat);
    const uint32_t steps = (uint32_t)gr_max(1, ceil(length / spacing));
    for (uint32_t step = 1, piece = 0; step < steps; step++) {
        const double wanted = length * step / steps;
        while (passed + piece_length(trace, piece, flat) < wanted)
            passed += piece_length(trace, piece++, flat);
        const double share = (wanted - passed) / piece_length(trace, piece, flat);
        if (!GR_PUSH(arena, stations,
                     (gr_draft_station){.at = gr_mix(trace->items[piece], trace->items[piece + 1], share)}))
            return false;
    }
    return GR_PUSH(arena, stations, (gr_draft_station){.at = trace->items[trace->count - 1], .pinned = true});
}

bool gr_sample_spline(const gr_controls *controls, double spacing, bool flat, gr_arena *arena, gr_draft *draft) {
    station_list stations = {0};
    gr_points trace = {0};
    if (!GR_PUSH(arena, &stations, (gr_draft_station){.at = controls->items[0].at, .pinned = true}) ||
        !GR_PUSH(arena, &trace, controls->items[0].at))
        return false;
    for (uint32_t span = 0; span + 1 < controls->count; span++) {
        if (!trace_span(controls, span, spacing, flat, arena, &trace))
            return false;
        if (!controls->items[span + 1].pinned)
            continue;
        if (!cut_evenly(&trace, spacing, flat, arena, &stations))
            return false;
        stations.items[stations.count - 1].corner = controls->items[span + 1].corner;
        trace.items[0] = controls->items[span + 1].at;
        trace.count = 1;
    }
    draft->stations = stations.items;
    draft->count = stations.count;
    return true;
}
