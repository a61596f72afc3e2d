// The plan stage: a spec becomes chambers, passages and lattices. A plan never changes, and any thread may read it.
#pragma once

#include "base/job.h"
#include "spec/spec.h"

typedef struct gr_lattice gr_lattice;
typedef struct gr_section gr_section;
typedef struct gr_index gr_index;

typedef struct gr_chamber {
    const char *name;
    gr_poi_kind kind;
    gr_vec3 position;
    double radius;
    double floor, roof; // heights
    bool has_spawn;     // on the floor, below `position`
    uint64_t key;
    const gr_lattice *lattice; // NULL for a plain dome
} gr_chamber;

// A cross-section of a passage. Stations are at most 4 m apart.
typedef struct gr_station {
    gr_vec3 centre;
    double half_width, half_height; // before wall detail; the floor is `half_height` below the centre
} gr_station;

typedef struct gr_passage {
    const char *from, *to; // names of nodes, or of a dead end or a portal
    // Where the graph has its ends, shared exactly by all that meet there. On a map these are the first and last
    // stations; their heights are the nodes'.
    gr_vec3 start, end;
    gr_traverse traverse;
    bool gate;
    uint32_t door; // with `gate`, the station at which a door closes it
    const gr_station *stations;
    uint32_t station_count; // at least 2
    const gr_section *section;
} gr_passage;

// A bounded cave is one region. An endless one is a square of them after another, planned on demand.
typedef struct gr_region {
    const gr_chamber *chambers;
    uint32_t chamber_count;
    const gr_passage *passages;
    uint32_t passage_count;
    const gr_lattice *lattice; // for automata that run everywhere, or NULL
    const gr_index *index;
} gr_region;

typedef struct gr_plan gr_plan;

// The spec must outlive the plan.
grotto_status gr_plan_create(const gr_spec *spec, const gr_job *job, gr_plan **plan);
void gr_plan_free(gr_plan *plan);
size_t gr_plan_memory_bytes(const gr_plan *plan);

// The spec with its bounds, POIs and links written out. Planning it gives the same plan.
const gr_spec *gr_plan_resolved(const gr_plan *plan);
// The chamber of the resolved spec's POI.
const gr_chamber *gr_plan_poi(const gr_plan *plan, uint32_t index);

// Calls `visit`, in a fixed order, with each region that may have something in the box. A region lasts for the call.
grotto_status gr_plan_visit_regions(const gr_plan *plan, gr_box box, const gr_job *job,
                                    grotto_status (*visit)(void *context, const gr_region *region), void *context);
