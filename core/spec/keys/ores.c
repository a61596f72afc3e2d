// Ores: deposits of a material, to be found and dug.
#include "spec/ores.h"

#include "base/number.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"
#include "spec/schema.h"

#include <inttypes.h>

static const char *const forms[] = {"vein", "pocket", NULL};

static const double usual_volume = 8; // m³

const char *gr_ore_form_name(gr_ore_form form) {
    return forms[form];
}

static const gr_key stratum_material = {.at = offsetof(gr_stratum_choice, number)};

static grotto_status read_stratum(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_stratum_choice *choice = gr_slot(key, owner);
    if (json_is_string(json)) {
        choice->by = GR_STRATUM_BY_MATERIAL;
        return gr_material_type.read(reader, &stratum_material, json, choice);
    }
    if (!json_is_number(json))
        return gr_refuse_type(reader, json, "a material's name or an index in geology.strata");
    double index = 0;
    GR_TRY(gr_read_number(reader, key, json, &index));
    const gr_geology_spec *geology = reader->biome ? &reader->biome->geology : &reader->spec->geology;
    if (index >= geology->stratum_count)
        return gr_refuse(reader, "is %s, but geology.strata lists %u, counted from 0.", gr_number(index).text,
                         geology->stratum_count);
    *choice = (gr_stratum_choice){GR_STRATUM_BY_INDEX, (uint32_t)index};
    return GROTTO_OK;
}

static void write_stratum(gr_writer *writer, const gr_key *key, const void *owner) {
    const gr_stratum_choice *choice = gr_const_slot(key, owner);
    if (choice->by == GR_STRATUM_BY_MATERIAL)
        gr_material_type.write(writer, &stratum_material, choice);
    else if (choice->by == GR_STRATUM_BY_INDEX)
        gr_buffer_number(&writer->text, choice->number);
}

static void describe_stratum(gr_schema *schema, const gr_key *key) {
    gr_describe_either(schema, key, gr_describe_string, gr_describe_integer);
}

static const gr_type gr_stratum_choice_type = {
    .read = read_stratum, .write = write_stratum, .describe = describe_stratum};

static const gr_key poi_item = {.type = &gr_poi_type};
static const gr_key depth_item = {.type = &gr_number_type, .min = 0, .max = 4096};

static const gr_key ore_keys[] = {
    {GR_KEY("material", material, gr_ore_spec, material), .required = true, .about = "What it is made of."},
    {GR_KEY("count", count, gr_ore_spec, count), .fallback = "1", .min = 0, .max = GR_MAX_DEPOSITS,
     .about = "Deposits in the cave; or in each POI of in; or in each region of an endless cave."},
    {GR_KEY("volume", number, gr_ore_spec, volume), .min = 0.1, .max = 10000,
     .about = "Cubic metres of ore in each deposit, met to within 15%. The least is 4 to 32 voxels. Left out, 8 or "
              "that least."},
    {GR_KEY("form", keyword, gr_ore_spec, form), .fallback = "\"vein\"", .words = forms,
     .about = "A vein runs along the wall and branches into the rock. A pocket is one lump."},
    {GR_KEY("in", list, gr_ore_spec, pois), GR_ITEMS(&poi_item, uint32_t, gr_ore_spec, poi_count), .min = 1,
     .max = GR_MAX_DEPOSITS, .about = "The names of the POIs in whose walls they lie. Left out, anywhere."},
    {GR_KEY("depth", list, gr_ore_spec, depth), GR_ITEMS(&depth_item, double, gr_ore_spec, depth_count), .min = 2,
     .max = 2,
     .about = "In place of in: the least and the most that they lie below the terrain, or else the top of the bounds."},
    {GR_KEY("stratum", stratum_choice, gr_ore_spec, stratum), .min = 0, .max = GR_MAX_STRATA - 1, .whole = true,
     .about = "Keeps each inside one layer: of this material, or at this index of geology.strata."},
    {GR_KEY("hidden", flag, gr_ore_spec, hidden), .fallback = "false",
     .about = "true buries them wholly. Otherwise part of each shows on a wall."},
    {0},
};

// A smaller deposit could slip between the vertices, or miss its volume by as much as the shell strays from the samples
// at its wall. Rounded up to a litre, so that the figure in a message is accepted.
static double least_volume(const gr_spec *spec, const gr_ore_spec *ore) {
    const bool strays = spec->extractor == GR_DUAL_CONTOURING || spec->smoothness < 1;
    const double voxels = ore->hidden ? 4 : strays ? 32 : spec->extractor == GR_SURFACE_NETS ? 8 : 4;
    return ceil(voxels * spec->voxel_size * spec->voxel_size * spec->voxel_size * 1000 - 1e-6) / 1000;
}

static grotto_status check_ore(gr_reader *reader, void *value) {
    gr_ore_spec *ore = value;
    const gr_spec *spec = reader->spec;
    const double least = least_volume(spec, ore);
    ore->volume = gr_given_or(ore->volume, gr_max(usual_volume, least));
    if (ore->volume < least)
        return gr_refuse_key(reader, "volume", "is %s; the least is %s cubic metres with a voxel_size of %s.",
                             gr_number(ore->volume).text, gr_number(least).text, gr_number(spec->voxel_size).text);
    if (!ore->depth_count)
        return GROTTO_OK;
    if (ore->poi_count)
        return gr_refuse_key(reader, "depth", "cannot be given with in, whose POIs have depths of their own.");
    if (ore->depth[1] < ore->depth[0] + 1)
        return gr_refuse_key(reader, "depth", "must be [least, most], at least 1 m apart.");
    if (spec->has_bounds && ore->depth[0] >= spec->bounds.max.y - spec->bounds.min.y)
        return gr_refuse_key(reader, "depth", "is below the bounds, which are %s m high.",
                             gr_number(spec->bounds.max.y - spec->bounds.min.y).text);
    return GROTTO_OK;
}

const gr_record gr_ore_record = {.name = "ore", .keys = ore_keys, .check = check_ore};

uint64_t gr_deposit_count(const gr_spec *spec, bool regional) {
    uint64_t count = 0;
    for (uint32_t at = 0; at < spec->ore_count; at++) {
        const gr_ore_spec *ore = &spec->ores[at];
        if (gr_is_regional(spec, ore) == regional)
            count += (uint64_t)ore->count * (ore->poi_count ? ore->poi_count : 1);
    }
    return count;
}

grotto_status gr_check_ores(gr_reader *reader, const gr_spec *spec) {
    for (int regional = 0; regional < 2; regional++) {
        const uint64_t count = gr_deposit_count(spec, regional);
        const uint32_t limit = regional ? GR_MAX_REGION_DEPOSITS : GR_MAX_DEPOSITS;
        if (count <= limit)
            continue;
        gr_enter_key(reader, spec->listed_ore_count ? "ores" : "biomes");
        return gr_refuse_excess(reader, "have %" PRIu64 " deposits %s; the limit is %u.", count,
                                regional ? "in each region" : "in all", limit);
    }
    return GROTTO_OK;
}
