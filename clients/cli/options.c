#include "options.h"

#include "report.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char cli_usage[] =
    "grotto build SPEC -o FILE [OPTION...]   write a cave; SPEC is a JSON file, or - for standard input\n"
    "grotto check SPEC [--resolved]          print the canonical spec, or what is wrong with it\n"
    "grotto schema                           print the JSON Schema of specs\n"
    "\n"
    "  -o, --output FILE     a mesh (.glb, .gltf, .obj), the map (.svg) or the graph (.json)\n"
    "      --server URL      have a grottod build it, with the token in GROTTO_TOKEN\n"
    "      --layers LIST     any of shell, props, water, seams and hull; by default the first three\n"
    "      --lod N           0 to 4; each level doubles the cell\n"
    "      --meshopt         quantize and compress a .glb or .gltf\n"
    "      --extras LIST     for a .glb or .gltf: any of weights, surface, uvs and textures\n"
    "      --min X,Y,Z       with --max, only this box; an endless cave needs a box or a sphere\n"
    "      --max X,Y,Z\n"
    "      --center X,Y,Z    with --radius, only this sphere\n"
    "      --radius R\n"
    "      --threads N       by default, one for each CPU\n"
    "  -q, --quiet           no progress bar or summary\n"
    "      --resolved        also print the bounds, POIs and links that the seed chose\n"
    "  -h, --help\n"
    "      --version\n";

// Each option is a bit in a set of those given.
enum {
    OUTPUT,
    SERVER,
    LAYERS,
    LOD,
    MESHOPT,
    EXTRAS,
    MIN,
    MAX,
    CENTER,
    RADIUS,
    THREADS,
    QUIET,
    RESOLVED,
    HELP,
    VERSION,
    COUNT
};

static const struct option known[COUNT + 1] = {
    {"output", required_argument, NULL, OUTPUT},   {"server", required_argument, NULL, SERVER},
    {"layers", required_argument, NULL, LAYERS},   {"lod", required_argument, NULL, LOD},
    {"meshopt", no_argument, NULL, MESHOPT},       {"extras", required_argument, NULL, EXTRAS},
    {"min", required_argument, NULL, MIN},         {"max", required_argument, NULL, MAX},
    {"center", required_argument, NULL, CENTER},   {"radius", required_argument, NULL, RADIUS},
    {"threads", required_argument, NULL, THREADS}, {"quiet", no_argument, NULL, QUIET},
    {"resolved", no_argument, NULL, RESOLVED},     {"help", no_argument, NULL, HELP},
    {"version", no_argument, NULL, VERSION},
};

static bool read_numbers(int option, const char *text, int count, double *numbers) {
    const char *rest = text;
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(rest, &end);
        if (end == rest || !isfinite(numbers[i]) || *end != (i + 1 < count ? ',' : '\0'))
            return cli_fail("--%s must be %s, not \"%s\".", known[option].name,
                            count == 1 ? "a number" : "three numbers, X,Y,Z", text);
        rest = end + 1;
    }
    return true;
}

static bool read_whole(int option, const char *text, int min, int max, int *value) {
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    if (end == text || *end || number < min || number > max)
        return cli_fail("--%s must be a whole number from %d to %d, not \"%s\".", known[option].name, min, max, text);
    *value = (int)number;
    return true;
}

static bool read_set(const char *option, char *text, const char *const names[], const char *choices, uint32_t *bits) {
    *bits = 0;
    for (const char *name = strsep(&text, ","); name; name = strsep(&text, ",")) {
        int bit = 0;
        while (names[bit] && strcasecmp(names[bit], name + strspn(name, " ")) != 0)
            bit++;
        if (!names[bit])
            return cli_fail("--%s takes any of %s, not \"%s\".", option, choices, name);
        *bits |= 1U << bit;
    }
    return true;
}

static bool read_value(int option, char *text, cli_options *options) {
    grotto_selection *selection = &options->selection;
    switch (option) {
    case OUTPUT:
        options->output_path = text;
        return true;
    case SERVER:
        options->server = text;
        return true;
    case LAYERS:
        return read_set("layers", text, (const char *[]){"shell", "props", "water", "seams", "hull", NULL},
                        "shell, props, water, seams and hull", &options->output.layers);
    case EXTRAS:
        return read_set("extras", text, (const char *[]){"weights", "surface", "uvs", "textures", NULL},
                        "weights, surface, uvs and textures", &options->output.extras);
    case LOD:
        return read_whole(option, text, 0, GROTTO_MAX_LOD, &selection->lod);
    case MIN:
    case MAX:
        selection->extent = GROTTO_IN_BOX;
        return read_numbers(option, text, 3, option == MIN ? selection->box.min : selection->box.max);
    case CENTER:
        selection->extent = GROTTO_IN_SPHERE;
        return read_numbers(option, text, 3, selection->center);
    case RADIUS:
        return read_numbers(option, text, 1, &selection->radius);
    case THREADS:
        return read_whole(option, text, 1, 1024, &options->threads);
    default:
        return true;
    }
}

