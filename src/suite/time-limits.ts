import type { Observation, PlannedRun } from './observation.ts';
import { fullName } from './tries.ts';

const SLOWDOWN = 3;
const SLACK_MS = 20_000;
/** Time to read what a stopped run had reported, before the deadline ends everything. */
const WIND_DOWN_MS = 500;

export function timeLeft(deadline: number): number {
  return Math.max(deadline - Date.now() - WIND_DOWN_MS, 1);
}

/** How long a run may take before it counts as hung, where a like run took `usualMs`. It leaves time to try again. */
export function limitAfter(usualMs: number, leftMs: number): number {
  return Math.min(SLOWDOWN * usualMs + SLACK_MS, Math.max(leftMs / 3, 1.5 * usualMs), leftMs);
}

export function limitFor({ tree, select }: PlannedRun, observations: Observation[], leftMs: number): number {
  const finished = observations.filter(({ stopped }) => !stopped);
  const names = select?.tests.map(fullName) ?? [];
  const sameTests = finished.findLast(
    (run) => run.tree === 'base' && names.length > 0 && run.select?.tests.map(fullName).join() === names.join(),
  );
  if (sameTests) return limitAfter(sameTests.durationMs, leftMs);

  const whole = finished.filter((run) => !run.select).map(({ durationMs }) => durationMs);
  if (whole.length === 0) return leftMs;
  // The change may have added a test that is only slow, so each stop doubles the next limit.
  const stops = observations.filter((run) => run.tree === tree && run.stopped).length;
  return Math.min(2 ** stops * limitAfter(Math.max(...whole), leftMs), leftMs);
}
