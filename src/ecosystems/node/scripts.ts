import { allOf, wordsOf } from '../../core/shell.ts';
import type { Field } from '../repository/formats.ts';

/** In order of preference. */
const TEST_SCRIPTS = ['test', 'test:unit', 'test-unit', 'unit', 'tests-only', 'test:ci', 'test:run', 'tests'];
/** Scripts that run the tests for another end than a verdict, or need what only the project's CI has. */
const SPECIAL = /watch|dev|debug|ui|update|snap|bench|perf|e2e|browser|integration/;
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
const BUILDS_A_SITE = /\b(next|nuxt|nuxi|vite|astro|ng|react-scripts|gatsby|docusaurus|vitepress) build\b/;
const NEEDS_NETWORK = /\baud(it)?\b/;
const USUAL_OUTPUT = /^(dist|build|lib|out|esm?|cjs|umd|types|\.next|\.nuxt|\.output|\.svelte-kit)([-.][^/]*)?$/;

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

/** The steps that may run tests. */
function testingSteps(scripts: Field, name: string): string[] {
  return stepsOf(scripts, name).filter(
    (step) => !LINTERS.includes(wordsOf(step)[0] ?? '') && !DOES_NOTHING.test(step) && !DRIVES_A_BROWSER.test(step),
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
  const startsRunner = (name: string): boolean => runnerIn(testingSteps(scripts, name)) !== undefined;
  const unusual = scripts.keys.filter((name) => /^test/.test(name) && !SPECIAL.test(name) && startsRunner(name));
  const name = [...preferred.filter(startsRunner), ...preferred, ...TEST_SCRIPTS, ...unusual].find(
    (each) => testingSteps(scripts, each).length > 0,
  );
  if (name) {
    const asked = [...preferred, ...ci.flatMap((line) => scriptsCalledBy(line.replace(LEAD, ''), scripts.keys))];
    const siblings = name === 'test' || preferred.includes(name) ? [] : unusual;
    const names = withFurtherScripts(scripts, name, [...asked, ...siblings]);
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

/** The main script, and each of the others that only starts runners, on tests that no earlier one has chosen. */
function withFurtherScripts(scripts: Field, main: string, others: string[]): string[] {
  const first = testingSteps(scripts, main);
  if (first.some((step) => FANS_OUT.test(step))) return [main];
  const keyOf = (step: string): string => [runnerIn([step]), ...selectingWords(step)].join(' ');
  // Bun is installed only for a project whose main script needs it.
  const isPlain = (step: string): boolean =>
    runnerIn([step]) !== undefined &&
    !NOT_PLAIN.test(step) &&
    !FANS_OUT.test(step) &&
    (!/^(bun|deno) /.test(step) || runnerIn(first) === 'bun test');
  const seen = new Set(first.map(keyOf));
  const names = [main];
  for (const name of others.filter((each) => !SPECIAL.test(each) && /^[\w:.-]+$/.test(each))) {
    const steps = testingSteps(scripts, name);
    if (!steps.every(isPlain) || steps.every((step) => seen.has(keyOf(step)))) continue;
    names.push(name);
    for (const step of steps) seen.add(keyOf(step));
  }
  return names;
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

/** Tests may import what a library's build writes. They do not import a web site. */
export function isSite(manifest: Field): boolean {
  const isImported = manifest.at('main').exists || manifest.at('exports').exists;
  return !isImported && BUILDS_A_SITE.test(manifest.at('scripts', 'build').text);
}

export function testsBuildFirst(scripts: Field): boolean {
  return /\bbuild(\s|$)/.test(`${scripts.at('pretest').text} ${scripts.at('test').text}`);
}

/** Whether an ignored entry looks like the output of a build: it has a usual name, or the manifest names it. */
export function isOutputOf(manifest: Field, entry: string): boolean {
  const path = entry.replace(/\/$/, '');
  const fields = ['main', 'module', 'types', 'exports', 'bin', 'files'].map((key) => manifest.at(key).value);
  const text = JSON.stringify([fields, stepsOf(manifest.at('scripts'), buildScriptOf(manifest) ?? 'prepare')]);
  const named = wordsOf(text).map((word) => word.replace(/^\.\//, ''));
  return USUAL_OUTPUT.test(path) || named.some((word) => word === path || word.startsWith(`${path}/`));
}
