import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { folderTree } from '../../src/git/folder-tree.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { ECOSYSTEMS } from '../../src/suite/ecosystems/all.ts';
import { planSuite } from '../../src/suite/plan.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';

function folderOf(files) {
  const folder = temporaryFolder();
  writeFiles(folder, files);
  return folder;
}

function plan(files, { head = files, ignored = [], drift, settings = {}, onPath = ['pnpm', 'yarn', 'uv'] } = {}) {
  const env = { HOME: '/home/dev', PATH: folderOf(Object.fromEntries(onPath.map((name) => [name, '']))) };
  const [tree, headTree] = [folderTree(folderOf(files)), folderTree(folderOf(head))];
  return planSuite({ tree, headTree, ignored, drift, settings: resolveSettings(settings, env), env });
}

async function commands(files, options) {
  const { provisions, testCommand } = await plan(files, options);
  return [provisions.setupCommand, testCommand];
}

const manifest = (fields = {}) => ({
  'package.json': JSON.stringify({ scripts: { test: 'jest' }, devDependencies: { jest: '29' }, ...fields }, null, 2),
});
const npm = (verb) => `(npm ${verb} --no-audit --no-fund || npm ${verb} --no-audit --no-fund --legacy-peer-deps)`;
const NPM_INSTALL = npm('install --no-package-lock');
const PYTESTS = { 'tests/test_a.py': '' };
const like = (text) => expect.stringContaining(text);

test.each([
  ['npm', { ...manifest(), 'package-lock.json': '' }, npm('ci'), 'npm test'],
  ['npm with no lockfile', manifest(), NPM_INSTALL, 'npm test'],
  ['npm with nothing to install', manifest({ devDependencies: {} }), null, 'npm test'],
  [
    "npm's placeholder script",
    manifest({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }),
    NPM_INSTALL,
    null,
  ],
  ['a package.json that is not JSON', { 'package.json': '{' }, null, 'npm test'],
  [
    'a library that builds',
    manifest({ scripts: { test: 'jest', build: 'tsc' } }),
    `${NPM_INSTALL} && npm run --if-present build`,
    'npm test',
  ],
  [
    'tests that build first',
    manifest({ scripts: { pretest: 'npm run build', test: 'jest', build: 'tsc' } }),
    NPM_INSTALL,
    'npm test',
  ],
  ['a web site', manifest({ scripts: { test: 'jest', build: 'next build' } }), NPM_INSTALL, 'npm test'],
  [
    'an audit after the tests',
    manifest({ scripts: { pretest: 'eslint', test: 'tape', posttest: 'npm audit' } }),
    NPM_INSTALL,
    'npm test --ignore-scripts',
  ],
  [
    'an audit, and a build before',
    manifest({ scripts: { pretest: 'tsc', test: 'tape', posttest: 'aud' } }),
    NPM_INSTALL,
    'npm run pretest && npm test --ignore-scripts',
  ],
  [
    'npm workspaces',
    manifest({ scripts: {}, workspaces: ['a'] }),
    like('build --workspaces'),
    'npm run test --workspaces --if-present',
  ],
  ['pnpm', { ...manifest(), 'pnpm-lock.yaml': '' }, 'pnpm install --frozen-lockfile', 'pnpm test'],
  [
    'a pinned pnpm',
    manifest({ packageManager: 'pnpm@9.1.0+sha512.abc' }),
    like('pnpm@9.1.0 && pnpm install'),
    'pnpm test',
  ],
  ['a pin that holds a command', manifest({ packageManager: 'pnpm@9;reboot' }), like('pnpm@9 && '), 'pnpm test'],
  ['yarn 1', { ...manifest(), 'yarn.lock': '' }, 'yarn install --frozen-lockfile', 'yarn test'],
  ['later yarn', { ...manifest(), 'yarn.lock': '__metadata:' }, like('yarn install --immutable'), 'yarn test'],
  [
    'pip',
    { ...PYTESTS, 'requirements.txt': '', 'requirements-dev.txt': '' },
    like('-r requirements-dev.txt -r requirements.txt pytest'),
    'python3 -m pytest',
  ],
  [
    'a Python package',
    { ...PYTESTS, 'pyproject.toml': '[project]\n[project.optional-dependencies]\ndocs = []\ntests = []' },
    like("-e '.[tests]' pytest"),
    'python3 -m pytest',
  ],
  [
    'extras under dotted keys',
    { ...PYTESTS, 'pyproject.toml': '[project]\r\noptional-dependencies."tests" = [\r\n]\r\n[tool.x]\r\ntest = 1' },
    like("-e '.[tests]' pytest"),
    'python3 -m pytest',
  ],
  [
    'a dependency group',
    { ...PYTESTS, 'pyproject.toml': '[dependency-groups]\ndev = []' },
    like('install --group dev pytest'),
    'python3 -m pytest',
  ],
  ['uv', { ...PYTESTS, 'pyproject.toml': '', 'uv.lock': '' }, like('uv sync --frozen'), 'uv run python -m pytest'],
  ['Python tests alone', PYTESTS, like('pip install pytest'), 'python3 -m pytest'],
  ['Go, with a stray Python test', { 'go.mod': '', ...PYTESTS }, 'go mod download', 'go test -count=1 ./...'],
  [
    'Go, with a package.json for its tooling',
    { 'go.mod': '', ...manifest({ scripts: {} }) },
    'go mod download',
    'go test -count=1 ./...',
  ],
  ['vendored Go', { 'go.mod': '', 'vendor/modules.txt': '' }, null, 'go test -count=1 ./...'],
  ['Cargo', { 'Cargo.toml': '[package]' }, 'cargo test --no-run', 'cargo test'],
  ['a Cargo workspace', { 'Cargo.toml': '[workspace]' }, 'cargo test --workspace --no-run', 'cargo test --workspace'],
  ['Maven', { 'pom.xml': '' }, like('mvn '), 'mvn --batch-mode --offline --fail-at-end test'],
  ["Maven's wrapper", { 'pom.xml': '', mvnw: '' }, like('./mvnw '), like('./mvnw ')],
  [
    'Gradle',
    { 'build.gradle.kts': '', gradlew: '' },
    like('./gradlew '),
    expect.stringMatching(/^\.\/gradlew .* test$/),
  ],
  ['make', { Makefile: 'all:\ncheck test: all\n\t./t' }, null, 'make test'],
  ['a Makefile with no test target', { Makefile: 'test := 1\n.PHONY: test\ntest-all:' }, null, null],
])('%s', async (_, files, setup, command) => {
  expect(await commands(files)).toEqual([setup, command]);
  const savedOnWindows = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  expect(await commands(Object.fromEntries(savedOnWindows))).toEqual([setup, command]);
});

