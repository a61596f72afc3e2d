#include "spec/reader.h"

#include "base/quote.h"

#include <stdarg.h>
#include <string.h>

enum {
    LONGEST_WORD = 48,  // letters compared when looking for a near miss
    LONGEST_QUOTE = 80, // bytes of a user's text that a message repeats
};

static char next_letter(const char **word) {
    while (**word == ' ' || **word == '_' || **word == '-')
        ++*word;
    if (!**word)
        return '\0';
    const char letter = *(*word)++;
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool gr_same_word(const char *a, const char *b) {
    for (;;) {
        const char letter = next_letter(&a);
        if (letter != next_letter(&b))
            return false;
        if (!letter)
            return true;
    }
}

static size_t letters_of(const char *word, char letters[LONGEST_WORD]) {
    size_t count = 0;
    for (char letter = next_letter(&word); letter && count < LONGEST_WORD; letter = next_letter(&word))
        letters[count++] = letter;
    return count;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t word_distance(const char *a, const char *b) {
    char from[LONGEST_WORD], to[LONGEST_WORD];
    const size_t rows = letters_of(a, from), columns = letters_of(b, to);
    uint8_t costs[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t cost = i + j;
            if (i && j)
                cost = least(least(costs[i - 1][j], costs[i][j - 1]) + 1,
                             (size_t)costs[i - 1][j - 1] + (from[i - 1] != to[j - 1]));
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                cost = least(cost, (size_t)costs[i - 2][j - 2] + 1);
            costs[i][j] = (uint8_t)cost;
        }
    return costs[rows][columns];
}

void gr_offer_word(gr_nearest_word *nearest, const char *misspelt, const char *word) {
    const size_t distance = word_distance(misspelt, word);
    if (!nearest->word || distance < nearest->distance)
        *nearest = (gr_nearest_word){word, distance};
}

json_t *gr_enter_key(gr_reader *reader, const char *name) {
    json_t *object = reader->path[reader->depth].json, *value = NULL;
    const char *spelling = NULL;
    json_object_foreach(object, spelling, value) {
        if (gr_same_word(spelling, name)) {
            gr_enter(reader, spelling, 0, value);
            return json_is_null(value) ? NULL : value;
        }
    }
    gr_enter(reader, name, 0, NULL);
    return NULL;
}

bool gr_has_key(gr_reader *reader, const char *name) {
    const bool found = gr_enter_key(reader, name) != NULL;
    gr_leave(reader);
    return found;
}

// The length of the text, or of as many whole characters as a message has room for.
static int quotable_length(const char *text) {
    size_t length = strnlen(text, LONGEST_QUOTE);
    while (((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    return (int)length;
}

// Control characters are escaped, so that a message is one line in a log or a terminal.
const char *gr_quoted(gr_reader *reader, const char *text) {
    const int length = quotable_length(text);
    char start[LONGEST_QUOTE + sizeof "..."];
    snprintf(start, sizeof start, "%.*s%s", length, text, text[length] ? "..." : "");
    gr_buffer quoted = {0};
    gr_buffer_json_string(&quoted, start);
    gr_buffer_append(&quoted, "", 1);
    const char *kept = quoted.failed ? NULL : gr_arena_copy(reader->arena, quoted.data, quoted.size, 1);
    gr_buffer_free(&quoted);
    return kept ? kept : "it";
}

const char *gr_choices(gr_reader *reader, const char *so_far, const char *word, bool last) {
    const char *joined = gr_arena_printf(reader->arena, "%s%s%s", so_far, !*so_far ? "" : last ? " or " : ", ", word);
    return joined ? joined : so_far;
}

static void write_pointer(const gr_reader *reader, gr_buffer *pointer) {
    for (const gr_step *step = reader->path + 1; step <= reader->path + reader->depth; step++) {
        gr_buffer_text(pointer, "/");
        if (!step->key)
            gr_buffer_printf(pointer, "%zu", step->index);
        for (const char *at = step->key; at && *at && pointer->size < sizeof reader->error->pointer; at++) {
            if (*at == '~' || *at == '/')
                gr_buffer_text(pointer, *at == '~' ? "~0" : "~1");
            else
                gr_buffer_append(pointer, at, 1);
        }
    }
    gr_buffer_append(pointer, "", 1);
}

// As a programmer would write it: links[3].via[0].
static void write_path(gr_reader *reader, gr_buffer *path) {
    if (!reader->depth)
        gr_buffer_text(path, reader->spec ? "The spec" : "The document");
    for (const gr_step *step = reader->path + 1; step <= reader->path + reader->depth; step++) {
        if (!step->key) {
            gr_buffer_printf(path, "[%zu]", step->index);
            continue;
        }
        const char *quoted = gr_quoted(reader, step->key);
        const bool plain = *step->key && strlen(quoted) == strlen(step->key) + 2 && !strpbrk(step->key, " .[");
        gr_buffer_printf(path, "%s%s", path->size ? "." : "", plain ? step->key : quoted);
    }
    gr_buffer_append(path, "", 1);
}

void gr_record_refusal(gr_reader *reader, grotto_status status, const char *format, ...) {
    char text[sizeof reader->error->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    gr_buffer pointer = {0}, path = {0};
    write_pointer(reader, &pointer);
    write_path(reader, &path);
    gr_record_error(reader->error, status, pointer.failed ? "" : (const char *)pointer.data, "%s %s",
                    path.failed ? "A value" : (const char *)path.data, text);
    gr_buffer_free(&pointer);
    gr_buffer_free(&path);
}
