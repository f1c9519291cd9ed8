import { join } from 'node:path';
import { noFacts } from '../core/result/no-facts.ts';
import type { Problem, SuiteStatus, TestFacts, TestName, UntestedName } from '../core/result/result.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { BaseCache } from './base-cache.ts';
import { notRun, type SuiteOutcome } from './facts.ts';
import { FROM_HEAD_REPORTS, readHeadReports, testBeside, unexplainedFailures } from './head-reports.ts';
import { withInventories } from './inventory.ts';
import { countsOf, emptyOutcome, LISTS, type ProjectOutcome } from './project-outcome.ts';
import { ProjectRunner, type SuiteJob } from './project-runner.ts';
import { type RunTests, runTests } from './run/run-tests.ts';
import { withServiceAdvice } from './service-advice.ts';
import { type SuiteSubject, treesOf } from './subject.ts';
import { testProject } from './test-project.ts';

const SET_COMMAND = 'Set test-command, or set it to none if the project has no suite.';

/** With each project's own outcome, for whoever reports on them one by one. */
export type DetailedOutcome = SuiteOutcome & { projects: ProjectOutcome[] };

/** Accounts for every test of the planned projects. Throws `Unfinished` when `head-reports` cannot be read. */
export async function runSuite(
  subject: SuiteSubject,
  job: SuiteJob,
  cache: BaseCache,
  run: RunTests = runTests,
): Promise<DetailedOutcome> {
  const { plan, settings, files, sides } = subject;
  const aboutPlan = { projectsLeftOut: plan.leftOut, editedScripts: plan.editedScripts };
  if (settings.testCommand === 'none' || plan.projects.length === 0) {
    return { ...notRun({ kind: 'off' }), facts: { ...noFacts(null), ...aboutPlan }, projects: [] };
  }

  const isOneOfSeveral = plan.projects.length + plan.leftOut > 1;
  const reports = files && settings.headReports.length > 0 ? await readHeadReports(subject, job.signal) : null;
  const tested: ProjectOutcome[] = [];
  // One at a time, since each already runs its two sides at once.
  for (const project of plan.projects) {
    const runner = new ProjectRunner(project, subject, job, run);
    if (!project.testCommand) tested.push(withoutCommand(project, isOneOfSeveral));
    else {
      const outcome = await (reports ? testBeside(reports, runner, cache) : testProject(runner, cache));
      tested.push(await withServiceAdvice(outcome, subject, job.out));
    }
  }
  const outcomes = withInventories(tested, await treesOf(subject).head.list(), settings.knownFailures).map((outcome) =>
    isOneOfSeveral ? withProjectNames(outcome) : outcome,
  );

  const facts = { ...factsOf(outcomes), ...aboutPlan, ...(reports && countsOf(reports.tests)) };
  if (reports) {
    facts.notices.unshift(FROM_HEAD_REPORTS);
    if (!outcomes.some(({ refutation }) => refutation))
      facts.notTested.push(...unexplainedFailures(reports, subject, outcomes));
  }
  const missingContent = facts.notTested.length > 0 ? await sides.head.missingContent() : [];
  const failureLog = outcomes.find((outcome) => outcome.failureLog)?.failureLog;
  return {
    status: statusOf(outcomes, untestedProblem(facts.notTested, missingContent), files !== null),
    facts,
    failureLog: failureLog ? join(job.out, failureLog) : null,
    questions: outcomes.flatMap(({ questions }) => questions),
    projects: outcomes,
  };
}

function withoutCommand(project: Project, isOneOfSeveral: boolean): ProjectOutcome {
  const what = project.language ? ` for this ${project.language} project` : '';
  const where = isOneOfSeveral ? 'for its folder in the projects setting' : 'in .github/refuter.yml';
  const remedy = `Set setup-command and test-command ${where}, or run "refuter doctor --write" to find them.`;
  const message = `No test command was found on base${what}. ${remedy} With no suite, set test-command to none.`;
  const problem: Problem = { reason: 'no-tests', message };
  return { ...emptyOutcome(project), problem };
}

function withProjectNames(outcome: ProjectOutcome): ProjectOutcome {
  const named = (tests: TestName[]): TestName[] => tests.map((test) => ({ ...test, project: outcome.project.name }));
  return {
    ...outcome,
    ...Object.fromEntries(LISTS.map((list) => [list, named(outcome[list])])),
    questions: outcome.questions.map((question) => ({ ...question, tests: named(question.tests) })),
  };
}

