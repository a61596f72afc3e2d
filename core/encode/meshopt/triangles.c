// Mode TRIANGLES. A triangle costs one byte if it shares an edge with a recent triangle and its third vertex is new,
// recent, or numbered next to the last explicit index. So the triangles are walked in spirals, turning right wherever
// possible, as in Rossignac's Edgebreaker (1999), and the vertices are numbered as they are met. Each turn of a spiral
// then runs along the vertices of the turn before in their order. Neighbours in the numbering are also neighbours on
// the wall, which makes the differences between their attributes small.
//
// The decoder keeps its recent vertices in a queue. Instead of searching a copy of that, the encoder notes the time at
// which each was pushed: a vertex's place in the queue is then its age.
#include "encode/meshopt/half_edges.h"
#include "encode/meshopt/meshopt.h"

#include <string.h>

enum {
    HEADER = 0xE1,
    TABLE_SIZE = 16, // the stream's table of vertex codes: all zeros, used only for three new vertices
    LONGEST_TRIANGLE = 2 + 3 * 5,

    QUEUE_SIZE = 16,
    EDGE_AGES = 15,         // how far back in the edge queue a code can reach
    THIRD_VERTEX_AGES = 13, // after a known edge; 0 means a new vertex instead
    UNCONNECTED_AGES = 14,  // in a triangle with no known edge, where the code is the age plus one
    NEW = 0,
    BEFORE_LAST = 13,
    AFTER_LAST = 14,
    EXPLICIT = 15,
    THREE_NEW = 0xF0,
    UNCONNECTED_FROM_NEW = 0xFE, // and one more for a triangle whose first vertex is explicit

    LONG_AGO = 1,    // a time of 0 is for a vertex that has not been met
    FIRST_TIME = 64, // so that both are too old to name
};

typedef struct vertex {
    uint32_t number, time;
} vertex;

typedef struct encoder {
    gr_half_edges edges;
    bool *done; // by triangle
    vertex *vertices;
    uint32_t *order;
    uint32_t next, last; // the first vertex number not yet given, and the last explicit index
    uint32_t vertex_clock;
    uint8_t *codes, *data;
} encoder;

#define INLINE static inline __attribute__((always_inline))

size_t gr_meshopt_triangles_bound(size_t triangle_count) {
    return 1 + triangle_count * LONGEST_TRIANGLE + TABLE_SIZE;
}

// Writes the difference from the last explicit index as a zigzag varint.
INLINE void put_explicit_index(encoder *e, uint32_t number) {
    const uint32_t difference = number - e->last;
    uint32_t value = difference << 1 ^ -(difference >> 31);
    for (; value >> 14; value >>= 7)
        *e->data++ = (uint8_t)(value | 0x80);
    const uint32_t more = value > 0x7F;
    e->data[0] = (uint8_t)(value | more << 7);
    e->data[1] = (uint8_t)(value >> 7);
    e->data += 1 + more;
    e->last = number;
}

INLINE uint32_t put_third_vertex(encoder *e, uint32_t index) {
    vertex *own = &e->vertices[index];
    if (!own->time) {
        e->order[e->next] = index;
        *own = (vertex){e->next++, ++e->vertex_clock};
        return NEW;
    }
    const uint32_t age = e->vertex_clock - own->time, step = own->number - e->last;
    if (age - 1 < THIRD_VERTEX_AGES - 1)
        return age;
    own->time = ++e->vertex_clock;
    if (step != 1 && step != UINT32_MAX) {
        put_explicit_index(e, own->number);
        return EXPLICIT;
    }
    e->last = own->number;
    return step == 1 ? AFTER_LAST : BEFORE_LAST;
}

INLINE uint32_t unconnected_code(encoder *e, uint32_t index, uint32_t ages) {
    vertex *own = &e->vertices[index];
    if (own->time)
        return e->vertex_clock - own->time < ages ? e->vertex_clock - own->time + 1 : EXPLICIT;
    e->order[e->next] = index;
    *own = (vertex){e->next++, LONG_AGO};
    return NEW;
}

