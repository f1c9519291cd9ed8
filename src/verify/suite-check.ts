import { problemOf } from '../core/errors.ts';
import type { Problem } from '../core/result/result.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { ChangedFile } from '../git/diff.ts';
import { notRun, type SuiteOutcome } from '../suite/facts.ts';
import { runSuite } from '../suite/run-suite.ts';
import { findCommands, type PlannedSides, type SuiteContext, suiteContext } from './review/find-commands.ts';
import { condense } from './roles/test-runner.ts';
import type { Agents } from './run/agents.ts';
import type { OpenSides } from './run/open-sides.ts';
import type { Run } from './run/run.ts';

/** Runs the suite, and has the test-runner explain its failures. With no `files`, only head runs. It never throws. */
export async function checkSuite(run: Run, agents: Agents, files: ChangedFile[] | null): Promise<SuiteOutcome> {
  try {
    const outcome = await runWithCommands(suiteContext(run), agents, await run.ready, files);
    if (!outcome.failureLog || outcome.status.kind === 'intact' || !agents.hasModel) return outcome;

    // The facts stand without the test-runner's wording, so its failure changes nothing.
    const condensed = await condense(agents, outcome.facts, outcome.failureLog).catch((error) => ({
      problem: problemOf(error),
    }));
    if ('report' in condensed) return { ...outcome, facts: condensed.report };
    const warning = 'The test-runner did not finish, so failures keep their own messages.';
    run.progress('suite', `${warning} ${condensed.problem.message}`);
    return outcome;
  } catch (error) {
    return notRun({ kind: 'unfinished', problem: problemOf(error) });
  }
}

/** Runs the suite, and runs it again if the test-runner finds commands for a project that could run no test. */
async function runWithCommands(
  suite: SuiteContext,
  agents: Agents,
  open: OpenSides,
  files: ChangedFile[] | null,
): Promise<SuiteOutcome> {
  const runWith = async ({ plan, sides }: PlannedSides) =>
    withProposalNotices(await runSuite({ ...suite, plan, sides, files }), plan.projects);
  const first = await runWith(open);
  if (first.status.kind === 'broken' || !agents.hasModel) return first;

  // Commands that run no test on base are sound if the suite passes, since the change brings the first tests.
  const unrunnable = first.unrunnable.filter(
    ({ project }) => first.status.kind === 'unfinished' || !first.facts.projects.some(({ name }) => name === project),
  );
  const found = await findCommands(suite, agents, open, unrunnable);
  // Where there is a command, or every proposal failed, the suite's own message says what is wrong and what to set.
  const problems = found.unfinished.flatMap(({ project, problem }) =>
    project.testCommand || problem.reason === 'bad-evidence' ? [] : [problem],
  );
  return withProblems(found.proposals.length > 0 ? await runWith(found) : first, problems);
}

function withProposalNotices(outcome: SuiteOutcome, projects: Project[]): SuiteOutcome {
  const notices = projects
    .filter(({ source }) => source === 'agent')
    .map(({ path }) => {
      const chosen = `The test-runner agent chose the test command${path && ` of ${path}`}.`;
      return `${chosen} To review it and keep it as a setting, run "refuter doctor --write".`;
    });
  return { ...outcome, facts: { ...outcome.facts, notices: [...outcome.facts.notices, ...notices] } };
}

function withProblems(outcome: SuiteOutcome, problems: Problem[]): SuiteOutcome {
  const { status } = outcome;
  if (status.kind !== 'unfinished' || problems.length === 0) return outcome;
  return { ...outcome, status: { ...status, others: [...(status.others ?? []), ...problems] } };
}
