name: Stand-in for actions/download-artifact
description: Downloads the run's artifacts that match a pattern with the real client, each into a folder of its own.
inputs:
  pattern:
    description: A glob of artifact names.
  path:
    description: Where to put them.
runs:
  using: node24
  main: main.mjs
