// The tables in output.h, their inline readers and writers, and every copy of them that cannot include the header.
#include "encode/format.h"
#include "grotto/names.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <glob.h>
#include <stdarg.h>

Test(names, keep_their_released_values) {
    cr_assert(GROTTO_GLB == 0 && GROTTO_GLTF == 1 && GROTTO_OBJ == 2 && GROTTO_NRRD == 3 && GROTTO_PLACEMENTS == 4);
    cr_assert(GROTTO_LAYER_SHELL == 1 && GROTTO_LAYER_PROPS == 2 && GROTTO_LAYER_WATER == 4);
    cr_assert(GROTTO_LAYER_SEAMS == 8 && GROTTO_LAYER_HULL == 16 && GROTTO_DEFAULT_LAYERS == 7);
    cr_assert(GROTTO_EXTRA_WEIGHTS == 1 && GROTTO_EXTRA_SURFACE == 2 && GROTTO_EXTRA_UVS == 4);
    cr_assert(GROTTO_EXTRA_TEXTURES == 8);
}

Test(names, stand_in_the_order_of_their_bits) {
    uint32_t set = 0;
#define CHECK(names, constant, name) cr_assert(!grotto_names_read(names, name, &set) && set == (constant), "%s", name);
#define CHECK_LAYER(constant, bit, name, is_default) CHECK(grotto_layer_names(), constant, name)
#define CHECK_EXTRA(constant, bit, name) CHECK(grotto_extra_names(), constant, name)
    GROTTO_LAYER_TABLE(CHECK_LAYER)
    GROTTO_EXTRA_TABLE(CHECK_EXTRA)
}

Test(names, every_set_is_read_as_it_was_written) {
    for (uint32_t set = 1, read = 0; set <= GROTTO_ALL_LAYERS; set++) {
        const grotto_name_list list = grotto_names_write(grotto_layer_names(), set, ",", ",");
        cr_assert_null(grotto_names_read(grotto_layer_names(), list.text, &read));
        cr_assert_eq(read, set);
    }
    const grotto_name_list sentence = grotto_names_write(grotto_layer_names(), 1U << 31 | 13, ", ", " or ");
    cr_assert_str_eq(sentence.text, "shell, water or seams");
}

Test(names, reading_points_at_the_unknown_name) {
    uint32_t set = 0;
    cr_assert_null(grotto_names_read(grotto_layer_names(), "HULL, shell,hull", &set));
    cr_assert_eq(set, GROTTO_LAYER_HULL | GROTTO_LAYER_SHELL);
    const char *const cases[][2] = {
        {"", ""}, {"shell,", ""}, {"shel", "shel"}, {"shells", "shells"}, {"hull,uvs,shell", "uvs,shell"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_assert_str_eq(grotto_names_read(grotto_layer_names(), cases[i][0], &set), cases[i][1]);
}

Test(names, every_format_has_a_writer_that_does_what_its_row_says) {
    for (size_t i = 0; grotto_format_describe(i); i++) {
        const grotto_format_info *info = grotto_format_describe(i);
        const gr_format *writer = NULL;
        cr_assert_eq(grotto_format_find(info->ending), info);
        cr_assert_eq(gr_find_format((grotto_output){info->format, GROTTO_ALL_LAYERS, false, 0}, &writer, NULL),
                     GROTTO_OK);
        cr_assert_eq(writer->add != NULL, (info->abilities & GROTTO_FORMAT_EXPORTS) != 0, "%s", info->title);
    }
    cr_assert_null(grotto_format_find("gl"));
}

// Appends to `out` all but white space and C#'s `///` comments.
static void squeeze(FILE *in, FILE *out) {
    for (char line[4096]; fgets(line, sizeof line, in);)
        for (const char *c = line; *c && strncmp(c, "///", 3) != 0; c++)
            if (!isspace((unsigned char)*c))
                fputc(*c, out);
}

// `format` makes text without white space.
__attribute__((format(printf, 2, 3))) static void expect_text(const char *files, const char *format, ...) {
    char wanted[512], *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(wanted, sizeof wanted, format, arguments);
    va_end(arguments);
    glob_t found;
    cr_assert_eq(glob(files, 0, NULL, &found), 0, "%s", files);
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *in = fopen(found.gl_pathv[i], "r");
        squeeze(in, out);
        fclose(in);
    }
    fclose(out);
    cr_expect(strstr(text, wanted), "%s should have %s", files, wanted);
    globfree(&found);
    free(text);
}

static grotto_name_list joined(const char *const *names, uint32_t set, const char *between) {
    return grotto_names_write(names, set, between, between);
}

Test(names, openapi_agrees) {
    const char *file = GROTTO_SOURCE_DIR "/api/openapi.yaml";
    const uint32_t exported = grotto_formats_with(GROTTO_FORMAT_EXPORTS);
    expect_text(file, "enum:[%s]},default:[%s]", joined(grotto_layer_names(), UINT32_MAX, ",").text,
                joined(grotto_layer_names(), GROTTO_DEFAULT_LAYERS, ",").text);
    expect_text(file, "enum:[%s]", joined(grotto_extra_names(), UINT32_MAX, ",").text);
    expect_text(file, "enum:[%s,chunks]", joined(grotto_format_endings(), exported, ",").text);
    for (size_t i = 0; grotto_format_describe(i); i++) {
        expect_text(file, exported >> i & 1 ? "/mesh.%s:" : "/{z}.%s:", grotto_format_describe(i)->ending);
        expect_text(file, "%s:", grotto_format_describe(i)->media_type);
    }
}

Test(names, the_typescript_client_agrees) {
    const char *files = GROTTO_SOURCE_DIR "/clients/typescript/src/*.ts";
    expect_text(files, "(\"%s\")[]", joined(grotto_layer_names(), UINT32_MAX, "\"|\"").text);
    expect_text(files, "(\"%s\")[]", joined(grotto_extra_names(), UINT32_MAX, "\"|\"").text);
    expect_text(files, ":\"%s\";",
                joined(grotto_format_endings(), grotto_formats_with(GROTTO_FORMAT_EXPORTS), "\"|\"").text);
}

static void expect_csharp_flags(const char *start, const char *const *names) {
    char members[256] = "";
    for (int bit = 0; names[bit]; bit++) {
        const size_t size = strlen(members);
        snprintf(members + size, sizeof members - size, "%c%s=%d,", toupper(names[bit][0]), names[bit] + 1, 1 << bit);
    }
    expect_text(GROTTO_SOURCE_DIR "/clients/csharp/Runtime/*.cs", "%s%s}", start, members);
}

// It asks for GLB alone.
Test(names, the_csharp_client_agrees) {
    expect_csharp_flags("enumLayers{", grotto_layer_names());
    expect_csharp_flags("enumExtras{None=0,", grotto_extra_names());
}
