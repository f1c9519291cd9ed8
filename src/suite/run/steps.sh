# Runs a test command one step at a time, and notes in the `steps` folder what an exit status cannot say.
# A step is a line, or as many lines as make a whole command. It runs in this shell, hence the long names.
__refuter_notes=${BASH_SOURCE[0]%/*}/../steps

__refuter_run_command() {
  echo "$HOME" >"$__refuter_notes/home"
  (__refuter_run_steps "$1")
  local status=$? joined=${1//$'\\\n'/}
  # The shell left early, through `set -e` or `exit`. To it, every `;` and newline was an `&&`.
  if ((status != 0)) && [[ ! -e $__refuter_notes/ended ]]; then
    __refuter_note_failure "${joined//[$';\n']/'&&'}"
  fi
  return "$status"
}

# Every step runs, whatever became of those before it.
__refuter_run_steps() {
  local __refuter_rest=$1$'\n' __refuter_step=
  while [[ $__refuter_rest ]]; do
    __refuter_step+=${__refuter_rest%%$'\n'*}$'\n'
    __refuter_rest=${__refuter_rest#*$'\n'}
    [[ -z $__refuter_rest ]] || __refuter_is_whole_command "$__refuter_step" || continue
    if ! [[ $__refuter_step =~ ^[[:space:]]*(#|$) ]]; then
      __refuter_run_step
      ((__refuter_status == 0)) || echo "$__refuter_status" >>"$__refuter_notes/failed"
    fi
    __refuter_step=
  done
  : >"$__refuter_notes/ended"
  return "${__refuter_status:-0}"
}

__refuter_is_whole_command() {
  [[ $1 != *\\$'\n' ]] && [[ -z $(bash -O extglob -n 2>&1 <<<"$1") ]]
}

# Runs $__refuter_step, and sets $__refuter_status. The trap keeps the last command that the step began.
__refuter_run_step() {
  set -T
  trap '[[ $BASH_COMMAND == *__refuter_* || $BASH_COMMAND == "trap - DEBUG" ]] || echo "$BASH_COMMAND" >|"$__refuter_notes/last-$$"' DEBUG
  # The step may read the $? of the one before it. The && keeps that status from tripping `set -e`.
  eval "__refuter_return_status && __refuter_unused=; $__refuter_step"
  __refuter_status=$?
  trap - DEBUG
  ((__refuter_status == 0)) || __refuter_note_failure "$__refuter_step"
}

__refuter_return_status() {
  return "${__refuter_status:-0}"
}

# Notes whether the shell text $1, which has failed, may have left work undone.
__refuter_note_failure() {
  local last final_link=";${1##*&&};"
  last=$(<"$__refuter_notes/last-$$")
  # Bash gives a command back with its own spacing, so white space is left out of the comparison.
  if [[ $1 == *'&&'* && ${final_link//[[:space:]\\]/} != *[\;\|\(\{]"${last//[[:space:]\\]/}"[\;\|\)\#]* ]]; then
    echo "$last" >>"$__refuter_notes/skipped"
  else
    __refuter_note_early_stop "$last"
  fi
}

# Notes the failed command $1 if it may stop at its first failure: make, a runner told to bail out, or a shell script.
__refuter_note_early_stop() {
  local stops='(^|[ /])make( |$)| (-x|--bail|--exitfirst|--maxfail|--?fail-?fast|--stop-on-[a-z]+)([ =]|$)'
  local script='([^ ]+\.(ba)?sh)( |$)'
  if [[ $1 =~ $stops ]] || { [[ $1 =~ $script ]] && ! __refuter_runs_every_line "${BASH_REMATCH[1]}"; }; then
    echo "$1" >>"$__refuter_notes/stopped-early"
  fi
}

# Whether the script $1 has no `set -e`, no `&&`, no `exit` before its last line, and starts no script that might.
__refuter_runs_every_line() {
  [[ -f $1 ]] && ! grep -qE '(set|sh) +-[a-z]*e|errexit|&&|\bmake\b|\.(ba)?sh\b' "$1" && ! sed '$d' "$1" | grep -qw exit
}
