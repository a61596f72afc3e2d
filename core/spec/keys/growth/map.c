// A tile map's keys, and what its rows of text may say.
#include "base/number.h"
#include "spec/keys/growth/keys.h"

enum {
    MOST_MARKS = 127, // along a side, which is 64 tiles
    MOST_TILES = 2048,
};

static const gr_key row_item = {.type = &gr_text_type, .max = MOST_MARKS};

// A gr_map_rows starts with its pointer.
#define ROWS_KEY(member)                                                                                               \
    GR_KEY(#member, list, gr_map_level, member),                                                                       \
        .item = &row_item, .item_size = sizeof(char *),                                                                \
        .count_at = offsetof(gr_map_level, member) + offsetof(gr_map_rows, count), .max = MOST_MARKS

static const gr_key level_keys[] = {
    {GR_KEY("floor", number, gr_map_level, floor), .min = -4096, .max = 4096,
     .about = "The level's height above the origin. Left out, 16 m lower for each level before it."},
    {ROWS_KEY(tiles), .required = true, .min = 1,
     .about = "Every other row and column holds tiles: + a passage, r a room, H a hall. Between them, - and a vertical "
              "bar connect two."},
    {ROWS_KEY(heights), .about = "A digit in a tile's place raises its floor by that many height steps."},
    {ROWS_KEY(down), .about = "In a tile's place, v is a ramp and o a shaft to the tile below it in the next level."},
    {0},
};
static const gr_record level_record = {.name = "level", .keys = level_keys};
static const gr_key level_item = {.type = &gr_object_type, .record = &level_record};

static const gr_key map_keys[] = {
    {GROWTH_KEY("levels", list, map.levels), GR_ITEMS(&level_item, gr_map_level, gr_growth_spec, map.level_count),
     .required = true, .min = 1, .max = 16, .about = "From the top down."},
    {GROWTH_KEY("origin", point, map.origin), .fallback = "[0,0,0]",
     .about = "The middle of the first tile's floor. Rows run along +X, and follow each other along +Z."},
    {GROWTH_KEY("tile_size", number, map.tile_size), .fallback = "24", .min = 12, .max = 64,
     .about = "The side of a tile."},
    {GROWTH_KEY("height_step", number, map.height_step), .fallback = "1", .min = 0.1, .max = 8,
     .about = "What 1 in heights stands for."},
    {RADIUS_KEY(2), .about = "Half the width of the connections."},
    {PROFILE_KEY},
    {TRAVERSE_KEY},
    {0},
};

static bool has_tile(const gr_map_spec *map, uint32_t level, uint32_t row, uint32_t column) {
    return level < map->level_count && row % 2 == 0 && column % 2 == 0 &&
           gr_map_mark(map->levels[level].tiles, row, column) != ' ';
}

// Each says what is wrong with a mark that is not blank, or gives NULL.
typedef const char *fault_fn(const gr_map_spec *map, uint32_t level, uint32_t row, uint32_t column, char mark);

static const char *tile_fault(const gr_map_spec *map, uint32_t level, uint32_t row, uint32_t column, char mark) {
    const uint32_t down = row % 2, along = column % 2;
    if (!down && !along)
        return strchr("+rH", mark) ? NULL : "a tile is +, r or H";
    if (down && along)
        return "tiles do not connect at their corners";
    if (mark != (down ? '|' : '-'))
        return down ? "only | may stand between two rows of tiles" : "only - may stand between two tiles of a row";
    const bool ends =
        has_tile(map, level, row - down, column - along) && has_tile(map, level, row + down, column + along);
    return ends ? NULL : "a connection needs a tile at each end";
}

static const char *height_fault(const gr_map_spec *map, uint32_t level, uint32_t row, uint32_t column, char mark) {
    if (!has_tile(map, level, row, column))
        return "tiles has no tile there";
    return mark >= '0' && mark <= '9' ? NULL : "a height is a digit";
}

static const char *down_fault(const gr_map_spec *map, uint32_t level, uint32_t row, uint32_t column, char mark) {
    if (!has_tile(map, level, row, column) || !has_tile(map, level + 1, row, column))
        return "a way down needs a tile there, both in this level and in the next";
    return strchr("vo", mark) ? NULL : "a way down is v or o";
}

static grotto_status check_rows(gr_reader *reader, const gr_map_spec *map, uint32_t level, const char *key,
                                gr_map_rows rows, fault_fn *find_fault) {
    for (uint32_t row = 0; row < rows.count; row++) {
        for (uint32_t column = 0; rows.rows[row][column]; column++) {
            const char mark = gr_map_mark(rows, row, column);
            const char *fault = mark == ' ' ? NULL : find_fault(map, level, row, column, mark);
            if (!fault)
                continue;
            json_t *levels = gr_enter_key(reader, "levels");
            gr_enter(reader, NULL, level, json_array_get(levels, level));
            json_t *list = gr_enter_key(reader, key);
            gr_enter(reader, NULL, row, json_array_get(list, row));
            return gr_refuse(reader, "is wrong at character %u: %s.", column + 1, fault);
        }
    }
    return GROTTO_OK;
}

// Returns how many tiles there are.
static uint32_t measure(const gr_map_spec *map, gr_box *box) {
    uint32_t count = 0;
    *box = gr_box_empty();
    for (uint32_t level = 0; level < map->level_count; level++) {
        const gr_map_rows tiles = map->levels[level].tiles;
        for (uint32_t row = 0; row < tiles.count; row += 2) {
            for (uint32_t column = 0; column < MOST_MARKS; column += 2) {
                if (!has_tile(map, level, row, column))
                    continue;
                const gr_vec3 middle = gr_map_place(map, level, row, column),
                              half = {map->tile_size / 2, 0, map->tile_size / 2};
                *box = gr_box_union(*box, (gr_box){gr_sub(middle, half), gr_add(middle, half)});
                count++;
            }
        }
    }
    return count;
}

gr_vec3 gr_map_place(const gr_map_spec *map, uint32_t level, uint32_t row, uint32_t column) {
    const double usual_gap = 16;
    const gr_map_level *own = &map->levels[level];
    const char digit = gr_map_mark(own->heights, row, column);
    const double floor = gr_is_given(own->floor) ? own->floor : -usual_gap * level;
    return gr_add(map->origin,
                  (gr_vec3){column * map->tile_size / 2, floor + (digit == ' ' ? 0 : digit - '0') * map->height_step,
                            row * map->tile_size / 2});
}

gr_box gr_map_box(const gr_map_spec *map) {
    gr_box box;
    measure(map, &box);
    return box;
}

static grotto_status check_map(gr_reader *reader, void *value) {
    const gr_map_spec *map = &((const gr_growth_spec *)value)->map;
    GR_TRY(gr_require_an_end(reader, "a map has edges, and the endless network would run through its tiles"));
    for (uint32_t level = 0; level < map->level_count; level++) {
        GR_TRY(check_rows(reader, map, level, "tiles", map->levels[level].tiles, tile_fault));
        GR_TRY(check_rows(reader, map, level, "heights", map->levels[level].heights, height_fault));
        GR_TRY(check_rows(reader, map, level, "down", map->levels[level].down, down_fault));
    }
    gr_box box;
    const uint32_t tiles = measure(map, &box);
    if (!tiles)
        return gr_refuse_key(reader, "levels", "have no tiles.");
    if (tiles > MOST_TILES) {
        gr_enter_key(reader, "levels");
        return gr_refuse_excess(reader, "have %u tiles; the limit is %d.", tiles, MOST_TILES);
    }
    const gr_spec *spec = reader->spec;
    if (spec->has_bounds && !(gr_box_contains(spec->bounds, box.min) && gr_box_contains(spec->bounds, box.max)))
        return gr_refuse(reader, "has tiles outside the bounds: their floors run from [%s, %s, %s] to [%s, %s, %s].",
                         gr_number(box.min.x).text, gr_number(box.min.y).text, gr_number(box.min.z).text,
                         gr_number(box.max.x).text, gr_number(box.max.y).text, gr_number(box.max.z).text);
    return gr_add_content(reader, box);
}

const gr_record gr_map_record = {.name = "map", .keys = map_keys, .check = check_map};
