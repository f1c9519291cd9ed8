import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { withoutColours } from '../core/colours.ts';
import type { Secrets } from '../core/secrets.ts';
import { LIMITS } from '../core/settings/limits.ts';
import { excerpt } from '../core/truncate.ts';
import { NoSandbox } from './bubblewrap.ts';
import type { CommandOptions, CommandResult, StopCause } from './checkout.ts';
import { Redactor, StreamEnds } from './command-output.ts';
import type { RunningProcess } from './launcher.ts';
import { watch } from './watchdog.ts';

export const KILLED = 137;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs one command to its end, within the limits on its time, output, processes and memory. */
export function supervise(
  start: () => RunningProcess,
  options: CommandOptions,
  secrets: Secrets,
): Promise<CommandResult> {
  return runOnce(start, options, secrets).catch((error) => {
    // A file that was to be hidden has vanished while bubblewrap started. The next start leaves it out.
    if (error instanceof NoSandbox && error.detail.includes('/etc/')) return runOnce(start, options, secrets);
    throw error;
  });
}

async function runOnce(start: () => RunningProcess, options: CommandOptions, secrets: Secrets): Promise<CommandResult> {
  const { signal, logFile, onOutput } = options;
  signal?.throwIfAborted();
  const startedAt = performance.now();
  if (logFile) mkdirSync(dirname(logFile), { recursive: true });
  const log = logFile ? openSync(logFile, 'w') : null;
  const running = start();

  let stopped: StopCause | null = null;
  let failure: unknown;
  const stop = (cause: StopCause): void => {
    stopped ??= cause;
    running.kill();
  };
  const cancelLimits = onTimeLimit(options, () => stop('timeout'));
  const unwatch = watch(running, stop);
  signal?.addEventListener('abort', running.kill);

  const kept = { output: new StreamEnds(), stdout: new StreamEnds(), stderr: new StreamEnds() };
  let printed = 0;
  for (const stream of ['stdout', 'stderr'] as const) {
    const redactor = new Redactor(secrets, (text) => {
      kept.output.add(text);
      kept[stream].add(text);
      try {
        // Writing in step with reading keeps memory flat, however fast the command prints.
        if (log !== null) writeSync(log, withoutColours(text));
        onOutput?.(text, stream);
      } catch (error) {
        failure ??= error;
        running.kill();
      }
    });
    running.child[stream].on('end', () => redactor.end());
    running.child[stream].on('data', (piece: Buffer) => {
      printed += piece.length;
      if (printed > LIMITS.outputBytes) stop('output');
      else redactor.write(piece);
    });
  }
  running.child.stdin.on('error', () => {}).end(options.stdin);

  const [exitCode] = await once(running.child, 'close').finally(() => {
    cancelLimits();
    unwatch();
    signal?.removeEventListener('abort', running.kill);
    if (log !== null) closeSync(log);
  });
  signal?.throwIfAborted();
  if (failure) throw failure;
  if (!stopped && !running.began()) {
    throw new NoSandbox(excerpt(kept.stderr.excerpt(), 500) || 'bubblewrap ran nothing, and printed no error');
  }
  return {
    exitCode: stopped ? KILLED : (exitCode ?? KILLED),
    stopped,
    output: kept.output.excerpt(),
    stdout: kept.stdout.excerpt(),
    stderr: kept.stderr.excerpt(),
    durationMs: Math.round(performance.now() - startedAt),
  };
}

/** Calls back when either time limit has passed. Returns a function that cancels both. */
function onTimeLimit({ timeoutMs, laterLimitMs }: CommandOptions, passed: () => void): () => void {
  const startedAt = performance.now();
  const timers: NodeJS.Timeout[] = [];
  let isCancelled = false;
  const limitTo = (ms?: number): void => {
    if (isCancelled || ms === undefined || ms > LONGEST_TIMER_MS) return;
    timers.push(setTimeout(passed, Math.max(0, startedAt + ms - performance.now())));
  };
  limitTo(timeoutMs);
  // If that promise fails, its owner reports the error.
  laterLimitMs?.then(limitTo, () => {});
  return () => {
    isCancelled = true;
    for (const timer of timers) clearTimeout(timer);
  };
}
