import type { AgentOutcome } from '../../agents/role.ts';
import { excerpt } from '../../core/truncate.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import { asData } from '../../verify/change/as-data.ts';
import { Rejected } from '../../verify/findings/evidence.ts';
import { askTestRunner } from '../../verify/roles/test-runner.ts';
import type { Agents } from '../../verify/run/agents.ts';
import type { Caller } from '../../verify/run/caller.ts';
import type { Run } from '../../verify/run/run.ts';
import type { Examination } from './examine.ts';
import { examineProposal } from './proposals.ts';

const ERROR_CHARACTERS = 4000;

const HOW_TO_FIND = `Find out how the project's own CI installs and tests it. Read .github/workflows, tox.ini or noxfile.py, CONTRIBUTING,
the README and the build files. Then call TestSummary with:
- \`command\`: one Bash command that runs all of the project's tests, with no network. No linter, no watch mode and no matrix.
  Results are read from the usual test runners, and from TAP on standard output.
- \`setupCommand\`: one Bash command that installs and builds all that the tests need. It has the network, and no root. It
  replaces the present setup, so leave it out to keep that. A setup from the settings is always kept. What it writes in the
  repository or the home stays, and ~/venv/bin is first on PATH.
Your own Bash has no network, so do not install anything. Code will run your commands and give you any error. Leave \`command\`
out if the project has no tests that can run here.`;

/** Asks the test-runner for commands, until one of their tests is seen to pass. Null if it knows of none. */
export function findCommands(
  caller: Caller,
  run: Run,
  agents: Agents,
  { project, obstacle }: Examination,
): Promise<AgentOutcome<Examination | null>> {
  return askTestRunner(agents, { side: 'base' }, taskFor(project, obstacle), async ({ command, setupCommand }) => {
    if (!command?.trim()) return null;
    const trial = await examineProposal(caller, run, project, {
      testCommand: command.trim(),
      setupCommand: setupCommand?.trim() || undefined,
    });
    if (trial?.hasPassed && trial.tests) return trial;
    const cause = asLog(trial?.obstacle ?? 'The command reported no test.');
    throw new Rejected(`No test was seen to pass. Propose other commands, or leave \`command\` out.\n\n${cause}`);
  });
}

function taskFor({ path, setupCommand, testCommand }: Project, cause = ''): string {
  return [
    testCommand ? "A project's commands cannot run a single test." : 'No test command is known for a project.',
    `Its commands run in this folder of the repository:\n\n${asData('folder', path || '.')}`,
    `The present commands:\n\n${asData('commands', `setup: ${setupCommand ?? 'none'}\ntests: ${testCommand ?? 'none'}`)}`,
    ...(testCommand ? [`What went wrong:\n\n${asLog(cause)}`] : []),
    HOW_TO_FIND,
  ].join('\n\n');
}

function asLog(text: string): string {
  return asData('log', excerpt(text, ERROR_CHARACTERS));
}