// A triangle that shares no recent edge. It starts at a new vertex if it has one, since the decoder would take two new
// ones after an explicit one for a restart. Returns the half-edge that leaves the first vertex.
INLINE uint32_t put_unconnected_triangle(encoder *e, uint32_t triangle) {
    const uint32_t *starts = e->edges.starts;
    uint32_t first = 4 * triangle;
    while (first % 4 < 2 && e->vertices[starts[first]].time)
        first++;
    const uint32_t corners[3] = {starts[first], starts[first + 1], starts[gr_previous_half_edge(first)]};
    uint32_t codes[3];
    for (int corner = 0; corner < 3; corner++)
        codes[corner] = unconnected_code(e, corners[corner], corner ? UNCONNECTED_AGES : 0);
    const uint32_t others = codes[1] << 4 | codes[2];
    *e->codes++ = (uint8_t)(others ? UNCONNECTED_FROM_NEW + (codes[0] != NEW) : THREE_NEW);
    if (others)
        *e->data++ = (uint8_t)others;
    for (int corner = 0; corner < 3; corner++) {
        if (codes[corner] == EXPLICIT)
            put_explicit_index(e, e->vertices[corners[corner]].number);
        if (codes[corner] == EXPLICIT || codes[corner] == NEW)
            e->vertices[corners[corner]].time = ++e->vertex_clock;
    }
    return first;
}

// Goes on until none of the decoder's recent edges leads to a triangle that is not done.
INLINE void put_spiral(encoder *e, uint32_t triangle) {
    const uint32_t *opposites = e->edges.opposites;
    size_t entry = put_unconnected_triangle(e, triangle), previous = gr_previous_half_edge((uint32_t)entry);
    uint32_t queue[QUEUE_SIZE] = {opposites[entry]}, newest = 0; // the decoder's edge queue, as each edge's opposite
    for (;;) {
        e->done[entry / 4] = true;
        const uint32_t right = queue[++newest % QUEUE_SIZE] = opposites[entry + 1];
        const uint32_t left = queue[++newest % QUEUE_SIZE] = opposites[previous];
        uint32_t age = !e->done[right / 4];
        for (entry = age ? right : left; e->done[entry / 4]; entry = queue[(newest - age) % QUEUE_SIZE])
            if (++age == EDGE_AGES)
                return;
        previous = gr_previous_half_edge((uint32_t)entry);
        *e->codes++ = (uint8_t)(age << 4 | put_third_vertex(e, e->edges.starts[previous]));
    }
}

size_t gr_meshopt_triangles(gr_isa isa, const uint32_t *indices, uint32_t triangle_count, uint32_t vertex_count,
                            gr_arena *scratch, uint32_t *order, uint8_t *stream) {
    const gr_arena_mark mark = gr_arena_save(scratch);
    gr_half_edges edges;
    if (!gr_pair_half_edges(isa, indices, triangle_count, scratch, &edges))
        return 0;
    encoder e = {edges,
                 GR_ZEROED(scratch, bool, triangle_count + 1),
                 GR_ZEROED(scratch, vertex, vertex_count),
                 order,
                 .vertex_clock = FIRST_TIME,
                 .codes = stream + 1,
                 .data = stream + 1 + triangle_count};
    if (!e.done || !e.vertices)
        return 0;
    stream[0] = HEADER;
    e.done[0] = true;
    for (size_t first = 4; first <= 4 * (size_t)triangle_count; first += 4)
        edges.opposites[first + 3] = edges.opposites[first]; // as for the starts, so that the next is one on
    for (const bool *open = e.done, *end = open + triangle_count + 1;
         (open = memchr(open, false, (size_t)(end - open)));)
        put_spiral(&e, (uint32_t)(open - e.done));
    for (uint32_t index = 0; e.next < vertex_count; index++)
        if (!e.vertices[index].time)
            order[e.next++] = index;
    memset(e.data, 0, TABLE_SIZE);
    gr_arena_rewind(scratch, mark);
    return (size_t)(e.data - stream) + TABLE_SIZE;
}
