#!/usr/bin/env bash
# npm.sh [--omit=dev]: makes node_modules match package-lock.json. The flag asks only for what builds the viewer.
source "$(dirname "$0")/common.sh"

tools/need.sh node
lock npm
all=node_modules/.installed-lock.json
[[ ! -e $all ]] || set -- # whoever has the tests' packages keeps them
asked=$all${1:+.viewer}
if ! cmp -s package-lock.json "$all" && ! cmp -s package-lock.json "$asked"; then
    echo "Installing with npm: the packages in package-lock.json"
    npm ci --prefer-offline --no-audit --no-fund --loglevel=error "$@"
    cp package-lock.json "$asked"
fi
