// The formats, layers and extras that a chunk or an export can be asked for. grotto.h includes this file.
//
// Each list is a macro that applies X to every row, so that the constants here and the names in names.h cannot
// disagree. Rows are only ever appended: their values are part of the interface.
#ifndef GROTTO_OUTPUT_H
#define GROTTO_OUTPUT_H

#include <stdbool.h>
#include <stdint.h>

// What a format can do besides holding one chunk.
enum {
    GROTTO_FORMAT_EXPORTS = 1 << 0, // hold many chunks in one file
    GROTTO_FORMAT_TAKES_MESHOPT = 1 << 1,
    GROTTO_FORMAT_TAKES_EXTRAS = 1 << 2,
    GROTTO_FORMAT_TAKES_ALL = GROTTO_FORMAT_TAKES_MESHOPT | GROTTO_FORMAT_TAKES_EXTRAS,
};

// clang-format off

// X(constant, file ending, name in prose, media type, abilities)
#define GROTTO_FORMAT_TABLE(X) \
    X(GROTTO_GLB,        "glb",  "GLB",        "model/gltf-binary",  GROTTO_FORMAT_EXPORTS | GROTTO_FORMAT_TAKES_ALL) \
    X(GROTTO_GLTF,       "gltf", "glTF",       "model/gltf+json",    GROTTO_FORMAT_EXPORTS | GROTTO_FORMAT_TAKES_ALL) \
    X(GROTTO_OBJ,        "obj",  "OBJ",        "model/obj",          GROTTO_FORMAT_EXPORTS) \
    X(GROTTO_NRRD,       "nrrd", "NRRD",       "application/x-nrrd", 0) /* a chunk's samples */ \
    X(GROTTO_PLACEMENTS, "json", "placements", "application/json",   0) /* a chunk's props */

// X(constant, bit, name, whether it is sent by default)
#define GROTTO_LAYER_TABLE(X) \
    X(GROTTO_LAYER_SHELL, 0, "shell", true)  /* the rock's surface; alone, it is the collision mesh */ \
    X(GROTTO_LAYER_PROPS, 1, "props", true)  \
    X(GROTTO_LAYER_WATER, 2, "water", true)  \
    X(GROTTO_LAYER_SEAMS, 3, "seams", false) /* close a chunk against neighbours one level coarser */ \
    X(GROTTO_LAYER_HULL,  4, "hull",  false) /* faces in the rock that keep outside light off the shell's back */ \
    X(GROTTO_LAYER_NAV,   5, "nav",   false) /* the navigation mesh, at level 0 only; see docs/navigation.md */ \
    X(GROTTO_LAYER_PIECES, 6, "pieces", false) /* plain rooms that stand in for pieces; see docs/pieces.md */

// What a GLB or glTF may carry besides positions, normals and colours. See docs/textures.md. X(constant, bit, name)
#define GROTTO_EXTRA_TABLE(X) \
    X(GROTTO_EXTRA_WEIGHTS,  0, "weights")  /* _MATERIAL_WEIGHTS: bedrock, sediment, mineral and oxide */ \
    X(GROTTO_EXTRA_SURFACE,  1, "surface")  /* _SURFACE: floor, wall or ceiling; material; stratum; openness */ \
    X(GROTTO_EXTRA_UVS,      2, "uvs")      /* box-projected, with floor, wall and ceiling as nodes of their own */ \
    X(GROTTO_EXTRA_TEXTURES, 3, "textures") /* UVs too, and images: embedded in an export, and linked from a chunk */ \
    X(GROTTO_EXTRA_BLEND,    4, "blend")    /* two textures, their shares and the wetness, for a triplanar shader */

#define GROTTO_ROW_CONSTANT(constant, ...) constant,
#define GROTTO_ROW_FLAG(constant, bit, ...) constant = 1 << (bit),
#define GROTTO_ROW_OR(constant, ...) | (constant)
#define GROTTO_ROW_OR_DEFAULT(constant, bit, name, is_default) | ((is_default) ? (constant) : 0)

typedef enum grotto_format {
    GROTTO_FORMAT_TABLE(GROTTO_ROW_CONSTANT)
} grotto_format;

enum {
    GROTTO_LAYER_TABLE(GROTTO_ROW_FLAG)
    GROTTO_DEFAULT_LAYERS = 0 GROTTO_LAYER_TABLE(GROTTO_ROW_OR_DEFAULT),
    GROTTO_ALL_LAYERS = 0 GROTTO_LAYER_TABLE(GROTTO_ROW_OR),
};

enum {
    GROTTO_EXTRA_TABLE(GROTTO_ROW_FLAG)
    GROTTO_ALL_EXTRAS = 0 GROTTO_EXTRA_TABLE(GROTTO_ROW_OR),
};

// clang-format on

// Flags for `layers`, in the library only: each leaves out the seam of one axis. See grotto_output_for_chunk.
enum {
    GROTTO_NO_SEAM_X = 1 << 16,
    GROTTO_NO_SEAM_Y = 1 << 17,
    GROTTO_NO_SEAM_Z = 1 << 18,
    GROTTO_NO_SEAMS = GROTTO_NO_SEAM_X | GROTTO_NO_SEAM_Y | GROTTO_NO_SEAM_Z,
};

#undef GROTTO_ROW_CONSTANT
#undef GROTTO_ROW_FLAG
#undef GROTTO_ROW_OR
#undef GROTTO_ROW_OR_DEFAULT

typedef struct grotto_output {
    grotto_format format;
    uint32_t layers;
    bool meshopt;    // GLB and glTF only
    uint32_t extras; // likewise
} grotto_output;

#endif
