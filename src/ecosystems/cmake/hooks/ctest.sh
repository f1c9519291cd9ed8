is_test_run() {
  [[ ! " $* " =~ \ (-N|--show-only[^\ ]*|--version|--help[^\ ]*|-h|-S|-D|-Q|--quiet|--build-and-test)\  ]]
}
only_if is_test_run "$@"

flags=(--output-on-failure)
for flag in "$@"; do
  [[ $flag == --stop-on-failure || $flag == --progress ]] || flags+=("$flag")
done
# CTest does not know which file holds a test, so a selection of files runs them all.
if is_selected_run && [[ -z $(selected files) ]]; then
  names=$(selected ctest | sed 's/[][\\^$.*+?()|]/\\&/g' | paste -sd'|' -)
  [[ $names ]] || exit 0
  flags+=(-R "^($names)\$" --no-tests=ignore)
fi

"$real" "${flags[@]}" | tee "$report"
finish "${PIPESTATUS[0]}" '^The following tests FAILED'
