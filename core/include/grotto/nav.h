// Pathfinding: ways for the spec's agent over the navigation mesh, which is the layer GROTTO_LAYER_NAV. See
// docs/navigation.md. In a library built with GROTTO_NAVIGATION=OFF, a search fails with GROTTO_INVALID.
#ifndef GROTTO_NAV_H
#define GROTTO_NAV_H

#include <grotto/query.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GROTTO_MAX_PATH_CHUNKS 8192         // that one search looks into, whether or not they are in the cache
#define GROTTO_MAX_PATH_TRIANGLES (1 << 20) // in those chunks' tiles
#define GROTTO_MAX_CLOSED_LINKS 4096

typedef struct grotto_path_def {
    double from[3], to[3];     // the agent's feet, or any point of its body above them
    const char *const *closed; // the names of links that it may not take
    size_t closed_count;
} grotto_path_def;

typedef struct grotto_path {
    double (*points)[3]; // along the floor, with a straight walk or a drop from each to the next
    size_t count;        // 0 if the agent has no way; otherwise at least 2
    double length;
} grotto_path;

// A search that would pass those limits is GROTTO_OVER_LIMIT, and never an empty path. An error's pointer is
// into the definition: /from, /to or /closed/N.
grotto_status grotto_query_path(grotto_query *query, const grotto_path_def *def, grotto_path *path,
                                grotto_error *error);
void grotto_path_free(grotto_path *path);

// ---- The same in slices, for a frame's budget or a pool's tasks

typedef struct grotto_path_search grotto_path_search;

// Makes no chunk. The definition may be freed afterwards; the cave must outlive the search.
grotto_status grotto_path_search_begin(const grotto_cave *cave, const grotto_path_def *def, grotto_path_search **search,
                                       grotto_error *error);
// Looks into about `chunks` more chunks, at least one, and sets `done` once it has filled in `path`. Each step may use
// another query and thread, but all must show the same cave and edits. How it is sliced never changes the path. After
// an error, or once it is done, the search can only be freed.
grotto_status grotto_path_search_step(grotto_path_search *search, grotto_query *query, size_t chunks, bool *done,
                                      grotto_path *path, grotto_error *error);
void grotto_path_search_free(grotto_path_search *search);

#ifdef __cplusplus
}
#endif

#endif
