import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type SimpleGit, simpleGit } from 'simple-git';
import { UsageError } from '../../core/errors.ts';
import { SETTINGS } from '../../core/settings/schema.ts';
import type { Environment } from '../../core/settings/settings.ts';
import { discoverPackages } from '../../ecosystems/plan/graph.ts';
import { filesOf } from '../../ecosystems/repository/commit-files.ts';
import { isWithin } from '../../ecosystems/repository/layout.ts';
import { folderTree } from '../../git/file-tree.ts';
import { entriesOf } from '../../git/run-git.ts';
import { checkoutStep, toolchainSteps } from './toolchain-steps.ts';
import { renderWorkflow } from './workflow.ts';

interface InitOptions {
  cwd: string;
  env: Environment;
  /** Where Refuter's action lives: `OWNER/REPOSITORY@REF`, or a path that starts with `./`. */
  action?: string;
  /** Replace the workflow file if there is one. */
  force?: boolean;
}

const WORKFLOW_FILE = '.github/workflows/refuter.yml';
const PLACEHOLDER = `OWNER/refuter@${'0'.repeat(40)} # PLACEHOLDER: your copy of Refuter, at a full commit id`;
const ACTION_REFERENCE = /^(\.\/[\w./-]*|[\w-]+\/[\w./-]+@[\w./-]+)$/;

/** Writes a workflow that fits the repository. Returns what to tell the user. */
export async function initWorkflow({ cwd, env, action, force }: InitOptions): Promise<string> {
  if (action !== undefined && !ACTION_REFERENCE.test(action)) {
    throw new UsageError(`action must be OWNER/REPOSITORY@REF or ./PATH, not ${JSON.stringify(action)}.`);
  }
  const git = simpleGit(cwd).env({ PATH: env.PATH, HOME: env.HOME });
  const root = await git.revparse('--show-toplevel').catch(() => {
    throw new UsageError(`${cwd} is not in a git repository. Run this in the repository that Refuter should guard.`);
  });
  const path = join(root, WORKFLOW_FILE);
  if (existsSync(path) && !force) throw new UsageError(`${WORKFLOW_FILE} exists already. Use --force to replace it.`);

  const defaultBranch = await defaultBranchOf(git);
  const current = (await git.revparse('--show-prefix')).replace(/\/$/, '');
  const paths = entriesOf(await git.cwd(root).raw('ls-files', '-z', '--cached', '--others', '--exclude-standard'));
  const files = await filesOf({ ...folderTree(root), list: async () => paths }, async () => [], [current]);
  const all = await discoverPackages(files, { hasProgram: () => true, root, installed: [], workingDirectory: '' });
  // Run in a project's folder, it guards that project alone, unless the root is a project too.
  const hasProject = (folder: string): boolean => all.some(({ path }) => path === folder);
  const workingDirectory = !hasProject('') && hasProject(current) ? current : '';
  const packages = all.filter((each) => isWithin(workingDirectory, each.path));
  const preparation = [await checkoutStep(files), ...(await toolchainSteps(packages, files))];
  const audits = existsSync(join(root, `${SETTINGS.claimsFile.default}`));
  await mkdir(dirname(path), { recursive: true });
  await writeFile(
    path,
    renderWorkflow({ action: action ?? PLACEHOLDER, defaultBranch, preparation, workingDirectory, audits }),
  );
  return nextSteps(defaultBranch, action === undefined);
}

async function defaultBranchOf(git: SimpleGit): Promise<string> {
  const remote = await git.raw('for-each-ref', '--format=%(symref:lstrip=3)', 'refs/remotes/origin/HEAD');
  const usual = await git.raw('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads/main', 'refs/heads/master');
  return remote.trim() || usual.split('\n')[0] || (await git.raw('branch', '--show-current')).trim() || 'main';
}

function nextSteps(branch: string, hasPlaceholder: boolean): string {
  const steps = [
    'Run "refuter doctor" to see whether the tests can run here. With --write, it saves what it finds.',
    ...(hasPlaceholder ? ['Replace the PLACEHOLDER in it with the address of your copy of Refuter.'] : []),
    'Add the secret ANTHROPIC_API_KEY, under Settings > Secrets and variables, for Actions and for Dependabot.',
    `Merge the workflow into ${branch}. For a trial period, put "fail-on: never" in .github/refuter.yml.`,
    `Require the status check "refuter" (not the job) on ${branch}, under Settings > Rules > Rulesets.`,
    `Protect the workflow file, since a pull request runs its own copy of it. Require review from code owners
   in the same ruleset, and add to .github/CODEOWNERS:
     /.github/ @OWNER/TEAM
     /.claude/ @OWNER/TEAM
     CLAUDE.md @OWNER/TEAM
     AGENTS.md @OWNER/TEAM`,
  ];
  return [`Wrote ${WORKFLOW_FILE}. Next:`, '', ...steps.map((step, index) => `${index + 1}. ${step}`)].join('\n');
}
