#include "field/landforms.h"

static bool is_near(const gr_part *part, gr_vec3 centre, double half) {
    return fabs(centre.x - part->centre[0]) <= part->half[0] + half &&
           fabs(centre.z - part->centre[2]) <= part->half[2] + half &&
           fabs(centre.y - part->centre[1]) <= part->half[1] + half;
}

bool gr_gather_landform(const gr_level *level, const gr_chamber *chamber, gr_box window, gr_arena *arena,
                        gr_window_chamber *made) {
    const gr_clearances *clearances = level->clearances;
    const gr_landform *own = chamber->landform;
    const gr_landform_type *form = own->frame.form;
    gr_window_landform *landform = GR_ALLOC(arena, gr_window_landform, 1);
    gr_part *parts = GR_ALLOC(arena, gr_part, own->part_count);
    if (!landform || !parts)
        return false;
    const double air = gr_poi_air_radius(clearances);
    made->landform = landform;
    made->relief = (float)gr_landform_relief(clearances, own);
    made->sure = (float)gr_max(made->has_lattice ? made->sure : 0, made->relief + 0.9 * clearances->voxel);
    *landform = (gr_window_landform){
        .x = (float)(chamber->position.x - own->anchor.x),
        .floor = (float)(chamber->floor - own->anchor.y),
        .z = (float)(chamber->position.z - own->anchor.z),
        .core_radius = (float)gr_max(air, clearances->lane),
        .core_top = (float)gr_max(chamber->position.y + air - chamber->floor, clearances->headroom),
        .reach = (float)chamber->reach,
        .bottom = (float)(own->frame.bottom - own->anchor.y),
        .top = (float)(chamber->top - own->anchor.y),
        .lid = {(float)own->lid.x, (float)own->lid.y, (float)own->lid.z},
        .mounds = (float)(form->mounds * gr_min(clearances->relief, level->mounds)),
        // The fillet at the floor reaches 0.7 of the relief.
        .margin = (float)(gr_max(made->sure, level->band + 1.7 * made->relief) + 0.05),
        .style = {form->scallops, form->ledges, form->blocks, .outward = 0},
        .floor_map = own->floor,
        .parts = parts,
    };
    const gr_vec3 centre = gr_sub(gr_mix(window.min, window.max, 0.5), own->anchor);
    for (uint32_t at = 0; at < own->part_count; at++)
        if (is_near(&own->parts[at], centre, (window.max.x - window.min.x) / 2 + landform->margin))
            parts[landform->part_count++] = own->parts[at];
    return true;
}

float gr_lowest_floor(const gr_window_landform *landform, gr_box box) {
    const gr_floor_map *map = &landform->floor_map;
    const gr_floor_patch patch = gr_floor_patch_of(map, box);
    int32_t lowest = INT16_MAX;
    for (uint32_t z = patch.first[1]; z <= patch.last[1]; z++)
        for (uint32_t x = patch.first[0]; x <= patch.last[0]; x++)
            lowest = map->heights[z * map->side + x] < lowest ? map->heights[z * map->side + x] : lowest;
    return (float)lowest / GR_FLOOR_STEPS;
}

bool gr_parts_open(const gr_window_landform *landform, gr_vec3 centre, double half) {
    for (const gr_part *part = landform->parts; part < landform->parts + landform->part_count; part++)
        if (part->role == GR_PART_AIR && is_near(part, centre, half + landform->margin))
            return true;
    return false;
}
