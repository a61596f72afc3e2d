// Where a game's own rooms join a cave: its pieces, and the openings of open POIs. See docs/pieces.md.
#ifndef GROTTO_PIECES_H
#define GROTTO_PIECES_H

#include <grotto/grotto.h>

#ifdef __cplusplus
extern "C" {
#endif

// An upright rectangle.
typedef struct grotto_door {
    const char *name;    // lives as long as the cave; NULL for an opening
    double position[3];  // the middle of its sill
    double direction[3]; // level, of unit length, and out of the room
    double width, height;
    bool used; // a passage meets it; otherwise there is rock behind it
} grotto_door;

typedef struct grotto_piece_info {
    double position[3]; // the centre of its box
    double size[3];
    double turn; // degrees about Y, anticlockwise from above
    size_t door_count;
} grotto_piece_info;

// Each takes a POI's index, and returns false if that has no such thing.
bool grotto_cave_piece(const grotto_cave *cave, size_t poi, grotto_piece_info *piece);
bool grotto_cave_door(const grotto_cave *cave, size_t poi, size_t index, grotto_door *door);
// The rectangle round the hole in an open POI's shell.
bool grotto_cave_opening(const grotto_cave *cave, size_t poi, grotto_door *opening);

#ifdef __cplusplus
}
#endif

#endif
