#ifndef GROTTOD_GZIP_CLONES_H
#define GROTTOD_GZIP_CLONES_H

#include <stdint.h> // for __GLIBC__

// Compiles a function once more for the x86-64 CPUs that can shift and count bits in one step.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define WITH_FAST_SHIFTS __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define WITH_FAST_SHIFTS
#endif

#endif
