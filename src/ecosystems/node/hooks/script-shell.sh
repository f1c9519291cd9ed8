#!/bin/bash
# The shell of package scripts. It notes a script whose failure keeps another step from running.
[[ $1 == -c && -z $REFUTER_RUNNER ]] || exec sh "$@"
source "${0%/*}/steps.sh"
if [[ $2 == *'&&'* ]]; then
  # Only Bash can say where a chain stopped. The script was written for sh, which does not expand braces.
  set +B
  __refuter_step=$2
  __refuter_run_step
else
  sh "$@"
  __refuter_status=$?
  ((__refuter_status == 0)) || __refuter_note_early_stop "$2"
fi
# A script that fails keeps its `post` script from running.
if [[ $__refuter_status != 0 && $npm_config_ignore_scripts != true ]] && grep -qsF "\"post$npm_lifecycle_event\"" package.json; then
  echo "$2" >>"$__refuter_notes/skipped"
fi
exit "$__refuter_status"
