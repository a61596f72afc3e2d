#include "problem.h"

#include <jansson.h>
#include <stdarg.h>

// A server's words may end up on a terminal or in a log.
static void blank_controls(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == 0x7F)
            *text = ' ';
}

void gr_record_problem(grotto_problem *problem, grotto_fault fault, const char *format, ...) {
    *problem = (grotto_problem){.fault = fault};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    blank_controls(problem->detail);
}

bool gr_problem_refused(grotto_problem *problem, int status, const uint8_t *body, size_t size) {
    json_t *document = json_loadb((const char *)body, size, 0, NULL);
    const char *detail = NULL, *pointer = "";
    int line = 0, column = 0;
    json_unpack(document, "{s?s s?i s?s s?i s?i}", "detail", &detail, "status", &status, "pointer", &pointer, "line",
                &line, "column", &column);
    if (detail)
        gr_record_problem(problem, GROTTO_FAULT_REFUSED, "%s", detail);
    else
        gr_record_problem(problem, GROTTO_FAULT_REFUSED, "The server answered with status %d.", status);
    snprintf(problem->pointer, sizeof problem->pointer, "%s", pointer);
    blank_controls(problem->pointer);
    problem->status = status;
    problem->line = line;
    problem->column = column;
    json_decref(document);
    return false;
}
