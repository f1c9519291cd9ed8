import { wordsOf } from '../../core/shell.ts';
import type { Project } from '../../ecosystems/plan/project.ts';

/** What lies between two operators, with its quotes. */
const SIMPLE_COMMAND = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\$\([^)]*\)|\\[\s\S]|>&|&>|[^\s;&|()'"\\]|[ \t])+/g;
const BUILDS =
  /\b(build\w*|compile\w*|run bundle|tsc|tsup|babel|esbuild|rollup|webpack|c?make|meson|ninja|gcc|cc|clang|javac|rustc|mvnw?|(?<!\.)gradlew?|cargo test)\b|\b[gc]\+\+|\b(go install|cargo install --path) \./;
const DOWNLOADS = /\b(npm|pnpm|yarn|bun|pip3?|uv|poetry|apt(-get)?)\b.* (install|i|add|ci|sync)\b/;
const SHAPES_THE_SHELL = /^\s*($|(cd|pushd|popd|export|source|\.|set|mkdir -p) |\w+=\S*\s*$)/;

/**
 * What brings a project's build up to date before `command` runs. Where the plan knows no build, it is the parts of the
 * setup that look like one. What this misses is found later, as a build that is out of date.
 */
export function rebuildFor(
  { buildCommand, setupCommand }: Pick<Project, 'buildCommand' | 'setupCommand'>,
  command: string,
): string | null {
  if (buildCommand || !setupCommand) return buildCommand;
  const words = wordsOf(command);
  // `cargo test --no-run` only does beforehand what `cargo test` does anyway.
  const isRepeated = ([program = '', ...rest]: string[]): boolean =>
    words.includes(program) && [words, rest].every((some) => some.some((word) => /(^|:)test$/.test(word)));
  const builds = (part: string): boolean => BUILDS.test(part) && !DOWNLOADS.test(part) && !isRepeated(wordsOf(part));
  if (!setupCommand.match(SIMPLE_COMMAND)?.some(builds)) return null;
  return setupCommand.replace(SIMPLE_COMMAND, (part) => (builds(part) || SHAPES_THE_SHELL.test(part) ? part : ' : '));
}
