// Props that grow from floors and ceilings. A plot is sown by dart throwing in a fixed order, without looking at the
// rock, so each chunk that it overlaps gets the same seeds. The seeds' discs stay inside it, so spacing holds between
// plots.
#include "dressing/plot_cache.h"
#include "plan/noise.h"

static const double abundance_scale = 26;               // metres
static const double grove_scale = 11, fringe_scale = 5; // likewise
static const double largest_prop = 7;

static bool shares_a_surface(const gr_kind *a, const gr_kind *b) {
    return !(a->is_overhead && b->facing > 0) && !(b->is_overhead && a->facing > 0);
}

void gr_sow(gr_plot *plot, gr_seed seed) {
    const double room = GR_PLOT_SIDE / 2.0 - seed.radius;
    if (plot->count == GR_MOST_SEEDS || fabs(seed.at.x - plot->middle.x) > room ||
        fabs(seed.at.z - plot->middle.z) > room)
        return;
    for (const gr_seed *other = plot->seeds + plot->count; other-- > plot->seeds;) {
        const double x = other->at.x - seed.at.x, z = other->at.z - seed.at.z, apart = other->radius + seed.radius;
        if (x * x + z * z < apart * apart && shares_a_surface(seed.kind, other->kind))
            return;
    }
    if (seed.bulk > 0 && plot->dresser->set->keys->passable)
        gr_find_contact(plot, &seed);
    plot->seeds[plot->count++] = seed;
}

double gr_plot_abundance(const gr_plot *plot, const gr_kind *kind) {
    const uint64_t key = gr_hash(gr_hash(plot->dresser->dressing->key, GR_ABUNDANCE_SALT), kind->salt);
    return gr_ease(0.5 + 0.8 * gr_noise2(key, plot->middle.x / abundance_scale, plot->middle.z / abundance_scale));
}

double gr_dampness(const gr_dressing *dressing, gr_vec3 at) {
    const double broad = gr_noise2(~dressing->key, at.x / grove_scale, at.z / grove_scale);
    return broad < -0.35
               ? 0
               : gr_ease(2 * (broad + 0.25 * gr_noise2(dressing->key, at.x / fringe_scale, at.z / fringe_scale) + 0.1));
}

void gr_sow_round_parents(gr_plot *plot, const gr_cluster *cluster) {
    for (uint32_t at = 0, sown = plot->count; at < sown; at++) {
        const gr_seed parent = plot->seeds[at];
        if (parent.kind != cluster->parent)
            continue;
        const uint64_t family = gr_hash(parent.key, ~(uint64_t)cluster->kind->salt);
        if (gr_random(family, 0) >= cluster->chance)
            continue;
        const uint32_t count = gr_random_count(family, 1, cluster->count * gr_random_between(family, 2, 0.4, 1.6));
        for (uint32_t child = 0; child < count; child++) {
            const uint64_t key = gr_hash(family, 3 + child), place = ~key;
            const double radius = gr_random_size(place, 0, cluster->least, cluster->most), far = gr_random(place, 1);
            const gr_vec3 offset =
                gr_scale(gr_random_bearing(gr_hash(place, 2)), parent.radius + radius + cluster->spread * far * far);
            gr_sow(plot, (gr_seed){cluster->kind, gr_add(parent.at, offset), radius, radius, key,
                                   .bulk = cluster->is_obstacle ? radius : 0});
        }
    }
}

// A roof that is still falling has had no time to grow any, and a full grove would hide a dry landform's own shapes.
static bool has_dripstone(const gr_routes *routes, const gr_seed *seed, gr_vec3 at) {
    const gr_form_room *room = gr_landform_at(routes, at);
    return gr_debris_at(routes, at) <= 0.25 &&
           (!room || room->holds_water || gr_random(gr_hash_text(seed->key, "landform"), 0) < 0.4);
}

// The kinds of the set that grow from one kind's seeds.
typedef struct growers {
    const gr_kind *seeds;
    const gr_cave_kind *first, *end; // they are among these
    bool on_floors, on_ceilings;
} growers;

static growers growers_of(const gr_prop_set *set, const gr_kind *seeds) {
    growers found = {seeds, .on_floors = seeds->habit && seeds->facing > 0,
                     .on_ceilings = seeds->habit && seeds->facing < 0};
    for (const gr_cave_kind *used = set->kinds.items; used < set->kinds.items + set->kinds.count; used++) {
        if (used->kind->grows_from != seeds)
            continue;
        found.first = found.first ? found.first : used;
        found.end = used + 1;
        found.on_floors |= used->kind->facing > 0;
        found.on_ceilings |= used->kind->facing < 0;
    }
    return found;
}

