# Runs a test command one step at a time, and notes each step that fails, since only the last gives the exit status.
# A step is a line, or as many lines as make a whole command. It runs in this shell, hence the long names.
__refuter_notes=${BASH_SOURCE[0]%/*}/..

# Every step runs, whatever became of those before it.
__refuter_run_steps() {
  echo "$HOME" >"$__refuter_notes/home"
  local __refuter_rest=$1$'\n' __refuter_step= __refuter_status=0
  while [[ $__refuter_rest ]]; do
    __refuter_step+=${__refuter_rest%%$'\n'*}$'\n'
    __refuter_rest=${__refuter_rest#*$'\n'}
    [[ -z $__refuter_rest ]] || __refuter_is_whole_command "$__refuter_step" || continue
    if ! [[ $__refuter_step =~ ^[[:space:]]*(#|$) ]]; then
      # The step may read the $? of the one before it. The && keeps that status from tripping `set -e`.
      eval "__refuter_return $__refuter_status && :; $__refuter_step"
      __refuter_status=$?
      ((__refuter_status == 0)) || echo "$__refuter_step" >>"$__refuter_notes/failed-steps"
    fi
    __refuter_step=
  done
  return "$__refuter_status"
}

__refuter_is_whole_command() {
  [[ $1 != *\\$'\n' ]] && [[ -z $(bash -O extglob -n 2>&1 <<<"$1") ]]
}

__refuter_return() {
  return "$1"
}
