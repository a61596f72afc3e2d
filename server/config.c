#include "config.h"

#include "common/memory.h"

#include <ctype.h>
#include <getopt.h>
#include <uv.h>

typedef struct flag {
    const char *name;
    const char *argument; // NULL for a switch; "a|b" for keywords
    size_t offset;
    const char *fallback;
    unsigned least, most; // of a number
    const char *help;
} flag;

#define AT(member) offsetof(config, member)

static const flag flags[] = {
    {"listen", "ADDRESS:PORT", AT(listen), "127.0.0.1:7420", 0, 0, "Where to listen; port 0 takes a free one"},
    {"data", "FOLDER", AT(data), NULL, 0, 0, "Folder of the SQLite store (default: $XDG_DATA_HOME/grotto)"},
    {"database", "URL", AT(database), NULL, 0, 0, "A PostgreSQL store that replicas share"},
    {"threads", "N", AT(threads), NULL, 1, 1024, "Workers (default: the CPUs that it may use)"},
    {"simd", "auto|baseline|avx2", AT(simd), "auto", 0, 0, "Which kernels to run; the bytes are the same"},
    {"cache-mb", "N", AT(cache_mb), "256", 0, 1 << 24, "Memory for finished chunks"},
    {"plan-mb", "N", AT(plan_mb), "512", 1, 1 << 24, "Memory for plans"},
    {"history-mb", "N", AT(history_mb), "256", 1, 1 << 24, "Memory for histories of edits"},
    {"query-mb", "N", AT(query_mb), "256", 1, 1 << 24, "Memory for the chunks that queries and digs look at"},
    {"spool-mb", "N", AT(spool_mb), "8192", 1, 1 << 24, "Disk for whole meshes, in $TMPDIR"},
    {"max-queue", "N", AT(max_queue), "1024", 1, 1 << 20, "Waiting tasks of each kind, before 503"},
    {"max-connections", "N", AT(max_connections), "4096", 1, 1 << 20, "Open connections"},
    {"client-timeout", "SECONDS", AT(client_timeout), "60", 1, 86400, "For a client to send a request, or to read on"},
    {"drain-timeout", "SECONDS", AT(drain_timeout), "8", 0, 86400, "For running requests after SIGTERM"},
    {"token-file", "FILE", AT(token_file), NULL, 0, 0, "Holds the bearer token; or set GROTTO_TOKEN"},
    {"public-reads", NULL, AT(public_reads), NULL, 0, 0, "Serve chunks, streams and changes without the token"},
    {"cors", "ORIGIN", AT(cors), NULL, 0, 0, "Admit web pages from this origin, or from any with *"},
    {"log", "errors|requests|all", AT(log), "requests", 0, 0, "Which requests to log; only `all` has every chunk"},
    {"version", NULL, AT(version), NULL, 0, 0, "Print the version"},
    {"help", NULL, AT(help), NULL, 0, 0, "Print this"},
};

