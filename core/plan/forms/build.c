// Builds a region's landforms once its passages are routed, and extends those passages along the walks for the graph.
#include "base/crew.h"
#include "base/error.h"
#include "base/place.h"
#include "plan/automata/automata.h"
#include "plan/forms/builder.h"

enum {
    MOST_FLOOR_CELLS = 160, // from the middle of a floor map to its edge
    MOST_AT_ONCE = 512,     // landforms that are built before their walks are added
};

typedef GR_LIST(gr_station) stations;

// One end of a passage that is at a port.
typedef struct arrival {
    uint32_t passage, end;
    stations way;  // from the port to the spawn, without the first
    uint32_t walk; // one more than the index of the walk that ends at the port, or 0
} arrival;

// A landform is built by itself, on any thread. Its walks then join the network's passages, in the chambers' order.
typedef struct building {
    uint32_t chamber;
    GR_LIST(arrival) arrivals;
    gr_passage *walks;
    uint32_t walk_count;
    gr_arena arena; // of those and the ways
} building;

typedef struct buildings {
    const gr_network *network;
    building *items;
} buildings;

static const gr_station *end_station(const gr_passage *passage, uint32_t end) {
    return &passage->stations[end ? passage->station_count - 1 : 0];
}

static void add_port(gr_form_builder *builder, const gr_passage *passage, const gr_station *station) {
    const gr_vec3 end = passage->traverse == GR_WALK ? gr_station_floor(station) : station->centre;
    gr_port port = {gr_into_frame(builder->frame, end), gr_entry_at(builder->frame, end), *station, passage->section,
                    false};
    port.at.y = builder->frame->entries[port.entry].y;
    for (uint32_t at = 0; at < builder->ports.count; at++)
        if (gr_distance(builder->ports.items[at].at, port.at) < builder->clearances->voxel)
            return;
    builder->failed |= !GR_PUSH(builder->network->job->scratch, &builder->ports, port);
}

static bool start(gr_form_builder *builder) {
    const gr_setting *setting = builder->network->setting;
    const gr_frame *frame = builder->frame;
    gr_landform *landform = builder->landform;
    const gr_vec3 joint = gr_turn_into_frame(frame, gr_polar(1, setting->rock.fractures[0], 0));
    const gr_vec3 other =
        fabs(joint.z) > 0.01 ? joint : gr_turn_into_frame(frame, gr_polar(1, setting->rock.fractures[1], 0));
    builder->joints = gr_atan2(other.z, other.x);
    builder->bedding =
        gr_turn_into_frame(frame, gr_bedding_normal(setting->spec->seed, gr_biome_at(setting->biomes, frame->middle)));
    // On a sample, so that a floor map of one voxel a cell is sampled without blur.
    landform->anchor = gr_snapped(frame->middle, builder->clearances->voxel);
    landform->lid = (gr_vec3){0, frame->top - landform->anchor.y, 0};
    const double cell =
        gr_max(frame->form->floor_cell * gr_max(builder->clearances->voxel, 0.25), frame->reach / MOST_FLOOR_CELLS);
    landform->floor = (gr_floor_map){.side = 2 * (uint32_t)ceil(frame->reach / cell) + 3, .cell = cell};
    builder->heights =
        GR_ALLOC(builder->network->job->scratch, float, (size_t)landform->floor.side * landform->floor.side);
    return builder->heights;
}

static grotto_status finish(gr_form_builder *builder) {
    gr_network *network = builder->network;
    gr_landform *landform = builder->landform;
    const size_t cells = (size_t)landform->floor.side * landform->floor.side;
    int16_t *heights = GR_ALLOC(network->kept, int16_t, cells);
    landform->floor.heights = heights;
    landform->parts = gr_arena_copy(network->kept, builder->parts.items, builder->parts.count, sizeof(gr_part));
    landform->part_count = builder->parts.count;
    landform->claddings =
        gr_arena_copy(network->kept, builder->claddings.items, builder->claddings.count, sizeof(gr_cladding));
    landform->cladding_count = builder->claddings.count;
    landform->pools = gr_arena_copy(network->kept, builder->pools.items, builder->pools.count, sizeof(gr_pool));
    landform->pool_count = builder->pools.count;
    if (builder->failed || !heights || !landform->parts || !landform->claddings || !landform->pools)
        return gr_no_memory(network->job->error);
    for (size_t at = 0; at < cells; at++)
        heights[at] =
            (int16_t)gr_clamp((builder->heights[at] - landform->anchor.y) * GR_FLOOR_STEPS, INT16_MIN, INT16_MAX);
    const gr_spec *spec = network->setting->spec;
    if (landform->has_automaton && gr_fits_an_automaton(spec, landform->vault.span))
        landform->vault.lattice = &gr_lattice_to_come;
    return GROTTO_OK;
}

