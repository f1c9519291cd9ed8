// The first whole run of each side, which every later run is planned from.
import type { TestCase } from '../ecosystems/reports/report.ts';
import { allFinished } from '../sandbox/folders.ts';
import { failuresIn, isGreen, type Observation, ranToItsEnd } from './observation.ts';
import type { ProjectRunner } from './project-runner.ts';
import { stoppedAt } from './setup.ts';
import { mayBeOldTests } from './subject.ts';
import { limitAfter, timeLeft } from './time-limits.ts';
import { fullName } from './tries.ts';

/** Base's run from the cache; `run` to make it; null where there is no base to compare with. */
export type BaseRun = Observation | 'run' | null;

/** Head's run comes first in `runs`. `skip` are the known failures that cut a run short, and that no later run has. */
export async function firstRuns(
  runner: ProjectRunner,
  base: BaseRun,
): Promise<{ runs: Observation[]; skip: TestCase[] }> {
  const skip = new Map<string, TestCase>();
  for (;;) {
    const runs = await sideBySide(runner, base, [...skip.values()]);
    const [onHead, onBase] = runs as [Observation, Observation?];
    const passesOnBase = new Set(onBase?.tests?.filter(({ status }) => status === 'passed').map(fullName));
    const isAccepted = (test: TestCase): boolean => runner.isKnownFailure(test) && !passesOnBase.has(fullName(test));
    const inTheWay = runs
      .filter((run) => !ranToItsEnd(run))
      .flatMap(failuresIn)
      .filter((test) => isAccepted(test) && test.selector && !test.wholeScope && !skip.has(fullName(test)));
    // A run that is started again is forgotten, so it must hold no failure that counts.
    if (inTheWay.length === 0 || !failuresIn(onHead).every(isAccepted)) return { runs, skip: [...skip.values()] };
    for (const test of inTheWay) skip.set(fullName(test), test);
    if (onBase && ranToItsEnd(onBase)) base = onBase;
  }
}

/** Each side's time limit follows from the other's time, once that is known. */
async function sideBySide(runner: ProjectRunner, base: BaseRun, skip: TestCase[]): Promise<Observation[]> {
  const { subject, job } = runner;
  const leftMs = timeLeft(job.deadline);
  let limitBase: (ms: number) => void = () => {};
  const laterLimitMs = new Promise<number>((resolve) => {
    limitBase = resolve;
  });

  const onBase =
    base === 'run' ? runner.run({ tree: 'base' }, { timeoutMs: leftMs, laterLimitMs, skip }) : Promise.resolve(base);
  const headLimit = onBase.then(
    (run) => (run && ranToItsEnd(run) ? limitAfter(run.durationMs, leftMs) : leftMs),
    () => 0,
  );
  // Commands that share the machine's ports take turns, and a head that hangs must not keep base from its turn.
  if (subject.settings.network === 'host' || subject.settings.sandbox === 'none') await headLimit;

  const onHead = runner.run({ tree: 'head' }, { timeoutMs: timeLeft(job.deadline), laterLimitMs: headLimit, skip });
  // A change that edits the tests may have dropped the slow ones, so head's time then says nothing of base's.
  const hasSameTests = mayBeOldTests(subject).length === 0;
  onHead.then(
    (run) => limitBase(hasSameTests && isGreen(run) ? limitAfter(2 * run.durationMs, leftMs) : leftMs),
    () => limitBase(0),
  );

  const [head, other] = await allFinished([onHead, onBase]);
  if (head?.stopped && head.stopped !== 'timeout') throw stoppedAt(head.stopped, 'The test command on head');
  return [head, other].flatMap((run) => run ?? []);
}
