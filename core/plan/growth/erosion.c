// Channels that organise themselves, after Pytel and Mann (2015), "Procedural Modeling of Cave-like Channels", and
// Franke and Müller (2021). Flow widens a fissure, a fissure conducts as the cube of its width, and so the wider of two
// takes the water of the other.
#include "plan/growth/flow.h"

enum {
    DRAWS = 6,         // samples compared for each tributary; the highest is taken
    VISITS_A_STEP = 4, // a step's work towards the limit, in passes over all the samples
};

// The width that a fissure gains in one step by carrying one inlet's water. Widths have no unit, and start near 1.
static const double widening = 1;
static const double open_joints = 0.03;  // the share of steep fissures that start as wide as level ones
static const double seepage = 0.3;       // a tributary's flow; an inlet's is 1
static const double least_radius = 0.25; // of a channel with almost no flow, as a share of the entry's radius

static uint32_t extreme_poi(const gr_spec *spec, double up) {
    uint32_t best = 0;
    for (uint32_t poi = 1; poi < spec->poi_count; poi++)
        best = up * spec->pois[poi].position.y > up * spec->pois[best].position.y ? poi : best;
    return best;
}

static void add_pois(gr_grower *grower, gr_poi_kind kind, gr_ids *pois) {
    for (uint32_t poi = 0; poi < grower->spec->poi_count; poi++)
        if (grower->spec->pois[poi].kind == kind)
            GR_GROWER_PUSH(grower, pois, poi);
}

// The outlets come first. Where no POI is of a kind, the lowest is the outlet and the highest the inlet.
static grotto_status choose_pois(gr_grower *grower, gr_ids *pois, uint32_t *outlets) {
    const gr_spec *spec = grower->spec;
    if (!spec->poi_count)
        return gr_fail_at(grower->job->error, GROTTO_IMPOSSIBLE, grower->pointer,
                          "Erosion needs a POI for the water to leave by. Add an outlet to pois.");
    const uint32_t lowest = extreme_poi(spec, -1), highest = extreme_poi(spec, 1);
    add_pois(grower, GR_POI_OUTLET, pois);
    if (!pois->count && spec->pois[lowest].kind == GR_POI_INLET)
        return gr_fail_at(
            grower->job->error, GROTTO_IMPOSSIBLE, grower->pointer,
            "Erosion needs a POI for the water to leave by, and the lowest is an inlet. Add an outlet to pois.");
    if (!pois->count)
        GR_GROWER_PUSH(grower, pois, lowest);
    *outlets = pois->count;
    add_pois(grower, GR_POI_INLET, pois);
    if (pois->count == *outlets && highest != lowest && spec->pois[highest].kind != GR_POI_OUTLET)
        GR_GROWER_PUSH(grower, pois, highest);
    return gr_grower_status(grower);
}

static grotto_status let_water_in(gr_grower *grower, gr_groundwater *water, uint32_t outlets) {
    const gr_erosion_spec *erosion = &grower->entry->erosion;
    const gr_bedrock *rock = water->rock;
    double table = -INFINITY;
    for (uint32_t at = 0; at < rock->pois->count; at++) {
        water->samples[at] = (gr_groundwater_sample){.is_outlet = at < outlets, .inflow = at < outlets ? 0 : 1};
        table = at < outlets ? gr_max(table, grower->chambers.items[rock->pois->items[at]].node.position.y + 4) : table;
    }
    if (!gr_groundwater_flood(water, gr_is_given(erosion->water_table) ? erosion->water_table : table,
                              grower->job->scratch))
        return gr_no_memory(grower->job->error);
    for (uint32_t at = outlets; at < rock->pois->count; at++)
        if (water->ranks[at] >= water->order.count)
            return gr_fail_at(grower->job->error, GROTTO_IMPOSSIBLE, grower->pointer,
                              "Water finds no way from \"%.50s\" to an outlet. Make within or the bounds take in both, "
                              "with rock to spare.",
                              grower->chambers.items[rock->pois->items[at]].node.name);
    for (uint32_t tributary = 0; tributary < erosion->tributaries; tributary++) {
        const uint64_t key = gr_hash(gr_hash_text(grower->key, "tributaries"), tributary);
        uint32_t best = water->order.items[gr_hash(key, 0) % water->order.count];
        for (uint32_t draw = 1; draw < DRAWS; draw++) {
            const uint32_t sample = water->order.items[gr_hash(key, draw) % water->order.count];
            best = rock->samples.items[sample].y > rock->samples.items[best].y ? sample : best;
        }
        water->samples[best].inflow += water->samples[best].is_outlet ? 0 : seepage;
    }
    return GROTTO_OK;
}

