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
    gr_buffer text;   // kept for its memory
    gr_arena scratch; // for reading
} obj_state;

// The spool holds records, each followed by some text and then by some faces' indices. Those take a quarter of the room
// of their text, and are printed only as they are read.
typedef struct record {
    size_t text_size;
    uint32_t vertex_count, triangle_count, first, base; // as write_faces takes them
} record;

static uint64_t measure_faces(gr_mesh mesh, uint32_t base) {
    const size_t corners = 3 * (size_t)mesh.triangle_count;
    uint64_t digits = 0;
    for (uint64_t power = 1, more = 1; more && power <= MOST_VERTICES; power *= 10) {
        const uint32_t least = (uint32_t)power - 1; // the first index that has so many digits, as OBJ counts from 1
        uint32_t count = 0;
        for (size_t corner = 0; least > base && corner < corners; corner++)
            count += base + mesh.indices[corner] >= least;
        digits += more = least > base ? count : corners;
    }
    return 2 * digits + corners * strlen(" //") + mesh.triangle_count * strlen("f\n");
}

static grotto_status spool_record(gr_assembly *assembly, size_t run, const gr_buffer *text, gr_mesh faces,
                                  uint32_t base, grotto_error *error) {
    const record header = {text->size, faces.vertex_count, faces.triangle_count, assembly->vertex_count, base};
    assembly->expanded_size += text->size + measure_faces(faces, base);
    GR_TRY(text->failed ? gr_no_memory(error) : gr_spool_append(&assembly->body, run, &header, sizeof header, error));
    GR_TRY(gr_spool_append(&assembly->body, run, text->data, text->size, error));
    return gr_spool_append(&assembly->body, run, faces.indices, faces.triangle_count * sizeof(uint32_t[3]), error);
}

static grotto_status expand_record(gr_assembly *assembly, grotto_error *error) {
    record header;
    size_t size = 0;
    GR_TRY(gr_assembly_read_body(assembly, (uint8_t *)&header, sizeof header, &size, error));
    if (assembly->body_read)
        return GROTTO_OK;
    const gr_job job = {.scratch = &((obj_state *)assembly->state)->scratch, .error = error};
    gr_arena_rewind(job.scratch, (gr_arena_mark){0});
    const gr_mesh faces = {header.vertex_count, header.triangle_count,
                           .indices = GR_ALLOC(job.scratch, uint32_t, 3 * (size_t)header.triangle_count)};
    char *text = gr_buffer_reserve(&assembly->head, header.text_size);
    if (!faces.indices || !text)
        return gr_no_memory(error);
    GR_TRY(gr_assembly_read_body(assembly, (uint8_t *)text, header.text_size, &size, error));
    gr_buffer_commit(&assembly->head, text + size);
    GR_TRY(gr_assembly_read_body(assembly, (uint8_t *)faces.indices, faces.triangle_count * sizeof(uint32_t[3]), &size,
                                 error));
    return write_faces(faces, header.first, header.base, &job, &assembly->head);
}

static grotto_status begin(gr_assembly *assembly, grotto_chunk_list chunks, grotto_error *error) {
    (void)chunks;
    gr_buffer_printf(&assembly->head, "%s%s", banner, assembly->output.layers & GROTTO_LAYER_SHELL ? "o shell\n" : "");
    assembly->state = calloc(1, sizeof(obj_state));
    assembly->expand = expand_record;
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
    if (!assembly->read_early)
        GR_TRY(spool_record(assembly, VERTICES_RUN, text, (gr_mesh){0}, 0, job->error));
    text->size = 0;
    if (!shell)
        gr_buffer_printf(text, "o %s_%d_%d_%d_%d\n", part->name, scene->key.lod, scene->key.x, scene->key.y,
                         scene->key.z);
    GR_TRY(spool_record(assembly, shell ? SHELL_FACES_RUN : OTHER_FACES_RUN, text, added.mesh,
                        shell ? 0 : assembly->vertex_count, job->error));
    assembly->vertex_count = added.run_size;
    return assembly->head.failed ? gr_no_memory(job->error) : GROTTO_OK;
}

static void free_state(void *state) {
    gr_buffer_free(&((obj_state *)state)->text);
    gr_arena_free(&((obj_state *)state)->scratch);
    free(state);
}

const gr_format gr_obj_format = {
    .subject = GR_SHOWS_PARTS,
    .write_chunk = write_chunk,
    .begin = begin,
    .add = add,
    .free_state = free_state,
};
