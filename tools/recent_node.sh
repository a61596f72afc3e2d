#!/usr/bin/env bash
# ESLint and Redocly need a later Node.js than Debian 12 or Ubuntu 24.04 has. Puts one in build/node if need be.
source "$(dirname "$0")/common.sh"
PATH=$PWD/build/node/bin:$PATH

is_recent() {
    hash -r
    printf '%s\n' v20.19 "$(node --version)" | sort --version-sort --check=quiet
}

lock node
is_recent && exit
command -v micromamba >/dev/null ||
    fail "ESLint and Redocly need Node.js 20.19 or later, and this is $(node --version). Install that, or micromamba."
echo "Installing into build/node with micromamba: nodejs"
micromamba create --quiet --yes --prefix "$PWD/build/node" --override-channels --channel conda-forge 'nodejs>=20.19,<21'
is_recent || fail "build/node/bin/node is $(node --version)."
