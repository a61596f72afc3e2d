#!/usr/bin/env bash
# need.sh GROUP...: installs what is missing of these groups in tools/packages, or names it where it cannot.
source "$(dirname "$0")/common.sh"

is_debian() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_present() {
    local probe=${1#*:}
    case "$1" in
    *:*.pc) pkg-config --exists "${probe%.pc}" 2>/dev/null ;;
    *:*) command -v "$probe" >/dev/null ;;
    *) is_debian && [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]] ;;
    esac
}

# Sets `debian`, `conda` and `unchecked` to the packages that the groups lack.
find_missing() {
    local group entries entry
    debian=() conda=() unchecked=()
    while read -r group entries; do
        [[ " $* " == *" $group "* ]] || continue
        for entry in $entries; do
            if is_present "$entry"; then
                continue
            elif [[ $entry == conda/* ]]; then
                entry=${entry#conda/}
                conda+=("${entry%:*}")
            elif is_debian || [[ $entry == *:* ]]; then
                debian+=("${entry%:*}")
            else
                unchecked+=("$entry")
            fi
        done
    done < <(grep '^[a-z]' tools/packages)
}

install_debian() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 -o Dpkg::Use-Pty=0)
    is_debian || fail "Install what Debian calls: $* ${unchecked[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "As root, run: apt-get install $*"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing with apt-get: $*"
    # One unreachable source of other software fails the update; the install then says whether it mattered.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "$@" >build/apt.log || fail "$(tail -n 20 build/apt.log)"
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
if ((${#debian[@]} + ${#conda[@]})); then
    lock packages
    find_missing "$@"
    ((${#debian[@]} == 0)) || install_debian "${debian[@]}"
    ((${#conda[@]} == 0)) || install_conda "${conda[@]}"
fi
((${#unchecked[@]} == 0)) || echo "This also needs what Debian calls: ${unchecked[*]}" >&2
