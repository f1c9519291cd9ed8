/** Opens the job's checkout and runs in it. A failure is a value here, so that a status can always report it. */
import { messageOf } from '../core/errors.ts';
import type { AnyResult } from '../core/result/result.ts';
import { readSettingsFile, resolveSettings } from '../core/settings/resolve.ts';
import { SETTINGS } from '../core/settings/schema.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { FileTree } from '../git/file-tree.ts';
import { type Locate, policyTree } from '../git/revisions.ts';
import type { Caller } from '../verify/run/caller.ts';
import { openRepository, readTarget, type Target, withScratch } from '../verify/run/target.ts';
import { withGrace } from './cancellation.ts';
import type { GitHub } from './client.ts';
import type { Log } from './log.ts';

/** A result, or a message that says why there is none. */
export type JobOutcome<Kind extends AnyResult = AnyResult> = { result: Kind } | { result?: undefined; failure: string };

export interface OpenedJob {
  /** The `id` setting, which names the status, the comment and the artifact. */
  id: string | undefined;
  /** Unset when the revisions or the settings could not be read. `attempt` then gives the reason. */
  target?: Target;
  /** Installs the sandbox if it may, and does the work. It never throws, and ends soon after a cancellation. */
  attempt<Kind extends AnyResult>(work: (target: Target) => Promise<Kind>): Promise<JobOutcome<Kind>>;
}

/** The runner kills a job ten seconds after it asks it to stop, and the status must be set before that. */
const WIND_DOWN_MS = 3000;

export function withOpenedJob<Value>(
  { origin, log }: GitHub,
  caller: Caller,
  locate: Locate,
  work: (job: OpenedJob) => Promise<Value>,
): Promise<Value> {
  const { cwd, given, env, secrets, signal } = caller;
  const failed = (error: unknown) => ({ failure: secrets.redact(messageOf(error)) });
  const unopened = (error: unknown, id = givenId(caller)): OpenedJob => ({ id, attempt: async () => failed(error) });
  const opened = (target: Target): OpenedJob => ({
    id: target.settings.id,
    target,
    attempt(step) {
      const running = prepareSandbox(caller, target.settings, log).then(() => step(target));
      return withGrace(running, signal, WIND_DOWN_MS).then((result) => ({ result }), failed);
    },
  });

  async function open(scratch: string): Promise<OpenedJob> {
    resolveSettings(given, env);
    const repository = await openRepository(cwd, scratch, env);
    // A sparse or filtered checkout fetches files as they are read, and may have been left no credentials.
    repository.authorize(origin.url, origin.token);
    const revisions = await locate(repository);
    // Where only the change's own settings are at fault, base still says which status must tell of it.
    return readTarget(caller, repository, revisions).then(opened, async (error) =>
      unopened(error, givenId(caller) ?? (await idIn(policyTree(repository, revisions)).catch(() => undefined))),
    );
  }

  return withScratch(env, async (scratch) =>
    work(await withGrace(open(scratch), signal, WIND_DOWN_MS).catch(unopened)),
  );
}

/** The `id` input, for when the settings are not read. */
export function givenId({ given }: Caller): string | undefined {
  return SETTINGS.id.schema.safeParse(given.id).data;
}

export async function idIn(policy: FileTree): Promise<string | undefined> {
  return resolveSettings({ allowReset: true }, {}, await readSettingsFile(policy)).id;
}

/** Installs bubblewrap on a hosted runner, which is thrown away after the job. A self-hosted one is left as it is. */
async function prepareSandbox({ env, mayInstall }: Caller, { sandbox, mode }: Settings, log: Log): Promise<void> {
  if (!mayInstall || sandbox === 'none' || mode === 'merge') return;
  const { ensureSandbox } = await import('../sandbox/install.ts');
  await log.attempt('install the sandbox', () => ensureSandbox(env, (line) => log.info(line)));
}
