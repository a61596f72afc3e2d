// The keys of pieces, and the rules that POIs, links and the whole spec must keep for them.
#pragma once

#include "spec/table.h"

extern const gr_record gr_piece_record;
extern const gr_type gr_piece_type;     // gr_piece_spec in place; zeros when left out
extern const gr_type gr_room_size_type; // a number of a gr_poi_spec, which is not written for a piece

// Also gives a piece's POI the radius and height that hold its box.
grotto_status gr_check_piece_poi(gr_reader *reader, gr_poi_spec *poi);
grotto_status gr_check_link_doors(gr_reader *reader, const gr_link_spec *link);
// That every link and branch can have a door of its own.
grotto_status gr_check_door_use(gr_reader *reader, const gr_spec *spec);
