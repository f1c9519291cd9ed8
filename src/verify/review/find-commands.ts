import { join } from 'node:path';
import type { Problem } from '../../core/result/result.ts';
import { excerpt } from '../../core/truncate.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import { keepProposal, type Proposal, withProposal } from '../../ecosystems/plan/proposals.ts';
import { type BaseRequest, observeBase } from '../../suite/observe-base.ts';
import { setupFailureOf } from '../../suite/setup.ts';
import { asData } from '../change/as-data.ts';
import { Rejected } from '../findings/evidence.ts';
import { askTestRunner, logExcerpt, type TestSummary } from '../roles/test-runner.ts';
import type { Agents } from '../run/agents.ts';
import type { OpenSides } from '../run/open-sides.ts';
import type { Run } from '../run/run.ts';

/** A project costs an agent and up to three installs. What is found is kept, so the next run goes on with the rest. */
const MOST_PROJECTS = 5;
const ERROR_CHARACTERS = 4000;

const HOW_TO_FIND = `Find out how the project's own CI installs and tests it. Read .github/workflows, tox.ini or noxfile.py, CONTRIBUTING,
the README and the build files. Then call TestSummary with:
- \`command\`: one Bash command that runs all of the project's tests, with no network. No linter, no watch mode and no matrix.
  Results are read from the usual test runners, and from TAP on standard output.
- \`setupCommand\`: one Bash command that installs and builds all that the tests need. It has the network, and no root. It
  replaces the present setup, so leave it out to keep that. What it writes in the repository or the home stays, and
  ~/venv/bin is first on PATH.
Your own Bash has no network, so do not install anything. Code will run your commands and give you any error. Leave \`command\`
out if the project has no tests that can run here.`;

export type PlannedSides = Pick<OpenSides, 'plan' | 'sides'>;

/** What running any project's tests needs. */
export type SuiteContext = Omit<BaseRequest, 'project' | 'plan' | 'side'>;

export function suiteContext(run: Run): SuiteContext {
  const { repository, settings, env, cache, out, signal, deadline } = run;
  return { repository, settings, env, cache, out, signal, deadline, onProgress: (text) => run.progress('suite', text) };
}

/** The plan and the sides, with every accepted proposal. */
interface FoundCommands extends PlannedSides {
  proposals: Proposal[];
  /** The projects on which the agent did not finish. */
  unfinished: { project: Project; problem: Problem }[];
}

/** Asks the test-runner for the commands of projects that can run no test. It sees only base, so the change has no say. */
export async function findCommands(
  suite: SuiteContext,
  agents: Agents,
  { plan, sides, sidesFor }: OpenSides,
  unrunnable: { project: string; cause: string }[],
): Promise<FoundCommands> {
  const wanted = unrunnable.flatMap(({ project: name, cause }) => {
    const project = plan.projects.find((each) => each.name === name);
    return project && project.source !== 'settings' && !project.onlyOn ? [{ project, cause }] : [];
  });
  let found: FoundCommands = { plan, sides, proposals: [], unfinished: [] };
  for (const { project, cause } of wanted.slice(0, MOST_PROJECTS)) {
    const accept = async (summary: TestSummary): Promise<FoundCommands> => {
      const proposal = proposalIn(summary, project);
      if (!proposal) return found;
      const proposed = withProposal(found.plan, proposal);
      const hasNewSetup = summary.setupCommand?.trim() && !project.hasGivenSetup;
      const trial = { plan: proposed, sides: hasNewSetup ? sidesFor(proposed) : found.sides };
      await requireTests(suite, trial, proposed.projects[plan.projects.indexOf(project)] ?? project);
      await keepProposal(plan.proposalsKey, suite.cache, proposal);
      return { ...found, ...trial, proposals: [...found.proposals, proposal] };
    };
    const outcome = await askTestRunner(agents, { side: 'base' }, taskFor(project, cause), accept);
    if ('report' in outcome) {
      found = outcome.report;
    } else {
      suite.onProgress(`The test-runner found no commands for ${project.name}. ${outcome.problem.message}`);
      found.unfinished.push({ project, problem: outcome.problem });
    }
  }
  return found;
}

function proposalIn({ command, setupCommand }: TestSummary, project: Project): Proposal | null {
  if (!command?.trim()) return null;
  // This proposal replaces any earlier one, so it carries on the setup that the agent chose to keep.
  const kept = project.source === 'agent' ? project.setupCommand : null;
  return { project: project.name, setupCommand: setupCommand?.trim() || kept, testCommand: command.trim() };
}

function taskFor({ path, setupCommand, testCommand, hasGivenSetup }: Project, cause: string): string {
  const present = `setup: ${setupCommand ?? 'none'}\ntests: ${testCommand ?? 'none'}`;
  return [
    testCommand ? "A project's commands cannot run a single test." : 'No test command is known for a project.',
    `Its commands run in this folder of the repository:\n\n${asData('folder', path || '.')}`,
    `The present commands${hasGivenSetup ? ', of which the setup cannot be changed' : ''}:\n\n${asData('commands', present)}`,
    ...(testCommand ? [`What went wrong:\n\n${asData('log', excerpt(cause, ERROR_CHARACTERS))}`] : []),
    HOW_TO_FIND,
  ].join('\n\n');
}

/** Runs a proposal on base. Unless some test is reported to pass, the error goes back to the agent. */
async function requireTests(suite: SuiteContext, { plan, sides }: PlannedSides, project: Project): Promise<void> {
  const refuse = (fault: string, output: string): Rejected =>
    new Rejected(
      `${fault} Propose other commands, or leave \`command\` out.\n\n${asData('log', excerpt(output, ERROR_CHARACTERS))}`,
    );

  const failure = await setupFailureOf(sides.base, project);
  if (failure && !failure.step.optional) throw refuse('The setup command failed.', failure.result.output);
  const { tests, log } = await observeBase({ ...suite, project, plan, side: sides.base });
  if (tests?.some(({ status }) => status === 'passed')) return;
  const fault = tests?.length ? 'No test passed.' : 'The command reported no test.';
  throw refuse(fault, log ? await logExcerpt(join(suite.out, log)) : '');
}
