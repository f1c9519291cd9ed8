import { describe, expect, test } from 'vitest';
import { isBuilt } from '../../src/ecosystems/go/constraints.ts';
import { GO, IN_GIT, like, manifest, names, npm, PYTESTS, plan, stepsOf, testCommands, within } from './planning.ts';

const PYTHON = { 'pyproject.toml': '[project]', ...PYTESTS };

describe('projects side by side', () => {
  const files = {
    ...manifest({}, 'web'),
    ...within('api', PYTHON),
    ...within('cli', GO),
    ...within('gem', { Gemfile: '', 'spec/a_spec.rb': '' }),
    ...manifest({}, 'examples/a'),
    ...manifest({}, 'web/test/app'),
    ...within('vendor/b', GO),
  };

  test('are all found, less fixtures, examples and vendored code', async () =>
    expect(await names(files)).toEqual(['api', 'cli', 'gem', 'web']));

  test('only the one that is touched is installed and run', async () => {
    const planned = await plan(files, { 'cli/a.go': '', '.github/workflows/ci.yml': '' });
    expect(planned).toMatchObject({ projects: [{ path: 'cli' }], leftOut: 3 });
    expect(planned.sides.head.setup.map(({ cwd }) => cwd)).toEqual(['cli', 'cli']);
  });

  test('a file that belongs to none runs them all', async () => {
    const { projects } = await plan(files, { 'README.md': '', 'tools/make.js': '' });
    expect(projects.map(({ name }) => name).sort()).toEqual(['api', 'cli', 'gem', 'web']);
  });

  test("one of an unknown kind does not pass on the others' tests", async () =>
    expect(await testCommands(files, { 'gem/a.rb': '' })).toEqual({ gem: null }));

  test('one that is added or deleted runs on its side alone', async () => {
    const { projects, sides } = await plan(files, { cli: null, ...manifest({}, 'new') });
    expect(projects).toMatchObject([
      { name: 'cli', onlyOn: 'base' },
      { name: 'new', onlyOn: 'head' },
    ]);
    expect([sides.base, sides.head].map(({ setup }) => setup[0].cwd)).toEqual(['cli', 'new']);
  });

  test('two in one folder both run', async () =>
    expect(await names({ ...manifest(), ...PYTHON }, { 'a.py': '' })).toEqual(['. (JavaScript)', '. (Python)']));

  test('each Python project has an environment of its own', async () => {
    const dependent = { ...PYTHON, 'requirements.txt': '-e ../lib' };
    const all = { ...within('lib', PYTHON), ...within('app', dependent), ...within('other', PYTHON) };
    expect(await testCommands(all, { 'lib/a.py': '' })).toEqual({
      app: 'PATH=~/venvs/app/bin:$PATH python3 -m pytest',
      lib: 'PATH=~/venvs/lib/bin:$PATH python3 -m pytest',
    });
  });

  test('a change cannot give a command to tests that base has', async () => {
    const untested = { ...manifest({ scripts: {} }), 'a.test.js': '' };
    expect(await testCommands(untested, manifest({ scripts: { test: 'node pass.js' } }))).toEqual({ '.': null });
  });
});

