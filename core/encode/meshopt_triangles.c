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
    AFTER_LAST = 14,        // the vertex after the last explicit one
    EXPLICIT = 15,
    THREE_NEW = 0xF0,
    LOOSE_FROM_NEW = 0xFE, // the next code starts from an explicit vertex

    EDGE_SLOTS = 256,
    TICK = 4,        // of the edge clock, which leaves two bits to name a corner
    FIRST_TIME = 64, // so that a time of 0 is too old on either clock
    BATCH = 256,     // triangles
    SAMPLED_PAIRS = 16,
};

// What follows the code bytes is first noted as a word an item, which keeps its formatting out of the main loop.
#define RAW_BYTE 0x40000000

typedef struct encoder {
    uint32_t next, last; // the first vertex not yet used, and the last explicit one
    uint32_t vertex_clock;
    uint32_t *vertex_times;
    uint64_t edge_clock;
    uint64_t *edges; // hashed, each its key plus its time; a collision forgets an edge, which costs a byte or two
    int32_t *items;  // the next: a difference from `last`, or RAW_BYTE plus a byte
} encoder;

#define INLINE static inline __attribute__((always_inline))

size_t gr_meshopt_triangles_bound(size_t triangle_count) {
    return 1 + triangle_count * LONGEST_TRIANGLE + TABLE_SIZE;
}

// The empty assembly hides the condition's consequences, which the compiler would otherwise branch on.
INLINE uint32_t choose(bool first, uint32_t a, uint32_t b) {
    __asm__("" : "+r"(a), "+r"(b));
    uint32_t chosen = first ? a : b;
    __asm__("" : "+r"(chosen));
    return chosen;
}

INLINE uint64_t *edge_slot(const encoder *e, uint32_t from, uint32_t to) {
    return &e->edges[(from * 9 + to) % EDGE_SLOTS];
}

// Two edges in one slot have keys at least 2^26 apart, which is more than the clock ever reads.
INLINE uint64_t edge_key(uint32_t from, uint32_t to) {
    return (((uint64_t)from << 24) + to) << 18;
}

INLINE void push_edge(encoder *e, uint32_t from, uint32_t to) {
    e->edge_clock += TICK;
    *edge_slot(e, from, to) = edge_key(from, to) + e->edge_clock;
}

// In ticks; vast if the slot holds another edge.
INLINE uint64_t edge_age(const encoder *e, uint32_t from, uint32_t to) {
    return edge_key(from, to) + e->edge_clock - *edge_slot(e, from, to);
}

INLINE void push_vertex_if(encoder *e, bool wanted, uint32_t vertex) {
    e->vertex_clock += wanted;
    e->vertex_times[vertex] = choose(wanted, e->vertex_clock, e->vertex_times[vertex]);
}

INLINE void put_explicit_if(encoder *e, bool wanted, uint32_t vertex) {
    *e->items = (int32_t)(vertex - e->last);
    e->items += wanted;
    e->last = choose(wanted, vertex, e->last);
}

// The edge from a to b is in the queue.
INLINE uint32_t put_third_vertex(encoder *e, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t age = e->vertex_clock - e->vertex_times[c];
    const bool recent = age - 1 < THIRD_VERTEX_AGES - 1;
    const uint32_t code = choose(recent, age, choose(c == e->next, 0, EXPLICIT - (c == e->last + 1)));
    push_vertex_if(e, !recent, c);
    put_explicit_if(e, code == EXPLICIT, c);
    e->last += code == AFTER_LAST;
    e->next += code == 0;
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
    *e->items = (int32_t)(RAW_BYTE + codes);
    e->items += codes != 0;
    put_explicit_if(e, !from_new, a);
    put_explicit_if(e, b_code == EXPLICIT, b);
    put_explicit_if(e, c_code == EXPLICIT, c);
    e->vertex_times[a] = ++e->vertex_clock;
    push_vertex_if(e, b_code - 1 >= LOOSE_VERTEX_AGES, b);
    push_vertex_if(e, c_code - 1 >= LOOSE_VERTEX_AGES, c);
    push_edge(e, b, a);
    push_edge(e, c, b);
    push_edge(e, a, c);
    return choose(codes, LOOSE_FROM_NEW + !from_new, THREE_NEW);
}

