import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeChange } from '../../src/suite/judge.ts';
import { provingTests, sortTests } from '../../src/suite/sort-tests.ts';
import { propertyRuns } from '../support/properties.ts';

const STATUS = { '+': 'passed', '-': 'failed', '?': 'skipped', '!': 'failed' };

/** "+a -f:b ?c !f": a passes, b in file f fails, c is skipped, and f does not load. */
function run(text, more = {}) {
  const tests = text.split(' ').map((word) => {
    const [name, scope = word[0] === '!' ? name : ''] = word.slice(1).split(':').reverse();
    return { name, scope, status: STATUS[word[0]], wholeScope: word[0] === '!' };
  });
  return { exitCode: /[-!]/.test(text) ? 1 : 0, tests, ...more };
}

const SILENT_FAILURE = { exitCode: 1, tests: null };

function verdict(runs, { stale = null, weakens = false } = {}) {
  const status = judgeChange(runs, sortTests(runs), { stale, weakens, edited: new Set() });
  return status.problem?.reason ?? status.kind;
}

function lists(runs) {
  const { excused: _, ...sorted } = sortTests(runs);
  const filled = Object.entries(sorted).filter(([, tests]) => tests.length > 0);
  return Object.fromEntries(filled.map(([kind, tests]) => [kind, tests.map(({ name }) => name).join(' ')]));
}

test.each([
  ['one name in two files', '-f:a +g:a', '+f:a -g:a', { broken: 'a' }],
  ['a second failure of a repeated name', '-a +a', '-a -a', { broken: 'a', preexisting: 'a' }],
  ['a repeated name whose failure moves', '-a +a', '+a -a', { broken: 'a' }],
  ['a namesake added before an old failure', '-a +b', '+a -a +b', { preexisting: 'a' }],
  ['one namesake fewer', '+a +a', '+a', { removed: 'a' }],
  ['an old failure in a renamed file', '-f:a +f:b', '-g:a +g:b', { preexisting: 'a' }],
  ['a failure in a new file, named like an old one', '-f:a +f:b', '-f:a +f:b -g:a', { broken: 'a', preexisting: 'a' }],
  ['a test that was skipped on base', '?a +b', '-a +b', { broken: 'a' }],
  ['a load error', '+f:a +g:b', '!f +g:b', { broken: 'f' }],
  ["a load error above a module's classes", '+m.TestA:a +g:b', '!m +g:b', { broken: 'm' }],
  ['a failure in a file that did not load on base', '!f +g:b', '-f:a +g:b', {}],
])('%s', (_, base, head, expected) => {
  expect(lists({ base: run(base), head: run(head), rerun: run(head) })).toEqual(expected);
});

test.each([
  ['another test fails each time', { head: run('-a +b'), rerun: run('+a -b') }, 'intact'],
  ['a file loads the second time', { head: run('!f -b'), rerun: run('+f:a -b'), base: run('+f:a -b') }, 'intact'],
  [
    'a flaky test hides a failing step',
    { head: run('-a'), rerun: run('+a', { exitCode: 1 }), base: run('+a') },
    'broken',
  ],
  ['head crashes with no report', { head: SILENT_FAILURE, rerun: SILENT_FAILURE, base: run('+a') }, 'broken'],
  [
    'so it does, and base has a failure',
    { head: SILENT_FAILURE, rerun: SILENT_FAILURE, base: run('+a -b') },
    'tests-unreadable',
  ],
  ['base fails with no report', { head: run('+a -b'), rerun: run('+a -b'), base: SILENT_FAILURE }, 'tests-unreadable'],
  [
    'head fails as base does, with fewer tests',
    { head: run('+a -b'), rerun: run('+a -b'), base: run('+a -b +c') },
    'tests-unreadable',
  ],
  ['every test fails on both sides', { head: run('-a'), rerun: run('-a'), base: run('-a') }, 'no-tests'],
  ['the change mends the suite', { head: run('+a'), base: SILENT_FAILURE }, 'intact'],
])('%s', (_, runs, expected) => expect(verdict(runs)).toBe(expected));

