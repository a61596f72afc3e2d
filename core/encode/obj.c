// Wavefront OBJ in world space, with normals, and with sRGB colours after the positions as most readers accept them.
// It holds no text of the user's, so none can become a statement.
#include "base/decimal.h"
#include "base/error.h"
#include "encode/format.h"

#include <stdlib.h>
#include <string.h>

enum {
    NORMAL_DECIMALS = 4,
    COLOUR_DECIMALS = 3,
    STEPS_OF_A_METRE = 1024, // every coordinate is a whole number of them if a voxel is 0.25 m, or a multiple of that
    LONGEST_VERTEX = 9 * (GR_NUMBER_ROOM + 1) + 8,
    LONGEST_FACE = 6 * (GR_NUMBER_ROOM + 2),
    MOST_VERTICES = INT32_MAX, // readers keep indices in an int
};

// The spool's runs. Faces come last, so that the shell's are one object.
enum {
    VERTICES_RUN,
    SHELL_FACES_RUN,
    OTHER_FACES_RUN
};

// A number's text, which is copied whole and without a call.
typedef struct snippet {
    char text[15];
    uint8_t length; // 0 until it is made
} snippet;

// The few numbers that colours and coordinates are made of, each printed when it is first needed.
typedef struct snippets {
    snippet channels[256];               // by linear value
    snippet fractions[STEPS_OF_A_METRE]; // each has a 0 before its point
} snippets;

// The sRGB curve. x^(5/12) is worked out as x^(1/4) * x^(1/6), because libm's pow differs between systems.
static double srgb_from_linear(double linear) {
    if (linear <= 0.0031308)
        return 12.92 * linear;
    const double square_root = sqrt(linear);
    double sixth_root = 1;
    for (int newton_step = 0; newton_step < 8; newton_step++)
        sixth_root = (2 * sixth_root + square_root / (sixth_root * sixth_root)) / 3;
    return 1.055 * sqrt(square_root) * sixth_root - 0.055;
}

static snippet snippet_of(double value, int decimals) {
    char text[GR_NUMBER_ROOM] = "";
    snippet made = {.length = (uint8_t)(gr_put_decimal(text, value, decimals) - text)};
    memcpy(made.text, text, sizeof made.text);
    return made;
}

static inline char *put_snippet(char *text, const snippet *known) {
    memcpy(text, known, sizeof *known);
    return text + known->length;
}

static inline char *put_channel(char *text, snippets *known, uint8_t value) {
    if (!known->channels[value].length)
        known->channels[value] = snippet_of(srgb_from_linear(value / 255.0), COLOUR_DECIMALS);
    return put_snippet(text, &known->channels[value]);
}

static inline char *put_coordinate(char *text, snippets *known, double value) {
    const double steps = fabs(value) * STEPS_OF_A_METRE;
    const int64_t whole_steps = (int64_t)steps;
    if ((double)whole_steps != steps)
        return gr_put_decimal(text, value, GR_LATTICE_DECIMALS);
    const size_t part = (size_t)whole_steps % STEPS_OF_A_METRE;
    if (!known->fractions[part].length)
        known->fractions[part] = snippet_of((double)part / STEPS_OF_A_METRE, GR_LATTICE_DECIMALS);
    *text = '-';
    char *last_digit = gr_put_integer(text + (value < 0), (uint64_t)whole_steps / STEPS_OF_A_METRE) - 1;
    memcpy(last_digit + 1, known->fractions[part].text + 1, sizeof(snippet) - 2);
    return last_digit + known->fractions[part].length;
}

static void write_vertices(const gr_scene *scene, gr_mesh mesh, snippets *known, gr_buffer *file) {
    const double step = gr_step_size(scene->voxel_size, scene->key.lod);
    const grotto_chunk_key key = scene->key;
    for (uint32_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
        char *text = gr_buffer_reserve(file, LONGEST_VERTEX);
        if (!text)
            return;
        *text++ = 'v';
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            // From the world's lattice, so that neighbours print a shared vertex alike.
            const int64_t corner = (int64_t)gr_key_axis(key, axis) * GR_CHUNK_STEPS;
            *text++ = ' ';
            text = put_coordinate(text, known, (double)(corner + mesh.positions[vertex][axis]) * step);
        }
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++) {
            *text++ = ' ';
            text = put_channel(text, known, mesh.colours[vertex][channel]);
        }
        text = mempcpy(text, "\nvn", 3);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            *text++ = ' ';
            text = gr_put_decimal(text, mesh.normals[vertex][axis], NORMAL_DECIMALS);
        }
        *text++ = '\n';
        gr_buffer_commit(file, text);
    }
}