INLINE uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

INLINE uint32_t put_triangle(encoder *e, const uint32_t corners[3]) {
    const uint32_t a = corners[0], b = corners[1], c = corners[2], ring[] = {a, b, c, a, b};
    const uint64_t youngest = smaller(smaller(edge_age(e, a, b), edge_age(e, b, c) + 1), edge_age(e, c, a) + 2);
    if (youngest / TICK < EDGE_AGES) {
        const uint32_t *turned = ring + youngest % TICK;
        return (uint32_t)(youngest / TICK) << 4 | put_third_vertex(e, turned[0], turned[1], turned[2]);
    }
    const uint32_t *turned = ring + choose(b == e->next, 1, choose(c == e->next, 2, 0));
    return put_loose_triangle(e, turned[0], turned[1], turned[2]);
}

INLINE bool is_quad(const uint32_t corners[6]) {
    return corners[3] == corners[0] && corners[4] == corners[2];
}

// The second half of a quad is sure to continue the first, so it need not look for its youngest edge.
INLINE uint32_t put_second_triangle(encoder *e, const uint32_t quad[6]) {
    const uint64_t age = edge_age(e, quad[3], quad[4]) / TICK;
    if (__builtin_expect(is_quad(quad) && age < EDGE_AGES, true))
        return (uint32_t)age << 4 | put_third_vertex(e, quad[3], quad[4], quad[5]);
    return put_triangle(e, quad + 3);
}

// Only the speed depends on the answer, so a few triangles are enough to judge by.
static bool comes_in_quads(const uint32_t *indices, size_t triangle_count) {
    size_t quads = 0;
    for (size_t pair = 0; pair < smaller(triangle_count / 2, SAMPLED_PAIRS); pair++)
        quads += is_quad(indices + 6 * pair);
    return quads > SAMPLED_PAIRS * 3 / 4;
}

// A difference is zigzagged, and written seven bits a byte.
static uint8_t *format_items(const int32_t *items, size_t count, uint8_t *data) {
    for (size_t i = 0; i < count; i++) {
        const bool raw = items[i] >= RAW_BYTE;
        uint32_t value = choose(raw, 0, (uint32_t)items[i] << 1 ^ (uint32_t)(items[i] >> 31));
        for (; __builtin_expect(value >> 14, 0); value >>= 7)
            *data++ = (uint8_t)(value | 0x80);
        const uint32_t two_bytes = value > 0x7F;
        const uint16_t bytes = (uint16_t)choose(raw, (uint32_t)items[i], value + (value & ~0x7FU) + (two_bytes << 7));
        memcpy(data, &bytes, sizeof bytes);
        data += 1 + two_bytes;
    }
    return data;
}

size_t gr_meshopt_triangles(const uint32_t *indices, size_t triangle_count, uint32_t *vertex_times, uint8_t *stream) {
    uint64_t edges[EDGE_SLOTS] = {0};
    int32_t items[4 * BATCH];
    encoder e = {.vertex_clock = FIRST_TIME, .edge_clock = FIRST_TIME, .edges = edges};
    e.vertex_times = vertex_times;
    const bool in_quads = comes_in_quads(indices, triangle_count);
    stream[0] = HEADER;
    uint8_t *codes = stream + 1, *data = codes + triangle_count;
    for (size_t start = 0; start < triangle_count; start += BATCH) {
        e.items = items;
        const size_t end = smaller(start + BATCH, triangle_count);
        size_t triangle = start;
        for (; in_quads && triangle + 1 < end; triangle += 2) {
            codes[triangle] = (uint8_t)put_triangle(&e, indices + 3 * triangle);
            codes[triangle + 1] = (uint8_t)put_second_triangle(&e, indices + 3 * triangle);
        }
        for (; triangle < end; triangle++)
            codes[triangle] = (uint8_t)put_triangle(&e, indices + 3 * triangle);
        data = format_items(items, (size_t)(e.items - items), data);
    }
    memset(data, 0, TABLE_SIZE);
    return (size_t)(data - stream) + TABLE_SIZE;
}