describe('a JavaScript workspace', () => {
  const workspace = (scripts, more = {}) => ({
    ...manifest({ workspaces: ['packages/*'], scripts }),
    'package-lock.json': '',
    ...manifest({ name: 'core', main: 'dist/a.js', scripts: { test: 'jest', build: 'tsc' } }, 'packages/core'),
    ...manifest({ name: 'app', dependencies: { core: '*' } }, 'packages/app'),
    ...manifest({ name: 'other' }, 'packages/other'),
    ...more,
  });
  const [APP, CORE, OTHER] = ['packages/app', 'packages/core', 'packages/other'];

  test.each([
    'npm test --workspaces',
    'turbo run test',
    'echo start && pnpm -r test',
    'nx run-many -t test',
    undefined,
  ])('whose root runs %s tests what changed and its dependents, once', async (script) =>
    expect(await names(workspace({ test: script }), { [`${CORE}/a.js`]: '' })).toEqual([APP, CORE]),
  );

  test.each([
    { test: 'npm run lint && npm test --workspaces', lint: 'eslint' },
    { test: 'npm test --workspaces && node check-licences.js' },
    { test: 'node generate.js --check && turbo run test' },
    { pretest: 'tsc -b', test: 'pnpm -r test' },
    { test: 'eslint', 'test:unit': 'pnpm -r test' },
    { test: 'pnpm -r exec eslint && pnpm -r test' },
  ])("runs through its root's script, once, where that has a step of its own: %j", async (scripts) =>
    expect(await testCommands(workspace(scripts), { [`${CORE}/a.js`]: '' })).toEqual({ '.': like('npm test') }),
  );

  test("leaves the root's build to setup", async () => {
    const scripts = { test: 'npm run build && npm test --workspaces', build: 'tsc -b' };
    const { projects, sides } = await plan(workspace(scripts), { [`${APP}/a.js`]: '' });
    expect(projects).toMatchObject([{ name: APP }]);
    expect(stepsOf(sides.head)).toContain('npm run --if-present build');
  });

  test('installs and builds only what the tested package needs', async () => {
    const { sides } = await plan(workspace({}), { [`${APP}/a.js`]: '' });
    expect(stepsOf(sides.base)).toEqual([
      npm('ci', ` --include-workspace-root --workspace ./${APP} --workspace ./${CORE}`),
      `${CORE}: npm run --if-present build`,
    ]);
  });

  test('builds a package with no tests that the change adds', async () => {
    const { sides } = await plan(workspace({}), manifest({ scripts: { build: 'vite build' } }, 'packages/site'));
    const builds = (side) => stepsOf(side).includes('packages/site: npm run --if-present build');
    expect([sides.base, sides.head].map(builds)).toEqual([false, true]);
  });

  test('runs every package for a change to its lockfile', async () =>
    expect(await names(workspace({}), { 'package-lock.json': '{}' })).toEqual([APP, CORE, OTHER]));

  test("is one project where the root's runner finds every test", async () =>
    expect(await names(workspace({ test: 'jest' }), { [`${CORE}/a.js`]: '' })).toEqual(['.']));

  test("keeps its packages' commands where the root has tests of its own", async () =>
    expect(await names(workspace({ test: 'jest test' }, { 'test/a.js': '' }), { [`${OTHER}/a.js`]: '' })).toEqual([
      '.',
      OTHER,
    ]));

  test('still runs a package that loses its test script', async () => {
    const planned = await plan(workspace({}), manifest({ name: 'other', scripts: {} }, OTHER));
    expect(planned).toMatchObject({
      projects: [{ name: OTHER, testCommand: 'npm test' }],
      editedScripts: [`${OTHER}/package.json`],
    });
    expect(planned.projects[0].onlyOn).toBeUndefined();
  });

  test('builds on head a package that the change starts to depend on', async () => {
    const { sides } = await plan(workspace({}), manifest({ name: 'other', dependencies: { core: '*' } }, OTHER));
    expect([sides.base, sides.head].map((side) => stepsOf(side).length)).toEqual([1, 2]);
  });

  test("gives no runner to a package whose tests the root's runner finds", async () => {
    const more = { ...manifest({ name: 'other', scripts: {} }, OTHER), [`${OTHER}/a.test.js`]: '', 'bun.lock': '' };
    expect(await names(workspace({ test: 'jest' }, more), { [`${OTHER}/a.js`]: '' })).toEqual(['.']);
  });

  test('runs every script that the root fans out to, and first the one that starts a runner', async () => {
    const more = manifest({ name: 'other', scripts: { lint: 'xo', 'test:lib': 'vitest', docs: 'a' } }, OTHER);
    const files = workspace({ test: 'nx run-many --targets=lint,test:lib --exclude docs' }, more);
    expect(await testCommands(files, { [`${OTHER}/a.js`]: '' })).toEqual({ [OTHER]: 'npm run test:lib\nnpm run lint' });
  });

  test("follows Turborepo's tasks", async () => {
    const turbo = { 'turbo.json': '{ // why\n"tasks": { "other#test": { "dependsOn": ["app#build"], } } }' };
    expect(await names(workspace({}, turbo), { [`${APP}/a.js`]: '' })).toEqual([APP, OTHER]);
  });

  test("follows Nx's imports", async () => {
    const project = (name) => ({ [`libs/${name}/project.json`]: JSON.stringify({ name, targets: { test: {} } }) });
    const files = {
      ...{ ...manifest({ scripts: {} }), 'nx.json': '{}', ...project('a'), ...project('b'), ...project('c') },
      'tsconfig.base.json': JSON.stringify({ compilerOptions: { paths: { '@our/a': ['libs/a/index.ts'] } } }),
      'libs/b/index.ts': "import '@our/a';",
    };
    expect(await testCommands(files, { 'libs/a/index.ts': '' }, IN_GIT)).toEqual({
      'libs/a': like('nx run a:test'),
      'libs/b': like('nx run b:test'),
    });
  });
});

