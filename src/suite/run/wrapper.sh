# The start of every script that takes a program's place on PATH. It sets `real` to the program itself.
program=${0##*/}
tools=${0%/bin/*/*}
files_seen=$tools/../files-seen
given=("$@")
real=$(PATH=${PATH##*"${0%/*}":} command -v "$program") || {
  echo "$program: command not found" >&2
  exit 127
}

# Runs the real program in this script's place, unless the given check says that this is a run of the suite.
# A runner that a test starts is left alone too. Sets `report` to the file to write.
only_if() {
  [[ -z $REFUTER_RUNNER ]] && "$@" || exec "$real" "${given[@]}"
  export REFUTER_RUNNER=$program
  report=$tools/../reports/$(date +%s%N)-$$.$program
}

# Whether the command makes reports of its own from the runner's output.
keeps_output() {
  [[ -e $tools/keeps-output ]]
}

# In a selected run, `selected/RUNNER` has the ids of the tests and `selected/files` has the files, one to a line.
is_selected_run() {
  [[ -e $tools/selected/files ]]
}

selected() {
  cat "$tools/selected/$1" 2>/dev/null
}

# Exits with the status $1, or with 0 if the report has a failed test (the pattern $2), so that the next step runs.
# The report is then renamed, and its reader must find that failure too.
finish() {
  (($1 != 0)) && grep -qaE "$2" "$report" || exit "$1"
  mv "$report" "${report%.*}.failed.${report##*.}" || exit "$1"
  echo "Refuter: tests failed. They are recorded, and the command goes on to its next step." >&2
  exit 0
}
