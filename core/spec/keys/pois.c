// POIs, and references to them by name.
#include "base/number.h"
#include "base/quote.h"
#include "spec/forms.h"
#include "spec/keys/keys.h"
#include "spec/keys/pieces.h"
#include "spec/reader.h"
#include "spec/schema.h"

#include <stdlib.h>
#include <string.h>

static const char *const kinds[] = {"chamber", "entrance", "inlet", "outlet", NULL};

const char *gr_poi_kind_name(gr_poi_kind kind) {
    return kinds[kind];
}

static const gr_key poi_keys[] = {
    {GR_KEY("name", text, gr_poi_spec, name), .min = 1, .max = GR_MAX_NAME_BYTES,
     .about = "Unique; links refer to it. Left out, \"poi N\", counting from 1."},
    {GR_KEY("position", place, gr_poi_spec, position),
     .about = "The chamber's centre, which is always in air. Left out, the seed places it."},
    {GR_KEY("depth", number, gr_poi_spec, depth), .min = 0, .max = 4096,
     .about = "In place of a position: how far the centre is below the terrain, or else the top of the bounds."},
    {GR_KEY("radius", room_size, gr_poi_spec, radius), .min = 0.5, .max = 64,
     .about = "Half the chamber's length. Left out, the seed decides."},
    {GR_KEY("height", room_size, gr_poi_spec, height), .min = 1, .max = 96,
     .about = "From floor to roof. Left out, it suits the radius."},
    {GR_KEY("kind", keyword, gr_poi_spec, kind), .fallback = "\"chamber\"", .words = kinds,
     .about = "The part that it plays in the cave."},
    {GR_KEY("biome", text, gr_poi_spec, biome.name), .since = 2, .min = 1, .max = GR_MAX_NAME_BYTES,
     .about = "The biome in and round the chamber: a name from biomes, or a built-in one."},
    {GR_KEY("form", form, gr_poi_spec, form), .since = 2, .words = gr_form_names,
     .about = "Its landform; a hall is a dome with a level floor. Left out, the seed decides by landforms."},
    {GR_KEY("branches", count, gr_poi_spec, branches), .fallback = "0", .min = 0, .max = 16,
     .about = "Dead ends that leave it."},
    {GR_KEY("overlooks", keyword, gr_poi_spec, overlooks), .since = 2, .fallback = "\"nothing\"",
     .words = gr_overlooked_words,
     .about = "Where it can, its first branch has a window high in another chamber, or above a passage."},
    {GR_KEY("open", flag, gr_poi_spec, open), .fallback = "false",
     .about = "Cuts one side of the chamber off the shell, to join a level made by hand."},
    {GR_KEY("piece", piece, gr_poi_spec, piece), .since = 2, .record = &gr_piece_record,
     .about = "A room of your own making, in place of a chamber. Passages meet it at its doors."},
    {GR_KEY("diggable", diggable, gr_poi_spec, undiggable), .since = 2, .fallback = "true",
     .about = "false: no edit digs or paints the 2 m of rock round the chamber."},
    {GR_KEY("meta", meta, gr_poi_spec, meta), .about = "Your own JSON. It is kept, and never changes the geometry."},
    {0},
};

static grotto_status check_poi(gr_reader *reader, void *value) {
    gr_poi_spec *poi = value;
    const gr_spec *spec = reader->spec;
    if (gr_is_given(poi->depth) && gr_is_given(poi->position.x))
        return gr_refuse_key(reader, "depth", "cannot be given with a position, which has a height of its own.");
    if (spec->has_bounds && poi->depth > spec->bounds.max.y - spec->bounds.min.y)
        return gr_refuse_key(reader, "depth", "is below the bounds, which are %s m high.",
                             gr_number(spec->bounds.max.y - spec->bounds.min.y).text);
    if (poi->open && poi->form > GR_FORM_HALL)
        return gr_refuse_key(reader, "form", "must be \"hall\" in a POI that is open.");
    if (poi->overlooks && !poi->branches)
        return gr_refuse_key(reader, "overlooks", "needs branches of at least 1.");
    GR_TRY(gr_check_piece_poi(reader, poi));
    if (!poi->name)
        poi->name = gr_arena_printf(reader->arena, "poi %zu", reader->path[reader->depth].index + 1);
    return poi->name ? GROTTO_OK : gr_no_memory(reader->error);
}

const gr_record gr_poi_record = {.name = "poi", .keys = poi_keys, .check = check_poi};

