// Finding islands: pockets of air that are cut off from the cave, and floaters of rock that touch no other.
//
// Samples are connected when they are face to face, which every extractor respects. A body is flood-filled, into bricks
// outside the box if need be, until it meets a sample that is sure to belong to the main body or comes to an end. The
// verdict depends on the body alone, so all the chunks that hold a part of it agree.
#pragma once

#include "base/job.h"
#include "base/list.h"

// The state of 4 x 4 x 4 samples, with one bit for each in the order of a batch.
typedef struct gr_brick {
    uint64_t air;
    uint64_t kept;    // stays as it is. Set it to the samples that are sure
    uint64_t filled;  // air that becomes rock
    uint64_t removed; // rock, or filled air, that becomes air
    uint64_t seen[2]; // by the flood fill in progress: through rock, and through air
} gr_brick;

static inline uint64_t gr_brick_flips(const gr_brick *brick) {
    return brick->filled ^ brick->removed;
}

typedef struct gr_islands_def {
    gr_brick *bricks; // a box of them, with X running fastest
    int32_t size[3];
    bool fill_pockets, remove_floaters;
    bool keep_largest_air; // for a cave with no air that is sure: its largest body counts as the cave
    uint32_t most_bricks;  // a body that is in more bricks than this is kept
    // Sets `air` and `kept` of a brick outside the box, counted from its first.
    grotto_status (*sample)(void *context, const int32_t at[3], gr_brick *brick);
    void *context;
} gr_islands_def;

// Afterwards gr_brick_flips is right for every brick in the box.
grotto_status gr_find_islands(const gr_islands_def *def, const gr_job *job);
