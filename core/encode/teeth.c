#include "encode/teeth.h"

// Triangles count from 1, as half-edges do. Gives the neighbour that may have become a tooth in its turn, or 0.
static uint32_t remove_tooth(const gr_mesh *mesh, const gr_half_edges *edges, gr_label_test *suits, uint8_t *labels,
                             uint32_t triangle) {
    const uint32_t *across = edges->opposites + 4 * (size_t)triangle;
    for (int base = 0; base < 3; base++) {
        const uint32_t left = across[(base + 1) % 3] / 4, right = across[(base + 2) % 3] / 4;
        if (left && right && labels[left - 1] == labels[right - 1] && labels[left - 1] != labels[triangle - 1] &&
            suits(mesh, mesh->indices + 3 * (size_t)(triangle - 1), labels[left - 1])) {
            labels[triangle - 1] = labels[left - 1];
            return across[base] / 4;
        }
    }
    return 0;
}

// Few are, so this is asked first, without a branch.
static bool is_outnumbered(const gr_half_edges *edges, const uint8_t *labels, size_t triangle) {
    int others = 0;
    for (size_t edge = 4 * triangle; edge < 4 * triangle + 3; edge++) {
        const size_t across = edges->opposites[edge] / 4;
        others += labels[(across ? across : triangle) - 1] != labels[triangle - 1];
    }
    return others >= 2;
}

// Each removal shortens the borders by an edge or more, so it ends.
void gr_remove_teeth(const gr_mesh *mesh, const gr_half_edges *edges, gr_label_test *suits, uint8_t *labels) {
    for (uint32_t first = 1; first <= mesh->triangle_count; first++)
        for (uint32_t triangle = first; triangle && is_outnumbered(edges, labels, triangle);)
            triangle = remove_tooth(mesh, edges, suits, labels, triangle);
}
