#include "dressed.h"
#include "plan/solid.h"

static const char spec[] = "{'seed': 3, 'pois': [{'position': [7, -8, 7], 'radius': 12, 'height': 7}],"
                           "'dressing': {'speleothems': 3}}";

static const gr_prop *find(const dressed *made, uint64_t id) {
    FOR_PROPS(prop, made) {
        if (prop->id == id)
            return prop;
    }
    return NULL;
}

static const gr_prop *first_of(const dressed *made, const char *kind) {
    FOR_PROPS(prop, made) {
        if (is_a(prop, kind) && !prop->top_is_far)
            return prop;
    }
    cr_log_error("there is no %s", kind);
    abort();
}

static void expect_only_removals(const dressed *before, const gr_prop *target, grotto_op op, gr_vec3 centre) {
    grotto_edit edit = {op, GROTTO_SPHERE, {centre.x, centre.y, centre.z}, .radius = 1.5};
    dressed after = dress_edited(spec, 0, &edit, false), unfiltered = dress_edited(spec, 0, &edit, true);
    cr_expect_null(find(&after, target->id), "the %s stays", target->kind);
    cr_expect_eq(after.props.count, unfiltered.props.count, "the edit changes a chunk that it is not said to touch");
    FOR_PROPS(prop, &after) {
        const gr_prop *old = find(before, prop->id);
        cr_assert(old && gr_distance(old->position, prop->position) == 0 && old->scale[1] == prop->scale[1],
                  "a %s is new, or has changed", prop->kind);
        cr_assert_gt(gr_solid_distance(&edit, prop->position), 0);
    }
    FOR_PROPS(prop, before) {
        if (gr_solid_distance(&edit, prop->position) > 1.5 && !is_a(prop, "column"))
            cr_assert(find(&after, prop->id), "a distant %s has gone", prop->kind);
    }
    dressed_free(&after);
    dressed_free(&unfiltered);
}

Test(editing, a_prop_goes_with_its_rock_and_no_other_changes) {
    dressed before = dress(spec);
    const gr_prop *boulder = first_of(&before, "boulder"), *stalactite = first_of(&before, "stalactite");
    expect_only_removals(&before, boulder, GROTTO_DIG, boulder->position);
    expect_only_removals(&before, stalactite, GROTTO_FILL, stalactite->position);
    const gr_prop *column = first_of(&before, "column");
    expect_only_removals(&before, column, GROTTO_DIG, gr_prop_point(column, (gr_vec3){0, 1, 0}));
    dressed_free(&before);
}
