// Checks that a spec's links and branches can each have a door of their own at the pieces where they end.
#include "base/number.h"
#include "spec/keys/pieces.h"
#include "spec/reader.h"

static const char *const door_keys[2] = {"from_door", "to_door"};

uint32_t gr_count_pieces(const gr_spec *spec) {
    uint32_t count = 0;
    for (uint32_t at = 0; at < spec->poi_count; at++)
        count += gr_is_piece(&spec->pois[at]);
    return count;
}

// A mesh bevels a doorway's corners, which takes some of its floor. The centimetres are whole, for messages.
double gr_least_door_width(const gr_spec *spec) {
    return floor(100 * (2 * spec->agent.radius + 0.3 + spec->voxel_size) + 0.5) / 100;
}

double gr_least_door_height(const gr_spec *spec) {
    return floor(100 * (spec->agent.height + 0.2) + 0.5) / 100;
}

static const char *door_names(gr_reader *reader, const gr_piece_spec *piece) {
    const char *names = "";
    for (uint32_t at = 0; at < piece->door_count; at++)
        names = gr_choices(reader, names, gr_quoted(reader, piece->doors[at].name), at + 1 == piece->door_count);
    return names;
}

grotto_status gr_check_link_doors(gr_reader *reader, const gr_link_spec *link) {
    const gr_spec *spec = reader->spec;
    for (int end = 0; end < 2; end++) {
        const gr_poi_spec *poi = &spec->pois[gr_link_end(link, end)];
        if (!link->doors[end])
            continue;
        if (!gr_is_piece(poi))
            return gr_refuse_key(reader, door_keys[end], "names a door, but %s has no piece.",
                                 gr_quoted(reader, poi->name));
        const uint32_t door = gr_find_door(&poi->piece, link->doors[end]);
        if (door == poi->piece.door_count)
            return gr_refuse_key(reader, door_keys[end], "is %s, but %s has no such door. Use %s.",
                                 gr_quoted(reader, link->doors[end]), gr_quoted(reader, poi->name),
                                 door_names(reader, &poi->piece));
        if (link->traverse != GR_ANY && !gr_door_is_walkable(spec, &poi->piece.doors[door]))
            return gr_refuse_key(reader, door_keys[end],
                                 "is a door too small for the agent, which at this voxel size needs one %s m wide and "
                                 "%s m high. Enlarge it, or give the link \"traverse\": \"any\".",
                                 gr_number(gr_least_door_width(spec)).text, gr_number(gr_least_door_height(spec)).text);
    }
    return GROTTO_OK;
}

// What is asked of one piece's doors.
typedef struct demand {
    uint32_t named; // a bit for each door that a link names
    // The links that name none.
    uint32_t unnamed, unnamed_walks;
} demand;

static void enter_item(gr_reader *reader, const char *list, uint32_t at) {
    json_t *items = gr_enter_key(reader, list);
    gr_enter(reader, NULL, at, json_array_get(items, at));
}

static grotto_status add_demands(gr_reader *reader, const gr_spec *spec, demand *demands) {
    for (uint32_t at = 0; at < 2 * spec->link_count; at++) {
        const gr_link_spec *link = &spec->links[at / 2];
        const int end = (int)(at % 2);
        const uint32_t poi = gr_link_end(link, end);
        const uint32_t bit = link->doors[end] ? 1U << gr_find_door(&spec->pois[poi].piece, link->doors[end]) : 0;
        if (demands[poi].named & bit) {
            enter_item(reader, "links", at / 2);
            return gr_refuse_key(reader, door_keys[end], "is %s, which an earlier link takes. A door takes one link.",
                                 gr_quoted(reader, link->doors[end]));
        }
        demands[poi].named |= bit;
        demands[poi].unnamed += !bit;
        demands[poi].unnamed_walks += !bit && link->traverse != GR_ANY;
    }
    return GROTTO_OK;
}

static grotto_status check_demand(gr_reader *reader, const gr_spec *spec, uint32_t index, demand asked) {
    const gr_poi_spec *poi = &spec->pois[index];
    const uint32_t others = poi->branches + (!spec->links_listed && spec->poi_count > 1);
    const uint32_t wanted = (uint32_t)__builtin_popcount(asked.named) + asked.unnamed + others;
    uint32_t walkable = 0;
    for (uint32_t door = 0; door < poi->piece.door_count; door++)
        walkable += !(asked.named >> door & 1) && gr_door_is_walkable(spec, &poi->piece.doors[door]);
    const bool has_trail = spec->terrain.enabled && poi->kind == GR_POI_ENTRANCE;
    if (!has_trail && wanted <= poi->piece.door_count && asked.unnamed_walks + others <= walkable)
        return GROTTO_OK;
    enter_item(reader, "pois", index);
    if (has_trail)
        return gr_refuse_key(reader, "kind",
                             "cannot make a piece the way in from the terrain. Link it to an entrance.");
    gr_enter_key(reader, "piece");
    if (wanted > poi->piece.door_count)
        return gr_refuse_key(reader, "doors", "are too few: %s has %u, and its links and branches need %u.",
                             gr_quoted(reader, poi->name), poi->piece.door_count, wanted);
    return gr_refuse_key(reader, "doors",
                         "are too small for the agent: %s needs %u more that are at least %s m wide and %s m high.",
                         gr_quoted(reader, poi->name), asked.unnamed_walks + others - walkable,
                         gr_number(gr_least_door_width(spec)).text, gr_number(gr_least_door_height(spec)).text);
}

grotto_status gr_check_door_use(gr_reader *reader, const gr_spec *spec) {
    const uint32_t pieces = gr_count_pieces(spec);
    if (!pieces)
        return GROTTO_OK;
    if (pieces > GR_MAX_PIECES) {
        gr_enter_key(reader, "pois");
        return gr_refuse_excess(reader, "have %u pieces; the limit is %d.", pieces, GR_MAX_PIECES);
    }
    demand *demands = GR_ZEROED(reader->arena, demand, spec->poi_count);
    if (!demands)
        return gr_no_memory(reader->error);
    GR_TRY(add_demands(reader, spec, demands));
    for (uint32_t at = 0; at < spec->poi_count; at++)
        if (gr_is_piece(&spec->pois[at]))
            GR_TRY(check_demand(reader, spec, at, demands[at]));
    return GROTTO_OK;
}
