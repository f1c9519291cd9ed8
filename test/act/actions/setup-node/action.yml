name: Stand-in for actions/setup-node
description: Installs nothing, and prints the version of Node on which act runs a node24 action.
runs:
  using: node24
  main: main.mjs
