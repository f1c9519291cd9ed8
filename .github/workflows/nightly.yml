name: Nightly

# CI runs a short slice of these: fixed seeds, and one real run for each path. Here the seeds are new, and the tables whole.
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: nightly

jobs:
  stress:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: pipelines under random faults
            script: test:stress
          - name: properties
            script: test
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    permissions:
      contents: read
    env:
      STRESS_RUNS: 300
      STRESS_SEED: ${{ github.run_number }}000
      FUZZ_RUNS: 5000
      FUZZ_SEED: ${{ github.run_number }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 20
          package-manager-cache: false
      - run: npm ci --no-audit --no-fund
      - run: node dist/cli.js setup
      - run: npm run "$SCRIPT" -- --testTimeout=1800000
        env:
          SCRIPT: ${{ matrix.script }}

  toolchains:
    name: every version and package manager
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: read
    env:
      NIGHTLY: "true"
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 20
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      - run: .ci/run
