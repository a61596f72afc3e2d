#include "store/reserve.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    MOST_BYTES = 4 << 20,
    SHARE_OF_DISK = 8,
};

typedef struct file_path {
    char text[PATH_MAX];
} file_path;

static file_path ballast_in(const char *folder) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/grotto.reserve", folder);
    return path;
}

int64_t reserve_bytes(const char *folder) {
    struct statvfs disk;
    int64_t share = statvfs(folder, &disk) == 0 ? (int64_t)(disk.f_blocks * disk.f_frsize / SHARE_OF_DISK) : 0;
    return share > 0 && share < MOST_BYTES ? share : MOST_BYTES;
}

bool reserve_keep(const char *folder) {
    const file_path path = ballast_in(folder);
    int64_t bytes = reserve_bytes(folder);
    struct stat found;
    int64_t held = stat(path.text, &found) == 0 ? found.st_size : 0;
    if (held >= bytes)
        return true;
    struct statvfs disk;
    bool limited = statvfs(folder, &disk) == 0 && disk.f_blocks > 0;
    int64_t half_the_room = limited ? (held + (int64_t)(disk.f_bavail * disk.f_frsize)) / 2 : bytes;
    int64_t wanted = half_the_room < bytes ? half_the_room : bytes;
    int file = wanted > held ? open(path.text, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (file < 0)
        return false;
    bool made = posix_fallocate(file, 0, wanted) == 0;
    close(file);
    return made && wanted == bytes;
}

void reserve_release(const char *folder) {
    const file_path path = ballast_in(folder);
    unlink(path.text);
}
