// Commands that run a part of a project's suite, as a person would type them.
import { posix } from 'node:path';
import { shellWord } from '../../core/shell.ts';
import { ECOSYSTEMS } from '../../ecosystems/all.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import { scriptsIn } from '../../ecosystems/scripts-in.ts';
import type { FileTree } from '../../git/file-tree.ts';

/** The runners that take a file come first: in `cargo build && pytest`, the tests are pytest's. */
const RUNNERS = ECOSYSTEMS.flatMap(({ oneTest = [] }) => oneTest).sort(
  ([, one], [, other]) => Number(other.includes('FILE')) - Number(one.includes('FILE')),
);
/** A plain variable that a script sets for its runner, which the tests may need. */
const ASSIGNMENT = /(?<=^| )[A-Z_]+=[\w./:-]+(?= )/g;
const NAME_FILTER = /\[([^[\]]*NAME'?)\]/;

/** The command that runs one test of the project. Words in capitals, such as FILE, are placeholders. */
export async function oneTestCommandOf(project: Project, tree: FileTree): Promise<string | null> {
  return oneTestCommand(await runnerCommandOf(project, tree));
}

/** The command that runs one test file, from the project's folder. Null when its runner takes no file. */
export async function oneFileCommandOf(project: Project, tree: FileTree, file: string): Promise<string | null> {
  const command = templateFor(await runnerCommandOf(project, tree));
  if (!command?.includes(' FILE')) return null;
  const path = shellWord(`./${posix.relative(project.path, file)}`);
  return command.replace(NAME_FILTER, '').replace(/ FILE$/, () => ` ${path}`);
}

/** Null when the command names no runner that is known here. */
export function oneTestCommand(testCommand: string): string | null {
  return templateFor(testCommand)?.replace(NAME_FILTER, '$1') ?? null;
}

function templateFor(testCommand: string): string | undefined {
  for (const [runner, command] of RUNNERS) {
    const start = testCommand.match(runner);
    if (!start) continue;
    const variables =
      testCommand
        .slice(0, start.index)
        .split(/[;&|\n]/)
        .at(-1)
        ?.match(ASSIGNMENT) ?? [];
    return [...variables, command.replace('$&', () => start[0].trim())].join(' ');
  }
  return undefined;
}

/** The test command, or the script with "test" in its name, `test` itself first, that starts a runner for it. */
async function runnerCommandOf({ path, testCommand }: Project, tree: FileTree): Promise<string> {
  if (!testCommand || templateFor(testCommand)) return testCommand ?? '';
  const scripts = (await scriptsIn(tree, path))
    .filter(({ name, callers }) => name.includes('test') && callers.test(testCommand))
    .sort((one, other) => Number(other.name === 'test') - Number(one.name === 'test'));
  return scripts.map(({ command }) => command).find(templateFor) ?? '';
}
