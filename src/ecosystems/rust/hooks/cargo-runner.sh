#!/bin/bash
# Cargo starts each test binary through this. It lists the binary's sources and tests, and applies the selection.
[[ -e $1.d && $1 == */deps/* ]] || exec "$@"
selected=${0%/*}/selected
target=${1##*/}
target=${target%-*}

# rustc lists the sources from the workspace's root, with the crate's own root first.
sources=$(sed -n 's/^\([^#].*\.rs\):$/\1/p' "$1.d")
root=$PWD
while [[ $root && ! -e $root/${sources%%$'\n'*} ]]; do root=${root%/*}; done
sources=$(sed "/^\//!s|^|$root/|" <<<"$sources")
grep -qaF RUST_TEST_THREADS "$1" && has_harness=1

if [[ -e $selected/files ]] && ! grep -qxFf "$selected/files" <<<"$sources" && ! grep -qsxF "$target" "$selected/cargo"; then
  names=($(sed -n "s/^$target //p" "$selected/cargo" 2>/dev/null))
  ((${#names[@]})) || exit 0
  [[ $has_harness ]] && set -- "$@" "${names[@]}"
fi

sed 's/^/#refuter source /' <<<"$sources"
[[ $has_harness ]] && "$@" --list 2>/dev/null | sed -n 's/^\(.*\): test$/#refuter test \1/p'
exec "$@"
