#!/bin/sh
# Runs the built action under act, on Node 24, in a network that holds nothing but the stand-ins.
# Needs act, actionlint, zizmor, ip and Node 24 on PATH. Arguments go to vitest.
set -eu
cd "$(dirname "$0")/../.."

case "$(node --version)" in
  v24.*) ;;
  *) echo "act runs the node on PATH, which must be 24 and is $(node --version)." >&2; exit 1 ;;
esac

as_root=
[ "$(id -u)" = 0 ] || as_root=--map-root-user

exec env -i PATH="$PATH:/usr/sbin:/sbin" NO_COLOR=1 ${REFUTER_DIST:+"REFUTER_DIST=$REFUTER_DIST"} \
  unshare $as_root --net sh -c \
  'ip link set lo up && exec node_modules/.bin/vitest run --config test/act/vitest.config.ts "$@"' sh "$@"
