// Random digs, fills and paints among ores and rock that cannot be dug, round a corner that eight chunks share.
#include "rock.h"
#include "support/thorough.h"
#include "support/topology.h"

enum {
    ROUNDS = 4,
    EDITS = 8,     // a round
    POINTS = 1500, // in each chunk
};

static const gr_box eight_chunks = {{-1, -1, -1}, {1, 1, 1}};

TestSuite(protection, .fini = free_rock);

// Half of them are blocks on whole metres.
static grotto_edit random_edit(uint64_t key) {
    static const grotto_op ops[] = {GROTTO_DIG, GROTTO_DIG, GROTTO_FILL, GROTTO_PAINT};
    static const uint32_t materials[] = {GR_ICE + 1, OWN + 1, OWN + 1};
    grotto_edit edit = {ops[gr_hash(key, 0) % 4], gr_hash(key, 1) % 2 ? GROTTO_BOX : GROTTO_SPHERE,
                        .radius = gr_random_between(key, 2, 1, 4)};
    edit.material = edit.op == GROTTO_DIG ? 0 : materials[gr_hash(key, 3) % 3];
    for (uint64_t axis = 0; axis < 3; axis++) {
        edit.center[axis] = gr_random_between(key, 4 + axis, -5, 5);
        edit.center[axis] = edit.shape == GROTTO_BOX ? floor(edit.center[axis]) : edit.center[axis];
        edit.size[axis] = (double)(2 + 2 * (gr_hash(key, 7 + axis) % 3));
    }
    return edit;
}

static void add_shell(void *context, grotto_chunk_key key) {
    soup *all = context;
    grotto_arrays *arrays = shell_of(key);
    const grotto_mesh *mesh = arrays->meshes;
    const size_t added = arrays->mesh_count ? 3 * (size_t)mesh->triangle_count : 0;
    const double per_step = GR_SUBCELLS / grotto_cave_describe(cave).voxel_size;
    all->corners = must_allocate(realloc(all->corners, (all->count + added + 1) * sizeof *all->corners));
    for (size_t at = 0; at < added; at++, all->count++) {
        for (size_t axis = 0; axis < 3; axis++) {
            const size_t index = 3 * (size_t)mesh->indices[at] + axis;
            all->corners[all->count].position[axis] =
                llround((arrays->origin[axis] + mesh->positions[index]) * per_step);
            all->corners[all->count].normal[axis] = mesh->normals[index];
        }
    }
    grotto_arrays_free(arrays);
}

// The undiggable rock that has been seen at each point: one more than its material, or 0.
typedef struct census {
    uint8_t held[8][POINTS];
    int chunk, checked, lost;
} census;

// A point is watched once it and those a little way off along each axis are all undiggable rock of one material.
static void watch_chunk(void *context, grotto_chunk_key key) {
    enum {
        AROUND = 7
    };
    static gr_vec3 points[POINTS * AROUND];
    static uint8_t numbers[POINTS * AROUND];
    static bool undiggable[POINTS * AROUND];
    for (uint64_t at = 0; at < (uint64_t)POINTS * AROUND; at++) {
        const int32_t chunk[3] = {key.x, key.y, key.z};
        double place[3];
        for (uint64_t axis = 0; axis < 3; axis++)
            place[axis] = gr_random_between(at / AROUND, axis, 0, 8) + 8 * chunk[axis] +
                          0.3 * ((at % AROUND == 1 + axis) - (at % AROUND == 4 + axis));
        points[at] = gr_vec3_of(place);
    }
    find_materials(key, points, (size_t)POINTS * AROUND, numbers, undiggable);
    census *seen = context;
    uint8_t *held = seen->held[seen->chunk++ % 8];
    for (size_t at = 0; at < POINTS; at++) {
        seen->checked += held[at] != 0;
        // The skin round steel may be painted.
        const bool changed = held[at] == OWN + 1 ? numbers[at * AROUND] != OWN : numbers[at * AROUND] == AIR;
        seen->lost += held[at] && (changed || !undiggable[at * AROUND]);
        bool inside = true;
        for (size_t near = at * AROUND; near < (at + 1) * AROUND; near++)
            inside &= undiggable[near] && numbers[near] != AIR && numbers[near] == numbers[at * AROUND];
        held[at] = inside ? numbers[at * AROUND] + 1 : 0;
    }
}

Test(protection, random_edits_take_no_undiggable_rock_and_leave_a_closed_shell) {
    static const char *const extractors[] = {"mc33", "dual_contouring", "surface_nets"};
    for (uint64_t seed = 0; seed < (is_thorough() ? 6 : 3); seed++) {
        plan_cave(json_of("{'seed': %d, 'extractor': '%s', 'bounds': {'min': [-14, -14, -14], 'max': [14, 14, 14]}, "
                          "'materials': [{'name': 'steel', 'diggable': false}],"
                          "'pois': [{'name': 'a', 'position': [4, 3, 0], 'radius': 3, 'diggable': %s}], 'ores': "
                          "[{'material': 'steel', 'in': ['a']}, {'material': 'gold', 'in': ['a']}]}",
                          (int)seed, extractors[seed % 3], seed % 2 ? "true" : "false"));
        static grotto_edit edits[ROUNDS * EDITS];
        for (size_t at = 0; at < (size_t)ROUNDS * EDITS; at++)
            edits[at] = random_edit(gr_hash(seed, at));
        census seen = {0};
        for (size_t round = 0; round <= ROUNDS; round++) {
            applied = (grotto_edits){edits, round * EDITS};
            visit_chunks(eight_chunks, watch_chunk, &seen);
        }
        cr_expect(seen.checked > 100 && !seen.lost, "seed %d: %d of %d points changed", (int)seed, seen.lost,
                  seen.checked);
        soup shell = {0};
        visit_chunks(eight_chunks, add_shell, &shell);
        const char *fault = topology_fault(soup_topology(&shell));
        cr_expect(shell.count && !fault, "seed %d: %s", (int)seed, fault);
        soup_free(&shell);
    }
}
