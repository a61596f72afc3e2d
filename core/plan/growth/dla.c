// Diffusion-limited aggregation (Witten and Sander 1981), off the lattice and on the map. Particles wander in from afar
// and stick where they first touch the tree, so tips shield the bays behind them. Large particles make the limbs; then
// every edge is halved, and smaller ones add the twigs.
#include "base/trig.h"
#include "plan/growth/skeleton.h"

enum {
    WALKERS_A_PARTICLE = 12, // random walks tried for each particle wanted, before a level gives up
    MOST_HOPS = 200,
};

typedef struct particle {
    gr_vec3 at; // Y is 0
    uint32_t parent;
} particle;

typedef struct cluster {
    gr_grower *grower;
    const gr_site *root;
    uint64_t key;
    GR_LIST(particle) particles; // the first is the root, and the second is just clear of its wall
    double size;                 // the diameter of this level's particles
    double extent;               // the distance from the second particle to the farthest
} cluster;

static gr_vec3 on_the_floor(const cluster *tree, gr_vec3 place) {
    return (gr_vec3){place.x, tree->root->node.floor + gr_tree_rise(tree->grower, tree->root, place), place.z};
}

static gr_vec3 random_way(uint64_t key, uint64_t index) {
    const double bearing = gr_random_between(key, index, 0, 360);
    return (gr_vec3){gr_cos(bearing), 0, gr_sin(bearing)};
}

static double distance_to_cluster(const cluster *tree, gr_vec3 place, uint32_t *nearest) {
    double least = INFINITY;
    for (uint32_t at = 1; at < tree->particles.count; at++) {
        const gr_vec3 apart = gr_sub(tree->particles.items[at].at, place);
        if (gr_dot(apart, apart) < least) {
            least = gr_dot(apart, apart);
            *nearest = at;
        }
    }
    return sqrt(least);
}

static bool has_room(const cluster *tree, gr_vec3 from, gr_vec3 to) {
    const int probes = (int)ceil(tree->size / gr_least_gap(tree->grower->clearances));
    for (int probe = probes; probe > 0; probe--) {
        const gr_vec3 floor = on_the_floor(tree, gr_mix(from, to, (double)probe / probes));
        if (!gr_is_in_room(tree->grower, floor) || !gr_is_unclaimed(tree->grower, floor))
            return false;
    }
    return true;
}

// Walk on spheres: a random walk leaves a circle at a uniformly random point, so the walker jumps straight to the rim
// of the largest empty circle round it. False if it wanders off, or touches the tree where there is no room to dig.
static bool release_walker(cluster *tree, uint64_t key) {
    const gr_vec3 middle = tree->particles.items[1].at;
    const double start = tree->extent + 2 * tree->size;
    gr_vec3 place = gr_add(middle, gr_scale(random_way(key, 0), start));
    for (uint64_t hop = 1; hop <= MOST_HOPS && gr_distance(place, middle) < 8 * start; hop++) {
        uint32_t nearest = 1;
        const double free = distance_to_cluster(tree, place, &nearest) - tree->size;
        if (free > 0.02 * tree->size) {
            place = gr_add(place, gr_scale(random_way(key, hop), free));
            continue;
        }
        if (!has_room(tree, tree->particles.items[nearest].at, place))
            return false;
        GR_GROWER_PUSH(tree->grower, &tree->particles, (particle){place, nearest});
        tree->extent = gr_max(tree->extent, gr_distance(place, middle));
        return true;
    }
    return false;
}

static void halve_edges(cluster *tree) {
    tree->size /= 2;
    for (uint32_t at = 2, count = tree->particles.count; at < count && !tree->grower->failed; at++) {
        const particle own = tree->particles.items[at];
        const gr_vec3 middle = gr_mix(own.at, tree->particles.items[own.parent].at, 0.5);
        const gr_vec3 nudge = gr_scale(random_way(~tree->key, tree->particles.count), 0.2 * tree->size);
        tree->particles.items[at].parent = tree->particles.count;
        GR_GROWER_PUSH(tree->grower, &tree->particles, (particle){gr_add(middle, nudge), own.parent});
    }
}

// Each level has three times the particles of the one before, as the cluster's dimension of about 1.7 would have it.
static grotto_status aggregate(cluster *tree) {
    const gr_dla_spec *dla = &tree->grower->entry->dla;
    uint32_t stuck = 0;
    for (uint32_t level = 0; level < dla->levels; level++) {
        uint32_t wanted = dla->particles;
        for (uint32_t finer = level + 1; finer < dla->levels; finer++)
            wanted /= 3;
        if (level)
            halve_edges(tree);
        for (uint32_t walker = 0; stuck < wanted && walker < WALKERS_A_PARTICLE * wanted; walker++) {
            GR_TRY(gr_grower_status(tree->grower));
            stuck += release_walker(tree, gr_hash(gr_hash(tree->key, level), walker));
        }
    }
    return GROTTO_OK;
}

// A passage is wider the more of the tree it drains.
static grotto_status dig_tree(const cluster *tree) {
    gr_grower *grower = tree->grower;
    const particle *particles = tree->particles.items;
    const uint32_t count = tree->particles.count;
    uint32_t *drained = GR_ZEROED(grower->job->scratch, uint32_t, count);
    if (!drained)
        return gr_no_memory(grower->job->error);
    for (uint32_t at = 1; at < count; at++)
        for (uint32_t below = at; below; below = particles[below].parent)
            drained[below]++;
    gr_skeleton skeleton = {.need = GR_NEED_NONE, .bow = 0.1};
    gr_add_vertex(grower, &skeleton, (gr_vertex){.at = gr_site_floor(tree->root), .site = tree->root});
    for (uint32_t at = 1; at < count; at++) {
        gr_add_vertex(grower, &skeleton, (gr_vertex){.at = on_the_floor(tree, particles[at].at)});
        gr_add_edge(grower, &skeleton, particles[at].parent, at,
                    grower->entry->radius * gr_lerp(0.5, 1, sqrt((double)drained[at] / drained[1])));
    }
    return gr_dig(grower, &skeleton);
}

static grotto_status grow(gr_grower *grower) {
    gr_sites roots = {0};
    GR_TRY(gr_choose_roots(grower, &roots));
    for (uint32_t at = 0; at < roots.count; at++) {
        const gr_site *root = &roots.items[at];
        const double finest = gr_max(grower->entry->step, gr_least_gap(grower->clearances));
        cluster tree = {grower, root, gr_hash(grower->key, at),
                        .size = finest * (1U << (grower->entry->dla.levels - 1))};
        const gr_vec3 start = gr_flat(root->node.position);
        const gr_vec3 seed =
            gr_add(start, gr_scale(root->heading, root->node.reach + gr_least_gap(grower->clearances)));
        if (!gr_is_in_room(grower, on_the_floor(&tree, seed)))
            continue;
        GR_GROWER_PUSH(grower, &tree.particles, (particle){start, 0});
        GR_GROWER_PUSH(grower, &tree.particles, (particle){seed, 0});
        GR_TRY(gr_grower_status(grower));
        GR_TRY(aggregate(&tree));
        GR_TRY(dig_tree(&tree));
    }
    return GROTTO_OK;
}

const gr_growth_method gr_dla_growth = {
    .grow = grow,
    .remedy = "Give it more room round its starts, or a shorter step",
};
