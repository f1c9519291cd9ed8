import { Unfinished } from '../../core/errors.ts';
import { planProjects } from '../../ecosystems/plan/plan.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import { type Proposal, withProposal } from '../../ecosystems/plan/proposals.ts';
import type { Revisions } from '../../git/revisions.ts';
import { findCommands, type PlannedSides, type SuiteContext, suiteContext } from '../../verify/review/find-commands.ts';
import { type Agents, loadAgents } from '../../verify/run/agents.ts';
import type { Caller } from '../../verify/run/caller.ts';
import type { OpenSides } from '../../verify/run/open-sides.ts';
import { withUnsavedRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';
import type { Diagnosis, ProjectDiagnosis } from './diagnosis.ts';
import { blockedBy, describeFailures, type Examination, examine } from './examine.ts';
import { addToSettingsFile } from './settings-file.ts';

const NO_KEY =
  'There is none, so only the tests can run here. Set ANTHROPIC_API_KEY, and add it to the secrets of the repository.';
const UNCONFINED = 'It is switched off, so commands run with your own rights. Remove "sandbox: none" to use it.';
const NO_SANDBOX = blockedBy('Its tests were not run, because the sandbox does not work. Mend that first.');

interface Examined extends Examination {
  project: Project;
}

interface Checkup {
  examined: Examined[];
  /** The commands that the test-runner proposed in this run. */
  proposals: Proposal[];
  sandboxProblem?: string;
}

/** Answers "will this work here?" with a real run of each project. */
export function diagnose(caller: Caller, target: Target, write: boolean): Promise<Diagnosis> {
  return withUnsavedRun(caller, target, async (run) => {
    const { revisions, settings, signal } = run;
    const suite = suiteContext(run);
    const agents = await loadAgents(run, caller.agentOptions);
    const checkup = await run.ready.then(
      (open) => examineAll(suite, agents, open),
      (error) => withoutSandbox(suite, revisions, error),
    );

    const { examined, sandboxProblem } = checkup;
    const saves = write && !sandboxProblem && !signal.aborted;
    const written = saves ? await save(suite, revisions, checkup) : null;
    const projects = examined.map((each) => diagnosisOf(each, saves));
    const problem = sandboxProblem ?? (settings.sandbox === 'none' ? UNCONFINED : undefined);
    return run.secrets.redactData({
      ready: !sandboxProblem && projects.every(({ canRun }) => canRun),
      sandbox: { works: !problem, problem },
      key: { found: agents.hasModel, problem: agents.hasModel ? undefined : NO_KEY },
      projects,
      written,
    });
  });
}

async function examineAll(suite: SuiteContext, agents: Agents, open: OpenSides): Promise<Checkup> {
  const examineOne = async (project: Project, { plan, sides }: PlannedSides): Promise<Examined> => {
    const onProgress = (): void => suite.onProgress(`Running the tests of ${project.name}: ${project.testCommand}`);
    return { project, ...(await examine({ ...suite, onProgress, project, plan, side: sides.base })) };
  };
  const examined: Examined[] = [];
  for (const project of suite.settings.testCommand === 'none' ? [] : open.plan.projects) {
    examined.push(await examineOne(project, open));
  }
  if (!agents.hasModel) return { examined, proposals: [] };

  const unrunnable = examined
    .filter(({ isUnrunnable }) => isUnrunnable)
    .map(({ project, obstacle = '' }) => ({ project: project.name, cause: obstacle }));
  const found = await findCommands(suite, agents, open, unrunnable);
  for (const [at, project] of found.plan.projects.entries()) {
    if (project !== open.plan.projects[at]) examined[at] = await examineOne(project, found);
  }
  for (const { project, problem } of found.unfinished) {
    const own = examined.find((each) => each.project === project);
    own?.warnings.push(`The test-runner agent looked for commands, and did not finish. ${problem.message}`);
  }
  return { examined, proposals: found.proposals };
}

async function withoutSandbox(suite: SuiteContext, revisions: Revisions, error: unknown): Promise<Checkup> {
  if (!(error instanceof Unfinished)) throw error;
  const examined = (await projectsOfClone(suite, revisions, [])).map((project) => ({ project, ...NO_SANDBOX }));
  return { examined, proposals: [], sandboxProblem: error.message };
}

/** The projects as a fresh clone has them. In this checkout, a command may count on what is already installed. */
async function projectsOfClone(suite: SuiteContext, revisions: Revisions, proposals: Proposal[]): Promise<Project[]> {
  const plan = await planProjects({ ...suite, revisions, files: null, ignored: [] });
  return proposals.reduce(withProposal, plan).projects;
}

/** Saves the commands that ran a test, and nothing if none did. */
async function save(suite: SuiteContext, revisions: Revisions, checkup: Checkup): Promise<string | null> {
  const working = checkup.examined.filter(({ obstacle, failures }) => !obstacle || failures.length > 0);
  if (working.length === 0) return null;
  const projects = await projectsOfClone(suite, revisions, checkup.proposals);
  return addToSettingsFile(suite.repository.root, {
    settings: suite.settings,
    projects: projects.filter(({ name }) => working.some(({ project }) => project.name === name)),
    knownFailures: working.flatMap(({ failures }) => failures.map(({ entry }) => entry)),
  });
}

function diagnosisOf({ project, tests, obstacle, warnings, failures }: Examined, isSaved: boolean): ProjectDiagnosis {
  const { name, path, setupCommand, testCommand } = project;
  return {
    name,
    path: path || '.',
    setupCommand,
    testCommand,
    tests,
    canRun: !obstacle && (isSaved || !failures.some(({ cannotRun }) => cannotRun)),
    problems: [...(obstacle ? [obstacle] : []), ...describeFailures(failures, isSaved), ...warnings],
  };
}
