// `head-reports`: the team's own CI has run head, so the sandbox runs only what failed, was skipped or was edited.
import { isAbsolute, join } from 'node:path';
import { Unfinished } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import { isWithin } from '../core/paths.ts';
import type { TestName, UntestedName } from '../core/result/result.ts';
import { isCode } from '../ecosystems/all.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import type { BaseCache } from './base-cache.ts';
import { knownFailureMatcher } from './known-failures.ts';
import { emptyOutcome, type ProjectOutcome } from './project-outcome.ts';
import { ProjectRunner } from './project-runner.ts';
import { fileFinder, filesOf } from './reported-files.ts';
import { readGivenReports } from './run/run-tests.ts';
import { sortFiles } from './sort-files.ts';
import { type SuiteSubject, treesOf } from './subject.ts';
import { editsWithin, withBorrowers } from './test-change.ts';
import { isPlainlyOfTests } from './test-files.ts';
import { testProject } from './test-project.ts';

interface HeadReports {
  tests: TestCase[];
  /** The files that may hold each failed or skipped test. */
  homes: Map<TestCase, string[]>;
  /** The reports' entries for a test that the sandbox ran. */
  entriesOf(test: TestName): TestCase[];
}

export const FROM_HEAD_REPORTS =
  "Head's results are those of this workflow's own reports (head-reports). Refuter ran only the tests that failed, were skipped or were edited.";

const NOT_REPEATED =
  'It fails in head-reports, and in the sandbox it passes or does not run, so it cannot be compared with base.';
const TITLE_WORDS = 4;

/** Throws `Unfinished` unless the reports are whole and hold a test. */
export async function readHeadReports(subject: SuiteSubject, signal: AbortSignal): Promise<HeadReports> {
  const tests = subject.sides.head.redact(await reportedTests(subject.repository.root, subject.settings.headReports));
  const doubted = tests.filter(({ status }) => status !== 'passed');
  return { tests, homes: await homesOf(doubted, subject, signal), entriesOf: namesakeFinder(tests) };
}

export async function reportedTests(root: string, globs: string[]): Promise<TestCase[]> {
  // Reports often lie outside the repository, in the runner's temporary folder.
  const fromTop = (glob: string): string =>
    glob.replace(/^(!?)(.*)/, (_, not, path) => not + (isAbsolute(path) ? path : join(root, path)).slice(1));
  const { tests, whyIncomplete } = globs.some(isAbsolute)
    ? await readGivenReports('/', globs.map(fromTop), { root })
    : await readGivenReports(root, globs, { root });
  if (whyIncomplete || !tests?.length) {
    const remedy = "Put your CI's reports of this commit there before Refuter runs, or remove head-reports.";
    const finding = `The reports in head-reports cannot be used: ${whyIncomplete ?? 'they hold no test'}.`;
    throw new Unfinished('tests-unreadable', `${finding} ${remedy}`);
  }
  return tests;
}

/** Takes the reports' word for the tests that passed there, and runs the whole suite only where a part is not enough. */
export async function testBeside(
  reports: HeadReports,
  runner: ProjectRunner,
  cache: BaseCache,
): Promise<ProjectOutcome> {
  const { project, subject, job, runTests } = runner;
  const passedInCi = (test: TestName): boolean => {
    const entries = reports.entriesOf(test);
    // The command as a whole has no entry. Its other steps are the workflow's to run.
    return (
      test.name === project.testCommand || (entries.length > 0 && entries.every(({ status }) => status === 'passed'))
    );
  };
  const files = await filesInDoubt(reports, subject, project);
  const part = files?.length
    ? await testProject(new ProjectRunner(project, subject, job, runTests, { tests: [], files }), cache, passedInCi)
    : files && emptyOutcome(project);
  const isEnough = part && unexplainedFailures(reports, subject, [part], project).length === 0;
  const outcome = isEnough ? part : await testProject(runner, cache, passedInCi);

  const inReports = filesOf(reports.tests, project.testFiles.head);
  const find = fileFinder(project.testFiles.head);
  return {
    ...outcome,
    hasPassed: reports.tests.some(({ status }) => status === 'passed'),
    filesRun: inReports && [...reports.tests.flatMap(find), ...(outcome.filesRun ?? [])],
  };
}

