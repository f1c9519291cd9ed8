// Commands that run a part of a project's suite, as a person would type them.
import { posix } from 'node:path';
import { shellWord } from '../../core/shell.ts';
import type { Project } from '../../ecosystems/plan/project.ts';
import type { FileTree } from '../../git/file-tree.ts';

/** How each runner runs one test. `$&` keeps the user's own way to start the runner, such as `uv run pytest`. */
const ONE_TEST: [runner: RegExp, command: string][] = [
  [/\bvitest\b/, "npx vitest run FILE -t 'NAME'"],
  [/\bjest\b/, "npx jest FILE -t 'NAME'"],
  [/\bmocha\b/, "npx mocha FILE --grep 'NAME'"],
  [/\b(node|tsx)\b[^;&|\n]* --test(?= |$)/, "$& --test-name-pattern='NAME' FILE"],
  [/[^;&|\n]*?\bpytest\b/, '$& FILE::NAME'],
  [/[^;&|\n]*?-m unittest\b/, '$& MODULE.CLASS.NAME'],
  [/\b(go test|gotestsum)\b/, "go test ./PACKAGE -run '^NAME$'"],
  [/\bcargo\b/, 'cargo test NAME'],
  [/\S*\bmvnw?\b/, "$& test -Dtest='CLASS#NAME'"],
  [/\S*\bgradlew?\b/, "$& test --tests 'CLASS.NAME'"],
  [/\bdotnet test\b/, 'dotnet test --filter NAME'],
  [/\bctest\b/, 'ctest -R NAME'],
];

const NAME_FILTER = / (-t |--grep |--test-name-pattern=)'NAME'|::NAME/;

/** The command that runs one test of the project. Words in capitals, such as FILE, are placeholders. */
export async function oneTestCommandOf({ path, testCommand }: Project, tree: FileTree): Promise<string | null> {
  if (!testCommand) return null;
  return oneTestCommand(testCommand) ?? oneTestCommand(await packageScripts(testCommand, path, tree));
}

/** The command that runs one test file, from the project's folder. Null when its runner takes no file. */
export async function oneFileCommandOf(project: Project, tree: FileTree, file: string): Promise<string | null> {
  const command = await oneTestCommandOf(project, tree);
  if (!command?.includes(' FILE')) return null;
  const path = shellWord(`./${posix.relative(project.path, file)}`);
  return command.replace(NAME_FILTER, '').replace(/ FILE$/, () => ` ${path}`);
}

/** Null when the command names no runner that is known here. */
export function oneTestCommand(testCommand: string): string | null {
  for (const [runner, command] of ONE_TEST) {
    const start = testCommand.match(runner)?.[0].trim();
    if (start) return command.replace('$&', () => start);
  }
  return null;
}

/** What a command such as `npm test` may come to run: the scripts with "test" in their names, `test` itself first. */
async function packageScripts(testCommand: string, folder: string, tree: FileTree): Promise<string> {
  if (!/\b(npm|pnpm|yarn|bun)\b/.test(testCommand)) return '';
  const scripts: Record<string, unknown> = await tree
    .read(posix.join(folder, 'package.json'))
    .then((text) => JSON.parse(text ?? '').scripts ?? {})
    .catch(() => ({}));
  const candidates = [
    scripts.test,
    ...Object.keys(scripts).flatMap((name) => (/test/.test(name) ? scripts[name] : [])),
  ];
  return candidates.map(String).find(oneTestCommand) ?? '';
}