test('Go modules depend on one another through replace, and through imports in a go.work', async () => {
  const module = (name, more = '') => within(name, { 'go.mod': `module x.org/${name}\n${more}`, 'a_test.go': '' });
  const files = {
    ...{ ...module('a'), ...module('b'), ...module('c'), ...module('d', 'replace (\n\tx.org/a => ../a // why\n)') },
    'b/b.go': 'import "x.org/a/deep"',
    'go.work': 'use (\n\t./a\n\t./b\n\t./c\n)',
  };
  const command = 'go test -count=1 ./...';
  expect(await testCommands(files, { 'a/a.go': '' }, IN_GIT)).toEqual({
    a: command,
    b: command,
    d: `GOWORK=off ${command}`,
  });
});

test('Go’s names and constraints say which files are built here', () => {
  const constrained = (constraint) => `//go:build ${constraint}\n\npackage a`;
  const files = Object.entries({
    'a_windows.go': '',
    'b.go': constrained('(linux || darwin) && !(js && wasm)'),
    'c.go': constrained('linux && integration'),
    'd.go': constrained('!(linux || darwin)'),
    'windows.go': '',
  });
  const built = files.filter(([path, text]) => isBuilt(path, text, { withTags: false }));
  expect(built.map(([path]) => path)).toEqual(['b.go', 'windows.go']);
});

test("a uv workspace's members depend on one another by name", async () => {
  const member = (name, needs = '') =>
    within(`libs/${name}`, { 'pyproject.toml': `[project]\nname = "${name}"\ndependencies = [${needs}]`, ...PYTESTS });
  const root = { 'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]', 'uv.lock': '' };
  const files = { ...root, ...member('a_b'), ...member('c', '"A-b>=1"'), ...member('d') };
  expect(await names(files, { 'libs/a_b/a.py': '' })).toEqual(['libs/a_b', 'libs/c']);
});