/** The files whose tests failed, were skipped or were edited. Null where only the whole suite will do. */
async function filesInDoubt(reports: HeadReports, subject: SuiteSubject, project: Project): Promise<string[] | null> {
  const { tests, scripts, doubtful, sources } = await sortFiles(subject, project, []);
  const testFiles = new Set([...project.testFiles.base, ...project.testFiles.head]);
  const editsShared = tests.some(
    ({ status, basePath }) => (status !== 'added' || isCode(basePath)) && !testFiles.has(basePath),
  );
  const inSource = await editsWithin(sources, treesOf(subject));
  const isHomeless = failuresOf(reports, subject, project).some((test) => reports.homes.get(test)?.length === 0);
  if (editsShared || isHomeless || scripts.length + doubtful.length + inSource.length > 0) return null;
  const edited = tests.flatMap(({ path, basePath }) => [path, basePath]);
  const paths = [
    ...[...reports.homes.values()].flat(),
    ...(await withBorrowers(edited, project, treesOf(subject).base)),
  ];
  return [...new Set(paths)].filter((path) => isWithin(project.path, path));
}

/** The reported failures that no outcome lists. With a `project`, only those that may lie in it. */
export function unexplainedFailures(
  reports: HeadReports,
  subject: SuiteSubject,
  outcomes: ProjectOutcome[],
  project?: Project,
): UntestedName[] {
  const rows = outcomes.flatMap(({ broken, preexisting, notTested, flaky }) =>
    [broken, preexisting, notTested, flaky].flat(),
  );
  const listed = new Set(rows.flatMap(reports.entriesOf));
  return failuresOf(reports, subject, project)
    .filter((test) => !listed.has(test))
    .map(({ name }) => ({ name, message: NOT_REPEATED, accept: name }));
}

function failuresOf({ homes }: HeadReports, { plan, settings }: SuiteSubject, project?: Project): TestCase[] {
  const matchers = plan.projects.map(({ path }) => knownFailureMatcher(settings.knownFailures, path));
  const mayBeOwn = (files: string[]): boolean =>
    files.length === 0 || files.some((path) => isWithin(project?.path ?? '', path));
  return [...homes].flatMap(([test, files]) =>
    test.status === 'failed' && mayBeOwn(files) && !matchers.some((isKnown) => isKnown(test)) ? test : [],
  );
}

/** Reporters join a test's title to those of its suites in different ways, or leave them out. */
function namesakeFinder(tests: TestCase[]): HeadReports['entriesOf'] {
  const wordsOf = (name: string): string => ` ${name.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()}`;
  const lastOf = (words: string): string => words.slice(words.lastIndexOf(' '));
  const named = tests.map((test) => ({ test, words: wordsOf(test.name) }));
  const byLastWord = groupBy(named, ({ words }) => lastOf(words));
  return ({ name, file }) => {
    const ours = wordsOf(name);
    return (byLastWord.get(lastOf(ours)) ?? [])
      .filter(({ words }) => ours.endsWith(words) || words.endsWith(ours))
      .map(({ test }) => test)
      .filter((test) => !file || !test.file || `/${file}`.endsWith(`/${test.file}`));
  };
}

/** A test lies in the file that its report names, or else in those that hold the last words of its title. */
async function homesOf(tests: TestCase[], subject: SuiteSubject, signal: AbortSignal): Promise<HeadReports['homes']> {
  const { head } = treesOf(subject);
  const paths = await head.list();
  const inventory = new Set(subject.plan.projects.flatMap(({ testFiles }) => testFiles.head));
  const testFiles = paths.filter((path) => inventory.has(path) || (isCode(path) && isPlainlyOfTests(path)));
  const [amongAll, amongTests] = [fileFinder(paths), fileFinder(testFiles)];
  const homes = new Map(tests.map((test) => [test, test.file ? amongAll(test) : amongTests(test)]));

  const byTitle = groupBy(tests, (test) => (homes.get(test)?.length ? null : endOfTitle(test.name)));
  for (const path of byTitle.size > 0 ? testFiles : []) {
    signal.throwIfAborted();
    const text = (await head.read(path).catch(() => null)) ?? '';
    for (const [title, some] of byTitle) if (text.includes(title)) for (const test of some) homes.get(test)?.push(path);
  }
  return homes;
}

/** Without its parameters. */
function endOfTitle(name: string): string {
  const title = name.split(/ [>›] |::/).at(-1) ?? '';
  return (
    title
      .replace(/[[(/].*/, '')
      .split(' ')
      .slice(-TITLE_WORDS)
      .join(' ') || name
  );
}
