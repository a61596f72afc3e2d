// A triangle is one code byte if it continues a recent edge with a new or a recent vertex; other vertices follow as
// differences from the last such one.
//
// The decoder keeps its recent edges and vertices in two queues. Instead of searching copies of those, this notes
// when each was pushed: its place in the queue is then its age. Which form a vertex takes is close to random, so
// that choice is made with arithmetic, not branches.
#include "encode/meshopt.h"

#include <stdbool.h>
#include <string.h>

enum {
    HEADER = 0xE1,
    TABLE_SIZE = 16, // the stream's table of vertex codes: all zeros, used only for three new vertices
    LONGEST_TRIANGLE = 2 + 3 * 5,

    EDGE_AGES = 15,         // that a code can name
    THIRD_VERTEX_AGES = 13, // after a known edge; 0 means a new vertex instead
    LOOSE_VERTEX_AGES = 14, // in a triangle with no known edge, where the code is the age plus one
    BESIDE_LAST = 13,       // one below the last explicit vertex; the next code is one above it
    EXPLICIT = 15,
    THREE_NEW = 0xF0,
    LOOSE_FROM_NEW = 0xFE, // the next code starts from an explicit vertex
    FIRST_TIME = 16,       // so that a time of 0 is too old
    EDGE_SLOTS = 256,
};

typedef struct encoder {
    uint8_t *data;
    uint32_t next, last;               // the first vertex not yet used, and the last explicit one
    uint32_t edge_clock, vertex_clock; // the time of the newest
    uint32_t *vertex_times;
    // Hashed. A collision forgets an edge, which costs a byte or two.
    uint64_t *edges;
    uint32_t *edge_times;
} encoder;

#define INLINE static inline __attribute__((always_inline))

size_t gr_meshopt_triangles_bound(size_t triangle_count) {
    return 1 + triangle_count * LONGEST_TRIANGLE + TABLE_SIZE;
}

INLINE uint32_t choose(bool first, uint32_t a, uint32_t b) {
    return b ^ ((a ^ b) & -(uint32_t)first);
}

INLINE uint32_t edge_slot(uint32_t from, uint32_t to) {
    return (from * 9 + to) % EDGE_SLOTS;
}

INLINE void push_edge(encoder *e, uint32_t from, uint32_t to) {
    e->edges[edge_slot(from, to)] = (uint64_t)from << 32 | to;
    e->edge_times[edge_slot(from, to)] = ++e->edge_clock;
}

// When the edge was pushed, or 0.
INLINE uint32_t edge_time(const encoder *e, uint32_t from, uint32_t to) {
    return choose(e->edges[edge_slot(from, to)] == ((uint64_t)from << 32 | to), e->edge_times[edge_slot(from, to)], 0);
}

INLINE void push_vertex_if(encoder *e, bool wanted, uint32_t vertex) {
    e->vertex_clock += wanted;
    e->vertex_times[vertex] = choose(wanted, e->vertex_clock, e->vertex_times[vertex]);
}

// The zigzagged difference from the last explicit vertex, seven bits a byte.
INLINE void put_explicit_if(encoder *e, bool wanted, uint32_t vertex) {
    const uint32_t difference = choose(wanted, vertex - e->last, 0);
    uint32_t zigzag = difference << 1 ^ -(difference >> 31);
    for (; __builtin_expect(zigzag >> 14, 0); zigzag >>= 7)
        *e->data++ = (uint8_t)(zigzag | 0x80);
    const uint32_t two_bytes = zigzag > 0x7F;
    const uint16_t bytes = (uint16_t)((zigzag & 0x7F) | two_bytes << 7 | zigzag >> 7 << 8);
    memcpy(e->data, &bytes, sizeof bytes);
    e->data += wanted + two_bytes;
    e->last += difference;
}

