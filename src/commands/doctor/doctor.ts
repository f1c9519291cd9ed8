import { problemOf, Unfinished } from '../../core/errors.ts';
import { planProjects } from '../../ecosystems/plan/plan.ts';
import type { Project, ProjectPlan } from '../../ecosystems/plan/project.ts';
import { type Agents, loadAgents } from '../../verify/run/agents.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withUnsavedRun } from '../../verify/run/run.ts';
import type { Target } from '../../verify/run/target.ts';
import type { Diagnosis } from './diagnosis.ts';
import { type Examination, examine, notExamined } from './examine.ts';
import { findCommands } from './find-commands.ts';
import { diagnosisOf } from './problems.ts';
import { withKnownSteps, withManifestCommands } from './proposals.ts';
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
    const clone = await planOfClone(run);
    const unexamined = (obstacle: string): Examination[] =>
      clone.projects.map((project) => notExamined(project, obstacle));
    const examinations = sandboxProblem
      ? unexamined(NO_SANDBOX)
      : await examineAll(caller, run, agents, clone).catch((error) => unexamined(problemOf(error).message));

    const saves = saving !== 'nothing' && !run.signal.aborted;
    const written = saves ? await save(run, examinations, saving === 'all' ? clone.projects : []) : null;
    const projects = examinations.map((each) => diagnosisOf(each, saves, clone.sides.head.services ?? []));
    const problem = sandboxProblem ?? (run.settings.sandbox === 'none' ? UNCONFINED : undefined);
    return run.secrets.redactData({
      ready: !sandboxProblem && projects.every(({ canRun }) => canRun),
      sandbox: { works: !problem, problem },
      key: { found: agents.hasModel, problem: agents.hasModel ? undefined : NO_KEY },
      projects,
      leftOut: clone.leftOutSteps,
      written,
    });
  });
}

/** Where tests fail, what is known to help is tried first. Where still none passes, the test-runner agent looks further. */
async function examineAll(caller: Caller, run: Run, agents: Agents, clone: ProjectPlan): Promise<Examination[]> {
  const examinations = await examine(run);
  for (const [at, first] of examinations.entries()) {
    const inClone = clone.projects.find(({ name }) => name === first.project.name) ?? first.project;
    const own = first.project.job
      ? await withManifestCommands(caller, run, first)
      : await withKnownSteps(caller, run, first, inClone);
    examinations[at] = own;
    if (own.hasPassed || own.project.source === 'settings' || !agents.hasModel) continue;
    const found = await findCommands(caller, run, agents, own);
    if ('report' in found) examinations[at] = found.report ?? own;
    else own.warnings.push(`The test-runner agent looked for commands, and did not finish. ${found.problem.message}`);
  }
  return examinations;
}

/** The plan as a fresh clone has it. In this checkout, a command may count on what is already installed. */
function planOfClone({
  repository,
  revisions,
  settings,
  env,
}: Pick<Run, 'repository' | 'revisions' | 'settings' | 'env'>): Promise<ProjectPlan> {
  return planProjects({ repository, revisions, settings, env, files: null, ignored: [] });
}

/** Saves what was proved by a test that passed, and nothing if none did. */
async function save(
  run: Pick<Run, 'repository' | 'settings'>,
  examinations: Examination[],
  detected: Project[],
): Promise<string | null> {
  const working = examinations.filter(({ hasPassed }) => hasPassed);
  if (working.length === 0) return null;
  // A job's commands are left out, so that they go on following the workflow.
  const isKept = ({ name, source }: Project): boolean =>
    source !== 'workflow' && working.some(({ project, proposal }) => project.name === name && !proposal);
  return addToSettingsFile(run.repository.root, {
    settings: run.settings,
    // A detected setup is left out, so that it goes on following the manifests and lockfiles.
    projects: detected.filter(isKept).map(({ path, testCommand, testReports }) => ({
      ...run.settings.projects.find((entry) => entry.path === path),
      ...{ path, testCommand: testCommand ?? undefined, testReports },
    })),
    proposals: working.flatMap(({ proposal }) => proposal ?? []),
    knownFailures: working.flatMap(({ unlisted }) => unlisted),
  });
}
