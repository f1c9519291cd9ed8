import { relative } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import type { ChangedFile } from '../git/diff.ts';
import type { SetupFailure, Sides } from '../sandbox/checkout.ts';
import type { Observation } from './observation.ts';
import { type ObserveRequest, observe } from './observe.ts';
import { type BaseRequest, cachedBase, observeBase } from './observe-base.ts';
import { emptyOutcome, outcomeOf, type ProjectOutcome } from './project-outcome.ts';
import type { Selection } from './run/test-run.ts';
import { fatalAmong, newAmong, setupFailed, setupFailuresOf } from './setup.ts';
import { travelsWithTests } from './test-files.ts';

export interface ProjectRequest extends Omit<BaseRequest, 'side'> {
  sides: Sides;
  /** Null for one commit, which has no base. */
  files: ChangedFile[] | null;
}

const NO_BASE =
  'Base could not be set up. Head passes, since all of its tests ran and passed and the change edits none.';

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
  const { onHead, onBase } = await setUp(request, { hasBase, mayNotNeedBase: cached !== null && !editsTests(request) });
  const stopped = onHead.find(({ result }) => result.stopped);
  if (stopped) throw setupFailed(stopped, 'head');

  const [headIsDown, baseIsDown] = [fatalAmong(onHead), fatalAmong(onBase)];
  const isNew = hasBase ? newAmong(onHead, onBase) : undefined;
  const refuted = isNew && { refutation: { sentence: newlyFails(isNew) }, failureLog: relative(out, isNew.log) };
  if (headIsDown && refuted) return { ...emptyOutcome(project), ...refuted };
  if (headIsDown) {
    const { reason, message } = setupFailed(headIsDown, hasBase ? 'both base and head' : 'head');
    const log = relative(out, headIsDown.log);
    const unrunnable = { cause: (baseIsDown ?? headIsDown).result.output.slice(-2000), log };
    return { ...emptyOutcome(project), problem: { reason, message }, failureLog: log, unrunnable };
  }

  const base = hasBase && !baseIsDown ? (cached ?? 'run') : null;
  const outcome = await observedOutcome({ ...request, files: files ?? [], base, within });
  // A test that fails says more than the build that failed with it.
  if (refuted) return outcome.refutation === 'tests' ? outcome : { ...emptyOutcome(project), ...refuted };
  const where = hasBase ? ' on both sides' : '';
  const skipped = onHead.map(({ step }) => `The tests ran without this step, which fails${where}: ${step.command}`);
  const told = { ...outcome, notices: [...outcome.notices, ...skipped] };
  return baseIsDown ? withoutBase(told, baseIsDown, editsTests(request)) : told;
}

/** Both sides are set up at once. One whose run is cached waits until something needs it. */
async function setUp(
  { sides, project }: ProjectRequest,
  { hasBase, mayNotNeedBase }: { hasBase: boolean; mayNotNeedBase: boolean },
): Promise<Record<'onHead' | 'onBase', SetupFailure[]>> {
  const setUpBase = async (): Promise<SetupFailure[]> => (hasBase ? setupFailuresOf(sides.base, project) : []);
  const [onHead, onBase] = await Promise.all([setupFailuresOf(sides.head, project), mayNotNeedBase ? [] : setUpBase()]);
  return { onHead, onBase: onHead.length > 0 ? await setUpBase() : onBase };
}

function editsTests({ plan, files }: ProjectRequest): boolean {
  const paths = files?.flatMap(({ path, basePath }) => [path, basePath]) ?? [];
  return plan.editedScripts.length > 0 || paths.some(travelsWithTests);
}

function newlyFails({ step }: SetupFailure): string {
  return step.optional
    ? 'The build passes on base and fails on head.'
    : 'The setup command passes on base and fails twice on head.';
}

/** With no base, nothing shows whether a failure is new, or what an edit took from the tests. */
function withoutBase(outcome: ProjectOutcome, failure: SetupFailure, hasEditedTests: boolean): ProjectOutcome {
  const { skipped, refutation, problem, questions, notices, broken } = outcome;
  if (!hasEditedTests && !skipped && !refutation && !problem && questions.length === 0) {
    return { ...outcome, notices: [...notices, NO_BASE] };
  }
  const { reason, message } = setupFailed(failure, 'base, so head has nothing to be compared with');
  const notTested = broken.map((test) => ({
    ...test,
    message: `It fails on head, and base could not be set up: ${test.message}`,
  }));
  return { ...outcome, broken: [], notTested, refutation: undefined, problem: { reason, message } };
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
  const tests = (names.length > 0 ? names : [project.name]).map((name) => ({ name, project: project.name }));
  const details = `The change deletes or moves the project ${project.name}, and its tests with it.`;
  const question = {
    kind: 'edited',
    key: `edited ${project.name}`,
    project: project.name,
    tests,
    details,
    rerun: null,
  } as const;
  return { ...emptyOutcome(project), rewritten: tests, questions: [question] };
}
