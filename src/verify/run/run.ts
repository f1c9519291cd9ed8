import { setMaxListeners } from 'node:events';
import { type Cache, NO_CACHE } from '../../core/cache.ts';
import { Unfinished, UsageError } from '../../core/errors.ts';
import type { Secrets } from '../../core/secrets.ts';
import type { Environment } from '../../core/settings/settings.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { policyTree } from '../../git/revisions.ts';
import type { Caller } from './caller.ts';
import { type OpenSides, openSides } from './open-sides.ts';
import { replacingOutput } from './output-folder.ts';
import { type Target, withScratch } from './target.ts';

/** What a verification, an audit, a replay and a lone agent all stand on. They hand each step the fields that it names. */
export interface Run extends Target {
  /** Aborts at the deadline or on cancellation, with an `Unfinished` as its reason. */
  signal: AbortSignal;
  /** Both in milliseconds since the epoch. */
  startedAt: number;
  deadline: number;
  env: Environment;
  secrets: Secrets;
  /** The output folder. */
  out: string;
  /** The files that settings, agents and instructions come from. */
  policy: FileTree;
  /** The plan and the sides, once the sandbox has passed its self-test. Throws `Unfinished` when no command may run. */
  ready: Promise<OpenSides>;
  cache: Cache;
  progress(source: string, text: string): void;
}

/** Opens a run, and leaves no process or copy behind, however the work ends. */
export function withRun<Value>(caller: Caller, target: Target, work: (run: Run) => Promise<Value>): Promise<Value> {
  return withScratch(caller.env, (scratch) =>
    replacingOutput(caller.out, target.repository.workspace, () => runIn(scratch, caller, target, work)),
  );
}

/** A run that keeps no output, and leaves the caller's output folder alone. */
export function withUnsavedRun<Value>(
  caller: Caller,
  target: Target,
  work: (run: Run) => Promise<Value>,
): Promise<Value> {
  return withScratch(caller.env, (out) => withRun({ ...caller, out }, target, work));
}

async function runIn<Value>(
  scratch: string,
  caller: Caller,
  target: Target,
  work: (run: Run) => Promise<Value>,
): Promise<Value> {
  const { env, secrets, out } = caller;
  const { repository, revisions, settings } = target;
  await requireFolder(repository.tree(revisions.head), settings.workingDirectory);

  const { stop, ...clock } = startClock(settings.timeoutMinutes, caller.signal);
  // With no sandbox, the change's code could write the cache.
  const cache = settings.sandbox === 'none' ? NO_CACHE : (caller.cache ?? NO_CACHE);
  const policy = policyTree(repository, revisions);
  const progress = (source: string, text: string): void => caller.onProgress?.({ source, text: secrets.redact(text) });
  const ready = openSides({ ...caller, signal: clock.signal }, target, scratch, (text) => progress('sandbox', text));
  const started = ready.catch(() => null);
  try {
    return await work({ ...target, policy, env, secrets, out, cache, ready, progress, ...clock });
  } finally {
    stop();
    // The work may have ended while a side that it never needed was still being made.
    await (await started)?.settle();
  }
}

/** The signal aborts at the deadline, on cancellation, or at `stop`. */
function startClock(
  minutes: number,
  cancelled: AbortSignal | undefined,
): Pick<Run, 'signal' | 'startedAt' | 'deadline'> & { stop(): void } {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const late = `The run took longer than its limit of ${minutes} minutes. Look in the logs for a hang, or raise timeout-minutes.`;
  const timer = setTimeout(() => controller.abort(new Unfinished('timeout', late)), minutes * 60_000);
  const stop = (): void => {
    clearTimeout(timer);
    cancelled?.removeEventListener('abort', stop);
    const cause = cancelled?.reason;
    controller.abort(
      cause instanceof Unfinished ? cause : new Unfinished('error', 'The run was cancelled. Run it again.'),
    );
  };
  cancelled?.addEventListener('abort', stop);
  if (cancelled?.aborted) stop();
  const startedAt = Date.now();
  return { signal: controller.signal, startedAt, deadline: startedAt + minutes * 60_000, stop };
}

export async function hasFolder(tree: FileTree, folder: string): Promise<boolean> {
  return folder === '' || (await tree.list(folder)).length > 0;
}

async function requireFolder(tree: FileTree, folder: string): Promise<void> {
  if (await hasFolder(tree, folder)) return;
  throw new UsageError(
    `working-directory is "${folder}", but no such folder is in git. Give it from the repository's root.`,
  );
}