static int compare_names(const void *a, const void *b) {
    return strcmp(((const gr_poi_name *)a)->name, ((const gr_poi_name *)b)->name);
}

static int compare_names_then_places(const void *a, const void *b) {
    const int order = compare_names(a, b);
    return order ? order : (int)((const gr_poi_name *)a)->index - (int)((const gr_poi_name *)b)->index;
}

static grotto_status index_names(gr_reader *reader, const gr_spec *spec, json_t *list) {
    gr_poi_name *names = reader->names = GR_ALLOC(reader->arena, gr_poi_name, spec->poi_count);
    if (!names)
        return gr_no_memory(reader->error);
    for (uint32_t i = 0; i < spec->poi_count; i++)
        names[i] = (gr_poi_name){spec->pois[i].name, i};
    qsort(names, spec->poi_count, sizeof *names, compare_names_then_places);
    for (uint32_t i = 1; i < spec->poi_count; i++)
        if (compare_names(&names[i - 1], &names[i]) == 0) {
            gr_enter(reader, NULL, names[i].index, json_array_get(list, names[i].index));
            return gr_refuse_key(reader, "name", "is %s, as is that of pois[%u]. Each POI needs its own name.",
                                 gr_quoted(reader, names[i].name), names[i - 1].index);
        }
    return GROTTO_OK;
}

static grotto_status read_poi_count(gr_reader *reader, const gr_key *key, json_t *json, gr_spec *spec) {
    double count = 0;
    GR_TRY(gr_read_number(reader, &(gr_key){.max = key->max, .whole = true}, json, &count));
    if (count == 0) {
        spec->pois_listed = true; // the same cave as an empty list, so the same id
        return GROTTO_OK;
    }
    if (spec->endless)
        return gr_refuse(reader, "cannot be a count in an endless cave, whose chambers never run out. List your own "
                                 "POIs, or leave it out.");
    spec->seeded_pois = count;
    return GROTTO_OK;
}

static void leave_out_pois(const gr_key *key, void *owner) {
    (void)key;
    ((gr_spec *)owner)->seeded_pois = NAN;
}

static grotto_status read_pois(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    gr_spec *spec = owner;
    leave_out_pois(key, spec);
    if (json_is_number(json))
        return read_poi_count(reader, key, json, spec);
    if (!json_is_array(json))
        return gr_refuse_type(reader, json, "a list or a count");
    spec->pois_listed = true;
    GR_TRY(gr_list_type.read(reader, key, json, spec));
    return index_names(reader, spec, json);
}

static void write_pois(gr_writer *writer, const gr_key *key, const void *owner) {
    const gr_spec *spec = owner;
    if (spec->pois_listed)
        gr_write_list(writer, key->item, spec->pois, spec->poi_count, key->item_size);
    else if (gr_is_given(spec->seeded_pois))
        gr_buffer_number(&writer->text, spec->seeded_pois);
}

static void describe_pois(gr_schema *schema, const gr_key *key) {
    gr_describe_either(schema, key, gr_describe_list, gr_describe_integer);
}

const gr_type gr_pois_type = {
    .read = read_pois, .leave_out = leave_out_pois, .write = write_pois, .describe = describe_pois};

static grotto_status refuse_name(gr_reader *reader, const char *name) {
    const gr_spec *spec = reader->spec;
    gr_nearest_word nearest = {0};
    for (uint32_t i = 0; i < spec->poi_count; i++)
        gr_offer_word(&nearest, name, spec->pois[i].name);
    return gr_refuse(reader, "is %s, but no POI has that name. The nearest is %s.", gr_quoted(reader, name),
                     gr_quoted(reader, nearest.word));
}

static grotto_status read_reference(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    const gr_poi_name wanted = {.name = json_string_value(json)};
    if (!wanted.name)
        return gr_refuse_type(reader, json, "a POI's name");
    if (!reader->spec->poi_count)
        return gr_refuse(reader, "names a POI, but pois does not list any.");
    const gr_poi_name *found = bsearch(&wanted, reader->names, reader->spec->poi_count, sizeof wanted, compare_names);
    if (!found)
        return refuse_name(reader, wanted.name);
    *(uint32_t *)gr_slot(key, owner) = found->index;
    return GROTTO_OK;
}

static void write_reference(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_buffer_json_string(&writer->text, writer->spec->pois[*(const uint32_t *)gr_const_slot(key, owner)].name);
}

const gr_type gr_poi_type = {.read = read_reference, .write = write_reference, .describe = gr_describe_string};
