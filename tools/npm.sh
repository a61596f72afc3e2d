#!/usr/bin/env bash
# Makes node_modules match package-lock.json.
source "$(dirname "$0")/common.sh"

tools/need.sh node
lock npm
installed=node_modules/.installed-lock.json
if ! cmp -s package-lock.json "$installed"; then
    echo "Installing with npm: the packages in package-lock.json"
    npm ci --no-audit --no-fund --loglevel=error
    cp package-lock.json "$installed"
fi