static void set_width(gr_groundwater *water, double *widths, uint32_t fissure, double width) {
    widths[fissure] = width;
    water->conductances[fissure] = width * width * width / water->rock->fissures.items[fissure].length;
}

// Rock that a karst route finds cheap starts more open. Few of the joints that cross the beds are open at all.
static double first_width(const gr_grower *grower, const gr_bedrock *rock, uint32_t index) {
    const gr_fissure *fissure = &rock->fissures.items[index];
    const double drop = fabs(rock->samples.items[fissure->ends[0]].y - rock->samples.items[fissure->ends[1]].y);
    const bool tight = drop > 0.35 * fissure->length && gr_random(~grower->key, index) > open_joints;
    const double chance = 1 + 0.8 * grower->entry->erosion.porosity * gr_random_between(grower->key, index, -1, 1);
    return chance * sqrt(3 * fissure->length / fissure->cost) * (tight ? 0.2 : 1);
}

static grotto_status erode(gr_grower *grower, gr_groundwater *water, double *widths) {
    for (uint32_t step = 0; step < grower->entry->erosion.steps; step++) {
        grower->failed |= !gr_groundwater_run(water, grower->job->scratch);
        GR_TRY(gr_grower_status(grower));
        for (uint32_t at = 0; at < water->rock->fissures.count; at++)
            set_width(water, widths, at, widths[at] + widening * fabs(water->flows[at]));
    }
    return GROTTO_OK;
}

// Digs every fissure that carries water. The radius grows with the square root of its share of all the inflow.
static grotto_status dig_channels(gr_grower *grower, const gr_groundwater *water, double inflow) {
    const gr_bedrock *rock = water->rock;
    gr_skeleton skeleton = gr_bedrock_skeleton(grower, rock);
    for (uint32_t at = 0; at < rock->fissures.count; at++) {
        const uint32_t *ends = rock->fissures.items[at].ends;
        const double radius = grower->entry->radius * gr_lerp(least_radius, 1, sqrt(fabs(water->flows[at]) / inflow));
        const bool flooded = water->samples[ends[water->flows[at] < 0]].flooded;
        if (water->flows[at] != 0)
            GR_GROWER_PUSH(
                grower, &skeleton.edges,
                (gr_edge){
                    {ends[0], ends[1]}, radius, flooded ? GR_PROFILE_PHREATIC : GR_PROFILE_VADOSE, GR_EDGE_PLAIN});
    }
    return gr_dig(grower, &skeleton);
}

static grotto_status grow(gr_grower *grower) {
    gr_ids pois = {0};
    uint32_t outlets = 0;
    gr_bedrock rock;
    gr_groundwater water;
    GR_TRY(choose_pois(grower, &pois, &outlets));
    GR_TRY(gr_sample_bedrock(grower, &pois, VISITS_A_STEP * grower->entry->erosion.steps, &rock));
    double *widths = GR_ALLOC(grower->job->scratch, double, rock.fissures.count);
    if (!widths || !gr_groundwater_create(&water, &rock, grower->job->scratch))
        return gr_no_memory(grower->job->error);
    for (uint32_t at = 0; at < rock.fissures.count; at++)
        set_width(&water, widths, at, first_width(grower, &rock, at));
    GR_TRY(let_water_in(grower, &water, outlets));
    double inflow = 0;
    for (uint32_t at = 0; at < rock.samples.count; at++)
        inflow += water.samples[at].inflow;
    if (inflow == 0)
        return GROTTO_OK;
    GR_TRY(erode(grower, &water, widths));
    gr_groundwater_confine(&water, seepage);
    return dig_channels(grower, &water, inflow);
}

const gr_growth_method gr_erosion_growth = {
    .grow = grow,
    .remedy = "Give it more room, more tributaries or a smaller spacing",
};
