import { join } from 'node:path';
import { noFacts } from '../core/result/no-facts.ts';
import type { Problem, TestFacts } from '../core/result/result.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import { notRun, type SuiteOutcome, type SuiteStatus } from './facts.ts';
import { FROM_HEAD_REPORTS, readHeadReports, testBeside, withReportedFailures } from './head-reports.ts';
import { emptyOutcome, LISTS, type ProjectOutcome } from './project-outcome.ts';
import { type ProjectRequest, testProject } from './test-project.ts';

type SuiteRequest = Omit<ProjectRequest, 'project'>;

const SET_COMMAND = 'Set test-command, or set it to none if the project has no suite.';

/**
 * Accounts for every test of the projects that the change touches. With no `files`, it tests one commit. Throws
 * `Unfinished` when `head-reports` cannot be read.
 */
export async function runSuite(request: SuiteRequest): Promise<SuiteOutcome> {
  const { plan, sides, repository, settings, out } = request;
  const aboutPlan = { projectsLeftOut: plan.leftOut, unreached: plan.unreached, editedScripts: plan.editedScripts };
  if (settings.testCommand === 'none' || plan.projects.length === 0) {
    return { ...notRun({ kind: 'off' }), facts: { ...noFacts(null), ...aboutPlan } };
  }

  const reports =
    request.files && settings.headReports.length > 0
      ? await readHeadReports(settings.headReports, repository, sides.head.commit)
      : null;
  let outcomes: ProjectOutcome[] = [];
  // One at a time, since each already runs its two sides at once.
  for (const project of plan.projects) {
    const own = { ...request, project };
    if (!project.testCommand) outcomes.push(withoutCommand(project, plan.projects.length + plan.leftOut > 1));
    else outcomes.push(await (reports ? testBeside(reports, own) : testProject(own)));
  }
  if (reports) outcomes = withReportedFailures(outcomes, reports, settings.knownFailures);
  const facts = { ...factsOf(outcomes), ...aboutPlan, ...reports?.counts };
  const failureLog = outcomes.find((outcome) => outcome.failureLog)?.failureLog;
  return {
    status: statusOf(outcomes, request.files !== null),
    facts: { ...facts, notices: [...(reports ? [FROM_HEAD_REPORTS] : []), ...facts.notices] },
    failureLog: failureLog ? join(out, failureLog) : null,
    questions: outcomes.flatMap(({ questions }) => questions),
    unrunnable: outcomes.flatMap(({ project, unrunnable }) =>
      unrunnable
        ? [{ project: project.name, cause: unrunnable.cause, log: unrunnable.log ? join(out, unrunnable.log) : null }]
        : [],
    ),
  };
}

function withoutCommand(project: Project, isOneOfSeveral: boolean): ProjectOutcome {
  const remedy = isOneOfSeveral
    ? 'Add its folder to the projects setting, with a test-command or with none.'
    : SET_COMMAND;
  const problem: Problem = { reason: 'no-tests', message: `No test command was found on base. ${remedy}` };
  return { ...emptyOutcome(project), problem, unrunnable: { cause: 'No test command is known.' } };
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

function statusOf(outcomes: ProjectOutcome[], hasBase: boolean): SuiteStatus {
  const broken = outcomes.flatMap((outcome) => (outcome.refutation === 'tests' ? steadilyBroken(outcome) : []));
  const sentences = [
    ...(broken.length > 0 ? [brokenTests(broken.length, hasBase)] : []),
    ...outcomes.flatMap((outcome) =>
      typeof outcome.refutation === 'object' ? [about(outcome.project, outcomes, outcome.refutation.sentence)] : [],
    ),
  ];
  if (sentences.length > 0) return { kind: 'broken', summary: sentences.join(' ') };

  const [problem = noTests(outcomes), ...others] = outcomes.flatMap(({ project, problem }) =>
    problem ? [{ ...problem, message: about(project, outcomes, problem.message) }] : [],
  );
  return problem ? { kind: 'unfinished', problem, ...(others.length > 0 && { others }) } : { kind: 'intact' };
}

/** Less those that fail on base too, on which a challenger has yet to rule. */
function steadilyBroken({ broken, questions }: ProjectOutcome): ProjectOutcome['broken'] {
  const asked = new Set(
    questions.flatMap(({ kind, tests }) => (kind === 'fails-differently' ? tests : [])).map(({ name }) => name),
  );
  const steady = broken.filter(({ name }) => !asked.has(name));
  return steady.length > 0 ? steady : broken;
}

function brokenTests(count: number, hasBase: boolean): string {
  const [tests, pass, are] =
    count === 1 ? ['1 test fails', 'passes', 'is'] : [`${count.toLocaleString('en-US')} tests fail`, 'pass', 'are'];
  return hasBase ? `${tests} on head at every try, and ${pass} on base or ${are} new.` : `${tests} at every try.`;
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
