// Building a request's path and query. The first bad argument sticks, and fails the request before it is sent.
#pragma once

#include <grotto/client.h>

typedef struct gr_target {
    char text[2048];
    size_t size;
    const char *if_match; // the id of the cave that a world must be at, or NULL
    const char *fault;
} gr_target;

// False for NULL.
bool gr_is_cave_id(const char *text);
// From a path and query that are escaped already.
gr_target gr_escaped_target(const char *path);
gr_target gr_cave_target(const char *id);
gr_target gr_image_target(const char *hash);
gr_target gr_world_target(const char *world);
__attribute__((format(printf, 2, 3))) void gr_target_add(gr_target *target, const char *format, ...);
// Starts a query parameter, up to its "=".
void gr_target_name(gr_target *target, const char *name);
void gr_target_text(gr_target *target, const char *name, const char *text);
void gr_target_numbers(gr_target *target, const char *name, const double *numbers, int count);

// These take NULL for the defaults.
void gr_target_write(gr_target *target, const grotto_write_options *options);
void gr_target_extension(gr_target *target, const grotto_output *output);
void gr_target_output(gr_target *target, const grotto_output *output);
void gr_target_extent(gr_target *target, const grotto_selection *selection);
// The extent and the level of detail.
void gr_target_selection(gr_target *target, const grotto_selection *selection);
