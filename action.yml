# Generated from src/core/settings/schema.ts by "npm run bundle".
name: Refuter
description: A pull request makes a claim. Refuter tries to prove it false.
branding:
  icon: crosshair
  color: red
inputs:
  anthropic-api-key:
    description: The key for the model. Outside a workflow, REFUTER_API_KEY comes before ANTHROPIC_API_KEY. With no credentials, only the suite runs.
  github-token:
    description: The token for the comment, the status and fetching. The workflow's own by default.
    default: ${{ github.token }}
  base-url:
    description: "The endpoint: a gateway, or any server with the Messages API."
  provider:
    description: "Who serves the model. Default: anthropic"
  anthropic-federation-rule-id:
    description: The federation rule that trades the job's OIDC token for model access, with no key.
  anthropic-organization-id:
    description: The organisation of the federation rule.
  anthropic-service-account-id:
    description: The service account to act as under federation.
  anthropic-workspace-id:
    description: The workspace to bill, under federation or with a key that spans workspaces.
  model:
    description: "The main model: haiku, sonnet, opus, fable or a full id. Default: sonnet"
  claim:
    description: What the change claims. By default, the pull request's text or the commit messages.
  test-command:
    description: The command that runs the suite, or none. Detected on base by default.
  setup-command:
    description: Installs and builds, once per side, with network. Or none. Detected on base by default.
  reset-command:
    description: "Resets shared services before each suite run and probe under network: host. Or none."
  working-directory:
    description: "The project's folder in the repository, or in a workflow, from the workspace. Default: ."
  test-env:
    description: "Variables for the suite and probes: NAME for a secret of the job, or NAME=value for a plain value."
  setup-env:
    description: Variables for setup alone, in the same two forms.
  setup-hosts:
    description: "More hosts that head's setup may reach: host, host:port, '*.domain', or '*' for all."
  test-reports:
    description: Report files that the test command writes. Detected by default.
  known-failures:
    description: Files or tests that may fail, or not run, on both base and head.
  min-coverage:
    description: "The percentage of the changed statements that tests must run. Default: 0"
  projects:
    description: The repository's projects, each with its folder and commands. Detected on base by default.
  services:
    description: The servers that run in each sandbox, as in a workflow. Or none. Those of base's workflows by default.
  head-reports:
    description: Reports that your own CI wrote for this commit, so that the suite is not run again.
  skip-paths:
    description: A change wholly inside these globs passes unverified.
  drafts:
    description: "skip leaves a draft pull request unverified, and does not pass it. Default: verify"
  network:
    description: "host lets the suite reach service containers. Default: none"
  sandbox:
    description: "none runs the change's code unconfined, where bubblewrap cannot work. Default: bubblewrap"
  fail-on:
    description: "The mildest verdict that fails the gate: inconclusive, refuted or never. Default: inconclusive"
  tolerate:
    description: "INCONCLUSIVE reasons that pass, or none. Default: disputed"
  max-cost:
    description: "The budget in US dollars, for all agents together. Default: 2"
  timeout-minutes:
    description: "The deadline for the whole run. Default: 30"
  reviewers:
    description: More agents in the verifier's role. The worst verdict wins.
  id:
    description: Keeps the comments, statuses and artifacts of matrix jobs apart.
  agents:
    description: Agents for this run, as JSON.
  managed-dir:
    description: A folder with an organisation's agents and policy.
  plugin-dirs:
    description: Plugin folders that hold agents.
  max-agent-depth:
    description: "How many levels deep agents may delegate. Default: 3"
  max-concurrent-agents:
    description: "How many delegated agents run at once. Default: 20"
  claims-file:
    description: "The standing claims, which an audit verifies and every change must keep. Default: .github/refuter-claims.md"
  mode:
    description: "What the action does: auto (the event decides), audit, backtest, or merge (shards). Default: auto"
  last:
    description: "How many merged changes a backtest verifies. Default: 20"
  shard:
    description: This job's share of an audit or a backtest, as I/N.
  shards-dir:
    description: The folder that holds the shards' artifacts, to merge.
outputs:
  verdict:
    description: CONFIRMED, REFUTED or INCONCLUSIVE.
  reason:
    description: Why, as one word, such as verified, tests-broken or budget.
  cost-usd:
    description: What the agents cost, in US dollars.
  result-path:
    description: The path of result.json.
  artifact-url:
    description: The address of the uploaded output folder.
runs:
  using: node24
  main: dist/action.js
