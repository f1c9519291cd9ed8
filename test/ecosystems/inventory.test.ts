import { expect, test } from 'vitest';
import { holdsTests } from '../../src/ecosystems/all.ts';
import { manifest, plan, within } from './planning.ts';

const JS = "test('a', () => {})";
const GO_TEST = 'package a\nfunc TestA(t *testing.T) {}';
const inventories = async (...request) =>
  Object.fromEntries((await plan(...request)).projects.map(({ name, testFiles }) => [name, testFiles.head]));

test.each([
  ['src/a.test.ts', JS, true],
  ['test/types.test-d.ts', JS, false],
  ['a.spec.mjs', 'assert.equal(1, 1)', true],
  ['test/deep/a.js', JS, true],
  ['test/shared.js', `export function behaves() {\n  ${JS}\n}`, false],
  ['a.test.js', `// ${JS}`, false],
  ['types.test.ts', 'expectType<number>(one)', false],
  ['src/spec/parse.js', 'throw new Error("expected a number")', false],
  ['tests/test_a.py', 'def test_a(): pass', true],
  ['shop/tests.py', 'class Cart(TestCase):\n  def test_a(self): pass', true],
  ['test_base.py', 'class Mixin:\n  def test_a(self): pass', false],
  ['a_test.go', GO_TEST, true],
  ['windows_test.go', GO_TEST, true],
  ['a_test.go', `//go:build integration\n${GO_TEST}`, true],
  ['a_test.go', `//go:build windows && integration\n${GO_TEST}`, false],
  ['a_windows_test.go', GO_TEST, false],
  ['main_test.go', 'func TestMain(m *testing.M) {}', false],
  ['src/test/java/ATest.java', 'class ATest {\n  @Test void a() {} }', true],
  ['src/test/java/ATest.java', 'abstract class ATest {\n  @Test void a() {} }', false],
  ['tests/a.rs', '#[tokio::test]', true],
  ['tests/a.rs', '#![cfg(windows)]\n#[test]', false],
  ['src/tests/a.rs', '#[test]', false],
])('%s with %j is a test file: %s', (path, text, expected) => expect(holdsTests(path, text)).toBe(expected));

test("an inventory leaves out fixtures, examples, vendored code and other projects' tests", async () => {
  const own = ['a.test.js', 'src/example/a.test.js', 'test/deep/a.test.js'];
  const others = ['examples', 'test/fixtures', 'test/app', 'vendor', 'inner', 'off'].map((at) => `${at}/a.test.js`);
  const files = {
    ...{ ...manifest(), ...manifest({}, 'inner'), ...manifest({}, 'test/app') },
    ...Object.fromEntries([...own, ...others].map((path) => [path, JS])),
  };
  const settings = { projects: JSON.stringify([{ path: 'off', 'test-command': 'none' }]) };
  expect(await inventories(files, null, { settings })).toEqual({ '.': own, inner: ['inner/a.test.js'] });
});

test('a command from the settings answers for every test under its folder', async () => {
  const files = { ...manifest({}, 'web'), 'web/a.test.js': JS, 'go.mod': 'module a', 'a_test.go': GO_TEST };
  expect(await inventories(files, null, { settings: { testCommand: 'go test .' } })).toEqual({
    '.': ['a_test.go', 'web/a.test.js'],
  });
});

test('a run of some crates answers for those alone', async () => {
  const crate = (name) => within(name, { 'Cargo.toml': `[package]\nname = "${name}"`, 'tests/it.rs': '#[test]' });
  const files = { 'Cargo.toml': '[workspace]\nmembers = ["one", "two"]', ...crate('one'), ...crate('two') };
  expect(await inventories(files, { 'one/src/lib.rs': '' })).toEqual({ '.': ['one/tests/it.rs'] });
});

test('a test that the change adds outside every project is in an inventory', async () =>
  expect(await inventories(manifest({}, 'web'), { 'tools/a.test.js': JS })).toEqual({ web: ['tools/a.test.js'] }));

test("the tests of a workspace's root, which no script runs, are in a member's inventory", async () => {
  const root = { ...manifest({ workspaces: ['web'], scripts: { test: 'npm test --workspaces' } }), 'it/a.test.js': JS };
  expect(await inventories({ ...root, ...manifest({}, 'web') }, { 'web/a.js': '' })).toEqual({ web: ['it/a.test.js'] });
});