static bool find_keyword(const char *choices, const char *word, unsigned *index) {
    for (*index = 0; *choices; ++*index) {
        size_t length = strcspn(choices, "|");
        if (strlen(word) == length && strncasecmp(choices, word, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool read_number(const char *digits, unsigned least, unsigned most, unsigned *number) {
    char *end;
    unsigned long value = strtoul(digits, &end, 10);
    *number = (unsigned)value;
    return isdigit((unsigned char)*digits) && !*end && value >= least && value <= most;
}

static problem *set_flag(config *settings, const flag *row, const char *value) {
    void *field = (char *)settings + row->offset;
    unsigned index;
    if (!row->argument) {
        if (!find_keyword("false|true|0|1|no|yes|off|on", value, &index))
            return problem_new(400, "--%s must be true or false, not \"%s\"", row->name, value);
        *(unsigned *)field = index % 2;
    } else if (strchr(row->argument, '|')) {
        if (!find_keyword(row->argument, value, field))
            return problem_new(400, "--%s must be one of %s, not \"%s\"", row->name, row->argument, value);
    } else if (row->most) {
        if (!read_number(value, row->least, row->most, field))
            return problem_new(400, "--%s must be a whole number from %u to %u, not \"%s\"", row->name, row->least,
                               row->most, value);
    } else {
        *(const char **)field = *value ? value : NULL;
    }
    return NULL;
}

// An empty variable counts as unset: Compose passes those.
static const char *from_environment(const flag *row) {
    char name[64];
    snprintf(name, sizeof name, "GROTTO_%s", row->name);
    for (char *at = name; *at; at++)
        *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
    const char *value = getenv(name);
    return value && *value && row->offset != AT(help) && row->offset != AT(version) ? value : row->fallback;
}

static problem *read_arguments(int argc, char **argv, const char **values) {
    struct option options[COUNT_OF(flags) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        options[i] =
            (struct option){flags[i].name, flags[i].argument ? required_argument : optional_argument, NULL, (int)i};
    opterr = optind = 0;
    for (int found; (found = getopt_long(argc, argv, "+:", options, NULL)) != -1;) {
        if (found == ':')
            return problem_new(400, "%s needs a value", argv[optind - 1]);
        if (found == '?')
            return problem_new(400, "unknown flag %.*s; see --help", (int)strcspn(argv[optind - 1], "="),
                               argv[optind - 1]);
        values[found] = optarg ? optarg : "true";
    }
    return optind < argc ? problem_new(400, "unexpected argument \"%s\"; see --help", argv[optind]) : NULL;
}

static bool read_address(config *settings) {
    const char *colon = settings->listen ? strrchr(settings->listen, ':') : NULL;
    unsigned port;
    if (!colon || !read_number(colon + 1, 0, UINT16_MAX, &port))
        return false;
    char host[64];
    int length = (int)(colon - settings->listen);
    if (settings->listen[0] == '[' && colon[-1] == ']') {
        snprintf(host, sizeof host, "%.*s", length - 2, settings->listen + 1);
        bool valid = uv_ip6_addr(host, (int)port, &settings->address.v6) == 0;
        settings->loopback = IN6_IS_ADDR_LOOPBACK(&settings->address.v6.sin6_addr);
        return valid;
    }
    snprintf(host, sizeof host, "%.*s", length, settings->listen);
    bool valid =
        uv_ip4_addr(strcmp(host, "localhost") == 0 ? "127.0.0.1" : host, (int)port, &settings->address.v4) == 0;
    settings->loopback = ntohl(settings->address.v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    return valid;
}

static bool is_origin(const char *origin) {
    const char *host = strstr(origin, "://");
    return strcmp(origin, "*") == 0 || (host && host[3] && !strpbrk(host + 3, "/*") && !strpbrk(origin, ", \t\r\n"));
}

// The first two numbers of a cgroup file; 0 for a missing one, or for "max".
static void read_quota(const char *path, long numbers[2]) {
    char line[64] = "", *end;
    FILE *file = fopen(path, "re");
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    numbers[0] = strtol(line, &end, 10);
    numbers[1] = strtol(end, NULL, 10);
}

// libuv counts the CPUs in our affinity mask, but before 1.49 it does not know of a container's quota.
static unsigned usable_cpus(void) {
    long quota[2], period[2];
    read_quota("/sys/fs/cgroup/cpu.max", quota);
    if (quota[0] <= 0) {
        read_quota("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", quota);
        read_quota("/sys/fs/cgroup/cpu/cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    size_t cpus = uv_available_parallelism();
    return (unsigned)(quota[0] > 0 && quota[1] > 0 ? smaller(cpus, (size_t)((quota[0] + quota[1] - 1) / quota[1]))
                                                   : cpus);
}

problem *config_read(int argc, char **argv, config *settings) {
    *settings = (config){.threads = usable_cpus()};
    const char *values[COUNT_OF(flags)];
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        values[i] = from_environment(&flags[i]);
    problem *fault = read_arguments(argc, argv, values);
    for (size_t i = 0; i < COUNT_OF(flags) && !fault; i++)
        fault = values[i] ? set_flag(settings, &flags[i], values[i]) : NULL;
    if (!fault && !read_address(settings))
        fault = problem_new(400, "--listen must be an IP address and a port, such as 127.0.0.1:7420 or [::]:7420");
    if (!fault && settings->cors && !is_origin(settings->cors))
        fault = problem_new(400, "--cors must be * or one origin with no path, such as https://game.example");
    return fault;
}

void config_print_help(FILE *out) {
    fputs("Usage: grottod [FLAGS]\n\nServes caves over HTTP. Each flag is also a variable: --cache-mb is "
          "GROTTO_CACHE_MB.\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        int width = fprintf(out, "  --%s %s", flags[i].name, flags[i].argument ? flags[i].argument : "");
        fprintf(out, "%*s%s", 30 - width, "", flags[i].help);
        fprintf(out, flags[i].fallback ? " (default: %s)\n" : "\n", flags[i].fallback);
    }
}
