// Planning a cave's pieces: turning them, choosing doors, and leading passages to those.
#pragma once

#include "plan/layout/layout.h"
#include "plan/passages/draft.h"
#include "plan/pieces/piece.h"

// ---- facing.c

// Turns each piece that has no turn, and gives the spec a copy of its links in which each end at a piece names a door.
// `pois` are the spec's, all placed.
grotto_status gr_face_pieces(gr_spec *spec, gr_poi_spec *pois, gr_arena *arena, const gr_job *job);
// While POIs are being placed: the bearing from `parent` at which `child` would be in front of its door there, or else
// have its own door towards `parent`. NaN if any will do.
double gr_door_bearing(const gr_spec *spec, const gr_poi_spec *pois, uint32_t parent, uint32_t child);

// ---- siting.c

// Fills the network's `pieces`, and refuses those that overlap or leave the bounds.
grotto_status gr_site_pieces(gr_network *network);
// Makes the chambers of pieces hold their boxes, and shrinks any other that would reach one.
grotto_status gr_make_room_for_pieces(const gr_network *network, const gr_chamber_def *defs, gr_chamber *chambers);
gr_slice gr_piece_slice(const gr_clearances *clearances, const gr_chamber *chamber, gr_zone zone);

// ---- doors.c

// As gr_route_link, for a link that has a piece's own node at an end. It takes the door that it names, or a free one.
grotto_status gr_route_to_piece(gr_network *network, const gr_link *link);
// GROTTO_IMPOSSIBLE for a piece whose free doors are all needed for its branches.
grotto_status gr_check_spare_door(const gr_network *network, const gr_node *node);
// The POI from which the group that starts at `first` joins an endless cave: that one, or if it is a piece, the first
// chamber on its side of the gates. `parts` are the groups, as disjoint sets.
uint32_t gr_find_way_out(const gr_network *network, const gr_nodes *nodes, uint32_t *parts, uint32_t first);
// Metres to add to the cost of an automatic link, so that pieces do not use up their doors on each other.
double gr_piece_toll(const gr_node *a, const gr_node *b);
// Marks the doors that passages took.
void gr_open_doors(gr_network *network);

// ---- approach.c

// The points that lead a passage from a door's porch straight out, and then round the piece if it must go behind it.
typedef struct gr_lead_in {
    gr_vec3 points[5];
    int count; // 0 at any other node
} gr_lead_in;

// At the link's `from` for an `end` of 0, and at its `to` for 1.
gr_lead_in gr_lead_in_at(const gr_brief *brief, int end);

static inline gr_vec3 gr_lead_in_end(gr_lead_in lead, gr_vec3 pin) {
    return lead.count ? lead.points[lead.count - 1] : pin;
}

// Brings a station `arc` metres from a door towards that door's size, but not under `least`. The door may be NULL.
void gr_size_for_door(const gr_door *door, double arc, gr_station least, gr_station *station);
// As gr_barred_heights, where the other is a piece.
bool gr_barred_by_piece(const gr_clearances *clearances, const gr_slice *slice, const gr_piece *piece, bool keep_apart,
                        gr_barred *barred);
