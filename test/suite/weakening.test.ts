import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedLines, editedDependencies, editedScripts, isTestFile } from '../../src/suite/changes.ts';
import { writtenIn } from '../../src/suite/proving.ts';
import { weakenedTests } from '../../src/suite/weakening.ts';
import { propertyRuns } from '../support/properties.ts';

function edit(path, deleted, added, more = {}) {
  const hunk = [...deleted.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  const patch = [`--- a/${path}`, `+++ b/${path}`, '@@ -1 +1 @@', ...hunk].join('\n');
  return {
    path,
    basePath: path,
    status: 'modified',
    kind: 'text',
    addedLines: added.length,
    deletedLines: deleted.length,
    patch,
    ...more,
  };
}

test.each([
  [edit('test/a.js', ['assert(x)'], []), 'test/a.js: loses or rewrites 1 line of tests'],
  [edit('a_test.go', ['x'], [], { status: 'deleted' }), 'a_test.go: is deleted'],
  [edit('tests/test_a.py', [], ['@pytest.mark.skip']), 'tests/test_a.py: gains a mark that skips tests'],
  [edit('a_test.go', [], ['t.Skip("later")']), 'a_test.go: gains a mark that skips tests'],
  [edit('a.test.js', [], [], { path: 'a.js', status: 'renamed' }), 'a.test.js: moves out of the tests, to a.js'],
  [edit('src/lib.rs', ['#[test]', 'fn a() {', 'assert!(b());'], []), 'src/lib.rs: loses or rewrites 2 lines of tests'],
  [edit('package.json', ['"test": "jest"'], ['"test": "jest || true"']), 'package.json: edits how the tests are run'],
  [edit('package.json', ['"unit": "jest"'], ['"unit": "true"']), 'package.json: edits how the tests are run'],
  [edit('pyproject.toml', [], ['addopts = "-k fast"']), 'pyproject.toml: edits how the tests are run'],
  [edit('pom.xml', [], ['<skipTests>true</skipTests>']), 'pom.xml: edits how the tests are run'],
  [edit('vitest.config.ts', [], ['exclude: ["a"]']), 'vitest.config.ts: edits how the tests are run'],
])('weakening %#', (file, line) => expect(weakenedTests([file])).toEqual([line]));

test.each([
  edit('test/a.js', [], ["test('more', () => {})"]),
  edit('src/a.js', ['list.skip(1)'], ['list.only(1)']),
  edit('src/lib.rs', ['a + b'], ['iter.skip(1)']),
  edit('package.json', ['"test": "jest"'], ['"test": "jest",', '"lint": "eslint"']),
  edit('package.json', ['"jest": "^28.0.0"'], ['"jest": "^29.0.0"']),
  edit('package.json', ['{"version":"1","scripts":{"test":"jest"}}'], ['{"version":"2","scripts":{"test":"jest"}}']),
])('no weakening %#', (file) => expect(weakenedTests([file])).toEqual([]));

test('a script that the command names is a test script', () => {
  expect(editedScripts([edit('ci/check.sh', ['a'], []), edit('ci/other.sh', ['a'], [])], './ci/check.sh -v')).toEqual([
    'ci/check.sh',
  ]);
});

test.each([
  [edit('package.json', ['"left": "^1.0.0"'], ['"left": "^2.0.0"']), true],
  [edit('package.json', ['"version": "1.0.0"'], ['"version": "2.0.0"']), false],
  [edit('package.json', ['"test": "jest"'], ['"test": "mocha"']), false],
  [edit('api/requirements-dev.txt', [], ['six']), true],
  [edit('pnpm-lock.yaml', [], ['a']), true],
])('dependency edit %#', (file, edits) => expect(editedDependencies([file]).length > 0).toBe(edits));

test('test files are told from source', () => {
  const tests = [
    'test.js',
    'src/a.spec.tsx',
    'a_test.go',
    'test_a.py',
    'conftest.py',
    'src/test/java/A.java',
    'p/testdata/x',
  ];
  const source = [
    'src/latest.js',
    'contest/a.py',
    'src/main/java/Commit.java',
    'src/testing.go',
    'src/main/java/AUDIT.java',
  ];
  expect([...tests, ...source].filter(isTestFile)).toEqual(tests);
});

test('a test is known for new by its title in the added lines', () => {
  const added = ["it('rounds down', () => {", 'def test_zero(n):', 'func TestHalf(t *testing.T) {', 'fn halves() {'];
  const isWritten = writtenIn([edit('test/all', [], added)]);
  const written = ['half rounds down', 'half > rounds down', 'test_zero[1]', 'TestHalf/odd', 'tests::halves'];
  expect([...written, 'rounds up', 'test_zero_too'].filter((name) => isWritten({ name }))).toEqual(written);
});

test("a patch's lines are read back, even those that look like its headers", () => {
  const someLines = fc.array(fc.stringMatching(/^[-+@ a-z]{0,8}[a-z]$/));
  const property = fc.property(someLines, someLines, (deleted, added) => {
    const file = edit('a', deleted, added);
    expect([changedLines(file, '-'), changedLines(file, '+')]).toEqual([deleted, added]);
  });
  fc.assert(property, propertyRuns);
});
