#!/usr/bin/env bash
# build.sh release|asan|tsan|typescript: makes one build, after installing what it needs.
source "$(dirname "$0")/common.sh"

cmake_build() {
    configure "$@"
    cmake --build "$1" --parallel "$(nproc)"
}

# The release build writes the viewer's files while the sanitized ones run, so those do without.
no_viewer=-DGROTTO_VIEWER_DIR=

lock "$1"
case "$1" in
release)
    tools/need.sh build
    tools/npm.sh --omit=dev
    node clients/viewer/bundle.js
    cmake_build build -DCMAKE_BUILD_TYPE=Release -DGROTTO_FORTIFY="${GROTTO_FORTIFY:-OFF}"
    ;;
asan)
    tools/need.sh build unit
    cmake_build build/asan -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-g1 -DGROTTO_BUILD_TESTS=ON \
        -DGROTTO_SANITIZE=address,undefined "$no_viewer"
    ;;
tsan)
    tools/need.sh build
    configure build/tsan -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-g1 -DGROTTO_SANITIZE=thread \
        -DGROTTO_WIDE_KERNELS=OFF "$no_viewer"
    cmake --build build/tsan --parallel "$(nproc)" --target grottod
    ;;
typescript)
    tools/npm.sh
    tsc --build
    npm run --silent --workspace clients/three bundle
    ;;
*) fail "There is no build \"$1\"." ;;
esac
