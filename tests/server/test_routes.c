// The table of routes and api/openapi.yaml must say the same.
#include "http/assets.h"
#include "http/routes.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <jansson.h>
#include <string.h>

static void check_parameters(const json_t *description, const json_t *operation, const route *row) {
    const json_t *shared = json_object_get(json_object_get(description, "components"), "parameters");
    uint32_t undescribed = row->parameters == ANY_PARAMETERS ? 0 : row->parameters;
    const json_t *references = json_object_get(operation, "parameters");
    for (size_t i = 0; i < json_array_size(references); i++) {
        const char *target = json_string_value(json_object_get(json_array_get(references, i), "$ref")), *name, *place;
        cr_assert(target, "%s %s has a parameter that is not among the components", row->method, row->path);
        cr_assert_eq(
            json_unpack(json_object_get(shared, strrchr(target, '/') + 1), "{ssss}", "name", &name, "in", &place), 0);
        if (strcmp(place, "query") != 0)
            continue;
        uint32_t rest = undescribed;
        while (rest && strcmp(parameter_name((parameter)rest), name) != 0)
            rest &= rest - 1;
        cr_assert(rest, "%s %s does not take %s", row->method, row->path, name);
        undescribed &= ~(rest & -rest);
    }
    if (undescribed)
        cr_assert_fail("%s %s also takes %s", row->method, row->path, parameter_name((parameter)undescribed));
}

Test(routes, agree_with_the_description) {
    json_t *description =
        json_loadb((const char *)api_assets->start, (size_t)(api_assets->end - api_assets->start), 0, NULL);
    json_t *paths = json_object_get(description, "paths"), *operations;
    for (const route *row = routes; row < routes + route_count; row++) {
        char method[8] = "";
        for (size_t i = 0; row->method[i]; i++)
            method[i] = (char)tolower(row->method[i]);
        const json_t *operation = json_object_get(json_object_get(paths, row->path), method);
        cr_assert(operation, "%s %s is not described", row->method, row->path);
        cr_assert_eq(json_object_get(operation, "security") != NULL, row->audience == FOR_ANYONE, "%s", row->path);
        check_parameters(description, operation, row);
    }
    size_t described = 0;
    const char *path;
    json_object_foreach(paths, path, operations) {
        described += json_object_size(operations);
    }
    cr_assert_eq(described, route_count);
    json_decref(description);
}
