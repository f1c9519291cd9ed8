import { messageOf, UsageError } from '../../core/errors.ts';
import { readSettingsFile, resolveSettings } from '../../core/settings/resolve.ts';
import type { Environment, Settings } from '../../core/settings/settings.ts';
import { secretNames } from '../../core/settings/variables.ts';
import { TOOLCHAINS } from '../../ecosystems/all.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { allowPublicValues } from '../../git/public-values.ts';
import { Repository } from '../../git/repository.ts';
import { type Locate, policyTree, type Revisions } from '../../git/revisions.ts';
import { createScratch } from '../../sandbox/scratch.ts';
import type { Caller } from './caller.ts';
import { ownKnownFailures } from './known-failures.ts';

/** What a run judges, and under which settings. */
export interface Target {
  repository: Repository;
  revisions: Revisions;
  settings: Settings;
  /** Set when the change comes from a fork. Settings that would trust its code are then refused. */
  fork?: Fork;
  /** The sides get none of the workspace's ignored files, and so install their own dependencies. */
  bareSides?: boolean;
}

export interface Fork {
  runHasSecrets: boolean;
}

export type CommitTrees = Record<'base' | 'head', FileTree>;

export function commitTrees({ repository, revisions }: Pick<Target, 'repository' | 'revisions'>): CommitTrees {
  return { base: repository.tree(revisions.base), head: repository.tree(revisions.head) };
}

/** Opens the repository, finds the revisions and reads the settings. */
export function withTarget<Value>(
  caller: Caller,
  locate: Locate,
  work: (target: Target) => Promise<Value>,
): Promise<Value> {
  // A mistyped setting is reported even outside a repository.
  resolveSettings(caller.given, caller.env);
  return withRepository(caller.cwd, caller.env, async (repository) =>
    work(await readTarget(caller, repository, await locate(repository))),
  );
}

/** What git fetches or writes meanwhile goes to a private store, which is removed however the work ends. */
export function withRepository<Value>(
  cwd: string,
  env: Environment,
  work: (repository: Repository) => Promise<Value>,
): Promise<Value> {
  return withScratch(env, async (scratch) => work(await openRepository(cwd, scratch, env)));
}

export function openRepository(cwd: string, scratch: string, env: Environment): Promise<Repository> {
  return Repository.open(
    cwd,
    scratch,
    env,
    TOOLCHAINS.flatMap(({ extensions }) => extensions),
  );
}

export async function withScratch<Value>(env: Environment, work: (folder: string) => Promise<Value>): Promise<Value> {
  const scratch = await createScratch(env).catch((error) => {
    throw new UsageError(`No temporary folder can be made: ${messageOf(error)}. Set TMPDIR to a writable folder.`);
  });
  try {
    return await work(scratch.path);
  } finally {
    await scratch.remove();
  }
}

/** The one place where the settings of a change are read, whoever asks. */
export async function readTarget(caller: Caller, repository: Repository, revisions: Revisions): Promise<Target> {
  const settings = await readSettings(caller, policyTree(repository, revisions));
  settings.knownFailures = (await ownKnownFailures(caller, repository, revisions)) ?? settings.knownFailures;
  await allowPublicValues(caller.secrets, repository, revisions);
  return { repository, revisions, settings };
}

export async function readSettings({ given, env, secrets }: Caller, policy: FileTree): Promise<Settings> {
  const settings = resolveSettings(given, env, await readSettingsFile(policy));
  for (const name of secretNames([...settings.testEnv, ...settings.setupEnv])) secrets.addVariable(env[name]);
  return settings;
}