static void grow_seed(gr_dresser *dresser, const gr_seed *seed, const growers *kinds) {
    gr_hit hits[GR_MOST_HITS];
    const gr_wanted_hits wanted = {dresser->blocks, .facing = kinds->on_floors - kinds->on_ceilings};
    const int count = gr_query_cast_for(&dresser->query, wanted, seed->at.z, seed->at.x, 1, hits);
    dresser->seed = seed;
    for (const gr_hit *hit = hits; hit < hits + count; hit++) {
        if (!gr_is_in_set(dresser, hit->position) ||
            (seed->kind->substance == GR_OF_CALCITE && !has_dripstone(&dresser->routes, seed, hit->position)))
            continue;
        if (seed->kind->habit && seed->kind->facing == hit->facing)
            gr_grow_habit(dresser, seed, hit);
        for (const gr_cave_kind *used = kinds->first; used != kinds->end; used++)
            if (used->kind->grows_from == seed->kind && used->kind->facing == hit->facing)
                used->kind->grow(dresser, seed, hit);
    }
    dresser->seed = dresser->hanging.drip = NULL;
}

static void grow_seeds(gr_dresser *dresser, const gr_seed *first, const gr_seed *end) {
    growers kinds = {0};
    for (const gr_seed *seed = first; seed < end; seed++) {
        if (seed == first || seed->kind != kinds.seeds)
            kinds = growers_of(dresser->set, seed->kind);
        grow_seed(dresser, seed, &kinds);
    }
}

static void sow_kind(gr_plot *plot, uint32_t index) {
    const gr_cave_kind *used = &plot->dresser->set->kinds.items[index];
    const uint32_t first = plot->count;
    plot->amount = used->amount;
    if (used->kind->sow)
        used->kind->sow(plot);
    else if (used->kind->habit && used->kind->habit->count > 0)
        gr_sow_patch(plot, used->kind, gr_favour(plot->dresser->dressing, used->kind, plot->middle));
    for (uint32_t seed = first; seed < plot->count; seed++)
        plot->seeds[seed].sower = index;
}

static void dress_plot(gr_dresser *dresser, uint64_t key, gr_vec3 middle) {
    const gr_vec3 half = {GR_PLOT_SIDE / 2.0, 0, GR_PLOT_SIDE / 2.0};
    const gr_vec3 low = gr_sub(middle, half), high = gr_add(middle, half);
    if (!(dresser->blocks & gr_query_blocks_between(&dresser->query, 0, low.x, high.x) &
          gr_query_blocks_between(&dresser->query, 2, low.z, high.z)))
        return;
    gr_plot plot;
    plot.dresser = dresser;
    plot.key = key;
    plot.middle = middle;
    plot.dampness = gr_dampness(dresser->dressing, middle);
    plot.count = 0;
    gr_plot_cache *cache = dresser->plots.cache;
    const gr_plot_name name = {key, dresser->set->biome->number, dresser->query.key.lod, dresser->plots.cave};
    gr_seeds known = {0};
    const bool is_known = cache && gr_find_sown_plot(cache, name, &known);
    for (uint32_t at = 0; at < dresser->set->kinds.count; at++) {
        const bool takes_no_room = dresser->set->kinds.items[at].kind->takes_no_room;
        const uint32_t first = plot.count;
        if (!is_known || takes_no_room)
            sow_kind(&plot, at);
        while (known.first != known.end && known.first->sower == at)
            plot.seeds[plot.count++] = *known.first++;
        grow_seeds(dresser, plot.seeds + first, plot.seeds + plot.count);
        if (takes_no_room)
            plot.count = first;
    }
    if (cache && !is_known)
        gr_keep_sown_plot(cache, name, &plot);
}

void gr_dress_plots(gr_dresser *dresser) {
    if (dresser->least_size > largest_prop)
        return;
    const gr_box box = dresser->query.box;
    for (int64_t z = (int64_t)floor(box.min.z / GR_PLOT_SIDE); (double)z * GR_PLOT_SIDE < box.max.z; z++) {
        // Rows are staggered like brickwork, so that the bare strips between plots do not line up.
        const uint64_t row = gr_hash(dresser->dressing->key, (uint64_t)z << 8);
        const double stagger = gr_random(row, 0);
        for (int64_t x = (int64_t)floor(box.min.x / GR_PLOT_SIDE - stagger);
             ((double)x + stagger) * GR_PLOT_SIDE < box.max.x; x++)
            dress_plot(dresser, gr_hash(row, (uint64_t)x << 1 | 1),
                       gr_scale((gr_vec3){(double)x + stagger + 0.5, 0, (double)z + 0.5}, GR_PLOT_SIDE));
    }
}
