// Plans a spec that is written in a test, with ' for ".
#pragma once

#include "plan/plan.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct planned {
    grotto_spec *spec;
    gr_plan *plan; // NULL if it was refused
    const gr_region *home;
    gr_arena scratch;
    grotto_error error;
} planned;

static inline gr_job job_of(planned *cave) {
    return (gr_job){.scratch = &cave->scratch, .isa = gr_choose_isa(GROTTO_SIMD_AUTO), .error = &cave->error};
}

__attribute__((format(printf, 1, 2))) static inline planned try_plan(const char *format, ...) {
    char text[16384];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cr_assert_lt(length, (int)sizeof text);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    planned cave = {0};
    cr_assert_eq(grotto_spec_read(text, (size_t)length, &cave.spec, &cave.error), GROTTO_OK, "%s", cave.error.detail);
    const gr_job job = job_of(&cave);
    if (gr_plan_create(&cave.spec->values, &job, &cave.plan) == GROTTO_OK)
        cave.home = gr_plan_home(cave.plan);
    return cave;
}

static inline planned accepted(planned cave) {
    if (!cave.plan) {
        cr_log_error("%s", cave.error.detail);
        abort();
    }
    return cave;
}

#define must_plan(...) accepted(try_plan(__VA_ARGS__))

static inline void planned_free(planned *cave) {
    gr_plan_free(cave->plan);
    grotto_spec_free(cave->spec);
    gr_arena_free(&cave->scratch);
}

static inline double floor_of(const gr_station *station) {
    return station->centre.y - station->half_height;
}

static inline double passage_length(const gr_passage *passage) {
    double length = 0;
    for (uint32_t at = 1; at < passage->station_count; at++)
        length += gr_distance(passage->stations[at - 1].centre, passage->stations[at].centre);
    return length;
}
