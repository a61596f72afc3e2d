// A recipe draws one texture on a blank canvas. catalog.c gives each its size and its colours.
#pragma once

#include "encode/texture/canvas.h"

typedef void gr_recipe(gr_canvas *canvas);

gr_recipe gr_draw_limestone, gr_draw_dolomite, gr_draw_shale, gr_draw_sandstone, gr_draw_flakes; // sedimentary.c
gr_recipe gr_draw_basalt, gr_draw_scoria, gr_draw_ropes, gr_draw_stone;                          // igneous.c
gr_recipe gr_draw_calcite, gr_draw_popcorn, gr_draw_quartz, gr_draw_amethyst, gr_draw_gold, gr_draw_ore; // minerals.c
gr_recipe gr_draw_ice, gr_draw_firn, gr_draw_water, gr_draw_lava;                                        // fluids.c
gr_recipe gr_draw_mud, gr_draw_gravel, gr_draw_sand, gr_draw_moss, gr_draw_mould, gr_draw_mats;          // covers.c
gr_recipe gr_draw_beds, gr_draw_sweeps, gr_draw_joints, gr_draw_cups, gr_draw_drapes, gr_draw_ground;    // broad.c
