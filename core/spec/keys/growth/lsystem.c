// An L-system's keys: its rules, written "A=F[+B]:2", and a bound on what they can grow.
#include "base/number.h"
#include "base/quote.h"
#include "spec/keys/growth/keys.h"

enum {
    SYMBOLS = 128,
    LONGEST_WORD = 1000,
    MOST_SYMBOLS = 2000000, // in the expansions of all the trees
};

static bool is_letter(char symbol) {
    return (symbol >= 'A' && symbol <= 'Z') || (symbol >= 'a' && symbol <= 'z');
}

// Checks a word's symbols and brackets, and drops its spaces.
static grotto_status tidy_word(gr_reader *reader, char *word) {
    int open = 0;
    char *kept = word;
    for (; *word; word++) {
        if (*word == ' ')
            continue;
        if (!is_letter(*word) && !strchr("+-&^\\/|![]", *word))
            return gr_refuse(reader, "may hold only letters and + - & ^ \\ / | ! [ ], but goes on %s.",
                             gr_quoted(reader, word));
        open += (*word == '[') - (*word == ']');
        if (open < 0)
            return gr_refuse(reader, "has a ] that closes no [.");
        *kept++ = *word;
    }
    *kept = '\0';
    return open ? gr_refuse(reader, "has a [ that no ] closes.") : GROTTO_OK;
}

static grotto_status read_word(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    GR_TRY(gr_text_type.read(reader, key, json, owner));
    char *word = *(char **)gr_slot(key, owner);
    GR_TRY(tidy_word(reader, word));
    return *word ? GROTTO_OK : gr_refuse(reader, "has no symbols.");
}

static void write_word(gr_writer *writer, const gr_key *key, const void *owner) {
    gr_text_type.write(writer, key, owner);
}

static const gr_type gr_word_type = {.read = read_word, .write = write_word, .describe = gr_describe_string};

static grotto_status read_weight(gr_reader *reader, const char *text, double *weight) {
    json_error_t error;
    json_t *json = json_loads(text, JSON_DECODE_ANY, &error);
    *weight = json_number_value(json);
    json_decref(json);
    if (*weight >= 0.001 && *weight <= 1000)
        return GROTTO_OK;
    // Jansson gives no reason when it runs out of memory before it has read anything.
    if (!json && (!*error.text || json_error_code(&error) == json_error_out_of_memory))
        return gr_no_memory(reader->error);
    return gr_refuse(reader, "has the weight %s; it must be a number from 0.001 to 1000.", gr_quoted(reader, text));
}

static grotto_status read_production(gr_reader *reader, const gr_key *key, json_t *json, void *owner) {
    char *text = NULL;
    GR_TRY(gr_text_type.read(reader, key, json, &text));
    text += strspn(text, " ");
    char *equals = is_letter(*text) ? text + 1 + strspn(text + 1, " ") : NULL;
    if (!equals || *equals != '=')
        return gr_refuse(reader, "must be a letter, =, and what it becomes, as in \"A=F[+A]\".");
    gr_production *rule = owner;
    *rule = (gr_production){*text, equals + 1, 1};
    char *colon = strchr(equals, ':');
    if (colon) {
        *colon = '\0';
        GR_TRY(read_weight(reader, colon + 1, &rule->weight));
    }
    return tidy_word(reader, equals + 1);
}

static void write_production(gr_writer *writer, const gr_key *key, const void *owner) {
    (void)key;
    const gr_production *rule = owner;
    char text[LONGEST_WORD + 64];
    snprintf(text, sizeof text, "%c=%s%s%s", rule->symbol, rule->successor, rule->weight == 1 ? "" : ":",
             rule->weight == 1 ? "" : gr_number(rule->weight).text);
    gr_buffer_json_string(&writer->text, text);
}

static const gr_type production_type = {
    .read = read_production, .write = write_production, .describe = gr_describe_string};
static const gr_key production_item = {.type = &production_type, .max = LONGEST_WORD};

