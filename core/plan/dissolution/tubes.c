// Phreatic flow. Each flooded voxel shares its water and acid among its neighbours by their differences of pressure,
// and wears the wall beside it the more, the faster the water goes. So a tube that takes more water widens faster, and
// then takes still more.
#include "base/heap.h"
#include "plan/dissolution/flow.h"

#include <assert.h>

static const float wear_rate = 0.26F; // voxels a round, at a pressure gradient of 1
static const float silting = 0.8F;    // the share of a level floor that silt shields

// Lists the nodes by rising pressure, each after the one that it was reached from, which becomes its receiver. Water
// then goes only to earlier nodes, so all of it reaches a spring however roughly the pressure was solved.
static bool rank_nodes(gr_flow *flow, uint32_t *order, uint32_t *ranks) {
    const gr_massif *massif = flow->massif;
    gr_heap heap = {0};
    for (uint32_t at = 0; at < flow->flooded_count; at++)
        ranks[at] = at < flow->spring_count ? at : GR_NO_NODE;
    for (uint32_t rank = 0; rank < flow->flooded_count; rank++) {
        assert(rank < flow->spring_count || heap.count); // the flood came from the springs
        const uint32_t at = order[rank] = rank < flow->spring_count ? rank : gr_heap_pop(&heap);
        ranks[at] = rank;
        for (int side = 0; side < 6; side++) {
            const uint32_t voxel = gr_voxel_beside(massif, flow->nodes.items[at].voxel, side),
                           other = gr_node_at(massif, voxel);
            if (other >= flow->flooded_count || ranks[other] != GR_NO_NODE)
                continue;
            ranks[other] = GR_NO_NODE - 1;
            flow->nodes.items[other].receiver = at;
            if (!gr_heap_push(massif->job->scratch, &heap, massif->pressures[voxel], other))
                return false;
        }
    }
    return true;
}

static void wear_round(gr_massif *massif, gr_flow_node *node, float gradient) {
    const float floor = (float)gr_max(0, gr_wall_facing(massif, node->voxel));
    const float wear = wear_rate * gr_acid_strength(node) * sqrtf(gradient) * (1 - silting * floor * floor);
    for (int side = 0; side <= 6; side++) {
        const uint32_t voxel = side < 6 ? gr_voxel_beside(massif, node->voxel, side) : node->voxel;
        if (gr_is_at_wall(massif, voxel))
            gr_dissolve(massif, voxel, wear * massif->solubility[voxel], &node->acid);
    }
}

static void pass_on(gr_flow *flow, const uint32_t *ranks, uint32_t at) {
    gr_massif *massif = flow->massif;
    gr_flow_node *node = &flow->nodes.items[at];
    uint32_t takers[6] = {node->receiver}, count = 0;
    double shares[6] = {1}, total = 0;
    float squares = 0;
    for (int side = 0; side < 6; side++) {
        const uint32_t voxel = gr_voxel_beside(massif, node->voxel, side), other = gr_node_at(massif, voxel);
        if (other >= flow->flooded_count || ranks[other] > ranks[at] ||
            massif->pressures[voxel] >= massif->pressures[node->voxel])
            continue;
        const float fall = massif->pressures[node->voxel] - massif->pressures[voxel];
        squares += fall * fall;
        total += shares[count] = (double)fall * gr_conductance(massif, node->voxel, voxel);
        takers[count++] = other;
    }
    if (massif->distances[node->voxel] < 1.5F)
        wear_round(massif, node, sqrtf(squares));
    for (uint32_t taker = 0; taker < count || taker == 0; taker++) {
        const double share = count ? shares[taker] / total : 1;
        flow->nodes.items[takers[taker]].water += share * node->water;
        flow->nodes.items[takers[taker]].acid += share * node->acid;
    }
}

bool gr_run_tubes(gr_flow *flow) {
    uint32_t *order = GR_ALLOC(flow->massif->job->scratch, uint32_t, flow->flooded_count);
    uint32_t *ranks = GR_ALLOC(flow->massif->job->scratch, uint32_t, flow->flooded_count);
    if (!order || !ranks || !rank_nodes(flow, order, ranks))
        return false;
    for (uint32_t rank = flow->flooded_count; rank-- > flow->spring_count;)
        if (flow->nodes.items[order[rank]].water > 1e-12)
            pass_on(flow, ranks, order[rank]);
    return true;
}
