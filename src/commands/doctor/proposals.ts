// What doctor tries where a project's own commands leave tests failing. It keeps only what a real run proves.
import { posix } from 'node:path';
import type { ProjectSetting } from '../../core/settings/settings.ts';
import { allOf } from '../../core/shell.ts';
import { planProjects } from '../../ecosystems/plan/plan.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import { folderOf } from '../../ecosystems/repository/layout.ts';
import type { Caller } from '../../verify/run/caller.ts';
import { type Run, withUnsavedRun } from '../../verify/run/run.ts';
import { type Examination, examine } from './examine.ts';

const EXAMPLE_ENV =
  /^(\.env(?:\.test|\.local)?)[.-](example|sample|dist|template)$|^env\.(example|sample)$|^(example|sample)\.env$/;

type Commands = Pick<ProjectSetting, 'setupCommand' | 'testCommand'>;

/** Tries commands as the very setting that they would become. Undefined if that switches the project off. */
export function examineProposal(
  caller: Caller,
  run: Run,
  { path, name }: Project,
  commands: Commands,
): Promise<Examination | undefined> {
  const { repository, revisions, settings, signal } = run;
  const entry = settings.projects.find((one) => one.path === path);
  // What the settings say is never replaced.
  const setupCommand = entry?.setupCommand ?? (settings.setupCommand === undefined ? commands.setupCommand : undefined);
  const proposal = { ...commands, ...entry, path, setupCommand };
  const projects = [...settings.projects.filter((one) => one.path !== path), proposal];
  const target = { repository, revisions, settings: { ...settings, projects } };
  return withUnsavedRun({ ...caller, signal }, target, async (trial) => {
    const atPath = (await examine(trial)).filter(({ project }) => project.path === path);
    const own =
      atPath.find(({ project }) => project.testCommand === commands.testCommand || project.name === name) ?? atPath[0];
    return own && { ...own, proposal };
  });
}

/** Adds to setup the fewest of the steps that the project's framework is known for with which the most tests pass. */
export async function withKnownSteps(
  caller: Caller,
  run: Run,
  first: Examination,
  project: Project,
): Promise<Examination> {
  // One test-command stands for every project, so no entry of `projects` could hold the steps.
  if (!project.knownSteps || !project.testCommand || run.settings.testCommand || faultsOf(first) === 0) return first;
  const copies = await exampleCopies(run, project.path);
  const tryWith = async (steps: string[]): Promise<Examination | undefined> => {
    const [before, after] = [true, false].map((isCopy) => steps.filter((step) => copies.includes(step) === isCopy));
    const setupCommand = allOf(...(before ?? []), project.setupCommand, ...(after ?? [])) ?? undefined;
    const trial = await examineProposal(caller, run, project, { setupCommand });
    return trial && { ...trial, remedy: `Tests fail unless setup runs: ${steps.join(' && ')}.` };
  };

  let [best, needed, kept]: [Examination, string[], string[]] = [first, [], []];
  for (const step of [...copies, ...project.knownSteps]) {
    const trial = faultsOf(best) > 0 ? await tryWith([...kept, step]) : undefined;
    // A step that changes nothing yet may be what the next one needs.
    if (!trial || faultsOf(trial) > faultsOf(best)) continue;
    kept = [...kept, step];
    if (faultsOf(trial) < faultsOf(best)) [best, needed] = [trial, kept];
  }
  for (const step of needed.slice(0, -1)) {
    const fewer = needed.filter((other) => other !== step);
    const trial = await tryWith(fewer);
    if (trial && faultsOf(trial) <= faultsOf(best)) [best, needed] = [trial, fewer];
  }
  return best;
}

/** Where a workflow's job cannot be run here, tries what the manifests say: their tests, their setup, and then both. */
export async function withManifestCommands(caller: Caller, run: Run, first: Examination): Promise<Examination> {
  const { repository, revisions, settings, env } = run;
  if (!first.obstacle || first.project.source === 'settings') return first;
  const { projects } = await planProjects({
    repository,
    revisions,
    settings,
    env,
    files: null,
    ignored: [],
    skipsWorkflows: true,
  });
  const [own, ...others] = projects.filter(({ path }) => path === first.project.path);
  if (!own?.testCommand || others.length > 0) return first;
  const { testCommand } = own;
  for (const commands of [{ testCommand }, { testCommand, setupCommand: own.setupCommand ?? 'none' }]) {
    const trial = await examineProposal(caller, run, first.project, commands);
    const remedy = `The workflow's own commands cannot run here, and those of the manifests can. ${first.obstacle}\n`;
    if (trial && !trial.obstacle) return { ...trial, remedy };
  }
  return first;
}

/** How far a project is from passing. A setup that fails is worse than tests that do. */
function faultsOf({ obstacle, unlisted, hasPassed, isSetUp }: Examination): number {
  if (!isSetUp) return Number.MAX_SAFE_INTEGER;
  return hasPassed && !obstacle ? unlisted.length : Number.MAX_SAFE_INTEGER - 1;
}

/** A command for each example of an env file whose real one is not in git. */
async function exampleCopies(
  { repository, revisions }: Pick<Run, 'repository' | 'revisions'>,
  folder: string,
): Promise<string[]> {
  const paths = await repository.tree(revisions.head).list();
  const names = paths.filter((path) => folderOf(path) === folder).map((path) => posix.basename(path));
  return names.flatMap((name) => {
    const match = EXAMPLE_ENV.exec(name);
    const real = match?.[1] ?? '.env';
    return match && !names.includes(real) ? `cp ${name} ${real}` : [];
  });
}
