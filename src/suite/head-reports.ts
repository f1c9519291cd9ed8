// `head-reports`: the team's own CI has run head, so the sandbox runs only what failed, was skipped or was edited.
import { isAbsolute, join } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import type { Problem, TestFacts, TestName, UntestedName } from '../core/result/result.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import { isWithin } from '../ecosystems/repository/layout.ts';
import type { Repository } from '../git/repository.ts';
import { emptyOutcome, type ProjectOutcome } from './project-outcome.ts';
import { readGivenReports } from './run/run-tests.ts';
import { knownFailureMatcher } from './test-change.ts';
import { travelsWithTests } from './test-files.ts';
import { type ProjectRequest, testProject } from './test-project.ts';
import { untested } from './untested.ts';

interface HeadReports {
  tests: TestCase[];
  counts: Pick<TestFacts, 'total' | 'failed' | 'skipped'>;
  /** The files that may hold each failed or skipped test. */
  homes: Map<TestCase, string[]>;
}

export const FROM_HEAD_REPORTS =
  "Head's results are those of this workflow's own reports (head-reports). Refuter ran only the tests that failed, were skipped or were edited.";

const NOT_RUN =
  "It fails in head-reports, but Refuter's test commands skip it or lack it, so it cannot be compared with base.";
const TITLE_WORDS = 4;

/** Throws `Unfinished` unless the reports are whole and hold a test. */
export async function readHeadReports(globs: string[], repository: Repository, head: string): Promise<HeadReports> {
  const { root } = repository;
  // Reports often lie outside the repository, in the runner's temporary folder.
  const fromTop = (glob: string): string =>
    glob.replace(/^(!?)(.*)/, (_, not, path) => not + (isAbsolute(path) ? path : join(root, path)).slice(1));
  const { tests, gap } = globs.some(isAbsolute)
    ? await readGivenReports('/', globs.map(fromTop), { root })
    : await readGivenReports(root, globs, { root });
  if (gap || !tests?.length) {
    const remedy = "Put your CI's reports of this commit there before Refuter runs, or remove head-reports.";
    throw new Unfinished(
      'tests-unreadable',
      `The reports in head-reports cannot be used: ${gap ?? 'they hold no test'}. ${remedy}`,
    );
  }
  const count = (status: TestCase['status']): number => tests.filter((test) => test.status === status).length;
  const paths = await repository.tree(head).list();
  const homes = new Map<TestCase, string[]>();
  for (const test of tests.filter(({ status }) => status !== 'passed')) {
    const named = filesNamedBy(test, paths);
    homes.set(test, named.length > 0 ? named : await filesWithTitle(test.name, repository, head));
  }
  return { tests, homes, counts: { total: tests.length, failed: count('failed'), skipped: count('skipped') } };
}

/** Tests one project, and takes the reports' word for the tests that passed there. */
export async function testBeside(reports: HeadReports, request: ProjectRequest): Promise<ProjectOutcome> {
  const outcome = await testDoubted(reports, request);
  // The team's CI has services that the sandbox lacks.
  const passedInCi = (row: TestName): boolean => {
    const reported = reports.tests.filter((test) => isSameTest(row, test));
    return reported.length > 0 && reported.every(({ status }) => status === 'passed');
  };
  const notTested = outcome.notTested.filter((row) => !row.accept || !passedInCi(row));
  const isAboutUntested = outcome.problem?.message === problemWith(outcome.notTested)?.message;
  return {
    ...outcome,
    hasPassed: reports.tests.some(({ status }) => status === 'passed'),
    notTested,
    preexisting: outcome.preexisting.filter((row) => !passedInCi(row)),
    problem: isAboutUntested ? problemWith(notTested) : outcome.problem,
    unrunnable: undefined,
  };
}