function factsOf(outcomes: ProjectOutcome[]): TestFacts {
  const tested = outcomes.filter(({ project }) => project.testCommand);
  const first = tested[0]?.project;
  const sum = (count: 'total' | 'failed' | 'skipped'): number | null => {
    const counts = outcomes.flatMap((outcome) => outcome[count] ?? []);
    return counts.length > 0 ? counts.reduce((total, each) => total + each) : null;
  };
  const written = outcomes.flatMap(({ passWithoutChange }) => passWithoutChange ?? []);
  return {
    ...noFacts(first?.testCommand ?? null),
    ...(first?.path && { workingDirectory: first.path }),
    ...{ total: sum('total'), failed: sum('failed'), skipped: sum('skipped') },
    ...Object.fromEntries(LISTS.map((list) => [list, outcomes.flatMap((outcome) => outcome[list])])),
    projects: tested.map(({ project: { name, path, setupCommand, testCommand }, total, failed, skipped }) => ({
      ...{ name, path, setupCommand, testCommand },
      ...{ total, failed, skipped },
    })),
    notices: outcomes.flatMap(({ project, notices }) => notices.map((notice) => about(project, outcomes, notice))),
    passWithoutChange: written.length > 0 && written.every(Boolean),
  };
}

function statusOf(outcomes: ProjectOutcome[], untested: Problem | undefined, hasBase: boolean): SuiteStatus {
  const broken = outcomes.flatMap((outcome) => outcome.broken);
  const sentences = [
    ...(broken.length > 0 ? [brokenTests(broken.length, hasBase)] : []),
    ...outcomes.flatMap(({ project, refutation }) =>
      typeof refutation === 'object' ? [about(project, outcomes, refutation.sentence)] : [],
    ),
  ];
  const ofProjects = outcomes.flatMap(({ project, problem }) =>
    problem ? [{ ...problem, message: about(project, outcomes, problem.message) }] : [],
  );
  if (sentences.length > 0) {
    return { kind: 'broken', summary: sentences.join(' '), ...(ofProjects.length > 0 && { others: ofProjects }) };
  }

  // Where a project did not finish, that is why its tests were not tested.
  const isExplained =
    outcomes.every(({ problem, notTested }) => problem || notTested.length === 0) && ofProjects.length > 0;
  const [problem = noTests(outcomes), ...others] = [...ofProjects, ...(untested && !isExplained ? [untested] : [])];
  return problem ? { kind: 'unfinished', problem, ...(others.length > 0 && { others }) } : { kind: 'intact' };
}

/** `missingContent` are the files in Git LFS, and the submodules, that the sides lack. */
function untestedProblem([first, ...others]: UntestedName[], [missing]: string[]): Problem | undefined {
  if (!first) return undefined;
  const count = others.length > 0 ? ` and ${others.length.toLocaleString('en-US')} more were` : ' was';
  const line = `known-failures: [${JSON.stringify(first.accept)}]`;
  const sentences = [
    `${first.accept ?? first.name}${count} not tested.`,
    first.message.replace(/\.?$/, '.'),
    missing && `The checkout lacks the content of ${missing}: set lfs or submodules in actions/checkout.`,
    first.accept && `Make the tests run and pass, or accept them in .github/refuter.yml on base: \`${line}\``,
  ];
  return { reason: 'not-tested', message: sentences.filter(Boolean).join(' ') };
}

function brokenTests(count: number, hasBase: boolean): string {
  const [tests, pass, are] =
    count === 1 ? ['1 test fails', 'passes', 'is'] : [`${count.toLocaleString('en-US')} tests fail`, 'pass', 'are'];
  return hasBase ? `${tests} on head, and ${pass} on base or ${are} new.` : `${tests} at every try.`;
}

/** Green needs a test that ran and passed, unless all that the change touches is a project that it deletes. */
function noTests(outcomes: ProjectOutcome[]): Problem | undefined {
  const remaining = outcomes.filter(({ project }) => project.onlyOn !== 'base');
  if (remaining.some(({ hasPassed }) => hasPassed) || (remaining.length === 0 && outcomes.length > 0)) return undefined;
  const finding = remaining.some(({ total }) => total)
    ? 'No test passes on head'
    : 'The test command reports no test on head';
  return { reason: 'no-tests', message: `${finding}. See the logs. ${SET_COMMAND}` };
}

function about(project: Project, outcomes: ProjectOutcome[], text: string): string {
  return outcomes.length > 1 ? `In ${project.name}: ${text}` : text;
}
