#include "spec/slips.h"

#include "spec/json.h"

#include <string.h>

typedef enum expectation {
    VALUE,
    KEY,
    COLON,
    COMMA // or a closing bracket
} expectation;

typedef struct scanner {
    const char *at, *end;
    const char *last, *last_end;                 // the token before `at`
    const char *brackets[GR_MAX_JSON_DEPTH + 1]; // those that are open
    int depth;
    expectation expected;
    const char *slip; // where the advice applies
} scanner;

static const char *const curly_quotes[] = {"\u201c", "\u201d", "\u2018", "\u2019", "\u201e", "\u00ab", "\u00bb", NULL};
static const char *const odd_spaces[] = {"\u00a0", "\u202f", "\u200b", "\u3000", "\ufeff", NULL};
static const char *const dashes[] = {"\u2212", "\u2013", "\u2014", NULL};
static const char *const comments[] = {"//", "/*", "#", NULL};
static const char curly_advice[] = "this is a curly quote, as word processors write them. Use a straight double quote";

static bool is_one_of(char character, const char *set) {
    return character && strchr(set, character);
}

static bool is_letter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

static bool starts_with_any(const char *at, const char *end, const char *const *starts) {
    for (; *starts; starts++)
        if ((size_t)(end - at) >= strlen(*starts) && memcmp(at, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

static const char *skip(const char *at, const char *end, const char *set) {
    while (at < end && is_one_of(*at, set))
        at++;
    return at;
}

static const char *blame(scanner *scan, const char *place, const char *advice) {
    scan->slip = place;
    return advice;
}

// A string that lacks its closing quote runs to the end of its line, or to the opening quote of the next string.
static const char *take_string(scanner *scan) {
    const char *opening = scan->at++, *curly = NULL;
    for (; scan->at < scan->end && !is_one_of(*scan->at, "\"\r\n"); scan->at++) {
        if (starts_with_any(scan->at, scan->end, curly_quotes))
            curly = scan->at;
        if (*scan->at == '\\' && scan->at + 1 < scan->end && !is_one_of(*++scan->at, "\"\\/bfnrtu"))
            return blame(scan, scan->at - 1, "a backslash in text must be written twice");
    }
    const bool closed = scan->at < scan->end && *scan->at == '"';
    scan->at += closed;
    if (closed && (scan->at == scan->end || !is_letter(*scan->at)))
        return NULL;
    return curly ? blame(scan, curly, curly_advice)
                 : blame(scan, opening,
                         "this text lacks its closing quote, or holds a quote with no backslash before it");
}

// A number, or true, false or null.
static const char *take_word(scanner *scan) {
    const char *word = scan->at;
    while (scan->at < scan->end && (unsigned char)*scan->at > ' ' &&
           !starts_with_any(scan->at, scan->end, odd_spaces) && !is_one_of(*scan->at, ",:;[]{}\"'/#"))
        scan->at++;
    const size_t length = (size_t)(scan->at - word);
    json_t *json = json_loadb(word, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    const bool sound = json;
    json_decref(json);
    if (sound)
        return NULL;
    if (!length)
        return "a value is missing here";
    if (starts_with_any(word, scan->at, dashes))
        return "this is a dash, as word processors write them. Type a plain minus";
    if (*word == '(')
        return "a list takes square brackets, as in [1, 2, 3]";
    return is_one_of(*word, "+-.0123456789")
               ? "write a number as in 0.5, -2 or 1e3, with no unit"
               : "text needs double quotes. JSON's only bare words are true, false and null";
}

static bool is_in_object(const scanner *scan) {
    return scan->depth && *scan->brackets[scan->depth - 1] == '{';
}

static const char *take_closing_bracket(scanner *scan) {
    if (!scan->depth)
        return "this bracket closes nothing";
    if (*scan->last == ',')
        return blame(scan, scan->last, "JSON allows no comma after the last item. Remove this one");
    if (scan->expected != COMMA && scan->last != scan->brackets[scan->depth - 1])
        return "a value is missing here";
    if (is_in_object(scan) != (*scan->at == '}'))
        return is_in_object(scan) ? "a } is missing before this ]" : "a ] is missing before this }";
    scan->depth--;
    scan->at++;
    scan->expected = COMMA;
    return NULL;
}

static const char *take_separator(scanner *scan) {
    if (scan->expected == COLON && *scan->at != ':')
        return blame(scan, scan->last_end, "a colon is missing after this key");
    if (!scan->depth)
        return "there is more after the end. Look for a closing bracket that comes too soon";
    if (scan->expected == COMMA && *scan->at == ':')
        return is_in_object(scan) ? "a value or a comma is missing before this key"
                                  : "a key cannot stand in a list. A ] or a { is missing before it";
    if (scan->expected == COMMA && *scan->at == ';')
        return "write a comma in place of this semicolon";
    if (scan->expected == COMMA && *scan->at != ',')
        return blame(scan, scan->last_end, "a comma is missing here");
    scan->expected = *scan->at++ == ',' && is_in_object(scan) ? KEY : VALUE;
    return NULL;
}

static const char *take_item(scanner *scan) {
    const bool is_key = scan->expected == KEY;
    scan->expected = is_key ? COLON : COMMA;
    if (*scan->at == '"')
        return take_string(scan);
    if (*scan->at == ',' && scan->depth && *scan->last != ':')
        return "this comma has no item before it. Remove it";
    if (is_key && scan->last + 1 == scan->at && *scan->last == ',' && is_one_of(*scan->at, "0123456789"))
        return blame(scan, scan->last, "a number takes a decimal point, not a comma");
    if (is_key)
        return is_one_of(*scan->at, "{[") ? "a key, or a closing bracket before it, is missing here"
                                          : "a key needs double quotes";
    if (!is_one_of(*scan->at, "{["))
        return take_word(scan);
    scan->expected = *scan->at == '{' ? KEY : VALUE;
    scan->brackets[scan->depth++] = scan->at++;
    return NULL;
}

// Moves past one token, or says what is wrong with it.
static const char *take_token(scanner *scan) {
    scan->slip = scan->at;
    if (starts_with_any(scan->at, scan->end, (const char *const[]){"```", NULL}))
        return "this line is Markdown. Keep only what is between the fences";
    if (is_one_of(*scan->at, "'`"))
        return "JSON has no single quotes. Use double quotes";
    if (starts_with_any(scan->at, scan->end, curly_quotes))
        return curly_advice;
    if (starts_with_any(scan->at, scan->end, odd_spaces))
        return "this is a non-breaking or invisible space. Type a plain one";
    if (starts_with_any(scan->at, scan->end, comments))
        return "JSON has no comments; notes can go in meta";
    if (is_one_of(*scan->at, "}]"))
        return take_closing_bracket(scan);
    return scan->expected == COLON || scan->expected == COMMA ? take_separator(scan) : take_item(scan);
}

gr_slip gr_find_slip(const char *text, size_t size) {
    scanner scan = {.at = text, .end = text + size, .last = text, .last_end = text, .slip = text};
    gr_slip slip = {.line = 1, .column = 1};
    while (!slip.advice && scan.depth <= GR_MAX_JSON_DEPTH &&
           (scan.at = skip(scan.at, scan.end, " \t\r\n")) < scan.end) {
        const char *token = scan.at;
        slip.advice = take_token(&scan);
        scan.last = token;
        scan.last_end = scan.at;
    }
    if (!slip.advice && scan.depth)
        slip.advice = blame(&scan, scan.brackets[scan.depth - 1], "this bracket is never closed");
    slip.offset = (size_t)(scan.slip - text);
    for (const char *at = text; at < scan.slip; at++) {
        slip.line += *at == '\n';
        slip.column = *at == '\n' ? 1 : slip.column + ((*at & 0xC0) != 0x80);
    }
    return slip;
}
