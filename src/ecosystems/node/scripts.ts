import { allOf, wordsOf } from '../../core/shell.ts';
import type { Field } from '../repository/formats.ts';
import { isTestFile } from '../repository/layout.ts';

/** In order of preference. */
const TEST_SCRIPTS = ['test', 'test:unit', 'test-unit', 'unit', 'tests-only', 'test:ci', 'test:run', 'tests'];
/** Scripts that run the tests for another end than a verdict. The inventory catches any tests that only they run. */
const SPECIAL = /(^|[:._-])(watch|dev|debug|ui|update|snap(shots?)?|bench(marks?)?|perf)($|[:._-])/;
const CALLS_SCRIPT = /^(?:npm|pnpm|yarn|bun)(?: run(?:-script)?| -s| --silent| --if-present)* ([\w:.-]+)/;
/** pnpm runs every script whose name matches a pattern. */
const CALLS_BY_PATTERN = /^pnpm (?:run )?(?:--\S+ )*["']?\/\^([\w:-]+)(?:\.[*+])?\//;
const CALLS_SCRIPTS = /^(npm-run-all2?|run-[sp]|concurrently) /;
/** What may stand before a step's program. */
const LEAD = /^(\(|\w+=\S* +|(npx|bunx|cross-env|(pnpm|yarn|npm) exec) +(--?\S* +)*)+/;
const LINTERS = `eslint standard semistandard ts-standard xo prettier biome oxlint jshint jslint jscs tslint stylelint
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
    const called = FANS_OUT.test(step) || step.startsWith('bun test') ? [] : scriptsCalledBy(step, scripts.keys);
    return called.length > 0 ? called.flatMap((other) => stepsOf(scripts, other, seen)) : step || [];
  });
}

function scriptsCalledBy(step: string, names: string[]): string[] {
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
  /** It runs no test that can work here: only linters, or a browser. */
  isLint: boolean;
  /** Its steps that run a script in the packages of a workspace. */
  fanOut: string[];
  /** Its steps that run tests themselves. */
  own: string[];
}

/** `preferred` are the scripts that the workspace's root runs in its packages, and `ci` the workflows' lines here. */
export function testScriptOf(scripts: Field, preferred: string[] = [], ci: string[] = []): TestScript | null {
  const startsRunner = (name: string): boolean => testingSteps(scripts, name).some(startsTests);
  const unusual = scripts.keys.filter((name) => /^test/.test(name) && !SPECIAL.test(name) && startsRunner(name));
  const name = [...preferred.filter(startsRunner), ...preferred, ...TEST_SCRIPTS, ...unusual].find(
    (each) => testingSteps(scripts, each).length > 0,
  );
  if (name) {
    const asked = [...preferred, ...ci.flatMap((line) => scriptsCalledBy(line.replace(LEAD, ''), scripts.keys))];
    const checks = stepsOf(scripts, 'test');
    const onlyLints = checks.length > 0 && checks.every(isLinter);
    const names = [...withFurtherScripts(scripts, name, [...asked, ...unusual]), ...(onlyLints ? ['test'] : [])];
    const steps = names.flatMap((each) => testingSteps(scripts, each));
    const fanOut = steps.filter((step) => FANS_OUT.test(step));
    const others = steps.filter((step) => !FANS_OUT.test(step));
    const isBuild = (step: string): boolean => BUILDS.test(step) && !/test/.test(step) && !runnerIn([step]);
    return {
      names,
      isLint: false,
      fanOut: fanOut.filter((step) => !isBuild(step)),
      own: fanOut.length > 0 ? others.filter((step) => !isBuild(step)) : others,
    };
  }
  const exists = scripts.at('test').text && !scripts.at('test').text.includes('no test specified');
  return exists ? { names: ['test'], isLint: true, fanOut: [], own: [] } : null;
}

function startsTests(step: string): boolean {
  return RUNNER.test(step) || (/^(node|tsx|ts-node) /.test(step) && wordsOf(step).some(isTestFile));
}

/** The main script, and each of the others that only builds and runs tests, which no earlier one has chosen. */
function withFurtherScripts(scripts: Field, main: string, others: string[]): string[] {
  const earlier = testingSteps(scripts, main);
  // Bun is installed only for a project whose main script needs it.
  const canRun = (step: string): boolean =>
    (startsTests(step) || BUILDS.test(step)) &&
    !NOT_PLAIN.test(step) &&
    !FANS_OUT.test(step) &&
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
  if (FANS_OUT.test(step)) return wanted.length === 0;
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

function scriptCommand(manager: string, scripts: Field, name: string): string {
  // `bun test` is Bun's own runner, and not the script.
  if (name !== 'test' || manager === 'bun') return `${manager} run ${name}`;
  if (manager !== 'npm' || !NEEDS_NETWORK.test(scripts.at('posttest').text)) return `${manager} test`;
  return allOf(BUILDS.test(scripts.at('pretest').text) && 'npm run pretest', 'npm test --ignore-scripts') ?? '';
}

export function buildScriptOf(manifest: Field): string | undefined {
  return ['build', 'compile'].find((name) => manifest.at('scripts', name).text);
}

export function buildFansOut(manifest: Field): boolean {
  return stepsOf(manifest.at('scripts'), buildScriptOf(manifest) ?? '').some((step) => FANS_OUT.test(step));
}

/** Whether `test` runs every step of the build anyway. */
export function testsBuildFirst(manifest: Field): boolean {
  const scripts = manifest.at('scripts');
  const run = ['pretest', 'test'].flatMap((name) => stepsOf(scripts, name));
  return stepsOf(scripts, buildScriptOf(manifest) ?? '').every((step) => run.includes(step));
}
