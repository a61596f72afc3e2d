#include "target.h"

#include <float.h>
#include <grotto/names.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static void invalidate(gr_target *target, const char *fault) {
    target->fault = target->fault ? target->fault : fault;
}

void gr_target_add(gr_target *target, const char *format, ...) {
    const size_t room = sizeof target->text - target->size;
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(target->text + target->size, room, format, arguments);
    va_end(arguments);
    if (size < room)
        target->size += size;
    else
        invalidate(target, "The URL would be too long.");
}

bool gr_is_cave_id(const char *text) {
    return text && strlen(text) == GROTTO_ID_LENGTH && strspn(text, "0123456789abcdef") == GROTTO_ID_LENGTH;
}

gr_target gr_escaped_target(const char *path) {
    gr_target target = {.fault = *path == '/' ? NULL : "A path starts with a slash."};
    gr_target_add(&target, "%s", path);
    return target;
}

gr_target gr_cave_target(const char *id) {
    gr_target target = {0};
    if (gr_is_cave_id(id))
        gr_target_add(&target, "/caves/%s", id);
    else
        invalidate(&target, "A cave's id is 32 hexadecimal digits in lower case.");
    return target;
}

static void add_escaped(gr_target *target, const char *text) {
    static const char unreserved[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    for (; !target->fault && *text; text++)
        gr_target_add(target, strchr(unreserved, *text) ? "%c" : "%%%02X", (unsigned char)*text);
}

gr_target gr_image_target(const char *hash) {
    gr_target target = {0};
    gr_target_add(&target, "/textures/");
    add_escaped(&target, hash ? hash : "");
    gr_target_add(&target, ".png");
    return target;
}

gr_target gr_world_target(const char *world) {
    gr_target target = {0};
    gr_target_add(&target, "/worlds/");
    if (!world || !*world || !strcmp(world, ".") || !strcmp(world, ".."))
        invalidate(&target, "A world needs a name, other than \".\" or \"..\".");
    else
        add_escaped(&target, world);
    return target;
}

void gr_target_name(gr_target *target, const char *name) {
    gr_target_add(target, "%c%s=", strchr(target->text, '?') ? '&' : '?', name);
}

void gr_target_text(gr_target *target, const char *name, const char *text) {
    gr_target_name(target, name);
    add_escaped(target, text);
}

// jansson writes a number exactly, whatever the locale, and with no "+" that a query would turn into a space.
void gr_target_numbers(gr_target *target, const char *name, const double *numbers, int count) {
    gr_target_name(target, name);
    for (int i = 0; i < count; i++) {
        char text[32];
        json_t *number = json_real(isinf(numbers[i]) ? (numbers[i] < 0 ? -FLT_MAX : FLT_MAX) : numbers[i]);
        const size_t size = json_dumpb(number, text, sizeof text, JSON_ENCODE_ANY);
        json_decref(number);
        if (!size)
            invalidate(target, "A coordinate or a distance is not a number.");
        gr_target_add(target, "%s%.*s", i ? "," : "", (int)size, text);
    }
}

void gr_target_write(gr_target *target, const grotto_write_options *options) {
    if (!options)
        return;
    target->if_match = options->if_match;
    if (options->if_match && !gr_is_cave_id(options->if_match))
        invalidate(target, "The cave to match must be an id: 32 hexadecimal digits in lower case.");
    if (options->expires_in) {
        gr_target_name(target, "expires_in");
        gr_target_add(target, "%" PRIu32, options->expires_in);
    }
    if (options->report)
        gr_target_text(target, "report", "true");
}

void gr_target_extension(gr_target *target, const grotto_output *output) {
    const grotto_format_info *format = grotto_format_describe(output ? output->format : GROTTO_GLB);
    if (format)
        gr_target_add(target, ".%s", format->ending);
    else
        invalidate(target, "There is no such format.");
}

static void add_set(gr_target *target, const char *name, const char *const *names, uint32_t set) {
    gr_target_name(target, name);
    gr_target_add(target, "%s", grotto_names_write(names, set, ",", ",").text);
}

// Defaults are left out, so that every client asks a cache for the same URL.
void gr_target_output(gr_target *target, const grotto_output *output) {
    if (output && output->layers & ~(uint32_t)GROTTO_ALL_LAYERS)
        invalidate(target, "There is no such layer.");
    if (output && output->extras & ~(uint32_t)GROTTO_ALL_EXTRAS)
        invalidate(target, "There is no such extra.");
    if (output && output->layers && output->layers != GROTTO_DEFAULT_LAYERS)
        add_set(target, "layers", grotto_layer_names(), output->layers);
    if (output && output->extras)
        add_set(target, "extras", grotto_extra_names(), output->extras);
    if (output && output->meshopt)
        gr_target_text(target, "compression", "meshopt");
}

void gr_target_extent(gr_target *target, const grotto_selection *selection) {
    if (selection && selection->extent == GROTTO_IN_BOX) {
        gr_target_numbers(target, "min", selection->box.min, 3);
        gr_target_numbers(target, "max", selection->box.max, 3);
    } else if (selection && selection->extent == GROTTO_IN_SPHERE) {
        gr_target_numbers(target, "center", selection->center, 3);
        gr_target_numbers(target, "radius", &selection->radius, 1);
    }
}

void gr_target_selection(gr_target *target, const grotto_selection *selection) {
    gr_target_extent(target, selection);
    if (selection && selection->lod) {
        gr_target_name(target, "lod");
        gr_target_add(target, "%d", selection->lod);
    }
    if (selection && selection->lod_distance != 0)
        gr_target_numbers(target, "lod_distance", &selection->lod_distance, 1);
}
