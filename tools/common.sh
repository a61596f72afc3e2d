# shellcheck shell=bash
# Sourced first by the scripts beside it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
mkdir -p build/locks
PATH+=":/usr/sbin:$PWD/build/servers/usr/sbin:$PWD/build/servers/usr/bin"
PATH+=":$PWD/build/tools/bin:$PWD/build/tools/lib/dotnet:$PWD/node_modules/.bin"

fail() {
    echo "$*" >&2
    exit 1
}

# Holds the named lock until the script ends: lint and the tests may run side by side.
lock() {
    exec 9>"build/locks/$1"
    flock 9
}

# configure FOLDER [CMAKE_OPTION...]. Warnings are errors only on request, so that a newer compiler stops no user.
configure() {
    CMAKE_GENERATOR=Ninja cmake -S . -B "$1" --log-level=WARNING -DGROTTO_WERROR="${GROTTO_WERROR:-OFF}" "${@:2}"
}
