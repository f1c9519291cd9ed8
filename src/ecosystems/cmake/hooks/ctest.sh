is_test_run() {
  [[ ! " $* " =~ \ (-N|--show-only[^\ ]*|--version|--help[^\ ]*|-h|-S|-D|-Q|--quiet|--build-and-test)\  ]]
}
only_if is_test_run "$@"

# Joins the names that it reads into a pattern.
any_of() {
  sed 's/[][\\^$.*+?()|]/\\&/g' | paste -sd'|' -
}

flags=(--output-on-failure)
# No flag undoes a preset's stopOnFailure, so the way past a known failure is to leave it out.
[[ -s $tools/ctest-skips ]] && flags+=(-E "^($(any_of <"$tools/ctest-skips"))\$" --no-tests=ignore)
for flag in "$@"; do
  [[ $flag =~ ^--(stop-on-failure|progress|rerun-failed)$ ]] || flags+=("$flag")
done
# CTest does not know which file holds a test, so a selection of files runs them all.
if is_selected_run && [[ -z $(selected files) ]]; then
  names=$(selected ctest | any_of)
  [[ $names ]] || exit 0
  flags+=(-R "^($names)\$" --no-tests=ignore)
fi

"$real" "${flags[@]}" | tee "$report"
finish "${PIPESTATUS[0]}" '^The following tests FAILED'
