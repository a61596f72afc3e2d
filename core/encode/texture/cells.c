// Patterns that divide the tile: Worley's cellular noise ("A cellular texture basis function", 1996), and beds.
#include "encode/texture/canvas.h"

#include <assert.h>

enum {
    MOST_CELLS = 128, // along one side
    MOST_BEDS = 128,
};

typedef struct point {
    float x, y; // from its cell's corner
    uint32_t hash;
} point;

// The points of a cell and of the eight round it, measured from its corner.
static void gather(uint64_t key, int across, int down, int column, int row, point points[9]) {
    for (int at = 0; at < 9; at++) {
        const int right = at % 3 - 1, below = at / 3 - 1;
        const int index = (row + below + down) % down * across + (column + right + across) % across;
        const uint64_t hash = gr_hash(key, (uint64_t)index);
        points[at] = (point){(float)right + 0.5F + 0.46F * gr_chance((uint32_t)hash, 0),
                             (float)below + 0.5F + 0.46F * gr_chance((uint32_t)hash, 1), (uint32_t)(hash >> 32)};
    }
}

typedef float four __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));

// The points that may be nearest to a place in one cell.
typedef struct neighbours {
    four x[2], y[2]; // all but the ninth
    point points[9];
    int row; // of the cell, plus 1
} neighbours;

static four_ints lesser(four_ints a, four_ints b) {
    return a ^ ((a ^ b) & (b < a));
}

// The bits of a positive float sort as it does, so the lowest four can carry the point's index.
static four_ints ranks_of(const neighbours *near, int half, float x, float y) {
    const four across = near->x[half] - x, down = near->y[half] - y;
    return ((four_ints)(across * across + down * down) & ~15) | ((four_ints){0, 1, 2, 3} + 4 * half);
}

static gr_texel_cell cell_at(const neighbours *near, float x, float y) {
    const four_ints a = ranks_of(near, 0, x, y), b = ranks_of(near, 1, x, y), low = lesser(a, b), high = a ^ b ^ low;
    const point *last = &near->points[8];
    const four corner = {(last->x - x) * (last->x - x) + (last->y - y) * (last->y - y)};
    int32_t first = (((four_ints)corner)[0] & ~15) | 8, next = INT32_MAX;
    for (int lane = 0; lane < 4; lane++) {
        const int32_t loser = first > low[lane] ? first : low[lane], rival = loser < high[lane] ? loser : high[lane];
        next = rival < next ? rival : next;
        first = first < low[lane] ? first : low[lane];
    }
    const four squares = (four)(four_ints){first, next};
    const point *nearest = &near->points[first & 15];
    return (gr_texel_cell){x - nearest->x, y - nearest->y, sqrtf(squares[1]) - sqrtf(squares[0]), nearest->hash};
}

const gr_texel_cell *gr_worley(gr_canvas *canvas, int across, int down, float warp) {
    assert(across <= MOST_CELLS);
    gr_texel_cell *cells = (gr_texel_cell *)gr_take_planes(canvas, sizeof *cells / sizeof(float));
    const uint64_t key = gr_next_key(canvas);
    const float per_column = (float)across / GR_TILE, per_row = (float)down / GR_TILE;
    neighbours known[2][MOST_CELLS] = {0}; // by the row's parity, as the warp moves a texel between two rows
    for (int y = 0, at = 0; y < GR_TILE; y++) {
        for (int x = 0; x < GR_TILE; x++, at++) {
            const float u = ((float)(x + GR_TILE) + warp * canvas->warp[0][at]) * per_column,
                        v = ((float)(y + GR_TILE) + warp * canvas->warp[1][at]) * per_row;
            const int column = (int)u, row = (int)v;
            const int wrapped = column - (column >= across) * across - (column >= 2 * across) * across;
            neighbours *near = &known[row & 1][wrapped];
            if (near->row != row + 1) {
                near->row = row + 1;
                gather(key, across, down, wrapped, row, near->points);
                for (int index = 0; index < 8; index++) {
                    near->x[index / 4][index % 4] = near->points[index].x;
                    near->y[index / 4][index % 4] = near->points[index].y;
                }
            }
            cells[at] = cell_at(near, u - (float)column, v - (float)row);
        }
    }
    return cells;
}

// A line is cut once in each unit, at a random place. This is the piece that holds a point.
typedef struct piece {
    float from, to;
    uint32_t hash;
} piece;

static float cut_in(int unit, uint32_t hash) {
    return (float)unit + 0.5F + 0.46F * gr_chance(hash, 3);
}

// `hashes` has one for each of the `count` units, after which they repeat. `place` is at least 1.
static piece piece_at(const uint32_t *hashes, int count, float place) {
    int unit = (int)place;
    unit -= place < cut_in(unit, hashes[unit % count]);
    const uint32_t hash = hashes[unit % count];
    return (piece){cut_in(unit, hash), cut_in(unit + 1, hashes[(unit + 1) % count]), hash};
}

const gr_texel_bed *gr_bedding(gr_canvas *canvas, int beds, int blocks, float sway) {
    assert(beds <= MOST_BEDS && blocks <= MOST_BEDS);
    gr_texel_bed *found = (gr_texel_bed *)gr_take_planes(canvas, sizeof *found / sizeof(float));
    uint32_t hashes[2 * MOST_BEDS]; // each bed takes its joints from a run of these
    for (int at = 0; at < 2 * MOST_BEDS; at++)
        hashes[at] = (uint32_t)gr_next_key(canvas);
    const float per_bed = (float)beds / GR_TILE, per_block = (float)blocks / GR_TILE;
    for (int y = 0, at = 0; y < GR_TILE; y++) {
        for (int x = 0; x < GR_TILE; x++, at++) {
            const float v = ((float)(y + 2 * GR_TILE) + sway * canvas->warp[1][at]) * per_bed;
            const piece bed = piece_at(hashes, beds, v);
            const float lean = 0.4F * gr_chance(bed.hash, 2) * (v - bed.from) / per_bed;
            const float u =
                ((float)(x + 3 * GR_TILE) + 6 * canvas->warp[0][at] + lean) * per_block + gr_chance(bed.hash, 1);
            const piece block = piece_at(hashes + bed.hash % MOST_BEDS, blocks, u);
            found[at] = (gr_texel_bed){
                (v - bed.from) / (bed.to - bed.from), gr_minf(v - bed.from, bed.to - v) / per_bed,
                gr_minf(u - block.from, block.to - u) / per_block, bed.hash, block.hash * 0x9E3779B1U ^ bed.hash};
        }
    }
    return found;
}
