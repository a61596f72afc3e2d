// Stands the pieces in the network, clear of each other, of the bounds and of the chambers.
#include "base/error.h"
#include "base/trig.h"
#include "plan/pieces/pieces.h"

static bool stand(const gr_network *network, const gr_poi_spec *poi, gr_piece *piece) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_spec *spec = network->setting->spec;
    *piece = (gr_piece){
        .poi = poi,
        .centre = poi->position,
        .half = gr_scale(poi->piece.size, 0.5),
        .sine = gr_sin(poi->piece.turn),
        .cosine = gr_cos(poi->piece.turn),
        .grade = clearances->grade,
        .landing = GR_THROAT_DEPTH * clearances->voxel + spec->agent.radius,
        .doors = GR_ALLOC(network->kept, gr_door, poi->piece.door_count),
        .door_count = poi->piece.door_count,
    };
    for (uint32_t at = 0; piece->doors && at < piece->door_count; at++) {
        const gr_door_spec *door = &poi->piece.doors[at];
        piece->doors[at] = (gr_door){
            .spec = door,
            .piece = piece,
            .key = gr_hash_text(gr_node_key(spec, poi->name), door->name) | 1,
            .sill = gr_from_piece(piece, gr_sill_middle(&poi->piece, door)),
            .outwards = gr_piece_direction(piece, gr_side_normal(door->side)),
        };
    }
    return piece->doors;
}

// Whether one of `piece`'s sides has all of `other` more than `gap` beyond it.
static bool has_side_against(const gr_piece *piece, const gr_piece *other, double gap) {
    gr_box own = gr_box_empty();
    for (int corner = 0; corner < 8; corner++) {
        const gr_vec3 half = other->half;
        const gr_vec3 point = {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                               corner & 4 ? half.z : -half.z};
        own = gr_box_union(own, gr_box_around(gr_to_piece(piece, gr_from_piece(other, point)), 0));
    }
    return !gr_boxes_overlap(gr_box_grow(own, gap - 1e-6), (gr_box){gr_scale(piece->half, -1), piece->half});
}

// The error points at the POI. `format` is for its name, and then the other's.
#define REFUSE(network, poi, ...)                                                                                      \
    gr_fail_at((network)->job->error, GROTTO_IMPOSSIBLE, pointer_to(network, poi).text, __VA_ARGS__)

typedef struct pointer {
    char text[32];
} pointer;

static pointer pointer_to(const gr_network *network, const gr_poi_spec *poi) {
    pointer made;
    snprintf(made.text, sizeof made.text, "/pois/%td", poi - network->setting->spec->pois);
    return made;
}

static grotto_status check_site(const gr_network *network, const gr_piece *piece) {
    const gr_clearances *clearances = &network->setting->clearances;
    const gr_box bounds = network->setting->spec->bounds, box = gr_piece_box(piece, clearances->voxel);
    if (!gr_box_contains(bounds, box.min) || !gr_box_contains(bounds, box.max))
        return REFUSE(network, piece->poi, "The piece \"%.80s\" must be at least a voxel inside the bounds.",
                      piece->poi->name);
    const double gap = 2 * gr_casing(clearances);
    for (const gr_piece *other = network->pieces; other < piece; other++)
        if (gr_boxes_overlap(gr_piece_box(piece, gap), gr_piece_box(other, 0)) &&
            !has_side_against(piece, other, gap) && !has_side_against(other, piece, gap))
            return REFUSE(network, piece->poi,
                          "The pieces \"%.50s\" and \"%.50s\" overlap, or have less than %d cm of rock between them. "
                          "Move them apart, or make them one piece.",
                          piece->poi->name, other->poi->name, (int)ceil(100 * gap));
    return GROTTO_OK;
}

grotto_status gr_site_pieces(gr_network *network) {
    const gr_spec *spec = network->setting->spec;
    network->pieces = GR_ALLOC(network->kept, gr_piece, gr_count_pieces(spec));
    if (!network->pieces)
        return gr_no_memory(network->job->error);
    for (uint32_t poi = 0; poi < spec->poi_count; poi++) {
        if (!gr_is_piece(&spec->pois[poi]))
            continue;
        gr_piece *piece = &network->pieces[network->piece_count++];
        if (!stand(network, &spec->pois[poi], piece))
            return gr_no_memory(network->job->error);
        GR_TRY(check_site(network, piece));
    }
    return GROTTO_OK;
}

static gr_chamber chamber_of(const gr_setting *setting, const gr_piece *piece) {
    const gr_poi_spec *poi = piece->poi;
    return (gr_chamber){
        .name = poi->name,
        .kind = poi->kind,
        .position = piece->centre,
        .radius = poi->radius,
        .span = poi->radius,
        .floor = piece->centre.y - piece->half.y,
        .roof = piece->centre.y + piece->half.y,
        .reach = poi->radius + gr_porch_distance(&setting->clearances),
        .top = piece->centre.y + piece->half.y + setting->clearances.voxel,
        .has_spawn = true,
        .key = gr_node_key(setting->spec, poi->name),
        .piece = piece,
    };
}

// A casing may take a chamber's outermost bays, but it must not reach into its dome.
static grotto_status keep_off(const gr_network *network, const gr_piece *piece, const gr_chamber_def *def,
                              gr_chamber *chamber) {
    const gr_clearances *clearances = &network->setting->clearances;
    const double casing = gr_casing(clearances);
    if (!gr_boxes_overlap(gr_piece_box(piece, casing), gr_chamber_box(chamber)))
        return GROTTO_OK;
    const double room = gr_flat_distance_to_piece(piece, casing, chamber->position);
    if (room >= chamber->span ||
        gr_confine_chamber(network->setting, def, room + chamber->reach - chamber->span, chamber))
        return GROTTO_OK;
    return REFUSE(network, def->poi,
                  "\"%.50s\" would run into the piece \"%.50s\". Move them apart, or make it smaller.", chamber->name,
                  piece->poi->name);
}

grotto_status gr_make_room_for_pieces(const gr_network *network, const gr_chamber_def *defs, gr_chamber *chambers) {
    const gr_spec *spec = network->setting->spec;
    for (const gr_piece *piece = network->pieces; piece < network->pieces + network->piece_count; piece++) {
        chambers[piece->poi - spec->pois] = chamber_of(network->setting, piece);
        for (uint32_t at = 0; at < spec->poi_count; at++)
            if (!gr_is_piece(&spec->pois[at]))
                GR_TRY(keep_off(network, piece, &defs[at], &chambers[at]));
    }
    return GROTTO_OK;
}

// The cylinder only finds it in the index: gr_barred_by_piece has the exact test.
gr_slice gr_piece_slice(const gr_clearances *clearances, const gr_chamber *chamber, gr_zone zone) {
    const double half_height = chamber->piece->half.y + gr_casing(clearances);
    return (gr_slice){
        .at = chamber->position,
        .keeps_off = true,
        .body = {chamber->reach + 2 * clearances->lane, half_height, half_height},
        .zone = zone,
        .from = chamber->name,
        .piece = chamber->piece,
    };
}
