import { posix } from 'node:path';
import picomatch from 'picomatch';
import { wordsOf } from '../../core/shell.ts';
import { declared, type PackageTests } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { folderOf, pathFrom, relativeTo, upFrom } from '../repository/layout.ts';
import type { PackageManager } from './managers.ts';
import { type Member, nxTestCommand } from './monorepos.ts';
import {
  fansOut,
  isTestTask,
  onlyFansOut,
  runnerIn,
  selectingWords,
  type TestScript,
  testCommandOf,
  testScriptOf,
} from './scripts.ts';
import { isNodeTest } from './test-paths.ts';

export const TEST_NAME = /(\.(test|spec|cy|e2e-spec)|(^|\/)(tests?|__tests__)\/.*)\.[cm]?[jt]sx?$/;
export const RUNNER_CONFIG = /^((jest|vitest|ava)\.(config|workspace)\.\w+|\.mocharc(\.\w+)?|\.borp\.ya?ml|\.taprc)$/;
export const RUNNER_FIELDS = ['jest', 'mocha', 'ava'];
/** Outside a comment. A file that only checks types has none of these. */
const TEST_OR_ASSERTION = /^(?![ \t]*(\/\/|\/?\*)).*\b(test|it|describe|suite|assert|expect)(\.\w+)*[(`]/m;
/** A helper among the tests may define some too, but inside a function. */
const TOP_LEVEL_TEST = /^(await )?(test|it|describe|suite)(\.\w+)*[(`]/m;
/** Runners that look in every folder when they are given no path. */
const SEARCHES = /^(jest|vitest|--test|bun test)$/;
/** An option that chooses among the packages of a workspace, with its value. */
const PICKING_OPTION =
  / (-[Fwp]|--(filter|workspace|scope|ignore|include|exclude|projects?|since|from|affected))[ =]\S*/g;
const PICKING_COMMAND = / (affected|workspace) |\bnx (run|test) /;
const OF_THE_TOOL = /^(npm|pnpm|yarn|bun|turbo|nx|lerna|run|exec)$/;

/** A package that is installed by itself is a workspace with no members. */
export interface NodeWorkspace {
  root: Member;
  members: Member[];
  manager: PackageManager;
  /** Each package's own test files. */
  testFiles: Map<string, string[]>;
  files: CommitFiles;
}

export function holdsTest(path: string, text: string): boolean {
  // A test of types never runs.
  if (/\.(test|spec)-d\.\w+$/.test(path)) return false;
  return (/\.(test|spec)\.\w+$/.test(path) ? TEST_OR_ASSERTION : TOP_LEVEL_TEST).test(text);
}

/** Among the tests, a member of the workspace that has test files of its own is no fixture. */
export function isExcluded({ path }: Member, { root, testFiles, files }: NodeWorkspace): boolean {
  const hasTests = testFiles.get(path)?.some((file) => isNodeTest(relativeTo(path, file)));
  return files.isExcluded(path, path !== root.path && hasTests);
}

/** The tests of the packages that run their own. No test runs both in a member and through the root's script. */
export async function testsIn(workspace: NodeWorkspace): Promise<Map<Member, PackageTests>> {
  const { root, members } = workspace;
  const rootScript = testScriptOf(root.scripts);
  const tasks = tasksOf(rootScript?.steps ?? []);
  const scripts = new Map(members.map((member) => [member, testScriptOf(member.scripts, tasks)]));
  const tests = new Map<Member, PackageTests>();
  for (const [member, script] of scripts) tests.set(member, await testsOf(member, script, workspace));

  const ofRoot = await testsOf(root, rootScript, workspace);
  const hasNoOwnStep =
    ofRoot.tests === 'guessed' || (tasks.length > 0 && rootScript && onlyFansOut(root.scripts, rootScript));
  // The inventory of a member that runs then takes the root's test files.
  if (hasNoOwnStep && [...tests.values()].some(({ tests }) => tests === 'declared')) return tests;
  for (const [member, script] of ofRoot.tests === 'declared' ? scripts : []) {
    if (runsMember(rootScript?.steps ?? [], member, script, workspace)) tests.delete(member);
  }
  return tests.set(root, ofRoot);
}

async function testsOf(member: Member, script: TestScript | null, workspace: NodeWorkspace): Promise<PackageTests> {
  const { root, manager, testFiles, files } = workspace;
  const { path, manifest, scripts } = member;
  if (isExcluded(member, workspace)) return declared(null);
  // One that cannot be parsed still has a test command, so that the package manager gets to say what is wrong.
  if (!manifest.exists && files.has(pathFrom(path, 'package.json'))) return declared(`${manager.name} test`);
  const byScripts = script && {
    testCommand: testCommandOf(manager.name, scripts, script),
    scripts: { run: script.names, all: scripts.keys },
  };
  if (byScripts && script.steps.length > 0) return { ...byScripts, tests: 'declared' };
  const byNx = member !== root && files.has(pathFrom(root.path, 'nx.json')) && nxTestCommand(member, files);
  if (byNx) return declared(byNx);
  if (byScripts) return { ...byScripts, tests: 'lint' };

  const own = (testFiles.get(path) ?? []).filter((file) => !files.isSample(file, path));
  const real = await files.where(own, holdsTest);
  if (real.length > 0 && manager.name === 'bun') return declared('bun test');
  // Tests with no command block a change, so a folder of helpers must not pass for some.
  return { tests: real.some((file) => TEST_NAME.test(file)) ? 'guessed' : 'none', testCommand: null };
}

/** The words that may name the scripts which these steps run in the packages of a workspace. */
function tasksOf(steps: string[]): string[] {
  return steps
    .filter(fansOut)
    .flatMap((step) => wordsOf(step.replace(PICKING_OPTION, '').replace(/ workspace \S+/, '')))
    .flatMap((word) => word.replace(/^--targets?=/, '').split(','))
    .filter((word) => /^\w[\w:.-]*$/.test(word) && !OF_THE_TOOL.test(word));
}

/** Whether the root's steps plainly run all of a member's tests. In doubt they do not, and the member's own run. */
function runsMember(steps: string[], member: Member, script: TestScript | null, workspace: NodeWorkspace): boolean {
  const { root, testFiles, files } = workspace;
  const forAll = steps.filter((step) => step.search(PICKING_OPTION) < 0 && !PICKING_COMMAND.test(step));
  if (script?.names.every((name) => tasksOf(forAll).includes(name))) return true;
  const own = script?.steps ?? [];
  if (own.length === 0 && (tasksOf(steps).some(isTestTask) || !testFiles.get(root.path)?.length)) return true;
  // A runner's settings may choose other files than the runner would.
  const configured = files.named(RUNNER_CONFIG).map(folderOf);
  const isConfigured = ({ path, manifest }: Member): boolean =>
    configured.includes(path) || RUNNER_FIELDS.some((key) => manifest.at(key).exists);
  if (isConfigured(root) || isConfigured(member)) return false;

  const wanted = (testFiles.get(member.path) ?? []).map((file) => relativeTo(root.path, file));
  return steps.some((step) => {
    const [runner, selection] = [runnerIn([step]), selectingWords(step)];
    if (!runner || fansOut(step) || own.some((other) => runnerIn([other]) !== runner)) return false;
    if (selection.some((word) => word.startsWith('-'))) return false;
    const searches = SEARCHES.test(runner);
    if (selection.length === 0) return searches && own.flatMap(selectingWords).length === 0;
    const isNamed = picomatch(selection.map((word) => pathFrom(word) || '**'));
    const isFound = (file: string): boolean =>
      (searches ? upFrom(file) : [file, posix.dirname(file)]).some((path) => path && isNamed(path));
    return wanted.length > 0 && wanted.every(isFound);
  });
}
