import { join } from 'node:path';
import { type Cache, NO_CACHE } from '../../core/cache.ts';
import { UsageError } from '../../core/errors.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { policyTree } from '../../git/revisions.ts';
import { type Clock, startClock } from './clock.ts';
import { withScratch } from './open.ts';
import { type OpenSides, openSides } from './open-sides.ts';
import { replacingOutput } from './output-folder.ts';
import type { Caller, RunRequest, RunTarget } from './request.ts';

/** What a verification, an audit, a replay and a lone agent all stand on. */
export interface Run extends RunTarget, Clock, Pick<Caller, 'env' | 'secrets' | 'out'> {
  /** The files that settings, agents and instructions come from. */
  policy: FileTree;
  /** Settles once the sandbox has passed its self-test. Throws `Unfinished` when no command may run. */
  ready: Promise<OpenSides>;
  cache: Cache;
  progress(source: string, text: string): void;
}

/** Opens a run, and leaves no process or copy behind, however the work ends. Without `out`, no output is kept. */
export function withRun<Value>(
  request: Omit<RunRequest, 'out'> & { out?: string },
  work: (run: Run) => Promise<Value>,
): Promise<Value> {
  return withScratch(request.env, (scratch) => {
    const out = request.out ?? join(scratch, 'out');
    return replacingOutput(out, request.repository.workspace, () => runIn(scratch, { ...request, out }, work));
  });
}

async function runIn<Value>(scratch: string, request: RunRequest, work: (run: Run) => Promise<Value>): Promise<Value> {
  const { repository, revisions, settings, env, secrets, out } = request;
  await requireFolder(repository.tree(revisions.head), settings.workingDirectory);

  const { stop, ...clock } = startClock(settings.timeoutMinutes, request.signal);
  // With no sandbox, the change's code could write the cache.
  const cache = settings.sandbox === 'none' ? NO_CACHE : (request.cache ?? NO_CACHE);
  const policy = policyTree(repository, revisions);
  const progress = (source: string, text: string): void => request.onProgress?.({ source, text: secrets.redact(text) });
  const ready = openSides({ ...request, cache, signal: clock.signal }, scratch, (text) => progress('sandbox', text));
  const started = ready.catch(() => null);
  try {
    return await work({ repository, revisions, settings, policy, env, secrets, out, cache, ready, progress, ...clock });
  } finally {
    stop();
    // The work may have ended while a side that it never needed was still being made.
    await (await started)?.settle();
  }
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