test('both sides bailing out at the same failure excuses nothing', () => {
  const bailed = run('+a -b', { gap: 'it bails out' });
  expect(verdict({ head: bailed, rerun: bailed, base: bailed })).toBe('tests-unreadable');
});

test.each([
  ['a failure', '+a +b', run('-a +b'), ['a']],
  ['a file that does not load', '+f:old +f:new', run('!f'), ['new']],
  ['such a file with no new test', '+f:old', run('!f'), ['f']],
  ['a build that fails', '+old +new', SILENT_FAILURE, ['new']],
  ['nothing that a crash kept from running', '+f:a +g:new', run('!f', { gap: 'crash' }), ['f']],
  ['nothing that fails on head too', '-a +b', run('-a +b'), []],
])('proving tests: %s', (_, head, overBase, expected) => {
  expect(provingTests(run(head), overBase, ({ name }) => name === 'new').map(({ name }) => name)).toEqual(expected);
});

describe('for any runs', () => {
  const anyTest = fc.record({
    name: fc.constantFrom('a', 'b', 'c'),
    scope: fc.constantFrom('f', 'g'),
    status: fc.constantFrom('passed', 'passed', 'failed', 'skipped'),
  });
  const anyRun = fc.record({
    exitCode: fc.constantFrom(0, 1),
    tests: fc.option(fc.array(anyTest, { maxLength: 6 })),
    gap: fc.constantFrom(undefined, undefined, undefined, 'a gap'),
  });
  const holds = (check) => fc.assert(fc.property(anyRun, anyRun, anyRun, check), propertyRuns);
  const failing = ({ tests }) => tests?.filter(({ status }) => status === 'failed') ?? [];

  test('a change that behaves as base does is never blamed', () =>
    holds((same) => {
      expect(verdict({ head: same, rerun: same, base: same })).not.toBe('broken');
    }));

  test('a repeated failure over a green base never passes', () =>
    holds((head, base) => {
      fc.pre(head.exitCode !== 0 || failing(head).length > 0);
      const green = { exitCode: 0, tests: base.tests?.filter(({ status }) => status !== 'failed') ?? null };
      expect(verdict({ head, rerun: head, base: green })).toBe('broken');
    }));

  test('no more failures are excused than base has', () =>
    holds((head, rerun, base) => {
      expect(sortTests({ head, rerun, base }).preexisting.length).toBeLessThanOrEqual(failing(base).length);
    }));

  test('a stale base excuses nothing', () =>
    holds((head, base) => {
      fc.pre(failing(head).length > 0);
      expect(verdict({ head, rerun: head, base }, { stale: 'it is stale' })).not.toBe('intact');
    }));

  test('incomplete results never pass', () =>
    holds((head, rerun, base) => {
      expect(verdict({ head: { ...head, gap: 'cut' }, rerun: { ...rerun, gap: 'cut' }, base })).not.toBe('intact');
    }));

  test('a green rerun is never blamed', () =>
    holds((head, base) => {
      const reportsLessThanBase = base.tests?.length > 0;
      expect(verdict({ head, rerun: { exitCode: 0, tests: null }, base })).toBe(
        reportsLessThanBase ? 'no-tests' : 'intact',
      );
    }));
});

test('200,000 tests of one name are sorted', () => {
  const many = (count, status) => Array.from({ length: count }, () => ({ name: 'equal', scope: '', status }));
  const head = { exitCode: 1, tests: [...many(199_000, 'passed'), ...many(1000, 'failed')] };
  const base = { exitCode: 1, tests: [...many(1, 'failed'), ...many(150_000, 'passed')] };
  const { broken, preexisting } = sortTests({ head, rerun: head, base });
  expect([broken.length, preexisting.length]).toEqual([999, 1]);
});
