#!/usr/bin/env bash
# step.sh NAME COMMAND...: runs one step and adds its outcome, wall time and CPU time to the file in STEP_RESULTS.
set -uo pipefail
unset MAKEFLAGS MFLAGS MAKELEVEL # a build that a test starts is no part of this make

TIMEFORMAT='%0R %0U %0S'
{ timing=$({ time "${@:2}" >&3 2>&4; } 2>&1); } 3>&1 4>&2
status=$?
read -r wall user system <<<"$timing"

outcome=$( ((status)) && echo FAILED || echo ok)
printf '%-6s %4d s  (%3d s of CPU)  %s\n' "$outcome" "$wall" $((user + system)) "$1" | tee -a "$STEP_RESULTS"
exit "$status"
