import { relative } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import type { ChangedFile } from '../git/diff.ts';
import type { SetupFailure, Sides } from '../sandbox/checkout.ts';
import type { Observation } from './observation.ts';
import { type ObserveRequest, observe } from './observe.ts';
import { type BaseRequest, cachedBase, observeBase } from './observe-base.ts';
import { emptyOutcome, outcomeOf, type ProjectOutcome } from './project-outcome.ts';
import type { Selection } from './run/test-run.ts';
import { blameSetup, fatalAmong, setupFailed, setupFailuresOf } from './setup.ts';
import { travelsWithTests } from './test-files.ts';

export interface ProjectRequest extends Omit<BaseRequest, 'side'> {
  sides: Sides;
  /** Null for one commit, which has no base. */
  files: ChangedFile[] | null;
}

const NO_BASE = 'Base could not be set up, so head was judged alone.';

/** Sets up one project's sides and runs its tests. What cannot finish is the outcome's problem. */
export async function testProject(request: ProjectRequest, within?: Selection): Promise<ProjectOutcome> {
  try {
    return await (request.project.onlyOn === 'base' ? deletedProject(request) : setUpAndObserve(request, within));
  } catch (error) {
    if (!(error instanceof Unfinished)) throw error;
    return { ...emptyOutcome(request.project), problem: { reason: error.reason, message: error.message } };
  }
}

async function setUpAndObserve(request: ProjectRequest, within?: Selection): Promise<ProjectOutcome> {
  const { project, sides, files, out } = request;
  const hasBase = files !== null && project.onlyOn !== 'head';
  const cached = hasBase && !within ? await cachedBase({ ...request, side: sides.base }) : null;
  // Both sides are set up at once. One whose run is cached waits until something needs it.
  const needsBase = hasBase && (cached === null || editsTests(request));
  const [onHead, onBase] = await Promise.all([
    setupFailuresOf(sides.head, project),
    needsBase ? setupFailuresOf(sides.base, project) : [],
  ]);
  const baseIsDown = fatalAmong(onBase);
  const base = hasBase && !baseIsDown ? (cached ?? 'run') : null;
  const runTests = (): Promise<ProjectOutcome> => observedOutcome({ ...request, files: files ?? [], base, within });

  const failure = onHead.find(({ result }) => result.stopped) ?? fatalAmong(onHead) ?? onHead[0];
  if (!failure) return baseIsDown ? withoutBase(await runTests(), baseIsDown, request) : runTests();

  const log = relative(out, failure.log);
  const blame =
    hasBase && !failure.result.stopped ? await blameSetup(sides, project, failure) : setupFailed(failure, 'head');
  if (blame !== 'change') {
    const problem = { reason: blame.reason, message: blame.message };
    const unrunnable = { cause: failure.result.output.slice(-2000), log };
    return { ...emptyOutcome(project), problem, failureLog: log, unrunnable };
  }
  // A test that fails says more than the build that failed with it.
  const tested = failure.step.optional ? await runTests() : null;
  if (tested?.refutation === 'tests') return tested;
  const sentence = `${failure.step.optional ? 'The build' : 'The setup command'} fails on head at every try, and passes on base or is new.`;
  return { ...emptyOutcome(project), refutation: { sentence }, failureLog: log };
}

function editsTests({ plan, files }: ProjectRequest): boolean {
  const paths = files?.flatMap(({ path, basePath }) => [path, basePath]) ?? [];
  return plan.editedScripts.length > 0 || paths.some(travelsWithTests);
}

/** With no base, nothing shows whether a failure is new, and only a challenger can tell what an edit took from the tests. */
function withoutBase(outcome: ProjectOutcome, failure: SetupFailure, { plan, files }: ProjectRequest): ProjectOutcome {
  const { refutation, problem, notices, broken } = outcome;
  if (refutation || problem) {
    const { reason, message } = setupFailed(failure, 'base, so head has nothing to be compared with');
    const notTested = [...broken.map((test) => ({ message: 'It fails on head.', ...test })), ...outcome.notTested];
    return { ...outcome, broken: [], notTested, refutation: undefined, problem: { reason, message } };
  }
  const old = (files ?? []).filter(({ status }) => status !== 'added').map(({ basePath }) => basePath);
  const edited = [...new Set([...old.filter(travelsWithTests), ...plan.editedScripts])];
  const details = `Base could not be set up, so its tests did not run. The change edits ${edited.join(', ')}.`;
  return askingAbout(edited, details, { ...outcome, notices: [...notices, NO_BASE] });
}

/** Leaves it to a challenger whether the change may take these tests away. */
function askingAbout(names: string[], details: string, outcome: ProjectOutcome): ProjectOutcome {
  if (names.length === 0) return outcome;
  const project = outcome.project.name;
  const tests = names.map((name) => ({ name, project }));
  const question = { kind: 'edited', key: `edited ${project}`, project, tests, details, rerun: null } as const;
  return { ...outcome, rewritten: [...outcome.rewritten, ...tests], questions: [...outcome.questions, question] };
}

async function observedOutcome(request: ObserveRequest): Promise<ProjectOutcome> {
  const { project, plan, sides } = request;
  const observed = await observe(request);
  const missingContent = await sides.head.missingContent();
  return outcomeOf(observed, {
    project,
    isOneOfSeveral: plan.projects.length + plan.leftOut > 1,
    staleBase: plan.staleBase,
    missingContent,
  });
}

/** Its tests have no source left to run over, so a challenger rules on all of them at once. */
async function deletedProject(request: ProjectRequest): Promise<ProjectOutcome> {
  const { project, sides } = request;
  const base: Observation | null = await observeBase({ ...request, side: sides.base }).catch((error) =>
    error instanceof Unfinished && error.reason === 'setup-failed' ? null : Promise.reject(error),
  );
  const names = base?.tests?.filter(({ status }) => status === 'passed').map(({ name }) => name) ?? [];
  const details = `The change deletes or moves the project ${project.name}, and its tests with it.`;
  return askingAbout(names.length > 0 ? names : [project.name], details, emptyOutcome(project));
}
