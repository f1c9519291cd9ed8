import { uses } from './toolchain-steps.ts';

interface WorkflowOptions {
  /** What follows `uses:` in Refuter's own step. */
  action: string;
  defaultBranch: string;
  /** The steps that come before it. */
  preparation: string[];
  workingDirectory: string;
  /** The repository has standing claims. */
  audits: boolean;
}

const expression = (source: string): string => `\${{ ${source} }}`;

export function renderWorkflow({
  action,
  defaultBranch,
  preparation,
  workingDirectory,
  audits,
}: WorkflowOptions): string {
  const inputs = [
    `anthropic-api-key: ${expression('secrets.ANTHROPIC_API_KEY')} # zizmor: ignore[secrets-outside-env]`,
  ];
  if (workingDirectory) inputs.push(`working-directory: ${JSON.stringify(workingDirectory)}`);
  const steps = [...preparation, uses(action, ...inputs)];
  const auditEvents = '\n  schedule:\n    - cron: "17 5 * * 1"\n  workflow_dispatch:';

  return `name: Refuter

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: [${JSON.stringify(defaultBranch.replace(/[+!]/g, '\\$&'))}]${audits ? auditEvents : ''}

permissions: {}

# A new commit cancels the run on the last one. A comment or an edit cancels nothing.
concurrency:
  group: refuter-${expression('github.event.pull_request.number || github.run_id')}
  cancel-in-progress: ${expression("github.event.action != 'edited'")}

jobs:
  # Require the status "refuter", not this job: a skipped job counts as a pass.
  verify:
    name: verify
    if: github.event_name != 'issue_comment' || startsWith(github.event.comment.body, '/refuter')
    runs-on: ubuntu-latest
    timeout-minutes: 40
    permissions:
      contents: read
      issues: ${audits ? "write # the audit's issue" : 'read # the issues that a pull request closes'}
      pull-requests: write # the comment
      statuses: write # the status
    steps:
      ${steps.join('\n').replaceAll('\n', '\n      ')}
`;
}
