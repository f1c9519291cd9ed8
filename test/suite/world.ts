// A made-up project whose tests behave as they are told to, played through the suite's pure functions.
import { Unfinished } from '../../src/core/errors.ts';
import { compare } from '../../src/suite/compare.ts';
import { knownFailureMatcher } from '../../src/suite/known-failures.ts';
import { nextRuns } from '../../src/suite/next-runs.ts';
import { LISTS, outcomeOf } from '../../src/suite/project-outcome.ts';
import { NO_TEST_EDITS } from '../../src/suite/test-change.ts';

const MOST_RUNS = 400;

/** A seeded stream of numbers from 0 to 1. */
export function randomFrom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
  };
}

/**
 * `files` is a list of `{path, edited, unloadable: [tree], tests: [{name, on: {tree: behaviour}}]}`. A behaviour is pass,
 * fail, hang, skip, absent, polluted (fails only in the whole suite), or a chance of failing. `failingSteps` are the trees
 * on which a step that names no test fails.
 */
export function play(world, random = Math.random, mostRuns = MOST_RUNS) {
  const { files, known = [], isOneCommit = false } = world;
  const edited = files.filter((file) => file.edited).map(({ path }) => path);
  const change = {
    ...NO_TEST_EDITS,
    ...{ command: 'test', base: isOneCommit ? 'same' : 'other', oldFiles: edited, newFiles: edited },
    oldTrees: new Map(edited.length > 0 ? [['old-tests', edited]] : []),
    isKnownFailure: knownFailureMatcher(known, ''),
    passedInCi: () => false,
  };
  const observations = [];
  let planned = isOneCommit ? [{ tree: 'head' }] : [{ tree: 'head' }, { tree: 'base' }];
  for (;;) {
    for (const run of planned) observations.push({ ...run, ...perform(run, world, random) });
    const comparison = compare(observations, change);
    planned = nextRuns(comparison, change);
    if (planned.length > 0 && observations.length < mostRuns) continue;

    const interruption = planned.length > 0 ? new Unfinished('timeout', 'Out of time.') : undefined;
    const project = { name: '.', path: '', testCommand: 'test', testFiles: { base: [], head: [] } };
    const outcome = outcomeOf({ comparison, change, skip: [], interruption }, project);
    const { refutation, problem, questions, notTested, hasPassed } = outcome;
    const passes = !refutation && !problem && questions.length + notTested.length === 0 && hasPassed;
    const filled = LISTS.filter((list) => outcome[list].length > 0);
    const lists = Object.fromEntries(filled.map((list) => [list, outcome[list].map(({ name }) => name)]));
    return { ...outcome, observations, passes, lists, ended: planned.length === 0 };
  }
}

function perform({ tree, select }, world, random) {
  const { files, selectable = true, wholeRunMs = 600_000, failingSteps = [] } = world;
  const tests = [];
  const durationMs = select ? 500 : wholeRunMs;
  for (const { path, unloadable = [], tests: own } of files) {
    const report = (name, fields) =>
      tests.push({
        name,
        scope: path,
        file: path,
        ...(selectable && { selector: { runner: 'r', id: name } }),
        ...fields,
      });
    const asked = select?.tests.filter(({ scope }) => scope === path) ?? [];
    const isAll = !select || select.files.includes(path) || asked.some(({ wholeScope }) => wholeScope);
    if (!isAll && asked.length === 0) continue;
    if (unloadable.includes(tree)) {
      report(path, { status: 'failed', wholeScope: true, message: 'It does not load.' });
      continue;
    }
    for (const { name, on } of own.filter(({ name }) => isAll || asked.some((test) => test.name === name))) {
      const fields = outcome(on[tree], Boolean(select), random);
      if (fields) report(name, fields);
      if (fields?.hung)
        return { tests, commandFailed: false, stopped: 'timeout', whyIncomplete: 'it was stopped', durationMs };
    }
  }
  return { tests, commandFailed: failingSteps.includes(tree), durationMs };
}

function outcome(behaviour, isAlone, random) {
  const [passed, failed] = [{ status: 'passed' }, { status: 'failed', message: 'one is not two' }];
  if (typeof behaviour === 'number') return random() < behaviour ? failed : passed;
  return {
    pass: passed,
    fail: failed,
    hang: { status: 'failed', hung: true },
    skip: { status: 'skipped' },
    polluted: isAlone ? passed : failed,
  }[behaviour];
}

/** A test that the change leaves alone, so that it behaves by the source alone. */
export const unchanged = (name, base, head) => ({ name, on: { base, head, 'old-tests': head, 'new-tests': base } });

/** One test beside another that always passes. */
export const alongside = (test, fields = {}) => [
  { path: 'a', tests: [unchanged('fine', 'pass', 'pass'), test], ...fields },
];
