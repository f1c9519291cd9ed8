import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/repository.ts';
import { commands, detected, GO, IN_GIT, like, manifest, NPM_INSTALL, npm, PYTESTS, plan } from './planning.ts';

const RUST = { 'src/lib.rs': '#[test]' };
const JAVA = { 'src/test/java/ATest.java': '' };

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
  [
    'tests in a folder named build',
    manifest({ scripts: { test: 'jest build', build: 'tsc' } }),
    like(' build'),
    'npm test',
  ],
  [
    'a script whose name holds "ui"',
    manifest({ scripts: { 'test:suite': 'jest' } }),
    NPM_INSTALL,
    'npm run test:suite',
  ],
  ['a web site', manifest({ scripts: { test: 'jest', build: 'next build' } }), like(' build'), 'npm test'],
  [
    'an audit after the tests',
    manifest({ scripts: { test: 'tape', posttest: 'npm audit' } }),
    NPM_INSTALL,
    'npm test --ignore-scripts',
  ],
  [
    'an audit, and a linter before',
    manifest({ scripts: { pretest: 'eslint', test: 'tape', posttest: 'aud' } }),
    NPM_INSTALL,
    'npm run pretest && npm test --ignore-scripts',
  ],
  [
    'npm workspaces',
    { ...manifest({ scripts: {}, workspaces: ['a'] }), ...manifest({}, 'a') },
    `(cd .. && ${NPM_INSTALL})`,
    'npm test',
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
    expect.stringMatching(/install -r requirements-dev.txt && \S+ install -r requirements.txt && \S+ install pytest$/),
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
  [
    'a shrinkwrap file',
    { ...manifest(), 'npm-shrinkwrap.json': '' },
    `cp npm-shrinkwrap.json package-lock.json && ${npm('ci')}`,
    'npm test',
  ],
  ['Bun', { ...manifest(), 'bun.lock': '' }, 'bun install --frozen-lockfile', 'bun run test'],
  [
    "Bun's own runner",
    { ...manifest({ scripts: {} }), 'bun.lock': '', 'a.test.ts': "test('a', () => {});" },
    like('bun install'),
    'bun test',
  ],
  [
    'a file that is only named like a test, under Bun',
    { ...manifest({ scripts: {} }), 'bun.lock': '', 'test_email.tsx': 'export default 1;' },
    like('bun install'),
    null,
  ],
  ['a linter alone', manifest({ scripts: { test: 'standard' } }), NPM_INSTALL, 'npm test'],
  [
    'a linter, and a script for the tests',
    manifest({ scripts: { test: 'xo', 'test:unit': 'ava' } }),
    NPM_INSTALL,
    'npm run test:unit\nnpm test',
  ],
  [
    'requirements among the tests',
    { ...PYTESTS, 'pyproject.toml': '[project]', 'tests/requirements.txt': '', 'docs/requirements.txt': '' },
    expect.stringMatching(/install -r tests\/requirements.txt && \S+ install -e \. pytest$/),
    'python3 -m pytest',
  ],
  [
    'extras in setup.py',
    { ...PYTESTS, 'setup.py': 'setup(extras_require={"testing": []})' },
    like("-e '.[testing]'"),
    'python3 -m pytest',
  ],
  [
    'extras in setup.cfg',
    { ...PYTESTS, 'setup.cfg': '[metadata]\nname = a\n[options.extras_require]\ntest =\n  six' },
    like("-e '.[test]'"),
    'python3 -m pytest',
  ],
  [
    'Poetry',
    { ...PYTESTS, 'pyproject.toml': '[tool.poetry.group.test.dependencies]' },
    like('poetry install --no-interaction --with test'),
    'python3 -m pytest',
  ],
  [
    'PDM, and pip where PDM fails',
    { ...PYTESTS, 'pyproject.toml': '[project]\n[tool.pdm.dev-dependencies]\ntest = ["mock"]', 'pdm.lock': '' },
    expect.stringMatching(/pdm install .* \|\| \{ .*pip install -e \. mock pytest; \}; \}$/),
    'python3 -m pytest',
  ],
  [
    'Hatch',
    { ...PYTESTS, 'pyproject.toml': '[project]\n[tool.hatch.envs.hatch-test]\nextra-dependencies = ["six>=1"]' },
    like("-e . 'six>=1' pytest-mock pytest-rerunfailures pytest"),
    'python3 -m pytest',
  ],
  [
    "tox and Django's runner",
    {
      ...PYTESTS,
      'runtests.py': '',
      'ci.txt': '',
      'tox.ini':
        '[tox]\nenvlist = py{39,312}-django{32,42}, py312-latest\n[testenv]\ncommands = coverage run ./runtests.py {posargs}\ndeps =\n  django42: Django<5\n  py27: mock\n  six # why\n  -r{toxinidir}/ci.txt',
    },
    like('install -r ci.txt && ~/venv/bin/pip install six pytest'),
    'python3 runtests.py',
  ],
  [
    'a Django site',
    { 'manage.py': '', 'requirements.txt': 'django', 'shop/tests.py': '' },
    like('-r requirements.txt'),
    'python3 manage.py test',
  ],
  [
    'a Django site with pytest',
    { 'manage.py': '', 'requirements.txt': 'pytest-django', ...PYTESTS },
    like('-r requirements.txt'),
    'python3 -m pytest',
  ],
  ['unittest', { 'setup.py': '', 'tests.py': '' }, like('-e .'), 'python3 -m unittest discover'],
  [
    'tests among the examples',
    { ...PYTESTS, 'setup.py': '', 'examples/a/test_b.py': '' },
    like('-e .'),
    'python3 -m pytest --ignore examples',
  ],
  [
    'CMake, before a Makefile',
    {
      'CMakeLists.txt': 'option(A_BUILD_TESTS "Build the tests" OFF)\noption(A_FUZZ_TESTS "" OFF)\nenable_testing()',
      Makefile: 'test:',
    },
    like('-B cmake-build-tests -DA_BUILD_TESTS=ON && cmake --build'),
    like('ctest'),
  ],
  [
    'CMake options that leave the tests out',
    { 'CMakeLists.txt': 'option(A_WITHOUT_TESTS "" OFF)\noption(A_SKIP_UNIT_TESTS "" ON)\nenable_testing()' },
    like('-B cmake-build-tests -DA_SKIP_UNIT_TESTS=OFF && cmake --build'),
    like('ctest'),
  ],
  [
    'a named tox environment',
    { ...PYTESTS, 'tox.ini': '[testenv:lint]\ndeps = ruff\n[testenv:tests]\ndeps = mock\ncommands = pytest' },
    like('install mock pytest'),
    'python3 -m pytest',
  ],
  [
    'a Django site below its requirements',
    { 'requirements.txt': 'django', 'site/manage.py': '', 'site/shop/tests.py': '' },
    expect.stringMatching(/^\(cd \.\. && .* -r requirements.txt/),
    'python3 manage.py test',
  ],
  [
    'a Django site inside a package',
    { 'pyproject.toml': '[project]', 'site/manage.py': '', 'site/shop/tests.py': '' },
    like('-e .'),
    'python3 site/manage.py test site',
  ],
  [
    'a test script of another name',
    manifest({ scripts: { 'test:watch': 'jest --watch', 'test:types': 'tsd', 'test:lib': 'jest' } }),
    NPM_INSTALL,
    'npm run test:lib',
  ],
  [
    'linters that pnpm runs by a pattern',
    manifest({ scripts: { test: 'pnpm run "/^lint:/"', 'lint:js': 'eslint', unit: 'ava' } }),
    NPM_INSTALL,
    'npm run unit\nnpm test',
  ],
  ['make check, for C', { Makefile: 'check: a', 'a.c': '' }, null, 'make check'],
  ['make check, for another language', { Makefile: 'check: a', 'a.sh': '' }, null, null],
  ['Python tests alone', PYTESTS, like('pip install pytest'), 'python3 -m pytest'],
  [
    'Go, with a package.json for its tooling',
    { ...GO, ...manifest({ scripts: {} }) },
    'go mod download',
    'go test -count=1 ./...',
  ],
  ['vendored Go', { ...GO, 'vendor/modules.txt': '' }, null, 'go test -count=1 ./...'],
  ['Cargo', { 'Cargo.toml': '[package]', ...RUST }, 'cargo test --no-run', 'cargo test'],
  [
    'a Cargo workspace',
    { 'Cargo.toml': '[workspace]', ...RUST },
    'cargo test --workspace --no-run',
    'cargo test --workspace',
  ],
  ['Maven', { ...JAVA, 'pom.xml': '' }, like('mvn '), 'mvn --batch-mode --offline --fail-at-end test'],
  ["Maven's wrapper", { ...JAVA, 'pom.xml': '', mvnw: '' }, like('./mvnw '), like('./mvnw ')],
  [
    'Gradle',
    { ...JAVA, 'build.gradle.kts': '', gradlew: '' },
    like('./gradlew '),
    expect.stringMatching(/^\.\/gradlew .* test$/),
  ],
  ["an app's Android folder", { ...manifest(), 'android/build.gradle': '' }, NPM_INSTALL, 'npm test'],
  ['make', { Makefile: 'all:\ncheck test: all\n\t./t' }, null, 'make test'],
  ['a Makefile with no test target', { Makefile: 'test := 1\n.PHONY: test\ntest-all:' }, null, null],
])('%s', async (_, files, setup, command) => {
  expect(await commands(files)).toEqual([setup, command]);
  const savedOnWindows = Object.entries(files).map(([path, text]) => [path, text.replace(/\r?\n/g, '\r\n')]);
  expect(await detected(Object.fromEntries(savedOnWindows))).toEqual(await detected(files));
});

