import { posix } from 'node:path';
import { cmake } from './cmake/cmake.ts';
import { dotnet } from './dotnet/dotnet.ts';
import type { Ecosystem, ScriptManifest } from './ecosystem.ts';
import { go } from './go/go.ts';
import { gradle } from './jvm/gradle.ts';
import { maven } from './jvm/maven.ts';
import { make } from './make/make.ts';
import { meson } from './meson/meson.ts';
import { node } from './node/node.ts';
import { php } from './php/php.ts';
import { python } from './python/python.ts';
import { isNamedLikeTest } from './repository/layout.ts';
import { ruby } from './ruby/ruby.ts';
import type { Runners } from './runners.ts';
import { cargo } from './rust/cargo.ts';
import type { Language } from './syntax/changed-statements.ts';
import type { Toolchain } from './toolchain.ts';
import { UNSUPPORTED } from './unsupported.ts';

export const ECOSYSTEMS: Ecosystem[] = [
  node,
  go,
  cargo,
  maven,
  gradle,
  cmake,
  make,
  meson,
  python,
  ruby,
  php,
  dotnet,
  ...UNSUPPORTED,
];

export const RUNNERS: Runners[] = [...new Set(ECOSYSTEMS.flatMap(({ runners }) => runners ?? []))];

export const SCRIPT_MANIFESTS: ScriptManifest[] = ECOSYSTEMS.flatMap(({ scripts }) => scripts ?? []);

/** Those whose tools the command names. None, for a script or a Makefile that could run anything. */
export function ecosystemsNamedIn(command: string): Ecosystem[] {
  return ECOSYSTEMS.filter(({ tools }) => tools?.test(command));
}

/** Whether a command's word is followed by a file that it runs. */
export function isInterpreter(word: string): boolean {
  const name = posix.basename(word);
  return /^((ba)?sh|run|exec)$/.test(name) || ECOSYSTEMS.some(({ interpreters }) => interpreters?.test(name));
}

export const TOOLCHAINS: Toolchain[] = [...new Set(ECOSYSTEMS.flatMap(({ toolchain }) => toolchain ?? []))];

/** Those whose tests can run this source file. */
export function ecosystemsOf(path: string): Ecosystem[] {
  return ECOSYSTEMS.filter(({ sources }) => sources.test(path));
}

/** How the file is parsed and marked, if it can be. */
export function languageOf(path: string): Language | undefined {
  const marks = ecosystemsOf(path).find((each) => each.marks)?.marks;
  const grammar = marks?.grammars.find(([files]) => files.test(path))?.[1];
  return marks && grammar && { marks, grammar };
}

export function isCode(path: string): boolean {
  return ecosystemsOf(path).length > 0;
}

const TEST_PATHS = ECOSYSTEMS.map(({ testPaths }) => testPaths);

/** A test, or a fixture or snapshot that lives with the tests. */
export function isTestFile(path: string): boolean {
  return isNamedLikeTest(path, ...TEST_PATHS);
}

export function isLockfile(path: string): boolean {
  return ECOSYSTEMS.some(({ lockfiles }) => lockfiles?.includes(posix.basename(path)));
}

/** Whether the file is named like a test, holds one, and is built on this platform. */
export function holdsTests(path: string, text: string): boolean {
  return ECOSYSTEMS.some(({ testName, holdsTest }) => testName?.test(path) && holdsTest?.(path, text));
}
