#!/bin/bash
# Go starts each package's tests through this, in the package's folder. The flag -skip would apply to every package.
# Each line of go-skips is "FOLDER<tab>PATTERN".
pattern=$(awk -F'\t' '$1 == ENVIRON["PWD"] { print $2 }' "${0%/*}/go-skips" | paste -sd'|' -)
exec "$1" ${pattern:+"-test.skip=$pattern"} "${@:2}"
