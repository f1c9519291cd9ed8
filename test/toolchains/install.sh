#!/bin/sh
# Installs what these tests need besides Node, Python, Go, Rust, Java and Maven. pnpm and yarn come through npx.
set -eu

has() { command -v "$1" >/dev/null; }

has uv || python3 -m pip install --quiet uv
if ! ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql
fi
if ! has gradle; then
  # Debian's Gradle is too old for JUnit 5. This one runs on the machine's own Java.
  micromamba create --yes --quiet --no-deps --prefix /opt/gradle --channel conda-forge gradle
  ln -s "$(realpath /opt/gradle/bin/gradle)" /usr/local/bin/gradle
fi