describe('Cargo', () => {
  const crate = (name, more = '') =>
    within(`crates/${name}`, { 'Cargo.toml': `[package]\nname = "${name}"\n${more}`, 'src/lib.rs': '#[test]' });
  const files = {
    'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\n[workspace.dependencies]\na = { path = "crates/a" }',
    ...{ ...crate('a'), ...crate('b', '[dependencies]\na.workspace = true'), ...crate('c') },
  };

  test('tests a crate and its dependents in one run', async () =>
    expect(await plan(files, { 'crates/a/src/b.rs': '' }, IN_GIT)).toMatchObject({
      projects: [{ path: '', testCommand: 'cargo test --package a --package b' }],
      leftOut: 1,
    }));

  test.each([
    ['gains', crate('d')],
    ['renames', within('crates/c', { 'Cargo.toml': '[package]\nname = "renamed"' })],
    ['loses', { 'crates/c': null }],
  ])('tests the whole of a workspace that %s a crate', async (_, change) =>
    expect(await testCommands(files, change)).toEqual({ '.': 'cargo test --workspace' }),
  );

  const lib = (inner, outer = 1) => `#[cfg(feature = "a")]
pub mod deep;
#[cfg(all(feature = "b", not(feature = "c")))]
mod inner {
    fn one() {
        ${inner}
    }
}
fn two() {
    ${outer}
}
#[test]`;
  const features = (more = '') => ({
    'Cargo.toml': `[package]\nname = "x"\n[features]\na = []\nb = []\nc = []\n${more}`,
  });
  test.each([
    [{ 'src/deep/down.rs': '2' }, 'cargo test --features a'],
    [{ 'src/lib.rs': lib(2) }, 'cargo test --features a,b'],
    [{ 'src/other.rs': '' }, 'cargo test'],
    [{ ...features('d = []'), 'tests/d.rs': '#![cfg(feature = "d")]' }, 'cargo test --all-features'],
  ])('switches on the features that the changed code needs: %#', async (change, command) => {
    const crateFiles = { ...features(), 'src/lib.rs': lib(1), 'src/deep/mod.rs': 'mod down;', 'src/deep/down.rs': '1' };
    expect(await testCommands(crateFiles, change, IN_GIT)).toEqual({ '.': command });
  });
});

test("Maven's and Gradle's modules run with their dependents", async () => {
  const tests = Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}/src/test/java/ATest.java`, '']));
  const pom = (name, more = '') => `<project><artifactId>${name}</artifactId>${more}</project>`;
  const maven = {
    'pom.xml': pom('all', '<modules><module>a</module><module>b</module><module>c</module></modules>'),
    'a/pom.xml': pom('a'),
    'b/pom.xml': pom('b', '<dependencies><dependency><artifactId>a</artifactId></dependency></dependencies>'),
    'c/pom.xml': pom('c'),
  };
  const gradle = { 'settings.gradle': "include 'a', 'b'\ninclude(':c')", 'b/build.gradle': "api project(':a')" };
  const change = { 'a/src/main/java/A.java': '' };
  expect(await testCommands({ ...tests, ...maven }, change)).toEqual({ '.': like('test --projects a,b --also-make') });
  expect(await testCommands({ ...tests, ...gradle }, change)).toEqual({
    '.': expect.stringMatching(/:a:test :b:cleanTest :b:test$/),
  });
});

test('CMake switches on the option that builds a changed file', async () => {
  const script =
    'option(UTILS "" OFF)\noption(MORE "" OFF)\nadd_library(a a.c)\nif(UTILS)\n  add_library(u a.c utils.c)\nendif()\ninclude(CTest)';
  const setupAfter = async (path) =>
    (await plan({ 'CMakeLists.txt': script }, { [path]: '' })).sides.base.setup[0].command;
  expect(await setupAfter('utils.c')).toMatch(/tests -DUTILS=ON$/);
  expect(await setupAfter('a.c')).not.toContain('-D');
});

test.each([
  ['a test script', manifest({ scripts: { test: 'jest || true' } }), true],
  ['a script that the test script calls', manifest({ scripts: { test: 'npm run unit', unit: 'true' } }), true],
  ["a runner's configuration", { 'vitest.config.ts': 'exclude' }, true],
  ["pytest's options", { 'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-k fast"' }, true],
  [
    "Surefire's options",
    { 'pom.xml': '<project><properties><skipTests>true</skipTests></properties></project>' },
    true,
  ],
  ['another script', manifest({ scripts: { test: 'npm run unit', unit: 'jest', lint: 'xo' }, version: '2' }), false],
  ["another tool's options", { 'pyproject.toml': '[tool.ruff]\nfix = true' }, false],
])('editing %s alters how tests are run: %#', async (_, change, alters) => {
  const { editedScripts } = await plan(manifest({ scripts: { test: 'npm run unit', unit: 'jest' } }), change);
  expect(editedScripts).toEqual(alters ? Object.keys(change) : []);
});
