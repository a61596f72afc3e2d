#!/usr/bin/env bash
# lint.sh CHECK: one check, on every file that git does not ignore.
source "$(dirname "$0")/common.sh"
PATH=$PWD/build/node/bin:$PATH # see recent_node.sh

# Prints, with NUL after each, the files that match these git pathspecs.
files() {
    git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -rd '' file; do
        [[ ! -f $file ]] || printf '%s\0' "$file"
    done
}

shell_scripts() {
    files | xargs -0 grep -lIZE '^(#!.*\b(ba)?sh|# shellcheck shell=.*)$'
}

each() {
    xargs -0 --no-run-if-empty "$@"
}

case "$1" in
clang-format) files '*.c' '*.cpp' '*.h' | each clang-format --dry-run --Werror ;;
clang-tidy)
    tidy=(clang-tidy --quiet -p build/asan)
    # These take most of the time.
    [[ ${GROTTO_THOROUGH:-} ]] || tidy+=('--checks=-clang-analyzer-*,-bugprone-reserved-identifier')
    # Largest first, so that no core is left alone with a long file at the end.
    files '*.c' '*.cpp' | each ls -S | xargs -d '\n' -n 1 -P "$(nproc)" "${tidy[@]}" 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
    ;;
shellcheck) shell_scripts | each shellcheck --external-sources --source-path=SCRIPTDIR ;;
prettier) prettier --check --log-level warn '**/*.{js,mjs,ts}' ;;
eslint) eslint --max-warnings 0 . ;;
python)
    files '*.py' | each flake8
    files '*.py' ':!tests' | each mypy --strict --cache-dir build/mypy
    ;;
openapi)
    files 'api/openapi.yaml' | REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
        each redocly lint --config tools/redocly.yaml --format stylish
    ;;
lockfile) ! grep -n '"resolved": "[a-z+]*://' package-lock.json || fail "package-lock.json names download addresses." ;;
reformat)
    tools/need.sh steps lint
    tools/npm.sh
    files '*.c' '*.cpp' '*.h' | each clang-format -i
    prettier --write --log-level warn '**/*.{js,mjs,ts}'
    ;;
*) fail "There is no check \"$1\"." ;;
esac
