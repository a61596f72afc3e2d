#include "spec/json.h"

#include "base/error.h"
#include "base/json_writer.h"
#include "spec/slips.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

grotto_status gr_json_check_size(const char *what, const uint8_t *text, size_t size, grotto_error *error) {
    if (size > GROTTO_MAX_SPEC_BYTES)
        return gr_fail(error, GROTTO_OVER_LIMIT, "%s is over the limit of %d bytes (8 MiB).", what,
                       GROTTO_MAX_SPEC_BYTES);
    int depth = 0, containers = 0;
    bool quoted = false;
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"')
            quoted = !quoted;
        else if (quoted)
            at += text[at] == '\\';
        else if (text[at] == ']' || text[at] == '}')
            depth--;
        else if (text[at] == '[' || text[at] == '{') {
            if (++depth > GR_MAX_JSON_DEPTH)
                return gr_fail(error, GROTTO_OVER_LIMIT, "%s is nested deeper than the limit of %d levels.", what,
                               GR_MAX_JSON_DEPTH);
            if (++containers > GR_MAX_JSON_CONTAINERS)
                return gr_fail(error, GROTTO_OVER_LIMIT, "%s is over the limit of %d objects and lists.", what,
                               GR_MAX_JSON_CONTAINERS);
        }
    }
    return GROTTO_OK;
}

static bool is_blank(const uint8_t *text, size_t size) {
    for (size_t at = 0; at < size; at++)
        if (text[at] != ' ' && text[at] != '\t' && text[at] != '\r' && text[at] != '\n')
            return false;
    return true;
}

static const char *advice_for(const json_error_t *problem) {
    switch (json_error_code(problem)) {
    case json_error_numeric_overflow:
        return " If it is the seed or an id, write it as a string.";
    case json_error_invalid_utf8:
        return " Save it as UTF-8.";
    default:
        return "";
    }
}

// A slip past the place where the parser stopped is not what stopped it.
static gr_slip slip_behind(const json_error_t *problem, const uint8_t *text, size_t size) {
    const enum json_error_code code = json_error_code(problem);
    if (code != json_error_invalid_syntax && code != json_error_premature_end_of_input &&
        code != json_error_end_of_input_expected)
        return (gr_slip){0};
    const gr_slip slip = gr_find_slip((const char *)text, size);
    return slip.offset <= (size_t)problem->position && !memchr(text, 0, size) ? slip : (gr_slip){0};
}

static grotto_status report(const char *what, const uint8_t *text, size_t size, json_error_t *problem,
                            grotto_error *error) {
    const gr_slip slip = slip_behind(problem, text, size);
    int line = problem->line > 1 ? problem->line : 1, column = problem->column > 1 ? problem->column : 1;
    if (slip.advice) {
        line = slip.line;
        column = slip.column;
        gr_record_error(error, GROTTO_MALFORMED, "", "%s cannot be read as JSON at line %d, column %d: %s.", what, line,
                        column, slip.advice);
    } else if (json_error_code(problem) == json_error_duplicate_key) {
        // jansson's message leaves out a long key, so find it in the text: the parser stopped just after its last
        // quote.
        const int end = problem->position;
        int start = end - 2;
        while (start > 0 && (text[start] != '"' || text[start - 1] == '\\'))
            start--;
        gr_record_error(error, GROTTO_MALFORMED, "", "%s has a key given twice, at line %d, column %d: %.*s.", what,
                        line, column, end - start, (const char *)text + start);
    } else {
        // Its message may quote a control character or half a UTF-8 sequence.
        for (char *at = problem->text; *at; at++)
            if ((unsigned char)*at < ' ' || (unsigned char)*at > '~')
                *at = '?';
        gr_record_error(
            error, GROTTO_MALFORMED, "", "%s cannot be read as JSON at line %d, column %d: %s.%s", what, line, column,
            json_error_code(problem) == json_error_null_character ? "text may not hold \\u0000" : problem->text,
            advice_for(problem));
    }
    if (error) {
        error->line = line;
        error->column = column;
    }
    return GROTTO_MALFORMED;
}

grotto_status gr_json_parse(const char *what, const uint8_t *text, size_t size, json_t **json, grotto_error *error) {
    static const uint8_t byte_order_mark[] = {0xEF, 0xBB, 0xBF};
    GR_TRY(gr_json_check_size(what, text, size, error));
    if (size >= sizeof byte_order_mark && !memcmp(text, byte_order_mark, sizeof byte_order_mark)) {
        text += sizeof byte_order_mark;
        size -= sizeof byte_order_mark;
    }
    if (is_blank(text, size))
        return gr_fail(error, GROTTO_MALFORMED, "%s is empty: it must be a JSON object.", what);

    json_error_t problem;
    errno = 0; // jansson reports most failed allocations as errors of syntax
    *json = json_loadb((const char *)text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &problem);
    if (*json)
        return GROTTO_OK;
    return errno == ENOMEM || !problem.text[0] ? gr_no_memory(error) : report(what, text, size, &problem, error);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_value(gr_json *out, const char *key, json_t *value);

static void write_sorted_members(gr_json *out, json_t *object) {
    const char **keys = malloc((json_object_size(object) + 1) * sizeof *keys);
    if (!keys) {
        out->text->failed = true;
        return;
    }
    size_t count = 0;
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member))
        keys[count++] = json_object_iter_key(member);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        write_value(out, keys[i], json_object_get(object, keys[i]));
    free(keys);
}

static void write_value(gr_json *out, const char *key, json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        gr_json_object(out, key);
        write_sorted_members(out, value);
        gr_json_end(out);
        break;
    case JSON_ARRAY:
        gr_json_list(out, key);
        for (size_t i = 0; i < json_array_size(value); i++)
            write_value(out, NULL, json_array_get(value, i));
        gr_json_end(out);
        break;
    case JSON_STRING:
        gr_json_string(out, key, json_string_value(value));
        break;
    case JSON_INTEGER:
        gr_json_integer(out, key, json_integer_value(value));
        break;
    case JSON_REAL:
        gr_json_number(out, key, json_real_value(value));
        break;
    case JSON_NULL:
        gr_json_null(out, key);
        break;
    default:
        gr_json_bool(out, key, json_is_true(value));
    }
}

void gr_json_write(gr_buffer *buffer, json_t *json) {
    write_value(&(gr_json){.text = buffer}, NULL, json);
}

const char *gr_json_kind(const json_t *json) {
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_STRING] = "text", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true",    [JSON_FALSE] = "false", [JSON_NULL] = "null",
    };
    return kinds[json ? json_typeof(json) : JSON_NULL];
}
