# shellcheck shell=bash
# Sourced first by the scripts beside it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
mkdir -p build/locks
export PATH="$PWD/build/node/bin:$PATH:/usr/sbin:$PWD/build/tools/bin:$PWD/build/tools/lib/dotnet:$PWD/node_modules/.bin"

fail() {
    echo "$*" >&2
    exit 1
}

# Holds the named lock until the script ends: lint and the tests may run side by side.
lock() {
    exec 9>"build/locks/$1"
    flock 9
}
