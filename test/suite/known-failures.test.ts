import { expect, test } from 'vitest';
import { parseYamlAsText } from '../../src/core/settings/yaml.ts';
import { entriesFor, knownFailureMatcher } from '../../src/suite/known-failures.ts';

test.each([
  ['test_saves[a,b]', true],
  ['tests/test_db.py::test_saves[a,b]', true],
  ['api/tests/test_db.py', true],
  ['./tests/', true],
  ['**/test_d*.py', true],
  ['test_saves', false],
  ['tests/test_d', false],
])('the known failure "%s" matches: %s', (entry, matches) => {
  const test = { name: 'test_saves[a,b]', scope: 'tests.test_db', file: 'api/tests/test_db.py' };
  expect(knownFailureMatcher([entry], 'api')(test)).toBe(matches);
});

test.each(['opens at 9:00\u202fAM', 'costs 1\u00a0000', 'two\nlines', 'ends in a space ', 'a\u200bb', 'cafe\u0301'])(
  'the name %j matches its entry, pasted as it is or as Refuter gives it',
  (name) => {
    const failing = { name, scope: '' };
    const pasted = parseYamlAsText(`- ${JSON.stringify(name)}`);
    expect(knownFailureMatcher(pasted, '')(failing)).toBe(true);
    expect(knownFailureMatcher([entriesFor([failing], [failing], '')(failing)], '')(failing)).toBe(true);
  },
);

test("a name that starts with ! accepts no other test's file", () => {
  expect(knownFailureMatcher(['!important wins'], '')({ name: 'a', scope: '', file: 'test/db.js' })).toBe(false);
});

test('an entry accepts no more than has to be accepted', () => {
  const inFile = (file, ...names) => names.map((name) => ({ name, scope: file, file }));
  const [db, cart] = [inFile('db.js', 'reads', 'writes'), inFile('cart.js', 'adds', 'reads', 'sums')];
  const failing = [...db, ...cart.slice(0, 2)];
  expect(failing.map(entriesFor(failing, [...db, ...cart], ''))).toEqual(['db.js', 'db.js', 'adds', 'cart.js::reads']);
});

test.each([
  ['test', ''],
  ['**', ''],
  ['works', 'test'],
])('the name "%s" in the project "%s" goes with its file, since alone it would accept more', (name, folder) => {
  const [failing, other] = [name, 'other'].map((each) => ({ name: each, scope: '', file: 'test/a.js' }));
  expect(entriesFor([failing], [failing, other], folder)(failing)).toBe(`test/a.js::${name}`);
});