// The edge from a to b is in the queue.
INLINE uint32_t put_third_vertex(encoder *e, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t age = e->vertex_clock - e->vertex_times[c], from_below_last = c - e->last + 1;
    const bool is_new = c == e->next, recent = age - 1 < THIRD_VERTEX_AGES - 1, beside = !(from_below_last & ~2U);
    const uint32_t far_code = choose(beside, BESIDE_LAST + from_below_last / 2, EXPLICIT);
    const uint32_t code = choose(recent, age, choose(is_new, 0, far_code));
    put_explicit_if(e, code == EXPLICIT, c);
    e->last = choose(code >= BESIDE_LAST, c, e->last);
    e->next += code == 0;
    push_vertex_if(e, !recent, c);
    push_edge(e, c, b);
    push_edge(e, a, c);
    return code;
}

INLINE uint32_t loose_code(encoder *e, uint32_t vertex) {
    const uint32_t age = e->vertex_clock - e->vertex_times[vertex];
    const uint32_t code = choose(age < LOOSE_VERTEX_AGES, age + 1, choose(vertex == e->next, 0, EXPLICIT));
    e->next += code == 0;
    return code;
}

// If any of the three is new, a is: two new vertices after an explicit one would read as a restart.
INLINE uint32_t put_loose_triangle(encoder *e, uint32_t a, uint32_t b, uint32_t c) {
    const bool from_new = a == e->next;
    e->next += from_new;
    const uint32_t b_code = loose_code(e, b), c_code = loose_code(e, c), codes = b_code << 4 | c_code;
    *e->data = (uint8_t)codes;
    e->data += codes != 0;
    put_explicit_if(e, !from_new, a);
    put_explicit_if(e, b_code == EXPLICIT, b);
    put_explicit_if(e, c_code == EXPLICIT, c);
    push_vertex_if(e, true, a);
    push_vertex_if(e, b_code - 1 >= LOOSE_VERTEX_AGES, b);
    push_vertex_if(e, c_code - 1 >= LOOSE_VERTEX_AGES, c);
    push_edge(e, b, a);
    push_edge(e, c, b);
    push_edge(e, a, c);
    return choose(codes, LOOSE_FROM_NEW + !from_new, THREE_NEW);
}

INLINE uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

INLINE uint32_t put_triangle(encoder *e, const uint32_t corners[3]) {
    static const uint8_t turned[] = {0, 1, 2, 0, 1};
    const uint32_t a = corners[0], b = corners[1], c = corners[2];
    // The newest of its edges, with the corner that it starts from in the low bits.
    const uint32_t newest =
        larger(larger(4 * edge_time(e, a, b), 4 * edge_time(e, b, c) + 1), 4 * edge_time(e, c, a) + 2);
    const uint32_t age = e->edge_clock - newest / 4;
    if (age < EDGE_AGES) {
        const uint8_t *turn = turned + newest % 4;
        return age << 4 | put_third_vertex(e, corners[turn[0]], corners[turn[1]], corners[turn[2]]);
    }
    const uint8_t *turn = turned + choose(b == e->next, 1, choose(c == e->next, 2, 0));
    return put_loose_triangle(e, corners[turn[0]], corners[turn[1]], corners[turn[2]]);
}

size_t gr_meshopt_triangles(const uint32_t *indices, size_t triangle_count, uint32_t *vertex_times, uint8_t *stream) {
    uint64_t edges[EDGE_SLOTS] = {0};
    uint32_t edge_times[EDGE_SLOTS] = {0};
    uint8_t *codes = stream + 1;
    encoder e = {codes + triangle_count, .edge_clock = FIRST_TIME, .vertex_clock = FIRST_TIME, .edges = edges,
                 .edge_times = edge_times};
    e.vertex_times = vertex_times;
    stream[0] = HEADER;
    for (size_t triangle = 0; triangle < triangle_count; triangle++)
        codes[triangle] = (uint8_t)put_triangle(&e, indices + 3 * triangle);
    memset(e.data, 0, TABLE_SIZE);
    return (size_t)(e.data - stream) + TABLE_SIZE;
}
