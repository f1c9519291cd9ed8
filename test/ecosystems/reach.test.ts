import { describe, expect, test } from 'vitest';
import { GO, IN_GIT, like, manifest, names, PYTESTS, plan, stepsOf, testCommands, within } from './planning.ts';

const tested = (folder, fields = {}) => ({ ...manifest(fields, folder), [`${folder}/a.test.js`]: '' });
const ROOT = { ...manifest(), 'test/a.test.js': '' };

describe("evidence outweighs a folder's name", () => {
  test('a workspace member among the tests runs, but not a fixture or an example', async () => {
    const user = { dependencies: { a: '*' } };
    const files = {
      ...manifest({ workspaces: ['packages/*', 'tests/**', 'examples/*'], scripts: { test: 'npm test --workspaces' } }),
      ...tested('packages/a', { name: 'a' }),
      ...{ ...tested('tests/integration', user), ...tested('tests/fixtures/b', user), ...tested('examples/c', user) },
      ...manifest(user, 'tests/app'),
    };
    expect(await names(files, { 'packages/a/a.js': '' })).toEqual(['packages/a', 'tests/integration']);
  });

  test('a Go module among the tests runs if it uses the code around it', async () => {
    const user = { ...GO, 'go.mod': 'module b\nreplace a => ../..' };
    const others = { ...within('test/alone', GO), ...within('test/e2e', user), ...within('testdata/b', user) };
    expect(await names({ ...GO, ...within('test/it', user), ...others }, { 'a.go': '' })).toEqual([
      '.',
      'test/e2e',
      'test/it',
    ]);
  });

  test('a crate among the tests runs if the workspace lists it', async () => {
    const crate = (name, more = '') => ({
      'Cargo.toml': `[package]\nname = "${name}"\n${more}`,
      'src/lib.rs': '#[test]',
    });
    const files = {
      'Cargo.toml': '[workspace]\nmembers = ["a", "b", "tests/it"]',
      ...{ ...within('a', crate('a')), ...within('b', crate('b')) },
      ...within('tests/it', crate('it', '[dependencies]\na = { path = "../../a" }')),
    };
    expect(await testCommands(files, { 'a/src/b.rs': '' })).toEqual({ '.': 'cargo test --package a --package it' });
  });

  test('a Python subpackage is collected, unless it is vendored', async () => {
    const part = (name) => within(name, { '__init__.py': '', 'test_a.py': '' });
    const files = { 'requirements.txt': '', ...part('app'), ...part('app/external'), ...part('app/_vendor') };
    expect(await testCommands(files)).toEqual({ '.': 'python3 -m pytest --ignore app/_vendor' });
  });

  test.each(['templates', 'docs', '.github/actions/label'])('a package with tests runs in %s', async (folder) =>
    expect(await names({ ...tested('api'), ...tested(folder) }, { [`${folder}/a.js`]: '' })).toEqual([folder]),
  );

  test.each(['examples/a', 'templates/react', 'test/app', 'test/fixtures/a', 'vendor/a'])(
    'a changed package in %s does not run',
    async (folder) => expect(await names({ ...ROOT, ...tested(folder) }, { [`${folder}/a.js`]: '' })).toEqual(['.']),
  );
});

describe('a file of tests that pytest does not look for', () => {
  const files = { 'requirements.txt': '', ...PYTESTS, 'cart/tests.py': 'class T(TestCase):\n  def test_a(self): pass' };

  test('is collected too', async () =>
    expect(await testCommands(files)).toEqual({
      '.': "python3 -m pytest -o 'python_files=test_*.py *_test.py cart/tests.py'",
    }));

  test.each([
    ['it holds no test', { 'cart/tests.py': 'def test_odd(value):\n  return value % 2' }],
    ['the project chooses its files', { 'pytest.ini': '[pytest]\npython_files = test_*.py' }],
  ])('is left where %s', async (_, more) =>
    expect(await testCommands({ ...files, ...more })).toEqual({ '.': 'python3 -m pytest' }),
  );
});

describe('code that no manifest links', () => {
  test('a nested package runs the project around it, and that one runs what is inside it', async () => {
    const files = { ...ROOT, ...tested('lib/one'), ...tested('lib/two') };
    expect(await names(files, { 'lib/one/a.js': '' })).toEqual(['.', 'lib/one']);
    expect(await names(files, { 'index.js': '' })).toEqual(['.', 'lib/one', 'lib/two']);
  });

  const workspace = (more) => ({
    ...manifest({ name: 'acme', workspaces: ['packages/*'], scripts: {} }),
    'README.md': 'See core, app and other.',
    ...tested('packages/core', { name: '@acme/prices' }),
    ...{ ...tested('packages/app', { name: '@acme/app' }), ...tested('packages/other', { name: '@acme/other' }) },
    ...more,
  });
  const CORE = { 'packages/core/a.js': '' };

  test.each([
    ['its name', { 'packages/app/a.js': "await load('@acme/prices')" }],
    ['its folder', { 'packages/app/run.sh': 'cat ../core/a.js' }],
    ['a folder that uses it', { 'packages/app/a.js': "read('../../shared')", 'shared/a.js': "load('@acme/prices')" }],
  ])('a package runs a sibling that mentions %s', async (_, more) =>
    expect(await names(workspace(more), CORE, IN_GIT)).toEqual(['packages/app', 'packages/core']),
  );

  test('mentions lead on from one project to the next, across languages', async () => {
    const files = {
      ...{ ...within('cli', GO), ...tested('web'), ...tested('other') },
      ...within('api', { 'setup.py': '', 'tests/test_a.py': 'run(ROOT / "cli")' }),
      'web/a.js': "spawn('../api/serve')",
    };
    expect(await names(files, { 'cli/a.go': '' }, IN_GIT)).toEqual(['api', 'cli', 'web']);
  });

  test('a folder that is no project runs the packages that may read it, beside the root', async () =>
    expect(await names({ ...workspace(), ...ROOT }, { 'shared/a.json': '' })).toContain('packages/app'));

  test('a symbolic link leads to what it points at', async () => {
    const links = { 'packages/app/prices.js': '../core/a.js' };
    expect(await names(workspace(), CORE, { links })).toEqual(['packages/app', 'packages/core']);
  });

  test('an imported sibling that the manifest does not list is installed, and built first', async () => {
    const files = workspace({
      ...manifest({ name: '@acme/prices', scripts: { build: 'tsc' } }, 'packages/core'),
      'packages/core/a.test.js': null,
      'packages/app/b.js': "import '@acme/prices/deep';",
    });
    expect(stepsOf((await plan(files, { 'packages/app/a.js': '' }, IN_GIT)).sides.head)).toEqual([
      like('--workspace ./packages/core'),
      'packages/core: npm run --if-present build',
    ]);
  });
});

