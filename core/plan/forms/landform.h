// A landform is a chamber of any form but the hall. It owns an upright cylinder of rock. Passages end at ports on that
// cylinder's side, and the landform's own walks lead from there to its spawn.
//
// Its air is a vault, which the automata shape as they do a hall, with parts added or taken away in order, and cut off
// by a floor that is a height map. This header is what the later stages read; builder.h is for writing a form.
#pragma once

#include "plan/cladding.h"
#include "plan/plan.h"

typedef struct gr_landform_type gr_landform_type;
typedef struct gr_form_builder gr_form_builder;
typedef struct gr_pool gr_pool;

// A height at which passages may enter, and the bearings from which they may: `spread` degrees either side of
// `bearing`, in the frame.
typedef struct gr_entry {
    double y, bearing, spread;
} gr_entry;

enum {
    GR_MOST_ENTRIES = 4,
    GR_FLOOR_STEPS = 256, // in a metre of the height map
};

#define GR_TALLEST_PORT 1.7 // the most height of a walk that meets a passage, in headrooms

// What is settled about a landform before any passage is routed. A point "in the frame" has its X and Z measured from
// `middle` on the axes `along` and `across`, and the world's Y.
typedef struct gr_frame {
    const gr_landform_type *form;
    uint64_t key;
    gr_vec3 middle;        // the POI's position
    gr_vec3 along, across; // level unit vectors; `along` follows one set of joints
    double span;           // the POI's radius, or the form's least
    double reach;          // the cylinder's radius
    double scale;          // multiplies the sizes that suit the default agent and voxel. At least 1
    double bottom, top;    // the Y of its lowest floor and of its highest roof, before wall detail
    double floor;          // the Y of the spawn, under `middle`
    gr_entry entries[GR_MOST_ENTRIES];
    uint32_t entry_count;
} gr_frame;

typedef enum gr_part_role {
    GR_PART_AIR,
    GR_PART_BEDROCK, // which the air of a walk cuts through
    GR_PART_COLUMN,  // bedrock that only a corridor cuts, whatever its place in the order
    GR_PART_FALLEN,  // a loose block. It takes no wall detail, and only a corridor cuts it
} gr_part_role;

// A solid, in metres from the landform's `anchor`. The distance to it is never taken to be less than that to its box,
// so it can be culled by that.
typedef struct gr_part {
    gr_part_role role;
    bool is_block;
    bool is_pillar;           // which has a coat of its own
    float centre[3], half[3]; // of its box
    union {
        float faces[GR_BLOCK_FACES][4]; // of a convex block: outward normals, and offsets
        // A rod with round ends, whose radius is a quadratic in the share of its length.
        struct {
            float start[3], axis[3]; // with Y multiplied by `flatness`
            float per_length_squared, flatness, radius[3];
        } spindle;
    };
} gr_part;

// A square height map, centred on the anchor.
typedef struct gr_floor_map {
    const int16_t *heights; // above the anchor. X runs fastest
    uint32_t side;          // odd
    double cell;
} gr_floor_map;

// The cells of a floor map from `first` to `last`, along X and Z.
typedef struct gr_floor_patch {
    uint32_t first[2], last[2];
} gr_floor_patch;

// Those in a box that is measured from the anchor.
gr_floor_patch gr_floor_patch_of(const gr_floor_map *map, gr_box box);

struct gr_landform {
    gr_frame frame;
    bool has_automaton;
    // The rest is made when its region is finished.
    uint32_t chamber; // its index there
    gr_vec3 anchor;
    gr_chamber vault; // its walls run straight down to the floor map
    gr_vec3 lid;      // the vault is cut off at a height above the anchor of lid.x X + lid.y + lid.z Z
    gr_floor_map floor;
    const gr_part *parts;
    uint32_t part_count;
    const gr_cladding *claddings;
    uint32_t cladding_count;
    const gr_pool *pools; // what they are of is left to plan/water
    uint32_t pool_count;
    // In the world. Water that leaves the roof at `pour` falls clear of every ledge to the floor under it.
    bool has_pour;
    gr_vec3 pour;
    // In the world: the ends of a line over the land, from inside the wall to its one pool, along which a stream has
    // room.
    bool has_creek;
    gr_vec3 creek[2];
    gr_vec3 debris;       // the summit of its cone or hill of fallen rock
    double debris_radius; // 0 if it has none
    double damp_depth;    // the height over the frame's `bottom` up to which its rock is dark with damp
};

// A form's row. Sizes are for a `scale` of 1.
struct gr_landform_type {
    double least_radius;            // a smaller POI is widened to this
    double seeded_radii[2];         // least and most
    double least_height;            // from `bottom` to `top`
    double height, height_a_radius; // the usual height is the first plus the second times the radius
    double sunk;                    // the share of that which is below the POI's position
    double relief;                  // its share of a hall's wall detail
    double mounds;                  // and of a hall's mounds of sediment
    float scallops, ledges, blocks; // as gr_rock_style's
    double floor_cell;              // of its height map, in voxels
    bool holds_water;               // so the seed does not choose it for a dry cave
    // Sets the frame's `floor` and entries. False if it has too little room above or below the POI's position.
    bool (*lay_out)(gr_frame *frame, const gr_clearances *clearances);
    void (*build)(gr_form_builder *builder);
};

// The farthest that wall detail moves its walls.
static inline double gr_landform_relief(const gr_clearances *clearances, const gr_landform *landform) {
    return clearances->relief * landform->frame.form->relief;
}

// The Y of the height map at a point of the world. Parts may stand on it.
double gr_landform_floor(const gr_landform *landform, gr_vec3 point);
// The distance outside a part, of a point that is measured from the anchor.
double gr_part_distance(const gr_part *part, gr_vec3 offset);
// How far a point of the world is inside the landform's walls, before wall detail, given how far it is inside the
// vault's. The floor, columns and fallen blocks do not count.
double gr_landform_depth(const gr_landform *landform, gr_vec3 point, double in_vault);
