import { readdirSync, readFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import { KB, LIMITS } from '../core/settings/limits.ts';
import type { StopCause } from './checkout.ts';
import type { RunningProcess } from './launcher.ts';
import { orNothing } from './toolchains.ts';

const INTERVAL_MS = 100;

/** Bubblewrap limits neither processes nor memory, and a job may not create a cgroup. Returns a function that stops watching. */
export function watch(running: RunningProcess, stop: (cause: StopCause) => void): () => void {
  const mostMemory = LIMITS.memoryShare * Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const timer = setInterval(() => {
    const folder = running.processFolder();
    const cause = folder && excess(folder, mostMemory);
    if (cause) stop(cause);
  }, INTERVAL_MS);
  return () => clearInterval(timer);
}

export function excess(processFolder: string, mostMemory: number): StopCause | null {
  const ids = orNothing(() => readdirSync(processFolder)).filter((name) => /^\d+$/.test(name));
  if (ids.length > LIMITS.processes) return 'processes';
  const held = ids
    .flatMap((id) => orNothing(() => [ownMemory(`${processFolder}/${id}/status`)]))
    .reduce((sum, own) => sum + own, 0);
  return held > mostMemory ? 'memory' : null;
}

/** Mapped files are left out: every process would count the same libraries again. */
function ownMemory(statusFile: string): number {
  return Number(readFileSync(statusFile, 'utf8').match(/^RssAnon:\s+(\d+)/m)?.[1] ?? 0) * KB;
}
