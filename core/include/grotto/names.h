// Formats, layers and extras as text, for URLs, command lines and messages. It is all inline, so that a client can use
// it without linking the generator. Names are read in either case, whatever the locale.
#ifndef GROTTO_NAMES_H
#define GROTTO_NAMES_H

#include "output.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

// Whether the `size` bytes of `letters` spell `name`, which is in lower case.
static inline bool grotto_name_matches(const char *name, const char *letters, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (!name[i] || name[i] != (letters[i] >= 'A' && letters[i] <= 'Z' ? letters[i] - 'A' + 'a' : letters[i]))
            return false;
    return !name[size];
}

// ---- Formats

typedef struct grotto_format_info {
    grotto_format format;
    uint32_t abilities; // GROTTO_FORMAT_EXPORTS and the like
    const char *ending; // without the dot
    const char *title;  // for messages
    const char *media_type;
} grotto_format_info;

// NULL if there is no such format. They are numbered from 0, without gaps.
static inline const grotto_format_info *grotto_format_describe(size_t format) {
#define GROTTO_ROW(format, ending, title, type, abilities) {format, abilities, ending, title, type},
    static const grotto_format_info formats[] = {GROTTO_FORMAT_TABLE(GROTTO_ROW)};
#undef GROTTO_ROW
    return format < sizeof formats / sizeof *formats ? &formats[format] : NULL;
}

// The format with this file ending, given without its dot, or NULL.
static inline const grotto_format_info *grotto_format_find(const char *ending) {
    const grotto_format_info *info = grotto_format_describe(0);
    while (info && !grotto_name_matches(info->ending, ending, strlen(ending)))
        info = grotto_format_describe((size_t)info->format + 1);
    return info;
}

// The formats that have all these abilities, as the set of bits `1 << format`.
static inline uint32_t grotto_formats_with(uint32_t abilities) {
    uint32_t set = 0;
    for (size_t format = 0; grotto_format_describe(format); format++)
        if ((grotto_format_describe(format)->abilities & abilities) == abilities)
            set |= 1U << format;
    return set;
}

// ---- Sets. Each of these returns the names of one kind of set, in the order of their bits, and then NULL.

#define GROTTO_ROW_LAYER(constant, bit, name, is_default) name,
#define GROTTO_ROW_EXTRA(constant, bit, name) name,
#define GROTTO_ROW_ENDING(constant, ending, ...) ending,
#define GROTTO_ROW_TITLE(constant, ending, title, ...) title,

static inline const char *const *grotto_layer_names(void) {
    static const char *const names[] = {GROTTO_LAYER_TABLE(GROTTO_ROW_LAYER) NULL};
    return names;
}

static inline const char *const *grotto_extra_names(void) {
    static const char *const names[] = {GROTTO_EXTRA_TABLE(GROTTO_ROW_EXTRA) NULL};
    return names;
}

static inline const char *const *grotto_format_endings(void) {
    static const char *const names[] = {GROTTO_FORMAT_TABLE(GROTTO_ROW_ENDING) NULL};
    return names;
}

static inline const char *const *grotto_format_titles(void) {
    static const char *const names[] = {GROTTO_FORMAT_TABLE(GROTTO_ROW_TITLE) NULL};
    return names;
}

#undef GROTTO_ROW_LAYER
#undef GROTTO_ROW_EXTRA
#undef GROTTO_ROW_ENDING
#undef GROTTO_ROW_TITLE

// Reads one or more names with commas between; spaces may lead each. Returns NULL, or where the first unknown name
// starts: it runs to the next comma or the end.
static inline const char *grotto_names_read(const char *const *names, const char *written, uint32_t *set) {
    for (*set = 0;; written++) {
        written += strspn(written, " ");
        const size_t size = strcspn(written, ",");
        size_t bit = 0;
        while (names[bit] && !grotto_name_matches(names[bit], written, size))
            bit++;
        if (!names[bit])
            return written;
        *set |= 1U << bit;
        written += size;
        if (!*written)
            return NULL;
    }
}

typedef struct grotto_name_list {
    char text[256];
} grotto_name_list;

// The names of the bits in `set`, with `comma` between them and `last` before the last: "," and "," for a URL, or ", "
// and " and " for a sentence. Bits that have no name are left out.
static inline grotto_name_list grotto_names_write(const char *const *names, uint32_t set, const char *comma,
                                                  const char *last) {
    grotto_name_list written = {""};
    size_t left = 0;
    for (size_t bit = 0; names[bit]; bit++)
        left += set >> bit & 1;
    for (size_t bit = 0; left > 0; bit++) {
        if (!(set >> bit & 1))
            continue;
        left--;
        const size_t size = strlen(written.text);
        snprintf(written.text + size, sizeof written.text - size, "%s%s", !size ? "" : left ? comma : last, names[bit]);
    }
    return written;
}

// Every name, for a sentence: "weights, surface, uvs and textures".
static inline grotto_name_list grotto_names_all(const char *const *names) {
    return grotto_names_write(names, UINT32_MAX, ", ", " and ");
}

#endif