test.each([
  ['a linter', { ...manifest({ scripts: { test: 'eslint' } }) }, ['.', '. (JavaScript)']],
  ['tests with no manifest', PYTESTS, ['.', '. (Python)']],
  ['tests with no command', { ...manifest({ scripts: {} }), 'a.test.js': "test('a')" }, ['.', '. (JavaScript)']],
  ['helpers of tests', { ...manifest({ scripts: {} }), 'test/helper.js': '' }, ['.']],
  ['a Makefile', { Makefile: 'test:' }, ['.']],
])('beside a Go module, %s', async (_, more, expected) =>
  expect(await names({ ...GO, ...more }, { 'a.go': '' })).toEqual(expected),
);

test.each([
  ['jest packages/a', {}, true],
  ['jest packages/*/test', {}, true],
  ['jest --config some.js', {}, true],
  ['jest', { 'jest.config.js': '' }, true],
  ['node scripts/run.js', {}, true],
  ['jest test && npm test --workspace a', {}, true],
  ['jest test && npm test --workspaces', {}, false],
  ['jest --coverage packages', {}, false],
  ["jest 'packages/**/*.test.js'", {}, false],
])("a member's own script runs unless the root's plainly runs its tests: %s", async (script, more, runs) => {
  const root = manifest({ workspaces: ['packages/*'], scripts: { test: script } });
  const files = { ...root, ...tested('packages/a'), ...tested('packages/b'), ...more };
  expect(await names(files, { 'packages/b/a.js': '' })).toEqual(runs ? ['.', 'packages/b'] : ['.']);
});

describe('several test scripts', () => {
  const scripts = { test: 'jest unit', 'test:api': 'jest api', 'test:ci': 'jest --ci unit', 'test:e2e': 'jest e2e' };

  test.each([
    [scripts, 'npm test\nnpm run test:api\nnpm run test:e2e'],
    [{ test: 'jest', 'test:unit': 'jest unit', 'test:ui': 'vitest --ui', 'test:types': 'tsd' }, 'npm test'],
    [{ test: 'jest', 'test:integration': 'tsc && jest -c it.js' }, 'npm test\nnpm run test:integration'],
    [{ test: 'mocha', 'test:integration': 'node test/it/all.js' }, 'npm test\nnpm run test:integration'],
  ])('run where they add tests: %j', async (given, command) =>
    expect(await testCommands(manifest({ scripts: given }))).toEqual({ '.': command }),
  );

  test('include one that the change adds, on the side that has it', async () =>
    expect(await testCommands(manifest(), manifest({ scripts: { test: 'jest', 'test:it': 'mocha it' } }))).toEqual({
      '.': expect.stringMatching(/^npm test\nif .*test:it.*; then npm run test:it; fi$/),
    }));

  test('all run where none is named test', async () => {
    const split = { 'test:client': 'jest client', 'test:server': 'jest server', 'test:loop': 'jest --watch' };
    expect(await testCommands(manifest({ scripts: split }))).toEqual({
      '.': 'npm run test:client\nnpm run test:server',
    });
  });

  test('each say how the tests are run', async () => {
    const change = manifest({ scripts: { ...scripts, 'test:api': 'true' } });
    expect((await plan(manifest({ scripts }), change)).editedScripts).toEqual(['package.json']);
  });
});

describe('a change that rearranges a project', () => {
  test('moves it when its manifest leaves the root', async () => {
    const { projects } = await plan(ROOT, { 'package.json': null, test: null, ...within('backend', ROOT) }, IN_GIT);
    expect(projects).toMatchObject([{ name: 'backend', onlyOn: undefined, onBase: { path: '' } }]);
  });

  test('does not delete it while its tests remain', async () =>
    expect((await plan(ROOT, { 'package.json': null })).projects[0].onlyOn).toBeUndefined());

  test.each([
    ['jest', []],
    ['jest one', ['package.json']],
  ])('may rename its test script: %s', async (script, editedScripts) =>
    expect(
      await plan(manifest({ scripts: { 'test:unit': 'jest' } }), manifest({ scripts: { test: script } })),
    ).toMatchObject({ projects: [{ testCommand: like('then npm run test:unit; else npm test; fi') }], editedScripts }),
  );
});