static const gr_key lsystem_keys[] = {
    {GROWTH_KEY("axiom", word, lsystem.axiom), .fallback = "\"FFA\"", .max = LONGEST_WORD,
     .about = "The word that each tree starts as."},
    {GROWTH_KEY("rules", list, lsystem.rules),
     GR_ITEMS(&production_item, gr_production, gr_growth_spec, lsystem.rule_count),
     .fallback = "[\"A=F[+!FFA]-FFA\",\"A=FF[-!FFA]+FA\",\"A=F+F-FA:0.5\"]", .max = 64,
     .about = "Each is letter=word. Of several for one letter the seed picks one each time, by the weights after their "
              "colons."},
    {GROWTH_KEY("iterations", count, lsystem.iterations), .fallback = "3", .min = 0, .max = 32,
     .about = "How many times the rules rewrite the word."},
    {GROWTH_KEY("angle", number, lsystem.angle), .fallback = "35", .min = 0, .max = 180,
     .about = "How far the turtle turns, in degrees."},
    {GROWTH_KEY("step", number, step), .fallback = "6", .min = 2, .max = 64, .about = "How far F digs."},
    {GROWTH_KEY("jitter", number, lsystem.jitter), .fallback = "14", .min = 0, .max = 45,
     .about = "The most that each step strays from the turtle's heading, in degrees."},
    {GROWTH_KEY("taper", number, lsystem.taper), .fallback = "0.8", .min = 0.25, .max = 1,
     .about = "What ! multiplies the radius by."},
    {GROWTH_KEY("loops", number, lsystem.loops), .fallback = "0.2", .min = 0, .max = 1,
     .about = "The share of dead ends that are joined to another."},
    {FROM_KEY},
    {TREES_KEY},
    {BEARING_KEY},
    {DIP_KEY},
    {WITHIN_KEY},
    {RADIUS_KEY(2.4), .about = "Half the width that the turtle starts with."},
    {PROFILE_KEY},
    {TRAVERSE_KEY},
    {0},
};

static double size_of(const char *word, const double sizes[SYMBOLS]) {
    double size = 0;
    for (; *word; word++)
        size += sizes[(unsigned char)*word];
    return size;
}

// From the most that each symbol can come to after some iterations, to the same after one more.
static void rewrite_sizes(const gr_lsystem_spec *system, double sizes[SYMBOLS]) {
    double next[SYMBOLS] = {0};
    for (const gr_production *rule = system->rules; rule < system->rules + system->rule_count; rule++)
        next[(unsigned char)rule->symbol] = gr_max(next[(unsigned char)rule->symbol], size_of(rule->successor, sizes));
    for (const gr_production *rule = system->rules; rule < system->rules + system->rule_count; rule++)
        sizes[(unsigned char)rule->symbol] = next[(unsigned char)rule->symbol];
}

// The bound holds whichever rules the seed picks, so no seed and no region of an endless cave can be refused later.
static grotto_status check_lsystem(gr_reader *reader, void *value) {
    const gr_growth_spec *growth = value;
    const gr_lsystem_spec *system = &growth->lsystem;
    double lengths[SYMBOLS], steps[SYMBOLS] = {['F'] = 1}, symbols = 0;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        lengths[symbol] = 1;
    for (uint32_t done = 0; done < system->iterations; done++) {
        rewrite_sizes(system, lengths);
        rewrite_sizes(system, steps);
        symbols += gr_growth_count(growth) * size_of(system->axiom, lengths);
        if (symbols > MOST_SYMBOLS) {
            gr_enter_key(reader, "iterations");
            return gr_refuse_excess(reader, "may take the trees past the limit of %d symbols written; %u would not.",
                                    MOST_SYMBOLS, done);
        }
    }
    if (size_of(system->axiom, steps) == 0)
        return gr_refuse(reader, "digs nothing: its rules leave no F in the word.");
    return gr_limit_trees(reader, growth, size_of(system->axiom, steps), "fewer iterations");
}

const gr_record gr_lsystem_record = {.name = "lsystem", .keys = lsystem_keys, .check = check_lsystem};
