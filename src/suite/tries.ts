import type { TestCase, TestStatus } from '../ecosystems/reports/report.ts';
import { type Observation, ranToItsEnd } from './observation.ts';

/** What one run showed of one test. */
export interface Try {
  /**
   * `blocked`: its file or package failed as a whole. `gone`: the run had every chance to report it, and did not.
   * `missing`: the run was cut short, or may have failed to select it.
   */
  status: TestStatus | 'blocked' | 'gone' | 'missing';
  /** Its own entry, or that of the failure which blocked it. */
  entry?: TestCase;
  run: Observation;
  /** The same for runs that selected the same tests, and null for a run of the whole command. */
  selection: string | null;
}

interface Index {
  byKey: Map<string, TestCase>;
  failedScopes: Map<string, TestCase>;
  enteredScopes: Set<string>;
  /** The tests and files that were selected. */
  asked: Set<string>;
  selection: string | null;
}

const indexes = new WeakMap<Observation, Index>();

/** A run's tests, each under a key that is the same in every run of the same test files. */
export function keyedTests(run: Observation): Map<string, TestCase> {
  return indexOf(run).byKey;
}

/** Null when the run was not asked for that test. */
export function tryIn(run: Observation, key: string, test: TestCase): Try | null {
  const { byKey, failedScopes, asked, selection } = indexOf(run);
  const own = byKey.get(key);
  if (own) return { status: own.status, entry: own, run, selection };
  const isFileAsked = asked.has(test.file ?? '');
  if (run.select && !isFileAsked && !asked.has(fullName(test))) return null;

  const blocker = scopesAround(test)
    .map((scope) => failedScopes.get(scope))
    .find(Boolean);
  if (blocker) return { status: 'blocked', entry: blocker, run, selection };
  // A file that loads has no entry of its own: its tests show that it did.
  if (test.wholeScope && hasEntered(run, test)) return { status: 'passed', run, selection };
  const hadItsChance = ranToItsEnd(run) && (!run.select || (isFileAsked && hasEntered(run, test)));
  return { status: hadItsChance ? 'gone' : 'missing', run, selection };
}

/** Whether the run reports any test of the same file, class or package. */
export function hasEntered(run: Observation, { scope }: TestCase): boolean {
  return indexOf(run).enteredScopes.has(scope);
}

export const hasPassed = ({ status }: Try): boolean => status === 'passed';
export const hasFailed = ({ status }: Try): boolean => status === 'failed';
export const hasRun = (each: Try): boolean => hasPassed(each) || hasFailed(each);
/** The project skips it, or does not have it. */
export const isLeftOut = ({ status }: Try): boolean => status === 'skipped' || status === 'gone';

export function countOf(tries: Try[], status: Try['status']): number {
  return tries.filter((each) => each.status === status).length;
}

export function fullName({ scope, name }: TestCase): string {
  return `${scope}\0${name}`;
}

/** Its scope, the module of a Python class, and its file. */
function scopesAround({ scope, file }: TestCase): string[] {
  const className = /\.[A-Z]\w*$/.exec(scope);
  return [scope, ...(className ? [scope.slice(0, className.index)] : []), ...(file ? [file] : [])];
}

function indexOf(run: Observation): Index {
  const known = indexes.get(run);
  if (known) return known;
  const { tests = [], files = [] } = run.select ?? {};
  const asked = new Set([...tests.map(fullName), ...files]);
  const index: Index = {
    byKey: new Map(),
    failedScopes: new Map(),
    enteredScopes: new Set(),
    asked,
    selection: run.select ? [...asked].join('\n') : null,
  };
  const namesakes = new Map<string, number>();
  for (const test of run.tests ?? []) {
    const name = fullName(test);
    const ordinal = namesakes.get(name) ?? 0;
    namesakes.set(name, ordinal + 1);
    index.byKey.set(`${name}\0${ordinal}`, test);
    if (test.wholeScope && test.status === 'failed') index.failedScopes.set(test.scope, test);
    else for (const scope of scopesAround(test)) index.enteredScopes.add(scope);
  }
  indexes.set(run, index);
  return index;
}