test('a byte order mark changes nothing', async () =>
  expect(await commands({ 'package.json': `\uFEFF${manifest()['package.json']}` }, null, IN_GIT)).toEqual([
    NPM_INSTALL,
    'npm test',
  ]));

test('a package manager that is missing is obtained, in the version that reads the lockfile', async () => {
  const [setup] = await commands({ ...manifest(), 'pnpm-lock.yaml': "lockfileVersion: '6.0'" }, null, { onPath: [] });
  expect(setup).toMatch(/^npm install .* pnpm@8 && /);
});

test("Corepack's shim is no installed pnpm", async () => {
  const path = temporaryFolder();
  writeFiles(path, { 'node_modules/corepack/dist/pnpm.js': '' });
  symlinkSync('node_modules/corepack/dist/pnpm.js', join(path, 'pnpm'));
  const [setup] = await commands({ ...manifest(), 'pnpm-lock.yaml': '' }, null, { path });
  expect(setup).toMatch(/^npm install .* pnpm@10 && /);
});

test('uv may sync during setup alone', async () => {
  const { environment } = await plan({ ...PYTESTS, 'uv.lock': '' });
  expect([true, false].map((isSetup) => environment.env({ home: '/h', isSetup }).UV_NO_SYNC)).toEqual([undefined, '1']);
});

test('caches leave out the credentials that lie beside them', async () => {
  const { environment } = await plan({ 'Cargo.toml': '', 'pom.xml': '' });
  expect(environment.caches.map(({ home }) => home)).toEqual([
    '.cargo/registry',
    '.cargo/git',
    '.m2/repository',
    '.m2/wrapper',
  ]);
});
