// Turns a piece, and shares out its doors, so that each link leaves by a door that faces where it goes.
#include "base/error.h"
#include "base/trig.h"
#include "plan/pieces/pieces.h"

enum {
    TURNS = 120, // tried, evenly spaced
    NEAREST = 3, // POIs that a piece is turned to when the links are left to the seed
};

// One link's end at the piece.
typedef struct target {
    uint32_t link;
    int end;
    uint32_t poi;  // at its other end
    gr_vec3 point; // that it makes for; X is NaN if that is not placed yet
    bool walked;
    uint32_t named; // its door's index, or the count of doors if it names none
    uint32_t door;  // as chosen
} target;

typedef struct facing {
    const gr_spec *spec;
    const gr_poi_spec *poi;
    target targets[GR_MAX_DOORS];
    uint32_t count;
} facing;

static void add_nearest(facing *face, const gr_poi_spec *pois) {
    const uint32_t doors = face->poi->piece.door_count;
    for (double beyond = 0; face->count < NEAREST && face->count + face->poi->branches < doors;) {
        target next = {.named = doors};
        double least = INFINITY;
        for (uint32_t at = 0; at < face->spec->poi_count; at++) {
            const double distance = gr_distance(pois[at].position, face->poi->position);
            next.point = distance > beyond && distance < least ? pois[at].position : next.point;
            least = distance > beyond ? gr_min(least, distance) : least;
        }
        if (isinf(least))
            return;
        face->targets[face->count++] = next;
        beyond = least;
    }
}

static void find_targets(const gr_spec *spec, const gr_poi_spec *pois, uint32_t poi, facing *face) {
    *face = (facing){spec, .poi = &pois[poi]};
    const gr_piece_spec *piece = &face->poi->piece;
    for (uint32_t at = 0; at < 2 * spec->link_count; at++) {
        const gr_link_spec *link = &spec->links[at / 2];
        const int end = (int)(at % 2);
        if (gr_link_end(link, end) != poi)
            continue;
        const uint32_t other = gr_link_end(link, !end);
        face->targets[face->count++] = (target){
            .link = at / 2,
            .end = end,
            .poi = other,
            .point = link->via_count ? link->via[end ? link->via_count - 1 : 0] : pois[other].position,
            .walked = link->traverse != GR_ANY,
            .named = link->doors[end] ? gr_find_door(piece, link->doors[end]) : piece->door_count,
        };
    }
    if (!spec->links_listed)
        add_nearest(face, pois);
}

// Near 1 for a door that looks straight at the target, and -1 for one that looks away. A door whose way out leaves the
// bounds is worse than either.
static double fit(const facing *face, const gr_piece *turned, uint32_t door, const target *aim) {
    const gr_piece_spec *piece = &face->poi->piece;
    if (!gr_is_given(aim->point.x) || !gr_is_given(turned->centre.x))
        return 0;
    const gr_vec3 sill = gr_from_piece(turned, gr_sill_middle(piece, &piece->doors[door]));
    const gr_vec3 out = gr_piece_direction(turned, gr_side_normal(piece->doors[door].side));
    const gr_vec3 ahead = gr_add(sill, gr_scale(out, 4 * gr_least_door_width(face->spec)));
    const gr_vec3 way = gr_sub(aim->point, sill);
    const bool shut_in = face->spec->has_bounds && !gr_box_contains(face->spec->bounds, ahead);
    return gr_dot(out, gr_normalize(gr_flat(way))) - 0.01 * fabs(way.y) - 4 * shut_in;
}

static bool may_take(const facing *face, const target *aim, uint32_t door) {
    return !aim->walked || gr_door_is_walkable(face->spec, &face->poi->piece.doors[door]);
}

