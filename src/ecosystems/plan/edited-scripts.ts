import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../core/group-by.ts';
import { isWithin } from '../../core/paths.ts';
import { wordsOf } from '../../core/shell.ts';
import type { ChangedFile } from '../../git/diff.ts';
import { ECOSYSTEMS, isCode, isInterpreter, isTestFile, SCRIPT_MANIFESTS } from '../all.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { pathFrom } from '../repository/layout.ts';
import type { Draft } from './drafts.ts';
import type { JobPlan } from './jobs/job-plan.ts';
import type { BySide, Project } from './project.ts';

/** The changed files that say how the projects' tests are run, a script that a test command names included. */
export async function editedScriptsOf(
  changed: ChangedFile[],
  projects: Project[],
  drafts: Draft[],
  { base, head }: BySide<CommitFiles>,
): Promise<string[]> {
  const jobs = drafts.flatMap(({ job, project }) =>
    job && project.source === 'workflow' && !project.onlyOn ? job : [],
  );
  const runs = [
    ...projects.filter(({ onlyOn, source }) => !onlyOn && source !== 'workflow'),
    ...jobs.flatMap(testRunsOf),
  ];
  const commands = await Promise.all(runs.map((run) => readCommand(run, base, head)));
  const followed = jobs.flatMap((plan) =>
    plan.onHead && runnersOf(plan) !== runnersOf(plan.onHead.plan) ? plan.onHead.plan.job.file : [],
  );
  // A command may name source that it only lints or measures, and that is the code under test.
  const isNamed = (path: string): boolean =>
    (path.endsWith('.sh') || !isTestFile(path)) &&
    commands.some(({ named, run }) =>
      isCode(path) ? run.includes(path) : named.some((word) => posix.basename(word) === posix.basename(path)),
    );

  const verdicts = changed.map(async ({ path, basePath }) => {
    // The settings of a project that only one side has cannot hide a test of the other's.
    if (projects.some((project) => project.onlyOn && project.path && isWithin(project.path, path))) return false;
    if (followed.includes(path) || isNamed(basePath) || commands.some(({ edited }) => edited.includes(basePath)))
      return true;
    const settings = ECOSYSTEMS.flatMap(({ testSettings = [] }) => testSettings);
    const [name, partOf] = settings.find(([each]) => each.test(posix.basename(basePath))) ?? [];
    if (!name || !partOf) return false;
    const after = name.test(posix.basename(path)) ? await head.read(path) : '';
    return !isDeepStrictEqual(partOf(await base.read(basePath)), partOf(after));
  });
  const isEdited = await Promise.all(verdicts);
  return changed.filter((_, at) => isEdited[at]).map(({ path }) => path);
}

type TestCommand = Pick<Project, 'path' | 'testCommand' | 'source' | 'onBase'>;

/** A job's test commands in each folder. Where a script is renamed, both of its names are there. */
function testRunsOf({ job, onHead }: JobPlan): TestCommand[] {
  const commands = [...job.tests, ...(onHead?.plan.job.tests ?? [])].flatMap((each) => [
    each,
    ...each.leaves.map(({ folder }) => ({ folder, text: each.text })),
  ]);
  return [...groupBy(commands, ({ folder }) => folder)].map(([path, some]) => ({
    ...{ path, source: 'workflow' },
    testCommand: some.map(({ text }) => text).join('\n'),
  }));
}

function runnersOf({ job }: JobPlan): string {
  return job.tests
    .flatMap(({ leaves }) => leaves.flatMap(({ kind, fromTool }) => (kind === 'test' ? fromTool : [])))
    .join('\n');
}

/** The words that a test command names, the files that it runs, and the manifests in which its scripts are edited. */
async function readCommand(
  project: TestCommand,
  base: CommitFiles,
  head: CommitFiles,
): Promise<Record<'named' | 'run' | 'edited', string[]>> {
  const { path, testCommand, source } = { ...project, ...project.onBase };
  const command = testCommand ?? '';
  let named = wordsOf(command);
  const edited: string[] = [];
  for (const { manifest, stepsRunBy } of SCRIPT_MANIFESTS) {
    const file = pathFrom(path, manifest);
    const before = [...new Set(stepsRunBy(command, await base.read(file)))];
    const after = [...new Set(stepsRunBy(command, await head.read(pathFrom(project.path, manifest))))];
    if (!isDeepStrictEqual(before, after)) edited.push(file);
    // A detected command reads the manifest only to choose a script, and the scripts themselves are compared.
    if (source === 'manifests') named = named.filter((word) => pathFrom(path, word) !== file);
    named.push(...before.flatMap(wordsOf).filter((word) => word.endsWith('.sh')));
  }
  return { named, run: filesRunBy(command, path), edited };
}

function filesRunBy(command: string, start: string): string[] {
  const leadsToFile = (word: string): boolean => isInterpreter(word) || /^(-c|--config)$/.test(word);
  let folder = start;
  return command.split(/[;&|()\n]+/).flatMap((step) => {
    const words = wordsOf(step.replace('--config=', '--config ')).filter(
      (word) => leadsToFile(word) || !/^-|^\w+=/.test(word),
    );
    if (words[0] === 'cd') folder = pathFrom(folder, words[1] ?? '');
    const run = words.filter((_, at) => at === 0 || leadsToFile(words[at - 1] ?? ''));
    return run.map((word) => pathFrom(folder, word));
  });
}
