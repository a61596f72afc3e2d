// The list of biomes, and references to them by name.
#include "spec/keys/biomes.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/quote.h"
#include "spec/ores.h"
#include "spec/reader.h"
#include "spec/schema.h"

#include <string.h>

static const double thinnest_band = 4; // metres; a thinner one would be all border

// GR_BIOME_KINDS if no built-in biome has the name.
static gr_biome_kind kind_named(const char *name) {
    gr_biome_kind kind = 0;
    while (kind < GR_BIOME_KINDS && !(name && gr_same_word(name, gr_biome_words[kind])))
        kind++;
    return kind;
}

static grotto_status read_like(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    return gr_keyword_type.read(reader, key, json, owner);
}

static void leave_out_like(const gr_key *key, void *owner) {
    (void)key;
    gr_biome_spec *biome = owner;
    biome->like = kind_named(biome->name);
}

static void write_like(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_keyword_type.write(writer, key, owner);
}

static void describe_like(gr_schema *schema, const gr_key *key) {
    gr_keyword_type.describe(schema, key);
}

static const gr_type gr_like_type = {read_like, leave_out_like, write_like, describe_like};

static const gr_key depth_item = {.type = &gr_number_type, .min = 0, .max = 4096};
static const gr_key ore_item = {.type = &gr_object_type, .record = &gr_ore_record};

