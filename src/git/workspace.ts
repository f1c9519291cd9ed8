import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { messageOf, UsageError } from '../core/errors.ts';
import { isWithin } from '../core/paths.ts';
import type { Environment } from '../core/settings/settings.ts';
import { entriesOf, type GitOptions, gitEnvironment, runGit } from './run-git.ts';

/** The user's own checkout. Refuter only ever reads it. */
export interface Workspace {
  root: string;
  /** The `.git` folder that its worktrees share. */
  commonFolder: string;
  /** The `.git` folder of this worktree alone. */
  gitFolder: string;
  indexFile: string;
  lfsObjects: string;
  objectFormat: string;
  config: [key: string, value: string][];
  env: Environment;
  git(args: string[], options?: Partial<GitOptions>): Promise<string>;
  /** A line for the branch, then one for each changed file. It is slow in a large checkout, so git is asked once. */
  status(): Promise<string>;
}

const FACTS = ['--show-toplevel', '--git-common-dir', '--git-dir', '--git-path', 'index', '--show-object-format'];

export async function openWorkspace(cwd: string, fullEnv: Environment): Promise<Workspace> {
  if (!existsSync(cwd)) throw new UsageError(`There is no folder ${cwd}. Run Refuter inside a git repository.`);
  const env = gitEnvironment(fullEnv);
  const trusted = { ...env, ...jobsCheckout(cwd, env) };
  const [facts, settings] = await Promise.all([
    runGit(['rev-parse', '--path-format=absolute', ...FACTS], { cwd, env: trusted }),
    runGit(['config', '--list', '-z'], { cwd, env: trusted }),
  ]).catch((error) => {
    throw new UsageError(explain(messageOf(error), cwd));
  });
  const [root = '', commonFolder = '', gitFolder = '', indexFile = '', objectFormat = ''] = facts.split('\n');
  const config = entriesOf(settings).map(parseSetting);
  const lfsStorage = config.findLast(([key]) => key === 'lfs.storage')?.[1] ?? 'lfs';
  const git: Workspace['git'] = (args, options) =>
    runGit(args, { cwd: root, ...options, env: { ...trusted, ...options?.env } });
  let status: Promise<string> | undefined;
  return {
    root,
    commonFolder,
    gitFolder,
    indexFile,
    lfsObjects: resolve(commonFolder, lfsStorage, 'objects'),
    objectFormat,
    config,
    env,
    git,
    status() {
      status ??= git(['status', '--porcelain', '--branch', '--untracked-files=normal']).then((text) => text.trimEnd());
      return status;
    },
  };
}

/**
 * In a container job the checkout belongs to another user, so git refuses to discover it ("dubious ownership"). Every
 * version of git accepts a repository that is named outright, and the job's own is known to be safe.
 */
function jobsCheckout(cwd: string, { GITHUB_WORKSPACE }: Environment): Environment {
  if (!GITHUB_WORKSPACE || !existsSync(GITHUB_WORKSPACE)) return {};
  const top = realpathSync(GITHUB_WORKSPACE);
  for (let folder = realpathSync(cwd); isWithin(top, folder) && folder !== '/'; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return { GIT_DIR: join(folder, '.git'), GIT_WORK_TREE: folder };
  }
  return {};
}

function parseSetting(entry: string): [string, string] {
  const [key = '', ...value] = entry.split('\n');
  return [key, value.length > 0 ? value.join('\n') : 'true'];
}

function explain(failure: string, cwd: string): string {
  if (failure.includes('ENOENT')) return 'git is not on PATH. Install git 2.31 or later.';
  const foreign = failure.match(/dubious ownership in repository at '(.+)'/)?.[1];
  if (foreign) {
    const remedy = `If you trust it, run: git config --global --add safe.directory '${foreign}'`;
    return `git refuses to read ${foreign}, because another user owns it. ${remedy}`;
  }
  if (!/not a git repository|must be run in a work tree/.test(failure)) return failure;
  return `${cwd} is not in a git repository. Run Refuter inside a clone; in a workflow, put actions/checkout before it, and give its path as working-directory.`;
}
