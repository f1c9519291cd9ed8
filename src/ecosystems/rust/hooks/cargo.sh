toolchain=()
[[ $1 == +* ]] && toolchain=("$1") && shift
is_test_run() {
  [[ $1 == test && ! " $* " =~ \ (--no-run|--list|--help|-h)\  ]] && ! keeps_output
}
only_if is_test_run "$@"
shift

# Results are read from the output, so it must name each test and hold nothing that the tests print.
unset RUST_TEST_NOCAPTURE
flags=(--config term.verbose=false --config term.quiet=false)
for flag in "$@"; do
  [[ $flag =~ ^(-q|--quiet|-v+|--verbose|--fail-fast|--no-?capture|--no-fail-fast)$ ]] || flags+=("$flag")
done
grep -qs runner .cargo/config .cargo/config.toml || flags=(--config "target.'cfg(all())'.runner=['$tools/cargo-runner']" "${flags[@]}")

if is_selected_run; then
  # rustdoc runs the examples whose names hold any of these words.
  for word in refuter-selects-none $(selected cargo | sed -n 's/^doc //p') $(selected files | sed -n 's|.*/\(.*\.rs\)$|\1|p'); do
    export RUSTDOCFLAGS="$RUSTDOCFLAGS --test-args=$word"
  done
fi

# Cargo names each test binary on standard error.
"$real" "${toolchain[@]}" test --no-fail-fast "${flags[@]}" 2>&1 | tee "$report" | grep -av --line-buffered '^#refuter '
finish "${PIPESTATUS[0]}" 'error.*: (doc)?test failed'
