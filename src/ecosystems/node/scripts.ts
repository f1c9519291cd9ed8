import { allOf, wordsOf } from '../../core/shell.ts';
import type { Field } from '../repository/formats.ts';
import { isNodeTest } from './test-paths.ts';

/** In order of preference. */
const TEST_SCRIPTS = ['test', 'test:unit', 'test-unit', 'unit', 'tests-only', 'test:ci', 'test:run', 'tests'];
/** Scripts that run the tests for another end than a verdict. The inventory catches any tests that only they run. */
const SPECIAL = /(^|[:._-])(watch|dev|debug|ui|update|snap(shots?)?|bench(marks?)?|perf)($|[:._-])/;
/** A package manager's own commands, which run no script of that name. For npm, that is all but a few. */
const OWN_COMMAND = /^npm (?!(-\S+ )*(run|test|start)\b)|^\w+ (install|i|add)( |$)/;
const CALLS_SCRIPT = /^(?:npm|pnpm|yarn|bun|node --run)(?: run(?:-script)?| -s| --silent| --if-present)* ([\w:.-]+)/;
/** pnpm runs every script whose name matches a pattern. */
const CALLS_BY_PATTERN = /^pnpm (?:run )?(?:--\S+ )*["']?\/\^([\w:-]+)(?:\.[*+])?\//;
const CALLS_SCRIPTS = /^(npm-run-all2?|run-[sp]|concurrently) /;
/** What may stand before a step's program. */
const LEAD = /^(\(|\w+=\S* +|(npx|bunx|cross-env|(pnpm|yarn|npm) exec) +(--?\S* +)*)+/;
export const LINTERS =
  `eslint standard semistandard ts-standard xo prettier biome oxlint jshint jslint jscs tslint stylelint
  markdownlint markdownlint-cli2 remark tsc vue-tsc flow publint attw knip cspell`.split(/\s+/);
const DOES_NOTHING = /^(echo|exit|true|:)( |$)/;
/** These need a browser and a running site, which only the project's own CI knows how to provide. */
const DRIVES_A_BROWSER = /^(playwright test|cypress|wdio|nightwatch|testcafe)\b/;
const RUNNER = /\b(jest|vitest|mocha|ava|tape?|borp|uvu|jasmine|karma|bun test)\b|(?<= )--test\b/;
/** The options of runners that choose tests. */
const SELECTS =
  /^(-[cgt]|--(config|projects?|selectProjects|dir|root(Dir)?|roots|workspace|spec|grep|shard|exclude|ignore|test[A-Z]\w+|test-\w+-pattern))(=|$)/;
/** Other options whose value may be the next word. */
const TAKES_VALUE = /^(-[rR]|--(require|import|loader|(test-)?reporters?|timeout|maxWorkers|env(ironment)?))$/;
const NOT_PLAIN =
  /\bkarma\b| --(watch(All)?|ui|browser|inspect(-brk)?|update(Snapshot)?)(?!=false)\b| -u\b| (watch|bench)\b/;
const FANS_OUT =
  /^((yarn|pnpm|bun) )?(turbo|nx|lerna|wsrun|ultra)\b|^(npm|pnpm|bun)\b.* (-r|--recursive|recursive|-F|--filter|-ws?|--ws|--workspaces?)\b|^yarn workspaces?\b/;
const BUILDS = /\b(build|compile|tsc|generate)\b/;
const NEEDS_NETWORK = /\baud(it)?\b/;

/** The commands that a script comes to, with the package's other scripts that it calls written out. */
export function stepsOf(scripts: Field, name: string, seen = new Set<string>()): string[] {
  if (seen.has(name)) return [];
  seen.add(name);
  const steps = scripts.at(name).text.split(/&&|\|\||[;&]/);
  return steps.flatMap((whole) => {
    const step = whole.trim().replace(LEAD, '');
    const called = fansOut(step) || step.startsWith('bun test') ? [] : scriptsCalledBy(step, scripts.keys);
    return called.length > 0 ? called.flatMap((other) => stepsOf(scripts, other, seen)) : step || [];
  });
}

export function scriptsCalledBy(step: string, names: string[]): string[] {
  if (OWN_COMMAND.test(step)) return [];
  const prefix = CALLS_BY_PATTERN.exec(step)?.[1];
  if (prefix) return names.filter((name) => name.startsWith(prefix));
  const patterns = CALLS_SCRIPTS.test(step) ? wordsOf(step).slice(1) : (CALLS_SCRIPT.exec(step)?.slice(1) ?? []);
  const matches = (name: string, pattern: string): boolean =>
    pattern.endsWith('*') ? name.startsWith(pattern.replace(/\*+$/, '')) : name === pattern;
  return names.filter((name) => patterns.some((pattern) => matches(name, pattern.replace(/^(npm|pnpm|yarn):/, ''))));
}

function isLinter(step: string): boolean {
  return LINTERS.includes(wordsOf(step)[0] ?? '');
}

/** The steps that may run tests. */
function testingSteps(scripts: Field, name: string): string[] {
  return stepsOf(scripts, name).filter(
    (step) => !isLinter(step) && !DOES_NOTHING.test(step) && !DRIVES_A_BROWSER.test(step),
  );
}

export interface TestScript {
  /** The scripts to run, the main one first. */
  names: string[];
  /** Their steps that may run tests. There are none where they only lint, or need a browser. */
  steps: string[];
}

/** `tasks` are the words by which the workspace's root runs scripts in its packages. */
export function testScriptOf(scripts: Field, tasks: string[] = []): TestScript | null {
  const startsRunner = (name: string): boolean => testingSteps(scripts, name).some(startsTests);
  const unusual = scripts.keys.filter((name) => /^test/.test(name) && !SPECIAL.test(name) && startsRunner(name));
  const asked = tasks.filter((name) => scripts.at(name).text && name !== buildScriptOf(scripts));
  const main = [...asked.filter(startsRunner), ...asked.filter(isTestTask), ...TEST_SCRIPTS, ...unusual].find(
    (name) => testingSteps(scripts, name).length > 0,
  );
  const testing = main ? withFurtherScripts(scripts, main, unusual) : [];

  const checks = stepsOf(scripts, 'test');
  const isPlaceholder = scripts.at('test').text.includes('no test specified');
  const runsTest = checks.length > 0 && (main ? checks.every(isLinter) : !isPlaceholder);
  const names = [
    ...new Set([
      ...testing,
      ...asked.filter((name) => name !== 'test' || !isPlaceholder),
      ...(runsTest ? ['test'] : []),
    ]),
  ];
  return names.length > 0 ? { names, steps: main ? names.flatMap((name) => testingSteps(scripts, name)) : [] } : null;
}

export function isTestTask(name: string): boolean {
  return /^(test|unit)/.test(name);
}

/** Whether the step runs something in the packages of a workspace. */
export function fansOut(step: string): boolean {
  return FANS_OUT.test(step);
}

/** Whether the scripts of a workspace's root come to nothing but its members' scripts, and a build that setup runs. */
export function onlyFansOut(scripts: Field, { names }: TestScript): boolean {
  const built = buildFansOut(scripts) ? [] : buildSteps(scripts);
  const steps = names.flatMap((name) => stepsWithHooks(scripts, name)).filter((step) => !DOES_NOTHING.test(step));
  return steps.every((step) => (fansOut(step) ? !/ exec /.test(step) : built.includes(step)));
}

/** With those of the scripts that the package manager runs before and after it. */
function stepsWithHooks(scripts: Field, name: string): string[] {
  return [`pre${name}`, name, `post${name}`].flatMap((each) => stepsOf(scripts, each));
}

function startsTests(step: string): boolean {
  return RUNNER.test(step) || (/^(node|tsx|ts-node) /.test(step) && wordsOf(step).some(isNodeTest));
}

/** The main script, and each of the others that only builds and runs tests, which no earlier one has chosen. */
function withFurtherScripts(scripts: Field, main: string, others: string[]): string[] {
  const earlier = testingSteps(scripts, main);
  // Bun is installed only for a project whose main script needs it.
  const canRun = (step: string): boolean =>
    (startsTests(step) || BUILDS.test(step)) &&
    !NOT_PLAIN.test(step) &&
    !fansOut(step) &&
    (!/^(bun|deno) /.test(step) || runnerIn(earlier) === 'bun test');
  const addsTests = (step: string): boolean => startsTests(step) && !earlier.some((other) => covers(other, step));
  const names = [main];
  for (const name of others.filter((each) => !SPECIAL.test(each) && /^[\w:.-]+$/.test(each))) {
    const steps = testingSteps(scripts, name);
    if (!steps.every(canRun) || !steps.some(addsTests)) continue;
    names.push(name);
    earlier.push(...steps);
  }
  return names;
}

/** Whether one step plainly runs the tests that another would. */
function covers(step: string, other: string): boolean {
  const [runner, chosen, wanted] = [runnerIn([other]), selectingWords(step), selectingWords(other)];
  if (!runner) return step === other;
  if (fansOut(step)) return wanted.length === 0;
  // To Jest and Vitest, a path only narrows what they would find without it.
  const narrows = /jest|vitest/.test(runner) && chosen.length === 0 && !wanted.some((word) => word.startsWith('-'));
  return runnerIn([step]) === runner && (narrows || chosen.join() === wanted.join());
}

/** The words by which a step tells its runner which tests to run: paths, and the options that choose. */
export function selectingWords(step: string): string[] {
  const match = RUNNER.exec(step);
  const words = match ? wordsOf(step.slice(match.index + match[0].length).replace(/^\S*( run\b)?/, '')) : [];
  return words.filter((word, at) =>
    word.startsWith('-') ? SELECTS.test(word) : !TAKES_VALUE.test(words[at - 1] ?? ''),
  );
}

export function runnerIn(steps: string[]): string | undefined {
  return RUNNER.exec(steps.join('\n'))?.[0];
}

/** One line for each script, so that every one runs even after another has failed. */
export function testCommandOf(manager: string, scripts: Field, { names }: TestScript): string {
  return names.map((name) => scriptCommand(manager, scripts, name)).join('\n');
}

export function scriptCommand(manager: string, scripts: Field, name: string): string {
  // `bun test` is Bun's own runner, and not the script.
  if (name !== 'test' || manager === 'bun') return `${manager} run ${name}`;
  if (manager !== 'npm' || !NEEDS_NETWORK.test(scripts.at('posttest').text)) return `${manager} test`;
  return allOf(scripts.at('pretest').text && 'npm run pretest', 'npm test --ignore-scripts') ?? '';
}

export function buildScriptOf(scripts: Field): string | undefined {
  return ['build', 'compile'].find((name) => scripts.at(name).text);
}

function buildSteps(scripts: Field): string[] {
  return stepsOf(scripts, buildScriptOf(scripts) ?? '');
}

export function buildFansOut(scripts: Field): boolean {
  return buildSteps(scripts).some(fansOut);
}

/** Whether `test` runs every step of the build anyway. */
export function testsBuildFirst(scripts: Field): boolean {
  const run = ['pretest', 'test'].flatMap((name) => stepsOf(scripts, name));
  return buildSteps(scripts).every((step) => run.includes(step));
}
