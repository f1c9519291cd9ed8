is_test_run() {
  [[ $1 == test && " $* " != *' --reporter'* ]] && ! keeps_output
}
only_if is_test_run "$@"

flags=()
for flag in "$@"; do
  [[ $flag =~ ^--(bail|changed)(=|$) ]] || flags+=("$flag")
done
xml=$report.xml
report=$tools/bun-$$.log
"$real" "${flags[@]}" --reporter=junit --reporter-outfile="$xml" 2>&1 | tee "$report"
status=${PIPESTATUS[0]}

# Bun's report leaves out a file that does not load, and an error between tests. After an exit, there is none.
if grep -qaE '^ *[0-9]+ errors?$' "$report" || { [[ ! -s $xml ]] && ! grep -qa 'No tests found' "$report"; }; then
  printf '%s\n' '{"refuter":"Bun"}' '{"whyIncomplete":"Bun did not run all of its tests"}' '{"refuter":"end"}' >"$xml.jsonl"
  exit "$status"
fi
report=$xml
finish "$status" '<failure'