static bool has(uint32_t given, int option) {
    return given >> option & 1;
}

static bool refuse_any(uint32_t given, const char *where) {
    return !given || cli_fail("--%s does not apply %s.", known[__builtin_ctz(given)].name, where);
}

static bool choose_format(cli_options *options) {
    static const struct {
        const char *extension;
        cli_product product;
        grotto_format format;
    } formats[] = {
        {".glb", CLI_MESH, GROTTO_GLB}, {".gltf", CLI_MESH, GROTTO_GLTF}, {".obj", CLI_MESH, GROTTO_OBJ},
        {".svg", CLI_MAP, GROTTO_GLB},  {".json", CLI_GRAPH, GROTTO_GLB},
    };
    const char *extension = strrchr(options->output_path, '.');
    for (size_t i = 0; extension && i < sizeof formats / sizeof *formats; i++)
        if (strcasecmp(extension, formats[i].extension) == 0) {
            options->product = formats[i].product;
            options->output.format = formats[i].format;
            return true;
        }
    return cli_fail("%s: the name must end in .glb, .gltf, .obj, .svg or .json.", options->output_path);
}

static bool check_build(uint32_t given, cli_options *options) {
    if (!options->output_path)
        return cli_fail("build needs a file to write: add -o cave.glb.");
    if (has(given, MIN) != has(given, MAX) || has(given, CENTER) != has(given, RADIUS) ||
        (has(given, MIN) && has(given, CENTER)))
        return cli_fail("Give both --min and --max, or both --center and --radius.");
    return choose_format(options) && refuse_any(given & 1U << RESOLVED, "to build") &&
           (!options->server || refuse_any(given & 1U << THREADS, "with --server")) &&
           (options->output.format != GROTTO_OBJ || refuse_any(given & (1U << MESHOPT | 1U << EXTRAS), "to OBJ")) &&
           (options->product == CLI_MESH ||
            refuse_any(given & (1U << LAYERS | 1U << LOD | 1U << MESHOPT | 1U << EXTRAS), "to the map or the graph"));
}

static bool read_command(int count, char **words, uint32_t given, cli_options *options) {
    if (has(given, HELP) || has(given, VERSION) || (count && strcmp(words[0], "help") == 0)) {
        options->command = has(given, VERSION) ? CLI_VERSION : CLI_HELP;
        return true;
    }
    if (!count)
        return cli_fail("Give a command: build, check or schema. See grotto --help.");
    if (strcmp(words[0], "schema") == 0) {
        options->command = CLI_SCHEMA;
        return (count == 1 && !given) || cli_fail("schema takes no arguments.");
    }
    if (strcmp(words[0], "build") != 0 && strcmp(words[0], "check") != 0)
        return cli_fail("There is no command \"%s\". The commands are build, check and schema.", words[0]);
    if (count != 2)
        return cli_fail("%s takes one spec, not %d. See grotto --help.", words[0], count - 1);
    options->spec_path = words[1];
    options->command = strcmp(words[0], "build") == 0 ? CLI_BUILD : CLI_CHECK;
    return options->command == CLI_BUILD ? check_build(given, options)
                                         : refuse_any(given & ~(1U << RESOLVED | 1U << QUIET), "to check");
}

bool cli_read_options(int count, char **arguments, cli_options *options) {
    *options = (cli_options){.output.layers = GROTTO_DEFAULT_LAYERS};
    uint32_t given = 0;
    for (int option; (option = getopt_long(count, arguments, "o:qh", known, NULL)) != -1;) {
        option = option == 'o' ? OUTPUT : option == 'q' ? QUIET : option == 'h' ? HELP : option;
        if (option >= COUNT) // getopt has named it
            return cli_fail("See grotto --help.");
        if (!read_value(option, optarg, options))
            return false;
        given |= 1U << option;
    }
    options->output.meshopt = has(given, MESHOPT);
    options->quiet = has(given, QUIET);
    options->resolved = has(given, RESOLVED);
    return read_command(count - optind, arguments + optind, given, options);
}
