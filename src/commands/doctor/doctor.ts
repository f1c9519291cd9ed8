import { Unfinished } from '../../core/errors.ts';
import type { ProjectSetting, Settings } from '../../core/settings/settings.ts';
import { planProjects } from '../../ecosystems/plan/plan.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import { type Agents, loadAgents } from '../../verify/run/agents.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withUnsavedRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';
import { type Diagnosis, diagnosisOf } from './diagnosis.ts';
import { type Examination, examine, notExamined } from './examine.ts';
import { findCommands } from './find-commands.ts';
import { addToSettingsFile } from './settings-file.ts';

const NO_KEY =
  'There is none, so only the tests can run here. Set ANTHROPIC_API_KEY, and add it to the secrets of the repository.';
const UNCONFINED = 'It is switched off, so commands run with your own rights. Remove "sandbox: none" to use it.';
const NO_SANDBOX = 'Its tests were not run, because the sandbox does not work. Mend that first.';

/** Answers "will this work here?" with a real run of each project. */
export function diagnose(caller: Caller, target: Target, write: boolean): Promise<Diagnosis> {
  return withUnsavedRun(caller, target, async (run) => {
    const agents = await loadAgents(run, caller.agentOptions);
    const sandboxProblem = await run.ready.then(
      () => undefined,
      (error) => (error instanceof Unfinished ? error.message : Promise.reject(error)),
    );
    const examinations = sandboxProblem
      ? (await projectsOfClone(run)).map((project) => notExamined(project, NO_SANDBOX))
      : await examineAll(caller, run, agents);

    const saves = write && !run.signal.aborted;
    const written = saves ? await save(run, examinations) : null;
    const projects = examinations.map((each) => diagnosisOf(each, saves));
    const problem = sandboxProblem ?? (run.settings.sandbox === 'none' ? UNCONFINED : undefined);
    return run.secrets.redactData({
      ready: !sandboxProblem && projects.every(({ canRun }) => canRun),
      sandbox: { works: !problem, problem },
      key: { found: agents.hasModel, problem: agents.hasModel ? undefined : NO_KEY },
      projects,
      written,
    });
  });
}

async function examineAll(caller: Caller, run: Run, agents: Agents): Promise<Examination[]> {
  const examinations: Examination[] = [];
  for (const project of run.settings.testCommand === 'none' ? [] : (await run.ready).plan.projects) {
    const own = await examine(run, project);
    const needsCommands = own.obstacle && own.passed === 0 && project.source !== 'settings';
    const found =
      needsCommands && agents.hasModel
        ? await findCommands(agents, own, (proposal) =>
            examineProposal({ ...caller, signal: run.signal }, run, proposal),
          )
        : { report: null };
    if ('problem' in found) {
      own.warnings.push(`The test-runner agent looked for commands, and did not finish. ${found.problem.message}`);
    }
    examinations.push(('report' in found && found.report) || own);
  }
  return examinations;
}

/** Tries a proposal as the very setting that it would become. */
function examineProposal(
  caller: Caller,
  { repository, revisions, settings }: Target,
  proposed: ProjectSetting,
): Promise<Examination> {
  const { path } = proposed;
  const proposal = underSettings(proposed, settings);
  const projects = [...settings.projects.filter((entry) => entry.path !== path), proposal];
  return withUnsavedRun(caller, { repository, revisions, settings: { ...settings, projects } }, async (run) => {
    const { plan } = await run.ready;
    const atPath = plan.projects.filter((each) => each.path === path);
    const project = atPath.find(({ testCommand }) => testCommand === proposal.testCommand) ?? atPath[0];
    if (!project) throw new Unfinished('no-tests', 'The proposed command switches the tests off.');
    return { ...(await examine(run, project)), proposal };
  });
}

/** What the settings say is never replaced. */
function underSettings(proposal: ProjectSetting, { projects, setupCommand }: Settings): ProjectSetting {
  const entry = projects.find(({ path }) => path === proposal.path);
  const setup = entry?.setupCommand ?? (setupCommand === undefined ? proposal.setupCommand : undefined);
  return { ...entry, ...proposal, setupCommand: setup };
}

/** The projects as a fresh clone has them. In this checkout, a command may count on what is already installed. */
async function projectsOfClone({ repository, revisions, settings, env }: Run): Promise<Project[]> {
  return (await planProjects({ repository, revisions, settings, env, files: null, ignored: [] })).projects;
}

/** Saves the commands that ran a test, and nothing if none did. */
async function save(run: Run, examinations: Examination[]): Promise<string | null> {
  const working = examinations.filter(({ obstacle, unlisted }) => !obstacle || unlisted.length > 0);
  if (working.length === 0) return null;
  const cloned = await projectsOfClone(run);
  const entryOf = ({ project, proposal }: Examination): ProjectSetting => {
    const { path, testCommand, testReports } = cloned.find(({ name }) => name === project.name) ?? project;
    // A detected setup is left out, so that it goes on following the manifests and lockfiles.
    const given = run.settings.projects.find((entry) => entry.path === path);
    return proposal ?? { ...given, path, testCommand: testCommand ?? undefined, testReports };
  };
  return addToSettingsFile(run.repository.root, {
    settings: run.settings,
    projects: working.map(entryOf),
    proposedAt: working.flatMap(({ proposal }) => proposal?.path ?? []),
    knownFailures: run.secrets.redactData(working.flatMap(({ unlisted }) => unlisted)),
  });
}