// Finds the arrival's way from this point. Each walk starts on an earlier one.
static bool trace_to_spawn(const gr_form_builder *builder, gr_vec3 point, arrival *came) {
    for (uint32_t before = builder->walks.count;
         before > 0 && gr_distance(point, gr_spawn_of(builder->frame)) > 0.01;) {
        uint32_t walk = 0, station = 0;
        double least = INFINITY;
        for (uint32_t earlier = 0; earlier < before; earlier++) {
            for (uint32_t at = 0; at < builder->walks.items[earlier].count; at++) {
                const double distance = gr_distance(builder->walks.items[earlier].points[at], point);
                walk = distance < least ? earlier : walk;
                station = distance < least ? at : station;
                least = gr_min(least, distance);
            }
        }
        const uint32_t passage = builder->walks.items[walk].passage;
        came->walk = came->walk ? came->walk : passage + 1;
        while (station-- > 0)
            if (!GR_PUSH(builder->network->working, &came->way,
                         builder->network->passages.items[passage].stations[station]))
                return false;
        point = builder->walks.items[walk].points[0];
        before = walk;
    }
    return true;
}

static bool extend(gr_network *network, const building *made, arrival came) {
    gr_arena *kept = network->kept;
    gr_passage *passage = &network->passages.items[came.passage],
               *walk = came.walk ? &made->walks[came.walk - 1] : NULL;
    gr_passage whole = passage->whole ? *passage->whole : *passage;
    const stations way = came.way;
    gr_station *all = GR_ALLOC(kept, gr_station, whole.station_count + way.count);
    if (!all)
        return false;
    const uint32_t shift = came.end ? 0 : way.count;
    memcpy(all + shift, whole.stations, whole.station_count * sizeof *all);
    for (uint32_t at = 0; at < way.count; at++)
        all[came.end ? whole.station_count + at : way.count - 1 - at] = way.items[at];
    whole.stations = all;
    whole.station_count += way.count;
    whole.door += whole.door ? shift : 0;
    whole.lip += whole.lip ? shift : 0;
    whole.lead_in += shift;
    *(came.end ? &whole.end : &whole.start) = network->chambers.items[made->chamber].landform->frame.middle;
    passage->whole = gr_arena_copy(kept, &whole, 1, sizeof whole);
    if (walk && !walk->whole)
        walk->whole = passage->whole;
    return passage->whole;
}

static grotto_status build(void *work, uint32_t index, gr_arena *kept, const gr_job *job) {
    const buildings *all = work;
    building *made = &all->items[index];
    const gr_passage *passages = all->network->passages.items;
    // It holds this landform's walks, and no other passage.
    gr_network own = {all->network->setting, job, kept, &made->arena, .chambers = all->network->chambers};
    gr_landform *landform = own.chambers.items[made->chamber].landform;
    gr_form_builder builder = {&own, &own.setting->clearances, landform, &landform->frame, .chamber = made->chamber};
    if (!start(&builder))
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < made->arrivals.count; at++) {
        const arrival *came = &made->arrivals.items[at];
        add_port(&builder, &passages[came->passage], end_station(&passages[came->passage], came->end));
    }
    landform->frame.form->build(&builder);
    GR_TRY(finish(&builder));
    for (uint32_t at = 0; at < made->arrivals.count; at++) {
        arrival *came = &made->arrivals.items[at];
        const gr_vec3 port = gr_station_floor(end_station(&passages[came->passage], came->end));
        if (!trace_to_spawn(&builder, gr_into_frame(builder.frame, port), came))
            return gr_no_memory(job->error);
    }
    made->walks = own.passages.items;
    made->walk_count = own.passages.count;
    return GROTTO_OK;
}

static bool add_walks(gr_network *network, const building *made) {
    bool complete = true;
    for (uint32_t at = 0; complete && at < made->arrivals.count; at++)
        complete = extend(network, made, made->arrivals.items[at]);
    for (uint32_t at = 0; complete && at < made->walk_count; at++)
        complete = GR_PUSH_LARGE(network->working, &network->passages, made->walks[at]);
    return complete;
}

static grotto_status build_some(gr_network *network, building *first, uint32_t count) {
    grotto_status status = gr_for_each(network->job, count, build, &(buildings){network, first}, network->kept);
    for (building *made = first; made < first + count; made++) {
        if (status == GROTTO_OK && !add_walks(network, made))
            status = gr_no_memory(network->job->error);
        gr_arena_free(&made->arena);
    }
    return status;
}

grotto_status gr_build_landforms(gr_network *network) {
    const gr_job *job = network->job;
    building *all = GR_ZEROED(job->scratch, building, network->chambers.count);
    if (!all)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < network->chambers.count; at++) {
        all[at].chamber = at;
        if (network->chambers.items[at].landform)
            network->chambers.items[at].landform->chamber = at;
    }
    for (uint32_t at = 0; at < 2 * network->passages.count; at++) {
        const gr_landform *landform = network->passages.items[at / 2].landforms[at % 2];
        if (landform && !GR_PUSH(job->scratch, &all[landform->chamber].arrivals, (arrival){at / 2, .end = at % 2}))
            return gr_no_memory(job->error);
    }
    uint32_t count = 0;
    for (uint32_t at = 0; at < network->chambers.count; at++)
        if (network->chambers.items[at].landform)
            all[count++] = all[at];
    for (uint32_t first = 0; first < count; first += MOST_AT_ONCE)
        GR_TRY(build_some(network, all + first, (uint32_t)gr_min(count - first, MOST_AT_ONCE)));
    return GROTTO_OK;
}
