// Sizes each POI's chamber, adds it to the network, and decides whether it has a spawn. A spawn stands on a "pad": a
// disc of corridor in the chamber's middle, with solid rock under it.
#include "plan/layout/layout.h"

#include "base/error.h"
#include "plan/lattice.h"
#include "plan/pieces/pieces.h"

static double spread_of(const gr_chamber_def *def) {
    return def->automaton ? GR_CHAMBER_SPREAD : 1;
}

static void measure(const gr_setting *setting, const gr_chamber_def *def, gr_chamber *chamber) {
    const gr_clearances *clearances = &setting->clearances;
    const double relief = gr_chamber_relief(clearances, chamber);
    const double slack =
        relief + (def->automaton ? 0.5 * gr_min(setting->spec->automata.cell_size, chamber->span / 4) : 0);
    chamber->reach = gr_max(chamber->span * spread_of(def) + slack, gr_poi_air_radius(clearances));
    chamber->top = gr_max(chamber->floor + (chamber->roof - chamber->floor) * spread_of(def) + slack,
                          chamber->position.y + gr_poi_air_radius(clearances));
}

gr_chamber gr_shape_chamber(const gr_setting *setting, const gr_chamber_def *def) {
    const gr_clearances *clearances = &setting->clearances;
    const gr_poi_spec *poi = def->poi;
    const gr_box bounds = setting->spec->bounds;
    gr_chamber chamber = {
        .name = poi->name,
        .kind = poi->kind,
        .position = poi->position,
        .radius = poi->radius,
        .span = def->walked ? gr_max(poi->radius, clearances->lane + 0.5) : poi->radius,
        .has_spawn = def->walked,
        .key = gr_node_key(setting->spec, poi->name),
        .form = poi->form,
    };
    // A large chamber is stretched along one of the rock's fracture directions. The narrower it is, the higher.
    const double slender = gr_random(chamber.key, 3) * gr_clamp(poi->radius / 5 - 1, 0, 1);
    chamber.bearing = setting->rock.fractures[gr_hash(chamber.key, 4) & 1] + gr_random_between(chamber.key, 5, -12, 12);
    chamber.narrowing = 0.45 * slender * gr_min(1, setting->spec->walls.roughness);
    const double natural = (3.2 + 0.55 * poi->radius) * (gr_random_between(chamber.key, 1, 0.62, 1.1) + 0.5 * slender);
    double height = gr_is_given(poi->height) ? poi->height : gr_min(1.7 * poi->radius, natural);
    height = def->walked ? gr_max(height, clearances->headroom + 0.5) : height;
    chamber.floor = poi->position.y - gr_max(height / 2, gr_poi_air_radius(clearances));
    chamber.floor = def->walked ? gr_min(chamber.floor, bounds.max.y - clearances->headroom) : chamber.floor;
    chamber.floor = gr_max(chamber.floor, bounds.min.y + clearances->voxel);
    chamber.roof = gr_max(poi->position.y + height / 2, chamber.floor + (def->walked ? clearances->headroom : 0));
    measure(setting, def, &chamber);
    return chamber;
}

bool gr_confine_chamber(const gr_setting *setting, const gr_chamber_def *def, double reach, gr_chamber *chamber) {
    if (chamber->landform)
        return reach >= chamber->reach;
    const double least = gr_max(0.6 * chamber->radius, def->walked ? setting->clearances.lane + 0.5 : 0);
    chamber->span -= gr_max(0, chamber->reach - reach) / spread_of(def);
    measure(setting, def, chamber);
    return chamber->span >= least;
}

gr_slice gr_chamber_slice(const gr_clearances *clearances, const gr_chamber *chamber, gr_zone zone) {
    if (chamber->piece)
        return gr_piece_slice(clearances, chamber, zone);
    const double core = gr_poi_air_radius(clearances), base = chamber->has_spawn ? chamber->floor : chamber->position.y;
    // A landform's core is as wide as leaves room for the corridors that end on its side.
    const gr_cylinder pad = {chamber->landform ? chamber->reach - clearances->lane - 0.5 * clearances->spacing
                                               : gr_max(clearances->lane, core),
                             clearances->slab, gr_max(clearances->headroom, chamber->position.y + core - base)};
    return (gr_slice){
        .at = {chamber->position.x, base, chamber->position.z},
        .walked = chamber->has_spawn,
        .keeps_off = chamber->landform,
        .solid = chamber->landform,
        .core = chamber->has_spawn ? pad : (gr_cylinder){core, core, core},
        .body = {chamber->reach, base - chamber->floor + chamber->below, chamber->top - base},
        .junctions = {chamber->key},
        .zone = zone,
        .from = chamber->name,
    };
}

