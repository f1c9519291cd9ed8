import { problemOf, Unfinished } from '../../core/errors.ts';
import { planProjects } from '../../ecosystems/plan/plan.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import { type Agents, loadAgents } from '../../verify/run/agents.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withUnsavedRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';
import type { Diagnosis } from './diagnosis.ts';
import { type Examination, examine, notExamined } from './examine.ts';
import { findCommands } from './find-commands.ts';
import { diagnosisOf } from './problems.ts';
import { addToSettingsFile } from './settings-file.ts';

const NO_KEY =
  'There is none, so only the tests can run here. Set REFUTER_API_KEY here, and the secret ANTHROPIC_API_KEY in the repository.';
const UNCONFINED = 'It is switched off, so commands run with your own rights. Remove "sandbox: none" to use it.';
const NO_SANDBOX = 'Its tests were not run, because the sandbox does not work. Mend that first.';

/** `needed` leaves out the commands that Refuter finds by itself. */
type Saving = 'nothing' | 'needed' | 'all';

/** Answers "will this work here?" with a real run of each project. */
export function diagnose(caller: Caller, target: Target, saving: Saving): Promise<Diagnosis> {
  return withUnsavedRun(caller, target, async (run) => {
    const agents = await loadAgents(run, caller.agentOptions);
    const sandboxProblem = await run.ready.then(
      () => undefined,
      (error) => (error instanceof Unfinished ? error.message : Promise.reject(error)),
    );
    const examinations = sandboxProblem
      ? await unexamined(run, NO_SANDBOX)
      : await examineAll(caller, run, agents).catch((error) => unexamined(run, problemOf(error).message));

    const saves = saving !== 'nothing' && !run.signal.aborted;
    const written = saves ? await save(run, examinations, saving) : null;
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

async function unexamined(run: Run, obstacle: string): Promise<Examination[]> {
  return (await projectsOfClone(run)).map((project) => notExamined(project, obstacle));
}

/** Where a project's own commands pass no test, the test-runner agent looks for others. */
async function examineAll(caller: Caller, run: Run, agents: Agents): Promise<Examination[]> {
  const examinations = await examine(run);
  for (const [at, own] of examinations.entries()) {
    if (own.hasPassed || own.project.source === 'settings' || !agents.hasModel) continue;
    const found = await findCommands(caller, run, agents, own);
    if ('report' in found) examinations[at] = found.report ?? own;
    else own.warnings.push(`The test-runner agent looked for commands, and did not finish. ${found.problem.message}`);
  }
  return examinations;
}

/** The projects as a fresh clone has them. In this checkout, a command may count on what is already installed. */
async function projectsOfClone({ repository, revisions, settings, env }: Run): Promise<Project[]> {
  return (await planProjects({ repository, revisions, settings, env, files: null, ignored: [] })).projects;
}

/** Saves what was proved by a test that passed, and nothing if none did. */
async function save(run: Run, examinations: Examination[], saving: Saving): Promise<string | null> {
  const working = examinations.filter(({ hasPassed }) => hasPassed);
  if (working.length === 0) return null;
  const isKept = ({ name }: Project): boolean =>
    working.some(({ project, proposal }) => project.name === name && !proposal);
  const detected = saving === 'all' ? (await projectsOfClone(run)).filter(isKept) : [];
  return addToSettingsFile(run.repository.root, {
    settings: run.settings,
    // A detected setup is left out, so that it goes on following the manifests and lockfiles.
    projects: detected.map(({ path, testCommand, testReports }) => ({
      ...run.settings.projects.find((entry) => entry.path === path),
      ...{ path, testCommand: testCommand ?? undefined, testReports },
    })),
    proposals: working.flatMap(({ proposal }) => proposal ?? []),
    knownFailures: working.flatMap(({ unlisted }) => unlisted),
  });
}