// OBJ counts from 1. The snippet must be followed by GR_NUMBER_ROOM bytes that may be overwritten.
static void print_index(snippet *into, uint64_t index) {
    into->length = (uint8_t)(gr_put_integer((char *)into, index + 1) - (char *)into);
}

// The mesh's own vertices are numbered from `first` in the file, and its indices from `base`. Those that it shares with
// earlier meshes come before its own.
static grotto_status write_faces(gr_mesh mesh, uint64_t first, uint64_t base, const gr_job *job, gr_buffer *file) {
    snippet *numbers = GR_ALLOC(job->scratch, snippet, mesh.vertex_count + 1 + GR_NUMBER_ROOM / sizeof(snippet));
    if (!numbers)
        return gr_no_memory(job->error);
    for (uint32_t vertex = 0; vertex < mesh.vertex_count; vertex++)
        print_index(&numbers[vertex], first + vertex);
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++) {
        char *text = gr_buffer_reserve(file, LONGEST_FACE);
        if (!text)
            break;
        *text++ = 'f';
#pragma GCC unroll 3
        for (size_t corner = 0; corner < 3; corner++) {
            const uint64_t index = base + mesh.indices[3 * triangle + corner];
            snippet *number = &numbers[index < first ? mesh.vertex_count : index - first];
            if (index < first)
                print_index(number, index);
            const snippet own = *number;
            *text++ = ' ';
            text = put_snippet(mempcpy(put_snippet(text, &own), "//", 2), &own);
        }
        *text++ = '\n';
        gr_buffer_commit(file, text);
    }
    return GROTTO_OK;
}

static const char banner[] = "# Grotto. Metres, +Y up.\n";

static grotto_status write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file) {
    (void)output;
    gr_buffer_text(file, banner);
    uint64_t vertices_before = 0;
    snippets *known = GR_ZEROED(job->scratch, snippets, 1);
    if (!known)
        return gr_no_memory(job->error);
    for (const gr_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        gr_buffer_printf(file, "o %s\n", part->name);
        write_vertices(scene, part->mesh, known, file);
        GR_TRY(write_faces(part->mesh, vertices_before, vertices_before, job, file));
        vertices_before += part->mesh.vertex_count;
    }
    return GROTTO_OK;
}

// The assembly's `state`.
typedef struct obj_state {
    snippets known;
    gr_buffer text; // kept for its memory
} obj_state;

static grotto_status begin(gr_assembly *assembly, grotto_chunk_list chunks, grotto_error *error) {
    (void)chunks;
    gr_buffer_printf(&assembly->head, "%s%s", banner, assembly->output.layers & GROTTO_LAYER_SHELL ? "o shell\n" : "");
    assembly->state = calloc(1, sizeof(obj_state));
    return assembly->head.failed || !assembly->state ? gr_no_memory(error) : GROTTO_OK;
}

static grotto_status add(gr_assembly *assembly, const gr_scene *scene, const gr_part *part, const gr_job *job) {
    if (part->mesh.vertex_count > MOST_VERTICES - assembly->vertex_count)
        return gr_fail(job->error, GROTTO_OVER_LIMIT, "The OBJ passes the limit of %d vertices.", MOST_VERTICES);
    const bool shell = part->layer == GROTTO_LAYER_SHELL;
    gr_welded added = {part->mesh, assembly->vertex_count + part->mesh.vertex_count};
    if (shell)
        GR_TRY(gr_weld(&assembly->welder, scene->key, &part->mesh, assembly->vertex_count, job, &added));
    obj_state *state = assembly->state;
    gr_buffer *text = &state->text;
    text->size = 0;
    write_vertices(scene, added.mesh, &state->known, assembly->read_early ? &assembly->head : text);
    const size_t faces_start = text->size;
    if (!shell)
        gr_buffer_printf(text, "o %s_%d_%d_%d_%d\n", part->name, scene->key.lod, scene->key.x, scene->key.y,
                         scene->key.z);
    GR_TRY(write_faces(added.mesh, assembly->vertex_count, shell ? 0 : assembly->vertex_count, job, text));
    assembly->vertex_count = added.run_size;
    if (text->failed || assembly->head.failed)
        return gr_no_memory(job->error);
    GR_TRY(gr_spool_append(&assembly->body, VERTICES_RUN, text->data, faces_start, job->error));
    return gr_spool_append(&assembly->body, shell ? SHELL_FACES_RUN : OTHER_FACES_RUN, text->data + faces_start,
                           text->size - faces_start, job->error);
}

static void free_state(void *state) {
    gr_buffer_free(&((obj_state *)state)->text);
    free(state);
}

const gr_format gr_obj_format = {
    .subject = GR_SHOWS_PARTS,
    .write_chunk = write_chunk,
    .begin = begin,
    .add = add,
    .free_state = free_state,
};
