#include "outfile.h"

#include "interrupt.h"
#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail_to_write(const cli_outfile *file) {
    return cli_fail("%s cannot be written: %s.", file->name, strerror(errno));
}

static FILE *open_beside(const cli_outfile *file, char path[PATH_MAX]) {
    const char *slash = strrchr(file->path, '/');
    const int folder_length = slash ? (int)(slash + 1 - file->path) : 0;
    errno = ENAMETOOLONG;
    const bool fits = snprintf(path, PATH_MAX, "%.*s.grotto-XXXXXX", folder_length, file->path) < PATH_MAX;
    const int descriptor = fits ? mkstemp(path) : -1;
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (stream)
        return stream;
    fail_to_write(file);
    if (descriptor >= 0) {
        close(descriptor);
        unlink(path);
    }
    *path = '\0';
    return NULL;
}

FILE *cli_outfile_scratch(const cli_outfile *file) {
    char path[PATH_MAX];
    FILE *stream = open_beside(file, path);
    if (stream)
        unlink(path);
    return stream;
}

static bool is_same_file(const char *input_path, const struct stat *other) {
    struct stat input;
    const int found = strcmp(input_path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(input_path, &input);
    return found == 0 && input.st_dev == other->st_dev && input.st_ino == other->st_ino;
}

static bool prepare_to_replace(cli_outfile *file, const struct stat *old, const char *input_path) {
    if (input_path && is_same_file(input_path, old))
        return cli_fail("%s is the input itself. Give -o another name.", file->name);
    if (!S_ISREG(old->st_mode))
        return cli_fail("%s exists and is not an ordinary file.", file->name);
    file->mode = old->st_mode & 0777;
    return (realpath(file->name, file->path) && access(file->path, W_OK) == 0) || fail_to_write(file);
}

static bool prepare_to_create(cli_outfile *file) {
    if (strcmp(file->name, "-") == 0)
        return cli_fail("-o needs a file's name: it does not write to standard output.");
    if (errno != ENOENT)
        return fail_to_write(file);
    const mode_t mask = umask(0);
    umask(mask);
    file->mode = 0666 & ~mask;
    snprintf(file->path, sizeof file->path, "%s", file->name);
    return true;
}

bool cli_outfile_prepare(cli_outfile *file, const char *name, const char *input_path) {
    *file = (cli_outfile){.name = name};
    struct stat old;
    if (!(stat(name, &old) == 0 ? prepare_to_replace(file, &old, input_path) : prepare_to_create(file)))
        return false;
    FILE *trial = cli_outfile_scratch(file);
    return trial && fclose(trial) == 0;
}

FILE *cli_outfile_stream(cli_outfile *file) {
    if (!file->stream)
        file->stream = open_beside(file, file->draft);
    return file->stream;
}

bool cli_outfile_write(void *outfile, const void *bytes, size_t size) {
    cli_outfile *file = outfile;
    if (!cli_outfile_stream(file) || cli_interrupted(NULL))
        return false;
    return fwrite(bytes, 1, size, file->stream) == size || fail_to_write(file);
}

// The bytes reach the disk before the name does, or a power cut could leave an empty file in place of the old one.
bool cli_outfile_commit(cli_outfile *file) {
    const int descriptor = fileno(file->stream);
    (void)fchmod(descriptor, file->mode); // some file systems have no modes
    if (fflush(file->stream) != 0 || fsync(descriptor) != 0 || cli_interrupted(NULL) ||
        rename(file->draft, file->path) != 0)
        return fail_to_write(file);
    *file->draft = '\0';
    file->size = (uint64_t)ftello(file->stream);
    return true;
}

void cli_outfile_discard(cli_outfile *file) {
    if (file->stream)
        fclose(file->stream);
    if (*file->draft)
        unlink(file->draft);
    file->stream = NULL;
    *file->draft = '\0';
}