#define SETTINGS_KEY(member)                                                                                           \
    GR_KEY(#member, biome_##member, gr_biome_spec, member), .fallback = "{}", .record = &gr_##member##_record,         \
                                                            .count_at = offsetof(gr_biome_spec, member##_changes)

static const gr_key biome_keys[] = {
    {GR_KEY("name", text, gr_biome_spec, name), .min = 1, .max = GR_MAX_NAME_BYTES,
     .about = "Unique, whatever its letter case. Left out, that of like."},
    {GR_KEY("like", like, gr_biome_spec, like), .words = gr_biome_words,
     .about = "The built-in biome that it starts from. Left out, the one of its name, or else of its rock."},
    {GR_KEY("weight", number, gr_biome_spec, weight), .fallback = "1", .min = 0, .max = 1000,
     .about = "Its share of the cave. With 0, it is only where a POI or a link names it."},
    {GR_KEY("depth", list, gr_biome_spec, depth), GR_ITEMS(&depth_item, double, gr_biome_spec, depth_count), .min = 2,
     .max = 2, .about = "In place of weight: the band that it takes, below the terrain or else the top of the bounds."},
    {SETTINGS_KEY(geology),
     .about = "The keys that differ from the cave's, except horizons, faults, permeability, costs and textures."},
    {SETTINGS_KEY(walls), .about = "The keys that differ from the cave's."},
    {SETTINGS_KEY(dressing), .about = "The same; or true or false, whatever the cave has."},
    {SETTINGS_KEY(water), .about = "The same, except for the water table."},
    {GR_KEY("ores", list, gr_biome_spec, ores), GR_ITEMS(&ore_item, gr_ore_spec, gr_biome_spec, ore_count), .max = 32,
     .about = "Deposits that lie only in this biome."},
    {0},
};

static grotto_status check_band(gr_reader *reader, const gr_biome_spec *biome) {
    const gr_spec *spec = reader->spec;
    if (biome->weight != 1)
        return gr_refuse_key(reader, "weight", "cannot be given with depth, whose whole band the biome takes.");
    if (biome->depth[1] < biome->depth[0] + thinnest_band)
        return gr_refuse_key(reader, "depth", "must be [least, most], at least %s m apart.",
                             gr_number(thinnest_band).text);
    if (spec->has_bounds && biome->depth[0] >= spec->bounds.max.y - spec->bounds.min.y)
        return gr_refuse_key(reader, "depth", "is below the bounds, which are %s m high.",
                             gr_number(spec->bounds.max.y - spec->bounds.min.y).text);
    return GROTTO_OK;
}

static grotto_status check_biome(gr_reader *reader, void *value) {
    gr_biome_spec *biome = value;
    if (!biome->name && !gr_has_key(reader, "like"))
        return gr_refuse(reader, "needs the key \"name\" or \"like\".");
    if (!biome->name || kind_named(biome->name) == biome->like)
        biome->name = gr_biome_words[biome->like];
    return biome->depth_count ? check_band(reader, biome) : GROTTO_OK;
}

static const gr_record biome_record = {.name = "biome", .keys = biome_keys, .check = check_biome};

static grotto_status read_built_in(gr_reader *reader, gr_biome_kind kind, gr_biome_spec *biome) {
    json_t *object = json_pack("{ss}", "name", gr_biome_words[kind]);
    const grotto_status status =
        object ? gr_read_record(reader, &biome_record, object, biome) : gr_no_memory(reader->error);
    json_decref(object);
    return status;
}

static grotto_status read_biome(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    if (json_is_string(json)) {
        uint32_t kind = 0;
        GR_TRY(gr_read_word(reader, gr_biome_words, json, &kind));
        return read_built_in(reader, kind, owner);
    }
    if (!json_is_object(json))
        return gr_refuse_type(reader, json, "a built-in biome's name or an object");
    reader->biome = owner;
    GR_TRY(gr_read_record(reader, key->record, json, owner));
    reader->biome = NULL;
    return GROTTO_OK;
}

static void write_biome(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_write_record(writer, key->record, owner);
}

static void describe_biome(gr_schema *schema, const gr_key *key) {
    gr_describe_word_or(schema, key, gr_biome_words, gr_describe_object);
}

static const gr_type biome_type = {.read = read_biome, .write = write_biome, .describe = describe_biome};
const gr_key gr_biome_item = {.type = &biome_type, .record = &biome_record};

static grotto_status check_against_earlier(gr_reader *reader, const gr_biome_spec *listed, uint32_t index) {
    const gr_biome_spec *biome = &listed[index];
    for (uint32_t at = 0; at < index; at++) {
        if (gr_same_word(listed[at].name, biome->name))
            return gr_refuse(reader, "is named %s, as is biomes[%u]. Each needs its own name.",
                             gr_quoted(reader, biome->name), at);
        if (biome->depth_count && listed[at].depth_count && biome->depth[0] < listed[at].depth[1] &&
            listed[at].depth[0] < biome->depth[1])
            return gr_refuse_key(reader, "depth", "overlaps that of biomes[%u]. Bands may only meet.", at);
    }
    return GROTTO_OK;
}

static grotto_status read_biomes(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    GR_TRY(gr_list_type.read(reader, key, json, owner));
    const gr_spec *spec = owner;
    for (uint32_t at = 0; at < spec->listed_biome_count; at++) {
        gr_enter(reader, NULL, at, json_array_get(json, at));
        GR_TRY(check_against_earlier(reader, spec->biomes, at));
        gr_leave(reader);
    }
    return GROTTO_OK;
}

static void write_biomes(gr_writer *writer, const gr_key *key, const void *owner) {
    const gr_spec *spec = owner;
    if (spec->listed_biome_count && !spec->biomes_seeded)
        gr_write_list(writer, key->item, spec->biomes + 1, spec->listed_biome_count, key->item_size);
}

const gr_type gr_biomes_type = {.read = read_biomes, .write = write_biomes, .describe = gr_describe_list};

// The spec's biomes while those that are only named are being added.
typedef struct numbering {
    gr_reader *reader;
    gr_biome_spec *biomes;
    uint32_t count;
} numbering;

static grotto_status refuse_name(const numbering *all, const char *name) {
    gr_nearest_word nearest = {0};
    for (uint32_t at = 0; at < GR_BIOME_KINDS + all->count; at++)
        gr_offer_word(&nearest, name, at < GR_BIOME_KINDS ? gr_biome_words[at] : all->biomes[at - GR_BIOME_KINDS].name);
    return gr_refuse_key(all->reader, "biome",
                         "is %s, which is neither built in nor listed in biomes. The nearest is %s.",
                         gr_quoted(all->reader, name), gr_quoted(all->reader, nearest.word));
}

// For the item at `index` of the spec's list of this name.
static grotto_status find_named(numbering *all, const char *list, uint32_t index, gr_biome_choice *choice) {
    if (!choice->name)
        return GROTTO_OK;
    uint32_t number = 1;
    while (number < all->count && !gr_same_word(all->biomes[number].name, choice->name))
        number++;
    if (number == all->count) {
        const gr_biome_kind kind = kind_named(choice->name);
        if (kind == GR_BIOME_KINDS) {
            json_t *items = gr_enter_key(all->reader, list);
            gr_enter(all->reader, NULL, index, json_array_get(items, index));
            return refuse_name(all, choice->name);
        }
        GR_TRY(read_built_in(all->reader, kind, &all->biomes[all->count++]));
        all->biomes[number].weight = 0;
    }
    *choice = (gr_biome_choice){all->biomes[number].name, number};
    return GROTTO_OK;
}

// A cave whose author has laid out neither its rooms nor its rock. Terrain would show the patches on its cliffs.
static bool leaves_biomes_to_the_seed(const gr_spec *spec) {
    return spec->geology.mixed && !spec->geology.stratum_count && !spec->listed_biome_count && !spec->pois_listed &&
           !spec->growth_count && !spec->terrain.enabled;
}

// Limestone and two others. Lava is never one, since a game must be ready for what it does to a player.
static grotto_status seed_biomes(numbering *all, gr_spec *spec) {
    static const gr_biome_kind others[] = {GR_BIOME_FUNGAL, GR_BIOME_CRYSTAL, GR_BIOME_ICE, GR_BIOME_SANDSTONE};
    const uint64_t key = gr_hash_text(spec->seed, "seeded biomes"), count = sizeof others / sizeof *others;
    const uint64_t first = gr_hash(key, 0) % count, second = (first + 1 + gr_hash(key, 1) % (count - 1)) % count;
    const gr_biome_kind kinds[] = {GR_BIOME_LIMESTONE, others[first], others[second]};
    for (; spec->listed_biome_count < sizeof kinds / sizeof *kinds; spec->listed_biome_count++)
        GR_TRY(read_built_in(all->reader, kinds[spec->listed_biome_count], &all->biomes[all->count++]));
    all->biomes[1].weight = 3;
    spec->biomes_seeded = true;
    return GROTTO_OK;
}

static grotto_status gather_ores(gr_reader *reader, gr_spec *spec) {
    spec->ore_count = 0;
    GR_EACH_BIOME(biome, spec)
        spec->ore_count += biome->ore_count;
    gr_ore_spec *all = GR_ALLOC(reader->arena, gr_ore_spec, spec->ore_count);
    if (!all)
        return gr_no_memory(reader->error);
    spec->ores = all;
    GR_EACH_BIOME(biome, spec) {
        for (uint32_t at = 0; at < biome->ore_count; at++, all++) {
            *all = biome->ores[at];
            all->biome = biome->number;
            all->index = at;
        }
    }
    return GROTTO_OK;
}

grotto_status gr_finish_biomes(gr_reader *reader, gr_spec *spec) {
    numbering all = {reader, GR_ZEROED(reader->arena, gr_biome_spec, 1 + spec->listed_biome_count + GR_BIOME_KINDS), 1};
    if (!all.biomes)
        return gr_no_memory(reader->error);
    const gr_biome_kind kind = gr_biome_kind_of(spec->geology.rock);
    all.biomes[0] = (gr_biome_spec){.name = gr_biome_words[kind],
                                    .like = kind,
                                    .geology = spec->geology,
                                    .walls = spec->walls,
                                    .dressing = spec->dressing,
                                    .water = spec->water,
                                    .ores = spec->ores,
                                    .ore_count = spec->listed_ore_count};
    for (uint32_t at = 0; at < spec->listed_biome_count; at++)
        all.biomes[all.count++] = spec->biomes[at];
    if (leaves_biomes_to_the_seed(spec))
        GR_TRY(seed_biomes(&all, spec));
    for (uint32_t at = 0; at < spec->poi_count; at++)
        GR_TRY(find_named(&all, "pois", at, (gr_biome_choice *)&spec->pois[at].biome));
    for (uint32_t at = 0; at < spec->link_count; at++)
        GR_TRY(find_named(&all, "links", at, (gr_biome_choice *)&spec->links[at].biome));
    for (uint32_t at = 0; at < all.count; at++)
        all.biomes[at].number = at;
    spec->biomes = all.biomes;
    spec->biome_count = all.count;
    return gather_ores(reader, spec);
}
