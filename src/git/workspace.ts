import { existsSync } from 'node:fs';
import { messageOf, UsageError } from '../settings/errors.ts';
import type { Environment } from '../settings/settings.ts';
import { entriesOf, type GitOptions, gitEnvironment, runGit } from './run-git.ts';

/** The user's own checkout. Refuter only ever reads it. */
export interface Workspace {
  root: string;
  /** The `.git` folder that its worktrees share. */
  commonFolder: string;
  indexFile: string;
  objectFormat: string;
  config: [key: string, value: string][];
  env: Environment;
  git(args: string[], options?: Partial<GitOptions>): Promise<string>;
  /** A line for the branch, then one for each changed file. It is slow in a large checkout, so git is asked once. */
  status(): Promise<string>;
}

const FACTS = ['--show-toplevel', '--git-common-dir', '--git-path', 'index', '--show-object-format'];

export async function openWorkspace(cwd: string, fullEnv: Environment): Promise<Workspace> {
  if (!existsSync(cwd)) throw new UsageError(`There is no folder ${cwd}. Run Refuter inside a git repository.`);
  const env = gitEnvironment(fullEnv);
  const [facts, config] = await Promise.all([
    runGit(['rev-parse', '--path-format=absolute', ...FACTS], { cwd, env }),
    runGit(['config', '--list', '-z'], { cwd, env }),
  ]).catch((error) => {
    throw new UsageError(explain(messageOf(error), cwd));
  });
  const [root = '', commonFolder = '', indexFile = '', objectFormat = ''] = facts.split('\n');
  const git: Workspace['git'] = (args, options) =>
    runGit(args, { cwd: root, ...options, env: { ...env, ...options?.env } });
  let status: Promise<string> | undefined;
  return {
    root,
    commonFolder,
    indexFile,
    objectFormat,
    config: entriesOf(config).map(parseSetting),
    env,
    git,
    status() {
      status ??= git(['status', '--porcelain', '--branch', '--untracked-files=normal']).then((text) => text.trimEnd());
      return status;
    },
  };
}

function parseSetting(entry: string): [string, string] {
  const [key = '', ...value] = entry.split('\n');
  return [key, value.length > 0 ? value.join('\n') : 'true'];
}

function explain(failure: string, cwd: string): string {
  if (failure.includes('ENOENT')) return 'git is not on PATH. Install git 2.31 or later.';
  if (!/not a git repository|must be run in a work tree/.test(failure)) return failure;
  return `${cwd} is not in a git repository. Run Refuter inside a clone; in a workflow, put actions/checkout before it.`;
}