// Chambers that run into each other are one room, so they share a floor if their POIs allow it.
static grotto_status share_a_floor(const gr_network *network, gr_chamber *chamber, gr_zone zone) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_slice slice = gr_chamber_slice(clearances, chamber, zone);
    gr_neighbours near = {0};
    if (!gr_network_find(network, &slice, 0, &near))
        return gr_no_memory(network->job->error);
    const double highest =
        gr_min(chamber->position.y - gr_poi_air_radius(clearances), chamber->roof - clearances->headroom);
    double nearest = INFINITY;
    for (uint32_t at = 0; at < near.slices.count; at++) {
        const gr_slice *other = near.slices.items[at];
        const double distance = gr_flat_distance(other->at, slice.at);
        if (other->walked && !other->to && !other->solid &&
            distance < gr_min(nearest, 0.8 * (other->body.radius + chamber->reach)) && other->at.y <= highest &&
            other->at.y > slice.at.y - clearances->headroom) {
            nearest = distance;
            chamber->floor = other->at.y;
        }
    }
    return GROTTO_OK;
}

grotto_status gr_add_chamber(gr_network *network, gr_chamber chamber, gr_zone zone, gr_nodes *nodes) {
    const gr_arena_mark mark = gr_arena_save(network->job->scratch);
    if (chamber.has_spawn && !chamber.landform && !chamber.piece)
        GR_TRY(share_a_floor(network, &chamber, zone));
    gr_arena_rewind(network->job->scratch, mark);
    const gr_slice slice = gr_chamber_slice(&network->setting->clearances, &chamber, zone);
    const gr_node node = {.name = chamber.name,
                          .key = chamber.key,
                          .position = chamber.position,
                          .floor = chamber.floor,
                          .radius = chamber.span,
                          .reach = chamber.reach,
                          .zone = zone,
                          .landform = chamber.landform,
                          .piece = chamber.piece};
    if (!GR_PUSH(network->working, &network->chambers, chamber) || !GR_PUSH(network->working, nodes, node))
        return gr_no_memory(network->job->error);
    return gr_network_add_obstacle(network, &slice);
}

// The pad under a spawn is solid, so it must not plug a shaft, or hang over one.
static bool is_sound(const gr_clearances *clearances, const gr_slice *pad, const gr_neighbours *near) {
    for (uint32_t at = 0; at < near->slices.count; at++) {
        const gr_slice *other = near->slices.items[at];
        if (!other->to && other->junctions[0] == pad->junctions[0])
            continue;
        const bool beneath = other->at.y < pad->at.y &&
                             other->at.y + other->body.above > pad->at.y - clearances->slab &&
                             gr_flat_distance(other->at, pad->at) < clearances->lane + other->body.radius;
        if (beneath || gr_slices_clash(clearances, pad, other, false))
            return false;
    }
    return true;
}

grotto_status gr_find_spawns(gr_network *network) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_box inner = gr_box_grow(network->setting->spec->bounds, -gr_max(clearances->lane, clearances->headroom));
    gr_neighbours near = {0};
    for (uint32_t at = 0; at < network->chambers.count; at++) {
        gr_chamber *chamber = &network->chambers.items[at];
        if (chamber->has_spawn || chamber->span < clearances->lane + 0.5 ||
            chamber->roof - chamber->floor < clearances->headroom || !gr_box_contains(inner, chamber->position))
            continue;
        chamber->has_spawn = true;
        // Chambers go in before passages, so the two lists count alike.
        gr_slice *own = &network->obstacles.slices.items[at];
        gr_slice pad = gr_chamber_slice(clearances, chamber, own->zone);
        if (!gr_network_find(network, &pad, 0, &near))
            return gr_no_memory(network->job->error);
        chamber->has_spawn = is_sound(clearances, &pad, &near);
        if (chamber->has_spawn)
            *own = pad;
    }
    return GROTTO_OK;
}

// A wide passage that nobody walks can eat the floor all round a pad, which is then a pillar with no way off it.
static bool is_marooned(const gr_setting *setting, const gr_slice *pad, const gr_neighbours *near) {
    bool undercut = false;
    for (uint32_t at = 0; at < near->slices.count; at++) {
        const gr_slice *other = near->slices.items[at];
        const double distance = gr_flat_distance(other->at, pad->at);
        const double half_size = other->body.radius - setting->clearances.relief - setting->clearances.spacing / 4;
        if (other->to && other->walked && other->at.y == pad->at.y && distance < other->core.radius)
            return false;
        undercut |= other->to && !other->walked && distance < half_size &&
                    fabs(other->at.y - pad->at.y) + setting->spec->agent.step < half_size;
    }
    return undercut;
}

grotto_status gr_withdraw_spawns(gr_network *network) {
    const gr_spec *spec = network->setting->spec;
    gr_neighbours near = {0};
    for (uint32_t at = 0; at < spec->poi_count; at++) {
        gr_chamber *chamber = &network->chambers.items[at];
        const gr_slice *pad = &network->obstacles.slices.items[at];
        if (!chamber->has_spawn || chamber->piece || (spec->terrain.enabled && chamber->kind == GR_POI_ENTRANCE))
            continue;
        if (!gr_network_find(network, pad, 0, &near))
            return gr_no_memory(network->job->error);
        chamber->has_spawn = !is_marooned(network->setting, pad, &near);
    }
    return GROTTO_OK;
}
