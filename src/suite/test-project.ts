import { relative } from 'node:path';
import { problemOf, Unfinished } from '../core/errors.ts';
import type { SetupFailure } from '../sandbox/checkout.ts';
import type { BaseCache } from './base-cache.ts';
import type { TestQuestion } from './facts.ts';
import { type TestChange, wholeRuns } from './observation.ts';
import { observe } from './observe.ts';
import { emptyOutcome, outcomeOf, type ProjectOutcome } from './project-outcome.ts';
import type { ProjectRunner } from './project-runner.ts';
import { blameSetup, fatalAmong, setupFailed, setupFailuresOf } from './setup.ts';
import { mayBeOldTests } from './subject.ts';
import { timeLeft } from './time-limits.ts';

const NO_BASE = 'Base could not be set up, so head was judged alone.';

/** Sets up one project's sides and runs its tests. What cannot finish is the outcome's problem. */
export async function testProject(
  runner: ProjectRunner,
  cache: BaseCache,
  passedInCi: TestChange['passedInCi'] = () => false,
): Promise<ProjectOutcome> {
  try {
    if (runner.project.onlyOn === 'base') return await deletedProject(runner, cache);
    const outcome = await setUpAndObserve(runner, cache, passedInCi);
    const refusal = await runner.subject.sides.head.refusal();
    return refusal ? afterRefusal(outcome, refusal) : outcome;
  } catch (error) {
    if (!(error instanceof Unfinished)) throw error;
    return { ...emptyOutcome(runner.project), problem: problemOf(error) };
  }
}

async function setUpAndObserve(
  runner: ProjectRunner,
  cache: BaseCache,
  passedInCi: TestChange['passedInCi'],
): Promise<ProjectOutcome> {
  const { project, subject, within } = runner;
  const { sides } = subject;
  const hasBase = subject.files !== null && project.onlyOn !== 'head';
  const cached = hasBase && !within ? await cache.read(project) : null;
  const oldTests = mayBeOldTests(subject);
  // Both sides are set up at once. One whose run is cached waits until something needs it.
  const needsBase = hasBase && (cached === null || oldTests.length > 0);
  const [onHead, onBase] = await Promise.all([
    setupFailuresOf(sides.head, project),
    needsBase ? setupFailuresOf(sides.base, project) : [],
  ]);
  const baseIsDown = fatalAmong(onBase);
  const runTests = async (): Promise<ProjectOutcome> => {
    const observed = await observe(runner, hasBase && !baseIsDown ? (cached ?? 'run') : null, passedInCi);
    const [baseRun] = wholeRuns(observed.comparison.runs, 'base');
    const isAsWritten = !within && !observed.isUnhooked && observed.skip.length === 0;
    if (baseRun && !cached && isAsWritten) await cache.write(project, baseRun);
    return outcomeOf(observed, project);
  };

  const failure = onHead.find(({ result }) => result.stopped) ?? fatalAmong(onHead) ?? onHead[0];
  if (!failure) return baseIsDown ? withoutBase(await runTests(), baseIsDown, oldTests) : runTests();

  const failureLog = relative(runner.job.out, failure.log);
  const blame =
    hasBase && !failure.result.stopped ? await blameSetup(sides, project, failure) : setupFailed(failure, 'head');
  if (blame !== 'change') return { ...emptyOutcome(project), problem: problemOf(blame), failureLog };
  // A test that fails says more than the build that failed with it.
  const tested = failure.step.optional ? await runTests() : null;
  if (tested?.refutation === 'tests') return tested;
  const sentence = `${failure.step.optional ? 'The build' : 'The setup command'} fails on head at every try, and passes on base or is new.`;
  return { ...emptyOutcome(project), refutation: { sentence }, failureLog };
}

/** An install may go on without a download, and leave the tests to fail for want of it. That would be no fault of the change. */
function afterRefusal(outcome: ProjectOutcome, refusal: string): ProjectOutcome {
  if (!outcome.refutation) return { ...outcome, notices: [...outcome.notices, refusal] };
  return unrefuted(
    outcome,
    new Unfinished('setup-failed', `Tests fail on head, perhaps for want of a download. ${refusal}`),
  );
}

function unrefuted(outcome: ProjectOutcome, cause: Unfinished): ProjectOutcome {
  const notTested = [
    ...outcome.broken.map((test) => ({ message: 'It fails on head.', ...test })),
    ...outcome.notTested,
  ];
  return { ...outcome, broken: [], notTested, refutation: undefined, problem: problemOf(cause) };
}

/** With no base, nothing shows whether a failure is new, and only a challenger can tell what an edit took from the tests. */
function withoutBase(outcome: ProjectOutcome, failure: SetupFailure, edited: string[]): ProjectOutcome {
  const { refutation, problem, notices } = outcome;
  if (refutation || problem) {
    return unrefuted(outcome, setupFailed(failure, 'base, so head has nothing to be compared with'));
  }
  const details = `Base could not be set up, so its tests did not run. The change edits ${edited.join(', ')}.`;
  return askingAbout(edited, { details, needsRuling: true }, { ...outcome, notices: [...notices, NO_BASE] });
}

/** Leaves it to a challenger whether the change may take these tests away. */
function askingAbout(
  names: string[],
  asked: Pick<TestQuestion, 'details' | 'needsRuling'>,
  outcome: ProjectOutcome,
): ProjectOutcome {
  if (names.length === 0) return outcome;
  const project = outcome.project.name;
  const tests = names.map((name) => ({ name, project }));
  const question = { kind: 'edited', key: `edited ${project}`, project, tests, ...asked, rerun: null } as const;
  return { ...outcome, rewritten: [...outcome.rewritten, ...tests], questions: [...outcome.questions, question] };
}

/** Its tests have no source left to run over, so a challenger rules on all of them at once. */
async function deletedProject(runner: ProjectRunner, cache: BaseCache): Promise<ProjectOutcome> {
  const { project, subject, job } = runner;
  const runBase = async () =>
    fatalAmong(await setupFailuresOf(subject.sides.base, project))
      ? null
      : runner.run({ tree: 'base' }, { timeoutMs: timeLeft(job.deadline) });
  const base = (await cache.read(project)) ?? (await runBase());
  const names = base?.tests?.filter(({ status }) => status === 'passed').map(({ name }) => name) ?? [];
  const details = `The change deletes or moves the project ${project.name}, and its tests with it.`;
  return askingAbout(names.length > 0 ? names : [project.name], { details }, emptyOutcome(project));
}
