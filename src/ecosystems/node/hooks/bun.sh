is_test_run() {
  [[ $1 == test && " $* " != *' --reporter'* ]]
}
only_if is_test_run "$@"

flags=()
for flag in "$@"; do
  [[ $flag =~ ^--bail(=|$) ]] || flags+=("$flag")
done
xml=$report.xml
report=$tools/bun-$$.log
"$real" "${flags[@]}" --reporter=junit --reporter-outfile="$xml" 2>&1 | tee "$report"
status=${PIPESTATUS[0]}

# Bun's report leaves out a file that does not load, and an error between tests.
if grep -qaE '^ *[0-9]+ errors?$' "$report"; then
  printf '%s\n' '{"refuter":"Bun"}' '{"gap":"Bun met an error outside its tests"}' '{"refuter":"end"}' >"$xml.jsonl"
  exit "$status"
fi
report=$xml
finish "$status" '<failure'
