#!/usr/bin/env bash
# server.sh unpack PACKAGE     puts the files of a Debian server in build/servers
# server.sh libraries PACKAGE  names the shared libraries' packages that it needs installed
# Unpacking runs none of a package's scripts, so it makes no service, account or database, and restarts nothing.
source "$(dirname "$0")/common.sh"

server=$2

dependencies() {
    LC_ALL=C apt-cache depends --important "$@" | sed -n 's/^ *\(Pre\)\?Depends: \([a-z]\)/\2/p' | sort -u
}

# A package and, in turn, what it depends on under the server's name: postgresql, postgresql-15, postgresql-client-15.
# Those called -common hold only the system service's scripts and settings.
parts() {
    local part
    echo "$1"
    for part in $(dependencies "$1"); do
        [[ $part != "$server"-* || $part == *-common ]] || parts "$part"
    done
}

mapfile -t packages < <(parts "$server" | sort -u)
case "$1" in
libraries) dependencies "${packages[@]}" | grep '^lib' ;;
unpack)
    echo "Unpacking into build/servers: ${packages[*]}"
    downloads=$(mktemp -d)
    trap 'rm -rf "$downloads"' EXIT
    (cd "$downloads" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "${packages[@]}")
    for package in "$downloads"/*.deb; do
        dpkg-deb --extract "$package" build/servers
    done
    touch "build/servers/$server.unpacked"
    ;;
*) fail "There is no action \"$1\"." ;;
esac
