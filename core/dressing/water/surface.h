// The liquid surfaces of a chunk while they are being made: sheets for still water, and ribbons for streams.
#pragma once

#include "dressing/water/water.h"
#include "plan/water/waters.h"

typedef struct gr_water_vertex {
    int16_t position[4];
    float normal[3];
    uint8_t colour[4];
    float flow[2];
} gr_water_vertex;

typedef struct gr_water_surface {
    GR_LIST(gr_water_vertex) vertices;
    GR_LIST(uint32_t) indices;
    bool flows;
} gr_water_surface;

typedef struct gr_water_maker {
    const gr_dressing *dressing;
    const gr_water_input *input;
    const gr_job *job;
    double cell;
    gr_box box; // the chunk's
    gr_water_surface surfaces[GR_LIQUIDS];
    bool out_of_memory; // sticks
} gr_water_maker;

// Returns its index.
uint32_t gr_add_water_vertex(gr_water_maker *maker, gr_liquid liquid, gr_water_vertex vertex);
void gr_add_water_triangle(gr_water_maker *maker, gr_liquid liquid, uint32_t a, uint32_t b, uint32_t c);

// How a surface looks at a place. Each is from 0 to 1.
typedef struct gr_water_look {
    double depth; // 0 at the shore
    double foam;
    double fade; // to nothing, where it passes into spray or into other water
} gr_water_look;

void gr_colour_water(gr_fluid fluid, gr_water_look look, uint8_t colour[4]);

grotto_status gr_add_sheets(gr_water_maker *maker);
grotto_status gr_add_ribbons(gr_water_maker *maker);
