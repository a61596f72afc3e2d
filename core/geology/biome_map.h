// What a map of biomes is made of, for the plan, which draws it, and for kernels/biomes.c, which reads it.
#pragma once

#include "base/list.h"
#include "geology/biomes.h"
#include "geology/phase.h"

// The middle of a patch. A place belongs to the patch whose distance from it, less its radius, is least.
typedef struct gr_patch {
    gr_vec3 centre;
    double radius;
    uint32_t biome;
} gr_patch;

enum {
    GR_MOST_PATCHES = 64 // that a map lists
};

// An upright cylinder that a POI or a link gives to its biome, with the rock round it.
typedef struct gr_claim {
    double x, z, radius, bottom, top;
    uint32_t biome;
} gr_claim;

// A bounding volume hierarchy. The claims are sorted so that each subtree is a run of them, which its root halves.
typedef struct gr_claims {
    GR_LIST(gr_claim) list;
    gr_box *boxes; // round each subtree, at the index of its root
} gr_claims;

// The Y from which depths count, on a grid in X and Z. With no `heights`, it is `origin.y` everywhere.
typedef struct gr_depth_datum {
    gr_vec3 origin;
    const float *heights; // above the origin, X running fastest
    uint32_t size[2];
    double cell_size;
    double steepest; // rise over run
} gr_depth_datum;

typedef enum gr_claim_tier {
    GR_LINK_CLAIMS,
    GR_ROOM_CLAIMS,
    GR_CLAIM_TIERS,
} gr_claim_tier;

// Lengths are metres.
struct gr_biome_map {
    const gr_spec *spec;
    double step;          // of a place
    double blend;         // half the width of a border
    double fingers;       // the most that noise moves a border along any axis
    double margin;        // how far outside a claim its border lies
    gr_phase noise[2][3]; // two octaves

    gr_biome_set patchy; // the biomes that have patches
    // If there are several: the patches, or else none, and each square of this side has one.
    gr_patch patches[GR_MOST_PATCHES];
    uint32_t patch_count;
    double patch_size, total_weight;
    uint64_t key;

    gr_biome_set banded;
    gr_depth_datum datum;
    gr_claims claims[GR_CLAIM_TIERS];
};

// A map with patches and bands, level at the top of the bounds. The spec must have its bounds and its POIs' positions.
void gr_biome_map_start(const gr_spec *spec, gr_biome_map *map);
// Sorts claims that have been listed. False when memory runs out.
bool gr_sort_claims(gr_claims *claims, gr_arena *arena);

void gr_lay_patches(gr_biome_map *map);
// These two take a box that holds some places after noise has moved them, and visit all that may have weight there.
void gr_visit_patches(const gr_biome_map *map, gr_box box, void (*visit)(void *context, const gr_patch *patch),
                      void *context);
void gr_visit_claims(const gr_biome_map *map, gr_claim_tier tier, gr_box box,
                     void (*visit)(void *context, const gr_claim *claim), void *context);

double gr_datum_at(const gr_depth_datum *datum, double x, double z);

// The least depth of a band. One that starts at 0 also takes all above the datum.
static inline double gr_band_top(const gr_biome_spec *biome) {
    return biome->depth[0] > 0 ? biome->depth[0] : -1e6;
}

static inline bool gr_is_one_biome(gr_biome_set set) {
    return !(set & (set - 1));
}

// Runs a statement for the number of each biome in a set, from the lowest.
#define GR_EACH_BIOME_IN(number, set)                                                                                  \
    for (uint32_t rest_##number = (set), (number);                                                                     \
         rest_##number && ((number) = (uint32_t)__builtin_ctz(rest_##number), true);                                   \
         rest_##number &= rest_##number - 1)
