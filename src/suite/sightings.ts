import type { TestCase, TestStatus } from '../ecosystems/reports/report.ts';
import type { Observation } from './observation.ts';

/** What one run showed of one test. */
export interface Sighting {
  /** `blocked`: its file or package failed as a whole. `absent`: the run should have had it, and does not mention it. */
  status: TestStatus | 'blocked' | 'absent';
  /** Its own entry, or that of the failure which blocked it. */
  entry?: TestCase;
  observation: Observation;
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
export function keyedTests(observation: Observation): Map<string, TestCase> {
  return indexOf(observation).byKey;
}

/** Null when the run was not asked for that test. */
export function sight(key: string, test: TestCase, observation: Observation): Sighting | null {
  const { byKey, failedScopes, asked } = indexOf(observation);
  const own = byKey.get(key);
  if (own) return { status: own.status, entry: own, observation };
  if (observation.select && !asked.has(fullName(test)) && !asked.has(test.file ?? '')) return null;

  const blocker = scopesAround(test)
    .map((scope) => failedScopes.get(scope))
    .find(Boolean);
  // A file that loads has no entry of its own: its tests show that it did.
  if (test.wholeScope && !blocker && hasEntered(observation, test)) return { status: 'passed', observation };
  return blocker ? { status: 'blocked', entry: blocker, observation } : { status: 'absent', observation };
}

/** Whether the run reports any test of the same file, class or package. */
export function hasEntered(observation: Observation, { scope }: TestCase): boolean {
  return indexOf(observation).enteredScopes.has(scope);
}

/** The same for runs that selected the same tests, and null for a run of the whole command. */
export function selectionOf(observation: Observation): string | null {
  return indexOf(observation).selection;
}

export function fullName({ scope, name }: TestCase): string {
  return `${scope}\0${name}`;
}

/** Its scope, the module of a Python class, and its file. */
function scopesAround({ scope, file }: TestCase): string[] {
  const className = /\.[A-Z]\w*$/.exec(scope);
  return [scope, ...(className ? [scope.slice(0, className.index)] : []), ...(file ? [file] : [])];
}

function indexOf(observation: Observation): Index {
  const known = indexes.get(observation);
  if (known) return known;
  const { tests = [], files = [] } = observation.select ?? {};
  const asked = new Set([...tests.map(fullName), ...files]);
  const index: Index = {
    byKey: new Map(),
    failedScopes: new Map(),
    enteredScopes: new Set(),
    asked,
    selection: observation.select ? [...asked].join('\n') : null,
  };
  const namesakes = new Map<string, number>();
  for (const test of observation.tests ?? []) {
    const name = fullName(test);
    const ordinal = namesakes.get(name) ?? 0;
    namesakes.set(name, ordinal + 1);
    index.byKey.set(`${name}\0${ordinal}`, test);
    if (test.wholeScope && test.status === 'failed') index.failedScopes.set(test.scope, test);
    else for (const scope of scopesAround(test)) index.enteredScopes.add(scope);
  }
  indexes.set(observation, index);
  return index;
}
