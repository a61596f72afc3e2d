// Keeps an SQLite store able to delete when its disk is full.
//
// A deletion is a write like any other: it needs room in the log. So a file of ballast lies beside the database, and is
// given up when a deletion finds no room. The database may not grow again until the ballast is back, or it would take
// that room for good. And it is grown before each commit, so that emptying the log into it never needs more disk.
#ifndef GROTTOD_STORE_RESERVE_H
#define GROTTOD_STORE_RESERVE_H

#include <stdbool.h>
#include <stdint.h>

// The ballast's size: 4 MiB, or less on a very small disk. The log is kept to about half as much.
int64_t reserve_bytes(const char *folder);
// Makes up what the ballast lacks, but leaves as much room again for the log. True if it is whole.
bool reserve_keep(const char *folder);
void reserve_release(const char *folder);

#endif
