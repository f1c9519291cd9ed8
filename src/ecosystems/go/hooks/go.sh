is_test_run() {
  [[ ${given[0]} == test && ! " ${given[*]} " =~ \ --?(c|C|h|list)[\ =] ]] &&
    { ! keeps_output || [[ " ${given[*]} " == *' -json '* ]]; }
}
only_if is_test_run
shift

flags=()
for flag in "$@"; do
  [[ $flag =~ ^--?(test\.)?failfast(=|$) ]] || flags+=("$flag")
done
set -- "${flags[@]}"

# The packages are the first run of arguments that are neither flags nor their values.
takes_value='^--?(run|skip|timeout|count|tags|cpu|parallel|p|bench|benchtime|covermode|coverpkg|(ld|gc|asm)flags|mod|modfile|o|exec|vet|shuffle|fuzz|fuzztime|outputdir|[a-z]+profile|overlay|pgo|toolexec|trace|buildmode)$'
before=() packages=() tags=()
while [[ $1 == -* && $1 != -args ]]; do
  [[ $1 =~ $takes_value ]] && before+=("$1") && shift
  before+=("$1")
  shift
done
while (($#)) && [[ $1 != -* ]]; do packages+=("$1") && shift; done
for at in "${!given[@]}"; do
  [[ ${given[at]} =~ ^--?tags= ]] && tags=("${given[at]}")
  [[ ${given[at]} =~ ^--?tags$ ]] && tags=(-tags "${given[at + 1]}")
done

# Go's events do not say which file holds a test. These lines do: "#refuter PACKAGE TEST FILE".
list_tests() {
  local each='{{$.ImportPath}} {{$.Dir}}/{{.}}{{"\n"}}'
  "$real" list -e -find "${tags[@]}" -f "{{range .TestGoFiles}}$each{{end}}{{range .XTestGoFiles}}$each{{end}}" "${packages[@]}" |
    awk -v seen="$files_seen" 'NF { file = substr($0, length($1) + 2); print file >>seen
      while ((getline line < file) > 0) if (match(line, /^func (Test|Example|Fuzz)[^ (]*/)) print "#refuter", $1, substr(line, 6, RLENGTH - 5), file
      close(file) }'
}
list_tests >"$report" 2>/dev/null

if is_selected_run; then
  chosen=$({ selected files; selected go; } | awk 'FILENAME == "-" { wanted[$0]; next }
    $2 in wanted || ($2 " " $3) in wanted || substr($0, length($1 $2 $3) + 4) in wanted { print $2, $3 }' - "$report")
  [[ $chosen ]] || exit 0
  packages=($(cut -d' ' -f1 <<<"$chosen" | sort -u))
  # A -run of the command's own comes later, and wins.
  before=("-run=^($(cut -d' ' -f2 <<<"$chosen" | sort -u | paste -sd'|' -))\$" "${before[@]}")
fi

[[ -s $tools/go-skips ]] && before=(-exec "'$tools/go-exec'" "${before[@]}")

# Without -count, a rerun would be answered from Go's cache. GOFLAGS may hold -failfast.
"$real" test -json -count=1 -failfast=false "${before[@]}" "${packages[@]}" "$@" | tee -a "$report"
finish "${PIPESTATUS[0]}" '"Action":"fail"'
