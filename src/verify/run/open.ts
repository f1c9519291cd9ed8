import { messageOf, UsageError } from '../../core/errors.ts';
import { readSettingsFile, resolveSettings } from '../../core/settings/resolve.ts';
import type { Environment, GivenSettings, Settings } from '../../core/settings/settings.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { Repository } from '../../git/repository.ts';
import { type Locate, policyTree, type Revisions } from '../../git/revisions.ts';
import { createScratch } from '../../sandbox/scratch.ts';
import type { Caller, RunRequest } from './request.ts';

/** What an entry point knows before it has looked at the repository. */
export interface Invocation extends Caller {
  /** Any folder of the repository. */
  cwd: string;
  settings: GivenSettings;
}

/** Opens the repository, finds the revisions and reads the settings, for a run on the user's own machine. */
export function withRequest<Value>(
  invocation: Invocation,
  locate: Locate,
  work: (request: RunRequest) => Promise<Value>,
): Promise<Value> {
  // A mistyped setting is reported even outside a repository.
  resolveSettings(invocation.settings, invocation.env);
  return withRepository(invocation.cwd, invocation.env, async (repository) =>
    work(await requestFor(invocation, repository, await locate(repository))),
  );
}

/** What git fetches or writes meanwhile goes to a private store, which is removed however the work ends. */
export function withRepository<Value>(
  cwd: string,
  env: Environment,
  work: (repository: Repository) => Promise<Value>,
): Promise<Value> {
  return withScratch(env, async (scratch) => work(await Repository.open(cwd, scratch, env)));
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

export async function requestFor(
  { cwd: _, ...invocation }: Invocation,
  repository: Repository,
  revisions: Revisions,
): Promise<RunRequest> {
  const settings = await readSettings(invocation, policyTree(repository, revisions));
  return { ...invocation, repository, revisions, settings };
}

export async function readSettings(
  { settings: given, env, secrets }: Pick<Invocation, 'settings' | 'env' | 'secrets'>,
  policy: FileTree,
): Promise<Settings> {
  const settings = resolveSettings(given, env, await readSettingsFile(policy));
  for (const name of [...settings.testEnv, ...settings.setupEnv]) secrets.addVariable(env[name]);
  return settings;
}
