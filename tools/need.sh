#!/usr/bin/env bash
# need.sh GROUP...: installs what is missing of these groups in tools/packages, or names it where it cannot.
source "$(dirname "$0")/common.sh"

is_debian() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_installed() {
    is_debian && [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

is_present() {
    local probe=${1#*:} name=${1%:*}
    case "$1" in
    server/*) command -v "$probe" >/dev/null || is_installed "${name#*/}" || [[ -e build/servers/${name#*/}.unpacked ]] ;;
    optional/*) command -v "$probe" >/dev/null || is_installed "${name#*/}" ;;
    *:*.pc) pkg-config --exists "${probe%.pc}" 2>/dev/null ;;
    *:*) command -v "$probe" >/dev/null ;;
    *) is_installed "$1" ;;
    esac
}

# Sets `debian`, `optional`, `servers`, `conda` and `unchecked` to the packages that the groups lack.
find_missing() {
    local entry package
    debian=() optional=() servers=() conda=() unchecked=()
    while read -r entry; do
        ! is_present "$entry" || continue
        package=${entry%:*}
        package=${package#*/}
        case "$entry" in
        conda/*) conda+=("$package") ;;
        optional/*) if is_debian; then optional+=("$package"); else unchecked+=("$package"); fi ;;
        server/*) servers+=("$package") ;;
        *:*) debian+=("$package") ;;
        *) if is_debian; then debian+=("$package"); else unchecked+=("$package"); fi ;;
        esac
    done < <(for group; do sed -n "s/^$group  *//p" tools/packages; done | tr -s ' ' '\n' | sort -u)
}

apt_as_root() {
    # needrestart, which Ubuntu's servers have, would restart the user's own services.
    local apt=(env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1 apt-get -qq -o DPkg::Lock::Timeout=600)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" -o Dpkg::Use-Pty=0 "$@"
}

install_debian() {
    local package server library
    is_debian || fail "Install what Debian calls: ${debian[*]} ${servers[*]} ${unchecked[*]}"
    ((EUID == 0)) || command -v sudo >/dev/null || fail "As root, run: $PWD/tools/need.sh $*"
    # One unreachable source of other software fails the update; the install then says whether it mattered.
    apt_as_root update || true
    for package in "${optional[@]}"; do
        if [[ $(apt-cache show "$package" 2>/dev/null) ]]; then
            debian+=("$package")
        else
            echo "Not installed, and this release has no package: $package. The tests that need it are skipped." >&2
        fi
    done
    for server in "${servers[@]}"; do
        for library in $(tools/server.sh libraries "$server"); do
            is_installed "$library" || debian+=("$library")
        done
    done
    if ((${#debian[@]})); then
        echo "Installing with apt-get: ${debian[*]}"
        apt_as_root install -y --no-install-recommends "${debian[@]}" >build/apt.log || fail "$(tail -n 20 build/apt.log)"
    fi
    for server in "${servers[@]}"; do
        tools/server.sh unpack "$server"
    done
}

install_conda() {
    local action=create
    if ! command -v micromamba >/dev/null; then
        echo "Not installed, and Debian has no package: $*. The tests that need it are skipped." >&2
        return
    fi
    echo "Installing into build/tools with micromamba: $*"
    [[ ! -d build/tools/conda-meta ]] || action=install
    micromamba "$action" --quiet --yes --prefix "$PWD/build/tools" --override-channels --channel conda-forge "$@"
}

find_missing "$@"
if ((${#debian[@]} + ${#optional[@]} + ${#servers[@]} + ${#conda[@]})); then
    lock packages
    find_missing "$@"
    ((${#debian[@]} + ${#optional[@]} + ${#servers[@]} == 0)) || install_debian "$@"
    ((${#conda[@]} == 0)) || install_conda "${conda[@]}"
fi
((${#unchecked[@]} == 0)) || echo "This also needs what Debian calls: ${unchecked[*]}" >&2
