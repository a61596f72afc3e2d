// grottod: serves caves over HTTP.
#include "common/log.h"
#include "common/memory.h"
#include "common/table.h"
#include "http/server.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

static problem *make_data_folder(const char *given, text *path) {
    const char *xdg = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (given)
        text_add(path, given);
    else if (xdg && *xdg == '/')
        text_format(path, "%s/grotto", xdg);
    else if (home && *home)
        text_format(path, "%s/.local/share/grotto", home);
    else
        return problem_new(400, "HOME is not set, so give --data a folder for the store");

    for (size_t end = 1; end <= path->size; end++) {
        char next = path->data[end];
        path->data[end] = '\0';
        if ((next == '/' || !next) && mkdir(path->data, 0700) != 0 && errno != EEXIST)
            return problem_new(500, "cannot make the folder %s: %s (see --data)", path->data, strerror(errno));
        path->data[end] = next;
    }
    return NULL;
}

// Takes all the descriptors that we may, and keeps some from the clients: the store and the spool need them too.
static unsigned connections_possible(unsigned wanted) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    size_t possible = files.rlim_max - files.rlim_max / 4;
    if (possible < wanted)
        log_line("the limit on open files (ulimit -Hn) leaves room for only %zu connections", possible);
    return (unsigned)smaller(wanted, possible);
}

// glibc gives free memory back to the kernel once there is twice as much as the largest block that it has freed. Left
// to itself, it would do so after each stream, and the next would fault the same pages in again.
static void keep_some_free_memory(void) {
    void *volatile block = malloc(4 << 20);
    free(block);
}

static problem *prepare_process(void) {
    // A closed socket or a file at its size limit is an error to handle, not the end.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (sodium_init() < 0)
        return problem_new(500, "libsodium did not start");
    keep_some_free_memory();
    json_object_seed(0);
    table_choose_secret();
    return NULL;
}

static problem *run(config settings) {
    text folder = {0};
    problem *fault = prepare_process();
    if (!fault && !settings.database)
        fault = make_data_folder(settings.data, &folder);
    settings.data = folder.data;
    settings.max_connections = connections_possible(settings.max_connections);
    if (!fault)
        fault = server_run(&settings);
    text_free(&folder);
    return fault;
}

int main(int argc, char **argv) {
    config settings;
    problem *fault = config_read(argc, argv, &settings);
    if (!fault && settings.help)
        config_print_help(stdout);
    else if (!fault && settings.version)
        printf("grottod %s, generators 1 to %d\n", GROTTO_VERSION, GROTTO_GENERATOR);
    else if (!fault)
        fault = run(settings);
    if (!fault)
        return 0;
    fprintf(stderr, "grottod: %s\n", fault->cause.detail);
    int code = fault->status == 400 ? 2 : 1;
    free(fault);
    return code;
}
