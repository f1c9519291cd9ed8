#!/bin/bash
# Cargo starts each test binary through this. It lists the binary's sources and tests, and applies the selection.
# Only a test binary has a hash in its name and a list of its sources beside it, whichever folder Cargo puts it in.
[[ -e $1.d && $1 =~ -[0-9a-f]{16}$ ]] || exec "$@"
tools=${0%/*}
selected=$tools/selected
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

list_tests() {
  [[ $has_harness ]] && "$@" --list 2>/dev/null | sed -n 's/^\(.*\): test$/\1/p'
}

# Each line of cargo-skips is "FILE<tab>TARGET TEST". Without --exact, a skip would take in every longer name.
skips=($(grep -Ff <(sed "s/\$/\t$target /" <<<"$sources") "$tools/cargo-skips" | sed 's/.* /--skip /'))
((${#skips[@]})) && set -- "$@" --exact "${skips[@]}" $(list_tests "$@")

echo "$sources" >>"$tools/../files-seen"
sed 's/^/#refuter source /' <<<"$sources"
list_tests "$@" | sed 's/^/#refuter test /'
exec "$@"
