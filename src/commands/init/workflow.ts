import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { isWithin } from '../../core/paths.ts';
import { resolveSettings } from '../../core/settings/resolve.ts';
import { discoverPackages } from '../../ecosystems/plan/graph.ts';
import { programsOf } from '../../ecosystems/plan/host.ts';
import { chooseJobs } from '../../ecosystems/plan/jobs/choose.ts';
import { filesInTree } from '../../ecosystems/read-commit.ts';
import { uses } from '../../ecosystems/toolchain.ts';
import { testJobsIn } from '../../ecosystems/workflows/test-jobs.ts';
import { currentBranch, defaultBranch } from '../../git/branches.ts';
import { folderTree } from '../../git/file-tree.ts';
import { entriesOf } from '../../git/run-git.ts';
import { openWorkspace } from '../../git/workspace.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { WORKFLOW_FILE } from '../../verify/run/known-failures.ts';
import { quotedLike } from './quotes.ts';
import { checkoutStep, toolchainSteps } from './toolchain-steps.ts';

const PLACEHOLDER = `OWNER/refuter@${'0'.repeat(40)} # PLACEHOLDER: your copy of Refuter, at a full commit id`;
const ACTION_REFERENCE = /^(\.\/[\w./-]*|[\w-]+\/[\w./-]+@[\w./-]+)$/;

export interface WorkflowChoices {
  /** Where Refuter's action lives: `OWNER/REPOSITORY@REF`, or a path that starts with `./`. */
  action?: string;
  /** Replace the workflow file if there is one. */
  force?: boolean;
}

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

/** Writes a workflow that fits the repository, and says which branch and folder it guards. */
export async function writeWorkflow(
  { cwd, env, given }: Caller,
  { action, force }: WorkflowChoices,
): Promise<{ branch: string; workingDirectory: string }> {
  if (action !== undefined && !ACTION_REFERENCE.test(action)) {
    throw new UsageError(`action must be OWNER/REPOSITORY@REF or ./PATH, not ${JSON.stringify(action)}.`);
  }
  const settings = resolveSettings(given, env);
  const workspace = await openWorkspace(cwd, env);
  const { root, git } = workspace;
  const file = join(root, WORKFLOW_FILE);
  if (existsSync(file) && !force) throw new UsageError(`${WORKFLOW_FILE} exists already. Use --force to replace it.`);

  const current = (await git(['rev-parse', '--show-prefix'], { cwd })).replace(/\/?\n$/, '');
  const paths = entriesOf(await git(['ls-files', '-z', '--cached', '--others', '--exclude-standard']));
  const files = await filesInTree({ ...folderTree(root), list: async () => paths }, [current]);
  const host = { ...programsOf(env), hasProgram: () => true, root, installed: [], workingDirectory: '' };
  const all = await discoverPackages(files, host);
  // Run in a project's folder, it guards that project alone, unless the root is a project too.
  const hasProject = (folder: string): boolean => all.some(({ path }) => path === folder);
  const workingDirectory = settings.workingDirectory || (!hasProject('') && hasProject(current) ? current : '');
  const packages = all.filter((each) => isWithin(workingDirectory, each.path));
  const jobs = chooseJobs(await testJobsIn(files, host, []), all, { ...settings, workingDirectory });
  const branch = (await defaultBranch(workspace))?.name ?? (await currentBranch(workspace)) ?? 'main';
  const workflow = renderWorkflow({
    action: action ?? PLACEHOLDER,
    defaultBranch: branch,
    preparation: [await checkoutStep(files), ...(await toolchainSteps(packages, jobs, files))],
    workingDirectory,
    audits: existsSync(join(root, settings.claimsFile)),
  });
  await mkdir(dirname(file), { recursive: true });
  const ownYaml = files.named(/\.ya?ml$/).filter((path) => path.startsWith('.github/') && path !== WORKFLOW_FILE);
  await writeFile(file, quotedLike(await Promise.all(ownYaml.map(files.read)), workflow));
  return { branch, workingDirectory };
}

const expression = (source: string): string => `\${{ ${source} }}`;

export function renderWorkflow(options: WorkflowOptions): string {
  const { action, defaultBranch, preparation, workingDirectory, audits } = options;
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
