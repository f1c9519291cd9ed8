import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { wordsOf } from '../../core/shell.ts';
import type { ChangedFile } from '../../git/diff.ts';
import { ECOSYSTEMS, isCode } from '../all.ts';
import { stepsOf } from '../node/scripts.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { json } from '../repository/formats.ts';
import { isTestFile, isWithin, pathFrom } from '../repository/layout.ts';
import type { Project } from './project.ts';

/** A word after which a command's next operand is a file that it runs, or takes its settings from. */
const LEADS_TO_SCRIPT = /^((.*\/)?(node|tsx|ts-node|bun|deno|python[\d.]*|ruby|php|perl)|run|exec|-c|--config)$/;

/** The changed files that say how the projects' tests are run, a script that a test command names included. */
export async function editedScriptsOf(
  changed: ChangedFile[],
  projects: Project[],
  { base, head }: Record<'base' | 'head', CommitFiles>,
): Promise<string[]> {
  const onBase = projects.filter(({ onlyOn }) => !onlyOn);
  const commands = await Promise.all(
    onBase.map(async ({ path, testCommand, source }) => {
      const script = json(await base.read(pathFrom(path, 'package.json'))).at('scripts', 'test').text;
      const inScript = wordsOf(script).filter((word) => word.endsWith('.sh'));
      // A detected command reads package.json only to choose a script, and the scripts are compared below.
      const words = wordsOf(testCommand ?? '').filter((word) => source !== 'manifests' || word !== './package.json');
      return { named: [...words, ...inScript], run: filesRunBy(testCommand ?? '', path) };
    }),
  );
  // A command may name source that it only lints or measures, and that is the code under test.
  const isNamed = (path: string): boolean =>
    (path.endsWith('.sh') || !isTestFile(path)) &&
    commands.some(({ named, run }) =>
      isCode(path) ? run.includes(path) : named.some((word) => posix.basename(word) === posix.basename(path)),
    );

  // The workflows may add scripts to a command, so package.json alone does not tell which of them count.
  const stepsRunFrom = async (manifest: string, side: CommitFiles): Promise<Set<string>> => {
    const own = onBase.filter(
      ({ path, source }) => source === 'manifests' && pathFrom(path, 'package.json') === manifest,
    );
    if (own.length === 0) return new Set();
    const scripts = json(await side.read(manifest)).at('scripts');
    return new Set(
      own.flatMap(({ testCommand }) => wordsOf(testCommand ?? '').flatMap((name) => stepsOf(scripts, name))),
    );
  };

  const verdicts = changed.map(async ({ path, basePath }) => {
    // The settings of a project that only one side has cannot hide a test of the other's.
    if (projects.some((project) => project.onlyOn && project.path && isWithin(project.path, path))) return false;
    if (isNamed(basePath)) return true;
    if (!isDeepStrictEqual(await stepsRunFrom(basePath, base), await stepsRunFrom(basePath, head))) return true;
    const settings = ECOSYSTEMS.flatMap(({ testSettings = [] }) => testSettings);
    const [name, partOf] = settings.find(([each]) => each.test(posix.basename(basePath))) ?? [];
    if (!name || !partOf) return false;
    const after = name.test(posix.basename(path)) ? await head.read(path) : '';
    return !isDeepStrictEqual(partOf(await base.read(basePath)), partOf(after));
  });
  const isEdited = await Promise.all(verdicts);
  return changed.filter((_, at) => isEdited[at]).map(({ path }) => path);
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
