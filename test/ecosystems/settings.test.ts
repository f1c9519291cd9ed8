import { describe, expect, test } from 'vitest';
import { commands, GO, like, manifest, NPM_INSTALL, names, PYTESTS, plan, testCommands, within } from './planning.ts';

const TWO = { ...manifest({}, 'web'), ...within('cli', GO) };
const listing = (...projects) => ({ settings: { projects: JSON.stringify(projects) } });

describe('test-command', () => {
  test('is the one project, whatever changes', async () => {
    const planned = await plan(
      { ...TWO, 'ci/check.sh': '' },
      { 'ci/check.sh': 'a' },
      { settings: { testCommand: './ci/check.sh -v' } },
    );
    expect(planned).toMatchObject({
      projects: [{ path: '', source: 'settings' }],
      leftOut: 0,
      editedScripts: ['ci/check.sh'],
    });
  });

  test.each([
    ['eslint src/a.js && mocha', []],
    ['node a.js', []],
    ['cd src && TZ=UTC node --no-warnings a.js', ['src/a.js']],
    ['jest --config=src/a.js', ['src/a.js']],
  ])('"%s" counts a source file as its script only if it runs it', async (testCommand, scripts) =>
    expect((await plan(manifest(), { 'src/a.js': '' }, { settings: { testCommand } })).editedScripts).toEqual(scripts),
  );

  test.each([
    [{ ...manifest(), ...GO }, 'go test .', 'go mod download'],
    [TWO, 'cd web && npm test', `(cd web && ${NPM_INSTALL})`],
    [GO, 'make test', 'go mod download'],
  ])('is set up for the tools and folders that it names: %#', async (files, testCommand, setup) =>
    expect(await commands(files, null, { settings: { testCommand } })).toEqual([setup, testCommand]),
  );
});

test('setup-command is as given, or none', async () => {
  const given = (settings) => commands(manifest(), null, { settings });
  expect(await given({ setupCommand: 'make deps' })).toEqual(['make deps', 'npm test']);
  expect(await given({ setupCommand: 'none', testCommand: 'none' })).toEqual([null, null]);
});

test('setup-command runs once, and a project whose tools it leaves out keeps its own', async () => {
  const { sides } = await plan({ ...manifest(), ...TWO }, null, { settings: { setupCommand: 'npm run install-all' } });
  expect(sides.base.setup.slice(0, 2)).toMatchObject([
    { projects: ['.', 'web'], command: 'npm run install-all' },
    { projects: ['cli'], command: 'go mod download' },
  ]);
});

test('working-directory leaves out the projects elsewhere, and finds the lockfile above it', async () => {
  const files = { ...TWO, 'pnpm-lock.yaml': '' };
  const options = { settings: { workingDirectory: 'web' } };
  expect(await commands(files, { 'cli/a.go': '' }, options)).toEqual(['pnpm install --frozen-lockfile', 'pnpm test']);
});

test("test-reports keeps a workspace's tests in one command, where its globs start", async () => {
  const files = { ...manifest({ scripts: {}, workspaces: ['a'] }), ...manifest({}, 'a') };
  const { projects } = await plan(files, null, { settings: { testReports: '*/junit.xml' } });
  expect(projects).toMatchObject([{ path: '', testCommand: like('--workspaces'), testReports: ['*/junit.xml'] }]);
});

describe('projects', () => {
  test('gives commands to a folder with no manifest', async () => {
    const entry = { path: 'sh', 'setup-command': 'make', 'test-command': './check', 'test-reports': ['a.xml'] };
    const { projects, leftOut } = await plan({ ...TWO, 'sh/check': '' }, { 'sh/a': '' }, listing(entry));
    expect(projects).toMatchObject([
      { path: 'sh', setupCommand: 'make', testCommand: './check', testReports: ['a.xml'] },
    ]);
    expect(leftOut).toBe(2);
  });

  test.each([
    [{ 'schema/a.json': '' }, ['web']],
    [{ 'cli/a.go': '' }, ['cli', 'web']],
  ])('runs a project for a change to what it also depends on: %#', async (change, expected) =>
    expect(await names(TWO, change, listing({ path: 'web', also: ['schema', 'cli/*.go'] }))).toEqual(expected),
  );

  test('switches a project off, and finds one among the examples', async () => {
    const files = { ...TWO, ...manifest({}, 'examples/a') };
    expect(await names(files, null, listing({ path: 'cli', 'test-command': 'none' }, { path: 'examples/a' }))).toEqual([
      'examples/a',
      'web',
    ]);
  });

  test("lets a given command find its Python project's environment", async () => {
    const files = { ...within('a', { 'setup.py': '', ...PYTESTS }), ...within('b', { 'setup.py': '', ...PYTESTS }) };
    expect(await testCommands(files, { 'a/a.py': '' }, listing({ path: 'a', 'test-command': 'pytest -q' }))).toEqual({
      a: 'export PATH=~/venvs/a/bin:$PATH; pytest -q',
    });
  });

  test('replaces one of two projects in a folder, and keeps the other', async () => {
    const entries = listing({ path: '.', 'test-command': 'npm test' }, { path: '.', 'test-command': 'pytest -q' });
    const planned = await testCommands({ ...manifest(), 'setup.py': '', ...PYTESTS }, null, entries);
    expect(Object.values(planned)).toEqual(['npm test', 'pytest -q']);
  });

  test('still narrows a command that only repeats the detected one', async () => {
    const files = { 'Cargo.toml': '[package]\nname = "x"\n[features]\na = []', 'tests/a.rs': '' };
    const change = { 'tests/a.rs': '#![cfg(feature = "a")]' };
    expect(await testCommands(files, change, listing({ path: '.', 'test-command': 'cargo test' }))).toEqual({
      '.': 'cargo test --features a',
    });
  });
});