describe('setup', () => {
  test('is left out when the dependencies are installed', async () => {
    expect(await commands(manifest(), { ignored: ['node_modules/'] })).toEqual([null, 'npm test']);
    expect(await commands(PYTESTS, { ignored: ['.venv/'] })).toEqual([null, '.venv/bin/python -m pytest']);
  });

  test('runs all the same without the sandbox', async () => {
    const options = { ignored: ['node_modules/'], settings: { sandbox: 'none' } };
    expect(await commands(manifest(), options)).toEqual([NPM_INSTALL, 'npm test']);
  });

  test("installs a project's first dependency, and takes nothing else from head", async () => {
    const head = manifest({ scripts: { build: 'evil' } });
    expect(await commands(manifest({ devDependencies: {} }), { head })).toEqual([NPM_INSTALL, 'npm test']);
  });

  const pinned = (packageManager) => ({ ...manifest({ packageManager }), 'pnpm-lock.yaml': '' });
  const locked = { ...manifest(), 'package-lock.json': '' };
  test.each([
    ['a new version of the manager', pinned('pnpm@8.1.0'), pinned('pnpm@10.1.0'), /pnpm@8.*pnpm@10/],
    ['another manager', locked, { ...manifest(), 'yarn.lock': '' }, /npm ci .*yarn install/],
    ['removing the last dependency', locked, manifest({ devDependencies: {} }), /npm ci .*npm install/],
    ['a new file of requirements', PYTESTS, { ...PYTESTS, 'requirements.txt': '' }, /install pytest.*-r requirements/],
  ])('on head, also installs in its own way after %s', async (_, files, head, onHead) => {
    expect((await plan(files, { head })).provisions.headSetupCommand).toMatch(onHead);
    const settings = { setupCommand: 'make deps' };
    expect((await plan(files, { head, settings })).provisions.headSetupCommand).toBe('make deps');
  });

  const WAYS = { 'npm install': manifest(), 'npm ci': locked, 'yarn install': { ...manifest(), 'yarn.lock': '' } };
  const moves = Object.keys(WAYS).flatMap((from) =>
    Object.keys(WAYS).flatMap((to) => (from === to ? [] : [[from, to]])),
  );
  test.each(moves)('after a move from %s to %s, passes in a shell if either does', async (from, to) => {
    const { provisions } = await plan(WAYS[from], { head: WAYS[to] });
    const passesWith = (WORKS) => {
      const programs = ['npm', 'yarn'].map((name) => `${name}() { [ "${name} $1" = "$WORKS" ]; };`).join(' ');
      return spawnSync('/bin/bash', ['-c', programs + provisions.headSetupCommand], { env: { WORKS } }).status === 0;
    };
    expect([from, to, 'neither'].map(passesWith)).toEqual([true, true, false]);
  });

  const building = (build) => manifest({ scripts: { test: 'jest', build }, main: 'dist/index.js' });
  const go = { 'go.mod': '' };
  test.each([
    ['hides its build', building('tsc'), building('tsc && vite build')],
    ['adds a build', manifest(), building('tsc')],
    ['adds an ecosystem', go, { ...go, ...building('tsc') }],
    ['deletes its manifest', locked, {}],
  ])("on head, is base's when the change %s", async (_, files, head) => {
    const { provisions } = await plan(files, { head, settings: { testCommand: 'make test' } });
    expect(provisions.setupCommand).not.toBeNull();
    expect(provisions.headSetupCommand).toBe(provisions.setupCommand);
  });

  test("on head, must still pass base's build after a change of manager", async () => {
    const { provisions } = await plan(building('tsc'), { head: { ...manifest(), 'yarn.lock': '' } });
    expect(provisions.headSetupCommand).toMatch(/yarn install .*} && npm run --if-present build$/);
  });

  test.each([
    [['node_modules/', 'dist/'], 'npm run build', true],
    [['dist/'], `${NPM_INSTALL} && npm run build`, false],
  ])("with another commit's %j, must build", async (ignored, setupCommand, dependencies) => {
    expect(await plan(building('tsc'), { ignored, drift: { outdated: [] } })).toMatchObject({
      provisions: { setupCommand, headSetupCommand: setupCommand },
      carried: { dependencies, buildOutput: [] },
    });
  });

  test("when switched off, leaves another commit's environment in use", async () => {
    const options = { ignored: ['.venv/'], drift: { outdated: ECOSYSTEMS }, settings: { setupCommand: 'none' } };
    expect(await commands(PYTESTS, options)).toEqual([null, '.venv/bin/python -m pytest']);
  });

  test('obtains a package manager that is missing', async () => {
    const [setup] = await commands({ ...manifest(), 'pnpm-lock.yaml': "lockfileVersion: '6.0'" }, { onPath: [] });
    expect(setup).toMatch(/^npm install .* pnpm@8 && /);
  });

  test("finds a workspace's lockfile above the working directory", async () => {
    const files = { 'pnpm-lock.yaml': '', 'apps/web/package.json': manifest()['package.json'] };
    const settings = { workingDirectory: 'apps/web' };
    expect(await commands(files, { settings })).toEqual(['pnpm install --frozen-lockfile', 'pnpm test']);
    expect(await commands(files, { settings, ignored: ['node_modules/'] })).toEqual([null, 'pnpm test']);
  });

  test('follows the tools that a given command names', async () => {
    const files = { ...manifest(), 'go.mod': '' };
    expect(await commands(files, { settings: { testCommand: 'go test .' } })).toEqual(['go mod download', 'go test .']);
  });

  test('is as given, or none', async () => {
    expect(await commands(manifest(), { settings: { setupCommand: 'make deps' } })).toEqual(['make deps', 'npm test']);
    expect(await commands(manifest(), { settings: { setupCommand: 'none', testCommand: 'none' } })).toEqual([
      null,
      null,
    ]);
  });
});

test('uv may sync during setup alone', async () => {
  const { provisions } = await plan({ ...PYTESTS, 'uv.lock': '' });
  expect([true, false].map((isSetup) => provisions.env({ home: '/h', isSetup }).UV_NO_SYNC)).toEqual([undefined, '1']);
});

test('caches leave out the credentials that lie beside them', async () => {
  const { provisions } = await plan({ 'Cargo.toml': '', 'pom.xml': '' });
  expect(provisions.caches.map(({ home }) => home)).toEqual([
    '.cargo/registry',
    '.cargo/git',
    '.m2/repository',
    '.m2/wrapper',
  ]);
});

test('build output is told from dependencies, caches and litter', async () => {
  const built = ['dist/', 'packages/a/lib/', 'index.js', 'src/fast.so', '.next/'];
  const other = [
    'node_modules/',
    'a/node_modules/',
    '.venv/',
    'a/__pycache__/',
    'coverage/',
    '.idea/',
    '.DS_Store',
    'debug.log',
  ];
  expect((await plan({}, { ignored: [...built, ...other] })).carried.buildOutput).toEqual(built);
});
