import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isWithin } from '../../core/paths.ts';
import { wordsOf } from '../../core/shell.ts';
import type { ChangedFile } from '../../git/diff.ts';
import { ECOSYSTEMS, isCode } from '../all.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { isTestFile, pathFrom } from '../repository/layout.ts';
import type { BySide, Project } from './project.ts';

/** A word after which a command's next operand is a file that it runs, or takes its settings from. */
const LEADS_TO_SCRIPT = /^((.*\/)?(node|tsx|ts-node|bun|deno|python[\d.]*|ruby|php|perl)|run|exec|-c|--config)$/;

/** The changed files that say how the projects' tests are run, a script that a test command names included. */
export async function editedScriptsOf(
  changed: ChangedFile[],
  projects: Project[],
  { base, head }: BySide<CommitFiles>,
): Promise<string[]> {
  const onBoth = projects.filter(({ onlyOn }) => !onlyOn);
  const commands = await Promise.all(onBoth.map((project) => readCommand(project, base, head)));
  // A command may name source that it only lints or measures, and that is the code under test.
  const isNamed = (path: string): boolean =>
    (path.endsWith('.sh') || !isTestFile(path)) &&
    commands.some(({ named, run }) =>
      isCode(path) ? run.includes(path) : named.some((word) => posix.basename(word) === posix.basename(path)),
    );

  const verdicts = changed.map(async ({ path, basePath }) => {
    // The settings of a project that only one side has cannot hide a test of the other's.
    if (projects.some((project) => project.onlyOn && project.path && isWithin(project.path, path))) return false;
    if (isNamed(basePath) || commands.some(({ edited }) => edited.includes(basePath))) return true;
    const settings = ECOSYSTEMS.flatMap(({ testSettings = [] }) => testSettings);
    const [name, partOf] = settings.find(([each]) => each.test(posix.basename(basePath))) ?? [];
    if (!name || !partOf) return false;
    const after = name.test(posix.basename(path)) ? await head.read(path) : '';
    return !isDeepStrictEqual(partOf(await base.read(basePath)), partOf(after));
  });
  const isEdited = await Promise.all(verdicts);
  return changed.filter((_, at) => isEdited[at]).map(({ path }) => path);
}

/** The words that a test command names, the files that it runs, and the manifests in which its scripts are edited. */
async function readCommand(
  project: Project,
  base: CommitFiles,
  head: CommitFiles,
): Promise<Record<'named' | 'run' | 'edited', string[]>> {
  const { path, testCommand, source } = { ...project, ...project.onBase };
  const command = testCommand ?? '';
  let named = wordsOf(command);
  const edited: string[] = [];
  for (const { manifest, stepsRunBy } of ECOSYSTEMS.flatMap(({ scripts }) => scripts ?? [])) {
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
  let folder = start;
  return command.split(/[;&|()\n]+/).flatMap((step) => {
    const words = wordsOf(step.replace('--config=', '--config ')).filter(
      (word) => LEADS_TO_SCRIPT.test(word) || !/^-|^\w+=/.test(word),
    );
    if (words[0] === 'cd') folder = pathFrom(folder, words[1] ?? '');
    const run = words.filter((_, at) => at === 0 || LEADS_TO_SCRIPT.test(words[at - 1] ?? ''));
    return run.map((word) => pathFrom(folder, word));
  });
}