/** Runs the files whose tests failed, were skipped or were edited, or the whole suite where that is not enough. */
async function testDoubted(reports: HeadReports, request: ProjectRequest): Promise<ProjectOutcome> {
  const { project, plan, files, settings } = request;
  const isOwn = (path: string): boolean => isWithin(project.path, path);
  const isKnownFailure = knownFailureMatcher(settings.knownFailures, project.path);
  const doubted = [...reports.homes].filter(([, homes]) => homes.some(isOwn) || homes.length === 0);
  const failed = doubted.filter(([test]) => test.status === 'failed' && !isKnownFailure(test));
  if (plan.editedScripts.length > 0 || failed.some(([, homes]) => homes.length === 0)) return testProject(request);

  const edited = (files ?? []).flatMap(({ path, basePath }) => [path, basePath]).filter(travelsWithTests);
  const within = [...new Set([...doubted.flatMap(([, homes]) => homes), ...edited])].filter(isOwn);
  if (within.length === 0) return emptyOutcome(project);

  const outcome = await testProject(request, { tests: [], files: within });
  const isEnough = !outcome.editsSharedFiles && failed.every(([test]) => listsFailure(outcome, test));
  return isEnough ? outcome : testProject(request);
}

/** Accounts for each reported failure that the sandbox did not repeat. It is flaky if it passed there, else not tested. */
export function withReportedFailures(
  outcomes: ProjectOutcome[],
  { tests }: HeadReports,
  knownFailures: string[],
): ProjectOutcome[] {
  const [first, ...others] = outcomes;
  if (!first || outcomes.some(({ refutation }) => refutation)) return outcomes;
  const matchers = outcomes.map(({ project }) => knownFailureMatcher(knownFailures, project.path));
  const left = tests.filter(
    (test) =>
      test.status === 'failed' &&
      !matchers.some((isKnown) => isKnown(test)) &&
      !outcomes.some((outcome) => listsFailure(outcome, test)),
  );
  const passed = outcomes.flatMap(({ reported }) => reported).filter(({ status }) => status === 'passed');
  const passedHere = (test: TestCase): boolean => passed.some((own) => isSameTest(own, test));
  const flaky = left.filter(passedHere).map(({ name, message }) => ({ name, message }));
  const notRun = left.filter((test) => !passedHere(test)).map(({ name }) => ({ name, message: NOT_RUN, accept: name }));
  const problem = first.problem ?? problemWith(notRun);
  return [
    { ...first, flaky: [...first.flaky, ...flaky], notTested: [...first.notTested, ...notRun], problem },
    ...others,
  ];
}

function problemWith(notTested: UntestedName[]): Problem | undefined {
  return notTested.length > 0 ? untested(notTested) : undefined;
}

function listsFailure({ broken, preexisting, notTested, flaky }: ProjectOutcome, test: TestCase): boolean {
  return [broken, preexisting, notTested, flaky].some((rows) => rows.some((row) => isSameTest(row, test)));
}

/** Reporters join a test's title to those of its suites in different ways, or leave them out. */
function isSameTest(row: TestName, test: TestCase): boolean {
  const [ours = '', theirs = ''] = [row.name, test.name].map(
    (name) => ` ${name.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()}`,
  );
  return (
    (ours.endsWith(theirs) || theirs.endsWith(ours)) && (!row.file || !test.file || endsInPath(row.file, test.file))
  );
}

/** A report's paths start at the folder where its command ran, which it does not name. */
function endsInPath(path: string, reported: string): boolean {
  return `/${path}`.endsWith(`/${reported}`);
}

/** The files that a test's own path may mean, or else those that its class names. */
function filesNamedBy({ file, scope }: TestCase, paths: string[]): string[] {
  if (file) return paths.filter((path) => endsInPath(path, file));
  const dotted = (path: string): string => `.${path.replaceAll('/', '.')}.`;
  return paths
    .filter(travelsWithTests)
    .filter((path) => dotted(scope).includes(dotted(path.replace(/^.*\/(java|kotlin)\/|\.\w+$/g, ''))));
}

/** The test files that hold the last words of a test's title, without its parameters. */
async function filesWithTitle(name: string, repository: Repository, head: string): Promise<string[]> {
  const title = name.split(/ [>›] |::/).at(-1) ?? '';
  const words = title.replace(/[[(/].*/, '').split(' ');
  const wanted = words.slice(-TITLE_WORDS).join(' ') || name;
  const found = await repository.store.git(['grep', '-z', '-l', '-F', '-e', wanted, head]).catch(() => '');
  return found
    .split('\0')
    .map((entry) => entry.slice(head.length + 1))
    .filter(travelsWithTests);
}
