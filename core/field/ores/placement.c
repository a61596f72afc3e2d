// Each deposit tries sites until one holds it: first the best kind, well apart from the others, and then any.
#include "base/error.h"
#include "base/hash.h"
#include "base/number.h"
#include "field/ores/sizing.h"

enum {
    FUSSY_TRIES = 300,
    TRIES = 1500,      // most end within microseconds, at a point in rock or in the wrong stratum
    MOST_SIZINGS = 40, // of those that do find a site; each takes a good part of a millisecond
};

typedef struct placer {
    const gr_ore_request *request;
    gr_prospector prospector;
    gr_arena *arena;
    gr_deposit_set *placed;
    gr_ids found;
    gr_neighbours neighbours; // of the deposit that is being tried
} placer;

static bool add_neighbours(placer *place, const gr_deposit_set *set, gr_box box) {
    gr_arena *arena = &place->prospector.arena;
    bool complete = gr_index_find(&set->index, box, arena, &place->found);
    for (uint32_t at = 0; complete && at < place->found.count; at++)
        complete = GR_PUSH(arena, &place->neighbours, &set->deposits.items[place->found.items[at]]);
    return complete;
}

static void find_neighbours(placer *place, gr_box box) {
    const gr_deposit_set *earlier = place->request->earlier;
    place->neighbours.count = 0;
    if (!add_neighbours(place, place->placed, box) || (earlier && !add_neighbours(place, earlier, box)))
        place->prospector.status = gr_no_memory(place->prospector.job->error);
}

static bool is_crowded(placer *place, gr_vec3 point, double gap) {
    find_neighbours(place, gr_box_around(point, gap));
    for (uint32_t at = 0; at < place->neighbours.count; at++)
        if (gr_distance(place->neighbours.items[at]->position, point) < gap)
            return true;
    return false;
}

static bool find_room(placer *place, gr_ore_search *search, uint64_t key, gr_deposit *deposit) {
    for (int try = 0, sizings = 0; try < TRIES && sizings < MOST_SIZINGS && place->prospector.status == GROTTO_OK;
         try++) {
        const bool fussy = try < FUSSY_TRIES && sizings < MOST_SIZINGS / 2;
        const double gap = fussy ? 2 * (search->reach + search->radius) * 16 / (16 + try) : search->radius;
        if (!gr_try_site(search, gr_hash(key, (uint64_t)try), fussy, deposit) ||
            is_crowded(place, deposit->position, gr_max(gap, search->radius)))
            continue;
        sizings++;
        find_neighbours(place, gr_sizing_box(search, deposit));
        if (gr_size_deposit(search, &place->neighbours, deposit))
            return true;
    }
    return false;
}

static grotto_status refuse(const gr_ore_search *search, uint32_t found) {
    const gr_ore_spec *ore = search->ore;
    grotto_error *error = search->prospector->job->error;
    const char *fault = !search->biomes && ore->stratum.by ? "/stratum" : "";
    char pointer[64], name[48];
    if (ore->biome) {
        snprintf(pointer, sizeof pointer, "/biomes/%u/ores/%u%s", ore->biome - 1, ore->index, fault);
        snprintf(name, sizeof name, "biomes[%u].ores[%u]", ore->biome - 1, ore->index);
    } else {
        snprintf(pointer, sizeof pointer, "/ores/%u%s", ore->index, fault);
        snprintf(name, sizeof name, "ores[%u]", ore->index);
    }
    if (!search->biomes)
        return gr_fail_at(
            error, GROTTO_IMPOSSIBLE, pointer,
            ore->stratum.by ? "%s.stratum names a material of which the %s has no stratum. List one in geology.strata."
                            : "%s has no stratum in the %s that can be dug. Give it a stratum.",
            name, ore->biome ? "biome" : "cave");
    return gr_fail_at(
        error, GROTTO_IMPOSSIBLE, pointer,
        "%s has room for %u of its %u deposits of %s cubic metres %s%s%s%s%s. Ask for fewer or smaller ones, %s.", name,
        found, ore->count, gr_number(ore->volume).text, ore->hidden ? "in the rock" : "on the walls",
        search->room ? " of one of its POIs" : "", ore->depth_count ? " at that depth" : "",
        ore->stratum.by ? " in that stratum" : "", ore->biome ? " in that biome" : "",
        ore->hidden ? "or widen the bounds" : "or let them be hidden");
}

// A region need not hold a given biome.
static bool may_go_without(const placer *place, const gr_ore_search *search) {
    const gr_field *field = place->prospector.field;
    return search->biomes && search->biomes != (1U << field->spec->biome_count) - 1 && place->request->regional;
}

static grotto_status place_all(placer *place, gr_ore_search *search, gr_deposit deposit, uint64_t key) {
    const gr_job *job = place->prospector.job;
    for (uint32_t at = 0; at < search->ore->count; at++) {
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        bool found = find_room(place, search, gr_hash(key, at), &deposit);
        // A region whose walls are too few, or lie at other depths, still has its ore.
        if (!found && place->request->regional && !deposit.hidden) {
            deposit.hidden = true;
            found = find_room(place, search, gr_hash(key, at), &deposit);
        }
        GR_TRY(place->prospector.status);
        if (!found)
            return place->request->strict && !may_go_without(place, search) ? refuse(search, at) : GROTTO_OK;
        if (!GR_PUSH(place->arena, &place->placed->deposits, deposit) ||
            !gr_index_add(&place->placed->index, place->arena, deposit.box))
            return gr_no_memory(job->error);
    }
    return GROTTO_OK;
}

// An entry's key follows from its material, so that adding another ore moves none that it does not crowd.
static grotto_status place_entry(placer *place, uint32_t index) {
    const gr_field *field = place->prospector.field;
    const gr_spec *spec = field->spec;
    const gr_ore_spec *ore = &spec->ores[index];
    uint64_t key = gr_hash_text(place->request->key, gr_material_name(spec, ore->material));
    for (uint32_t before = 0; before < index; before++)
        key = spec->ores[before].material == ore->material ? gr_hash(key, 0) : key;
    if (ore->biome && !ore->poi_count &&
        !(gr_biomes_near(field->levels[0].biomes, place->request->limits) >> ore->biome & 1))
        return GROTTO_OK;
    for (uint32_t at = 0; ore->count && (at < ore->poi_count || at == 0); at++) {
        const gr_chamber *room = ore->poi_count ? gr_plan_poi(field->plan, ore->pois[at]) : NULL;
        const gr_deposit deposit = {.ore = index,
                                    .poi = room ? ore->pois[at] + 1 : 0,
                                    .material = (uint8_t)ore->material,
                                    .hidden = ore->hidden};
        const gr_arena_mark mark = gr_arena_save(place->prospector.job->scratch);
        gr_ore_search search;
        GR_TRY(gr_start_ore_search(&place->prospector, ore, room, place->request->limits, &search));
        GR_TRY(place_all(place, &search, deposit, gr_hash_text(key, room ? room->name : "")));
        gr_arena_rewind(place->prospector.job->scratch, mark);
    }
    return GROTTO_OK;
}

grotto_status gr_place_ores(const gr_field *field, const gr_ore_request *request, const gr_job *job, gr_arena *arena,
                            gr_deposit_set *placed) {
    placer place = {request, {.field = field, .job = job}, arena, .placed = placed};
    grotto_status status = GROTTO_OK;
    for (uint32_t at = 0; status == GROTTO_OK && at < field->spec->ore_count; at++)
        if (gr_is_regional(field->spec, &field->spec->ores[at]) == request->regional)
            status = place_entry(&place, at);
    gr_arena_free(&place.prospector.arena);
    return status;
}
