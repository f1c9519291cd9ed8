import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { spaced } from '../../core/shell.ts';
import { program } from '../ci-commands.ts';
import { alone, declared, type Ecosystem, type PackageGroup } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { byNearestFolder, folderOf, pathFrom } from '../repository/layout.ts';
import { cMarks } from './marks.ts';
import { ctestRunners } from './runners.ts';

export const C_SOURCES = /\.([ch](c|h|pp|xx)?|ipp|inl|cu)$/;

/** Not `build`, which may be in git, or hold the job's own configuration. */
const BUILD_FOLDER = 'cmake-build-tests';
const BUILD = `cmake --build ${BUILD_FOLDER} --parallel "$(nproc)"`;
const TEST = `ctest --test-dir ${BUILD_FOLDER} --output-on-failure`;
const ADDS_TESTS = /^(enable_testing|add_test|\w+_discover_tests)$/;
const BUILDS_TESTS = /(^|_|BUILD)(UNIT_?)?TEST(S|ING)?$/i;
const LEAVES_OUT = /DISABLE|(^|_)NO_|DONT|SKIP|WITHOUT|EXCLUDE|OMIT/i;
const SPECIAL_TESTS = /FUZZ|VALGRIND|SAN(ITIZ|$)|COV|BENCH|PERF|CUDA|GPU|INSTALL|SYSTEM|EXTERNAL|LONG|SLOW/i;
const OTHERS_CODE = /(^|\/)((third|3rd)[-_]?party|vendor|extern(al)?|deps|(googletest|gtest|catch2)[-\d.]*)\//i;
const CALL = /^[ \t]*(\w+)[ \t]*\(((?:"(?:\\.|[^"\\])*"|\([^()]*\)|[^()"])*)\)/gm;

interface Call {
  name: string;
  words: string[];
  /** The options in each `if(OPTION)` around it. */
  guards: string[];
}

export const cmake: Ecosystem = {
  name: 'CMake',
  runners: ctestRunners,
  tools: /\b(cmake|ctest)\b/,
  toolchain: {
    extensions: ['c', 'cc', 'cpp', 'cxx', 'h', 'hh', 'hpp', 'hxx'],
    inherited: /^(CC|CXX|(C|CXX|CPP|LD)FLAGS|CMAKE_(BUILD_TYPE|GENERATOR))$/,
  },
  ci: {
    kinds: {
      install: program(/cmake(?! (--(build|install|version)|-E) )/),
      test: program(/ctest|cmake --build .*(--target|-t) (test|check)/),
      build: program(/cmake --build/),
    },
  },
  sources: C_SOURCES,
  marks: cMarks,
  buildFolders: /^(_?build|out|cmake-build-.+)$/,
  oneTest: [[/\bctest\b/, 'ctest -R NAME']],
  async discover(files) {
    const folders = files.foldersWith(/^CMakeLists\.txt$/);
    const outermost = folders.filter((path) => !folders.some((other) => other !== path && isWithin(other, path)));
    const scripts = byNearestFolder(outermost, files.named(/^CMakeLists\.txt$|\.cmake$/));
    return Promise.all([...scripts].map(([root, paths]) => buildAt(root, paths, files)));
  },
  testHints: { libraries: ['gtest'] },
  testSettings: [[/^CMakeLists\.txt$/, (text) => wordsOfEach('set_tests_properties', callsIn(text))]],
};

async function buildAt(root: string, scripts: string[], files: CommitFiles): Promise<PackageGroup> {
  const own = scripts.filter((path) => !OTHERS_CODE.test(path));
  const calls = (await Promise.all(own.map(files.read))).flatMap(callsIn);
  const hasTests = calls.some(
    ({ name, words }) => ADDS_TESTS.test(name) || (name === 'include' && words[0] === 'CTest'),
  );
  const outside = wordsOfEach('add_subdirectory', calls).flatMap(([folder = '']) =>
    folder.startsWith('../') ? pathFrom(root, folder) : [],
  );
  const dependsOn = outside.filter((path) => files.has(pathFrom(path, 'CMakeLists.txt')));
  if (!hasTests) return alone({ path: root, dependsOn, ...declared(null) }, []);
  return {
    ...alone({ path: root, dependsOn, ...declared(TEST), buildCommand: BUILD }, []),
    async together(_, change) {
      const changed = change?.files.map(({ path }) => path).filter((path) => C_SOURCES.test(path)) ?? [];
      const flags = optionFlags(calls, changed);
      return { setupCommand: spaced(`cmake -S . -B ${BUILD_FOLDER}`, ...flags), testCommand: TEST };
    },
  };
}

function wordsOfEach(command: string, calls: Call[]): string[][] {
  return calls.filter(({ name }) => name === command).map(({ words }) => words);
}

/** Sets each option whose default would leave out the ordinary tests, or a changed file. */
function optionFlags(calls: Call[], changed: string[]): string[] {
  const needed = guardsOf(calls, changed);
  const wanted = (option: string): boolean | undefined => {
    if (needed.has(option)) return true;
    if (SPECIAL_TESTS.test(option)) return undefined;
    return BUILDS_TESTS.test(option) ? !LEAVES_OUT.test(option) : undefined;
  };
  const flags = calls.flatMap(({ name, words: [option = '', , byDefault = ''] }) => {
    if (!/^(cmake_dependent_)?option$/.test(name) || !/^\w+$/.test(option)) return [];
    const isOn = wanted(option);
    return isOn === undefined || isOn === /^(ON|TRUE)$/i.test(byDefault) ? [] : `-D${option}=${isOn ? 'ON' : 'OFF'}`;
  });
  return [...new Set(flags)];
}

function callsIn(script: string): Call[] {
  const code = script.replace(/("(?:\\.|[^"\\])*")|#\[\[[\s\S]*?\]\]|#.*/g, '$1');
  const conditions: string[] = [];
  return [...code.matchAll(CALL)].map(([, written = '', inside = '']) => {
    const name = written.toLowerCase();
    const words = (inside.match(/"(?:\\.|[^"\\])*"|[^\s"]+/g) ?? []).map((word) => word.replace(/^"|"$/g, ''));
    if (/^(else|elseif|endif)$/.test(name)) conditions.pop();
    if (/^(if|else|elseif)$/.test(name)) conditions.push(name === 'if' && words.length === 1 ? (words[0] ?? '') : '');
    return { name, words, guards: [...conditions] };
  });
}

/** The options without which a source file is not built: each one that guards every mention of it. */
function guardsOf(calls: Call[], sources: string[]): Set<string> {
  const guards = new Map<string, string[]>();
  for (const { name, words, guards: conditions } of calls) {
    const names = words.map((word) => posix.basename(word));
    const folder = name === 'add_subdirectory' ? (names[0] ?? '') : null;
    const mentions = (path: string): boolean =>
      folder === null ? names.includes(posix.basename(path)) : folderOf(path).split('/').includes(folder);
    for (const key of sources.filter(mentions).map((path) => `${folder} ${path}`)) {
      const shared = (guards.get(key) ?? conditions).filter((option) => conditions.includes(option));
      guards.set(key, shared);
    }
  }
  return new Set([...guards.values()].flat());
}