// Gives the best pair of a target and a door to each other until all targets have one, and returns the sum of the
// fits. A link that nobody walks leaves enough large doors for those that are walked.
static double share_doors(facing *face, double turn) {
    const gr_piece_spec *piece = &face->poi->piece;
    const gr_piece turned = {.centre = face->poi->position, .sine = gr_sin(turn), .cosine = gr_cos(turn)};
    double fits[GR_MAX_DOORS][GR_MAX_DOORS], sum = 0;
    uint32_t taken = 0;
    int spare = -(int)face->poi->branches; // walkable doors, less the walks that still need one
    for (uint32_t door = 0; door < piece->door_count; door++)
        spare += gr_door_is_walkable(face->spec, &piece->doors[door]);
    for (target *aim = face->targets; aim < face->targets + face->count; aim++) {
        for (uint32_t door = 0; door < piece->door_count; door++)
            fits[aim - face->targets][door] = fit(face, &turned, door, aim);
        aim->door = aim->named;
        const bool named = aim->named < piece->door_count;
        taken |= named ? 1U << aim->door : 0;
        sum += named ? fits[aim - face->targets][aim->door] : 0;
        spare -= named ? gr_door_is_walkable(face->spec, &piece->doors[aim->door]) : aim->walked;
    }
    for (;;) {
        target *best = NULL;
        uint32_t best_door = 0;
        double most = -INFINITY;
        for (target *aim = face->targets; aim < face->targets + face->count; aim++) {
            for (uint32_t door = 0; aim->door == piece->door_count && door < piece->door_count; door++) {
                const bool wastes = !aim->walked && spare <= 0 && gr_door_is_walkable(face->spec, &piece->doors[door]);
                if (!(taken >> door & 1) && may_take(face, aim, door) && !wastes &&
                    fits[aim - face->targets][door] > most) {
                    most = fits[aim - face->targets][door];
                    best = aim;
                    best_door = door;
                }
            }
        }
        if (!best)
            return sum;
        best->door = best_door;
        taken |= 1U << best_door;
        spare -= !best->walked && gr_door_is_walkable(face->spec, &piece->doors[best_door]);
        sum += most;
    }
}

// Leaves the doors shared out for the turn that it returns.
static double choose_turn(facing *face) {
    double best = face->poi->piece.turn, most = -INFINITY;
    const uint64_t first = gr_hash_text(gr_node_key(face->spec, face->poi->name), "turn") % TURNS;
    for (uint64_t tried = 0; tried < TURNS && !gr_is_given(face->poi->piece.turn); tried++) {
        const double turn = (double)((first + tried) % TURNS) * (360.0 / TURNS), sum = share_doors(face, turn);
        best = sum > most ? turn : best;
        most = gr_max(most, sum);
    }
    share_doors(face, best);
    return best;
}

grotto_status gr_face_pieces(gr_spec *spec, gr_poi_spec *pois, gr_arena *arena, const gr_job *job) {
    if (!gr_count_pieces(spec))
        return GROTTO_OK;
    gr_link_spec *links = gr_arena_copy(arena, spec->links, spec->link_count, sizeof *links);
    if (!links)
        return gr_no_memory(job->error);
    for (uint32_t poi = 0; poi < spec->poi_count; poi++) {
        if (!gr_is_piece(&pois[poi]))
            continue;
        GR_TRY(gr_check_cancel(job->cancel, job->error));
        facing face;
        find_targets(spec, pois, poi, &face);
        pois[poi].piece.turn = choose_turn(&face);
        for (const target *aim = face.targets; spec->links_listed && aim < face.targets + face.count; aim++)
            links[aim->link].doors[aim->end] = pois[poi].piece.doors[aim->door].name;
    }
    spec->links = links;
    return GROTTO_OK;
}

// The bearing in which the piece's door to `other` faces. NaN if nothing fixes its turn yet.
static double bearing_of_door(const gr_spec *spec, const gr_poi_spec *pois, uint32_t poi, uint32_t other) {
    if (!gr_is_piece(&pois[poi]))
        return NAN;
    facing face;
    find_targets(spec, pois, poi, &face);
    const target *own = NULL;
    bool fixed = gr_is_given(pois[poi].piece.turn);
    for (const target *aim = face.targets; aim < face.targets + face.count; aim++) {
        own = aim->poi == other && !own ? aim : own;
        fixed |= gr_is_given(pois[poi].position.x) && gr_is_given(aim->point.x);
    }
    if (!own || !fixed)
        return NAN;
    const double turn = choose_turn(&face);
    const gr_vec3 out = gr_side_normal(pois[poi].piece.doors[own->door].side);
    return gr_atan2(out.z, out.x) - turn;
}

double gr_door_bearing(const gr_spec *spec, const gr_poi_spec *pois, uint32_t parent, uint32_t child) {
    if (!spec->link_count)
        return NAN;
    const double out = bearing_of_door(spec, pois, parent, child);
    return gr_is_given(out) ? out : bearing_of_door(spec, pois, child, parent) + 180;
}
