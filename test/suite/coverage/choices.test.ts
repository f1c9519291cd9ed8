import { expect, test } from 'vitest';
import { rebuildFor } from '../../../src/suite/coverage/rebuild.ts';
import { ownTestsOf, passesAsBefore, stagesOf } from '../../../src/suite/coverage/stages.ts';
import { staleBuilds } from '../../../src/suite/coverage/unmarked-copies.ts';

const passed = (file, more = { selector: {} }) => ({ name: 'a', status: 'passed', file, ...more });
const outcome = { reported: ['test/cart.test.js', 'test/tax.test.js'].map((file) => passed(file)) };

test.each([
  ['its own tests', [outcome], ['test/tax.test.js'], [['test/tax.test.js'], ['test/cart.test.js']]],
  ['the namesake of its source', [outcome], [], [['test/cart.test.js'], ['test/tax.test.js']]],
  ['a whole suite that cannot be split', [{ reported: [passed('a.js', {})] }], ['a.js'], [null]],
  [
    'the likely tests of any project',
    [{ reported: [] }, outcome],
    [],
    [['test/cart.test.js'], null, ['test/tax.test.js']],
  ],
])('a change is first measured with %s', (_, outcomes, changed, files) => {
  expect(stagesOf(outcomes, changed, ['src/Cart.js']).map((stage) => stage.files)).toEqual(files);
});

test('of a suite that ran elsewhere, only the change’s own tests run', () => {
  const part = { reported: [outcome.reported[0]] };
  expect(ownTestsOf([part], ['test/cart.test.js'])).toMatchObject([{ files: ['test/cart.test.js'] }]);
  expect(ownTestsOf([part], ['src/cart.js'])).toEqual([]);
});

test.each([
  [{ tests: outcome.reported }, null, true],
  [{ tests: [outcome.reported[0]] }, ['test/cart.test.js'], true],
  [{ tests: [outcome.reported[0]] }, null, false],
  [{ tests: [{ ...outcome.reported[0], status: 'failed' }] }, ['test/cart.test.js'], false],
  [{ tests: outcome.reported, commandFailed: true }, null, false],
  [{ tests: outcome.reported, stopped: 'timeout' }, null, false],
])('a marked run shows what did not run only if it passes as the suite did (%#)', (run, files, expected) => {
  expect(passesAsBefore({ outcome, files }, run)).toBe(expected);
});

test.each([
  ['npm ci && npm run build:lib 2>&1', 'npm test', ': && npm run build:lib 2>&1'],
  ["(cd a && make) && echo 'a; b' >c", './t', '(cd a && make) && :'],
  ['pip install build\npython setup.py build_ext -i', 'pytest', ': \npython setup.py build_ext -i'],
  ['npm ci && npm run migrate', 'npm test', null],
  ['cargo test --no-run', 'cargo test', null],
  ['echo >a.gradle && gradle -I a.gradle :a:test', 'gradle :a:test', null],
  ['cargo test --no-run', 'target/debug/app', 'cargo test --no-run'],
])('of the setup %j, before %j', (setupCommand, command, expected) => {
  expect(rebuildFor({ buildCommand: null, setupCommand }, command)?.trim() ?? null).toBe(expected);
});

test.each([
  [['-a/out/x.js', '+coverage/x.js'], 'a/out'],
  [['-a/out/x.js', '+a/out/deep/y.js'], undefined],
  [['-a/dist/x.js'], 'a/dist'],
  [['-a/src/bundle.js'], 'a/src/bundle.js'],
  [['-.next/x.js'], '.next'],
  [['-b/out/x.js', '-.yarn/x.js', '-.pnp.cjs', '-a/src/y.js'], undefined],
])('among the outputs %j, the build that may hold an old copy is %s', (entries, build) => {
  const outputs = entries.map((entry) => ({ path: entry.slice(1), isNew: entry[0] === '+' }));
  const tracked = new Set(['a/src/x.js', 'a/src/y.js', 'a/dist/x.js', 'b/z.js']);
  expect(staleBuilds(['a/src/x.js'], outputs, tracked).get('a/src/x.js')).toBe(build);
});
