import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/repository.ts';
import { AVA, fromNpm, JEST, MOCHA, TAPE, VITEST } from './installed.ts';
import { atNight, isNightly } from './nightly.ts';
import { BREAK, BREAK_AT_NIGHT, INTACT, known, nodeProject, project, REFUTED, verify } from './verify.ts';

const json = (value) => JSON.stringify(value, null, 2);
const IGNORED = { '.gitignore': 'node_modules\ndist\n.yarn\n.pnp.*\n' };
const source = (double, half) => `exports.double = (n) => ${double};\nexports.half = (n) => ${half};\n`;
const BASE = source('n * 2', 'n >> 1');
const mendingHalf = ({ double }) => source(double, 'n / 2');

const NAMED = { doubles: 'double(2) === 4', 'is an old failure': 'false', 'halves even': 'half(2) === 1' };
const ADDED = { ...NAMED, 'halves odd': 'half(1) === 0.5' };
const each = (tests, write) =>
  Object.entries(tests)
    .map(([title, check]) => write(title, check))
    .join('\n');
const inSuite = (tests) =>
  `describe('maths', () => {\n${each(tests, (title, check) => `it('${title}', () => { if (!(${check})) throw new Error('wrong'); });`)}\n});`;
const REQUIRE = "const { double, half } = require('../index.js');";

const RUNNERS = {
  vitest: {
    packages: VITEST,
    script: 'vitest run --globals --bail 1',
    write: (tests) => `import { double, half } from '../index.js';\n${inSuite(tests)}`,
    name: (title) => `maths > ${title}`,
  },
  jest: {
    packages: JEST,
    script: 'NODE_OPTIONS=--no-warnings jest --bail --runInBand',
    write: (tests) => `${REQUIRE}\nif (process.argv.includes('--json')) process.exit(9);\n${inSuite(tests)}`,
    name: (title) => `maths ${title}`,
  },
  mocha: {
    packages: MOCHA,
    script: 'mocha --bail --check-leaks --reporter dot',
    write: (tests) => `${REQUIRE}\n${inSuite(tests)}`,
    name: (title) => `maths ${title}`,
  },
  tape: {
    packages: TAPE,
    script: 'tape test/*.js',
    write: (tests) =>
      `${REQUIRE}\nconst test = require('tape');\n${each(tests, (title, check) => `test('${title}', (t) => { t.ok(${check}, 'holds'); t.end(); });`)}`,
    name: (title) => `${title} > holds`,
  },
  ava: {
    packages: AVA,
    script: 'ava',
    write: (tests) =>
      `${REQUIRE}\nconst test = require('ava');\n${each(tests, (title, check) => `test('${title}', (t) => t.true(${check}));`)}`,
    name: (title) => title,
  },
};

/** For a test of the package manager, and not of the runner. Its tests load only if the one dependency is installed. */
const NODE_TEST = {
  needs: { 'is-number': '7.0.0' },
  script: 'node --test',
  write: (tests) =>
    `${REQUIRE}\nrequire('is-number');\nconst { describe, it } = require('node:test');\n${inSuite(tests)}`,
  name: (title) => `maths > ${title}`,
};

function withRunner({ needs, script, write }, fields = {}, tests = NAMED) {
  const manifest = { scripts: { test: `${script} && echo done` }, dependencies: needs, ...fields };
  return { ...IGNORED, 'package.json': json(manifest), 'index.js': BASE, 'test/maths.test.js': write(tests) };
}

/** A project whose workspace has the runner installed. */
const installed = (name, runner, tests) =>
  nodeProject(withRunner({ ...runner, needs: { [name]: '*' } }, {}, tests), runner.packages);

async function expectSorted(repository, { write, name }, command, change = BREAK_AT_NIGHT) {
  expect(
    await verify(
      repository,
      { 'index.js': mendingHalf(change), 'test/maths.test.js': write(ADDED) },
      known(name('is an old failure')),
    ),
  ).toMatchObject({
    ...change.outcome([name('doubles')]),
    command,
    total: 4,
    preexisting: [name('is an old failure')],
    proving: [name('halves odd')],
  });
}

const PNPM = 'pnpm@10.28.0';
const YARN = '@yarnpkg/cli-dist@4.5.3';

/** A command that starts a package manager which is not on PATH, so that setup must still obtain its own. */
const programOf = (name, from) => `'${fromNpm(from).modules}/.bin/${name}'`;

describe('npm', () => {
  test.each(Object.entries(RUNNERS))('with %s', (name, runner) => {
    const change = name === 'mocha' ? BREAK : BREAK_AT_NIGHT;
    return expectSorted(installed(name, runner), runner, 'npm test', change);
  });

  test('with a conflict among peer dependencies', () => {
    const needs = { ...NODE_TEST.needs, acorn: '5.7.4', 'acorn-jsx': '5.3.2' };
    return expectSorted(project(withRunner({ ...NODE_TEST, needs })), NODE_TEST, 'npm test');
  });

  test.each([
    ['mocha', 'mocha --retries 1'],
    ...atNight(['vitest', 'vitest run --globals --retry 1'], ['jest', 'jest']),
  ])('a test that %s retries is flaky, and a load error is broken', async (name, script) => {
    const { packages, write, name: titled } = RUNNERS[name];
    const retrying = (tests) => `let tries = 0;\n${name === 'jest' ? 'jest.retryTimes(1);' : ''}\n${write(tests)}`;
    const repository = installed(name, { packages, script, write: retrying }, { wobbles: 'tries++ > 0' });
    expect(await verify(repository, { 'README.md': '' })).toMatchObject({ ...INTACT, flaky: [titled('wobbles')] });
    expect(await verify(repository, { 'index.js': "require('missing');" })).toMatchObject({ ...REFUTED, removed: [] });
  });
});

test.each([
  ['1', 'yarn@1.22.22', 'yarn@1.22.22', `echo '//own.test/:_authToken=\${NPM_TOKEN}' > .npmrc`, NODE_TEST],
  // Plug'n'Play loads the runner from a zip file.
  [
    '4',
    'yarn@4.5.3',
    YARN,
    `echo 'npmAuthToken: "\${NPM_TOKEN}"' > .yarnrc.yml`,
    { ...RUNNERS.mocha, needs: { mocha: '^10' } },
  ],
])('yarn %s, whose settings name a token that is not set', (_, packageManager, from, nameToken, runner) => {
  const files = { ...withRunner(runner, { packageManager }), 'yarn.lock': '' };
  const install = `${programOf('yarn', from)} install && git clean -dXf && ${nameToken}`;
  return expectSorted(project(files, install, { YARN_ENABLE_IMMUTABLE_INSTALLS: 'false' }), runner, 'yarn test');
});

test("a change of package manager is not blamed for failing base's setup, but is for failing its own", async () => {
  const repository = { ...project(withRunner(NODE_TEST), 'npm install --package-lock-only'), env: fromNpm(PNPM).env };
  const flags = known(NODE_TEST.name('is an old failure'));
  repository.git('rm', 'package-lock.json');
  const moved = { 'pnpm-workspace.yaml': 'packages: []\n' };
  expect(await verify(repository, moved, flags)).toMatchObject({ ...INTACT, total: 3 });
  expect(await verify(repository, { 'pnpm-lock.yaml': "lockfileVersion: '9.0'\n" }, flags)).toMatchObject(REFUTED);
});

test('a change may remove the last dependency together with the lockfile', async () => {
  const manifest = (dependencies) => ({ 'package.json': json({ scripts: { test: 'node --test' }, dependencies }) });
  const files = {
    ...IGNORED,
    ...manifest({ 'is-number': '7.0.0' }),
    'a.test.js': "require('node:test')('a', () => {});",
  };
  const repository = project(files, 'npm install --package-lock-only');
  repository.git('rm', 'package-lock.json');
  expect(await verify(repository, manifest({}))).toMatchObject({ ...INTACT, total: 1 });
});

describe('a pnpm workspace with a build step', () => {
  const KNOWN = known('maths > is an old failure');
  const tests = (titles) => NODE_TEST.write(titles).replace('../index.js', 'maths');
  const files = {
    ...IGNORED,
    'package.json': json({ packageManager: PNPM }),
    'pnpm-workspace.yaml': 'packages: [maths, app]\n',
    'maths/package.json': json({
      name: 'maths',
      main: 'dist/index.js',
      scripts: { build: 'mkdir -p dist && cp index.js dist' },
    }),
    'maths/index.js': BASE,
    'app/package.json': json({
      name: 'app',
      scripts: { test: 'node --test' },
      dependencies: { maths: 'workspace:*', ...NODE_TEST.needs },
    }),
    'app/test/maths.js': tests(NAMED),
  };
  const HEAD = mendingHalf(BREAK_AT_NIGHT);
  const change = { 'maths/index.js': HEAD, 'app/test/maths.js': tests(ADDED) };
  const sorted = {
    ...BREAK_AT_NIGHT.outcome(['maths > doubles']),
    preexisting: ['maths > is an old failure'],
    proving: ['maths > halves odd'],
  };

  test('is installed and built on each side', async () => {
    expect(
      await verify(project(files, `${programOf('pnpm', PNPM)} install --lockfile-only`), change, KNOWN),
    ).toMatchObject(sorted);
  });

  test("that holds head's build is built again on base", async () => {
    const repository = project(files, `${programOf('pnpm', PNPM)} install`);
    repository.write({ 'maths/dist/index.js': HEAD });
    const command = ['--test-command', 'cd app && npm test', ...KNOWN];
    expect(await verify(repository, change, command)).toMatchObject(sorted);
    expect(await verify(repository, {}, [...command, '--setup-command', 'cd maths && npm run build'])).toMatchObject(
      sorted,
    );
  });
});

describe('a change to one package of a workspace runs its dependents, and no other', () => {
  const nodeTest = (title, check) =>
    `require('node:test')('${title}', () => require('node:assert').ok(${check}, 'it no longer ${title}'));`;
  const maths = (double) => ({ 'packages/maths/index.js': `exports.double = (n) => ${double};` });
  const workspace = (root, range = 'workspace:*') => ({
    ...IGNORED,
    'package.json': json({ name: 'all', private: true, workspaces: ['packages/*'], ...root }),
    'packages/maths/package.json': json({ name: 'maths', version: '1.0.0' }),
    'packages/app/package.json': json({
      name: 'app',
      version: '1.0.0',
      scripts: { test: 'node --test' },
      dependencies: { maths: range },
    }),
    'packages/app/a.test.js': [
      nodeTest('doubles', "require('maths').double(2) === 4"),
      nodeTest('sees main', "require('node:child_process').execSync('git rev-parse origin/main')"),
    ].join('\n'),
    'packages/other/package.json': json({ name: 'other', version: '1.0.0', scripts: { test: 'node --test' } }),
    'packages/other/a.test.js': nodeTest('is left out', 'false'),
  });

  const BREAKS = { from: 'n * 2', to: 'n * 3', outcome: { ...REFUTED, failed: 1, broken: ['doubles'] } };
  /** This too shows that each side runs its own code, and it needs no reruns. */
  const MENDS = {
    from: 'n * 3',
    to: 'n * 2',
    outcome: { ...INTACT, failed: 0, baseLog: expect.stringContaining('it no longer doubles') },
  };

  async function expectNarrowed(files, prepare, env = {}, { from, to, outcome } = isNightly ? BREAKS : MENDS) {
    const repository = project({ ...files, ...maths(from) }, prepare, { YARN_ENABLE_IMMUTABLE_INSTALLS: 'false' });
    repository.git('update-ref', 'refs/remotes/origin/main', repository.base);
    expect(await verify(repository, maths(to), [], env)).toMatchObject({
      ...outcome,
      projects: [{ name: 'packages/app' }],
      projectsLeftOut: 1,
      total: 2,
    });
  }

  test('under npm and Turborepo, with a shrinkwrap file', () => {
    const files = {
      ...workspace({ scripts: { test: 'turbo run test' } }, '*'),
      'turbo.json': json({ tasks: { test: {} } }),
    };
    const prepare = 'npm install --package-lock-only && mv package-lock.json npm-shrinkwrap.json && git clean -dXf';
    return expectNarrowed(files, prepare, {}, BREAKS);
  });

  test("under pnpm, with an old lockfile and Corepack's shim on PATH", () => {
    const folder = temporaryFolder();
    mkdirSync(join(folder, 'corepack'));
    writeFileSync(join(folder, 'corepack/pnpm.js'), '#!/bin/sh\nexit 1', { mode: 0o755 });
    symlinkSync('corepack/pnpm.js', join(folder, 'pnpm'));
    const files = { ...workspace({}), 'pnpm-workspace.yaml': 'packages: [packages/*]\n' };
    return expectNarrowed(files, `${programOf('pnpm', 'pnpm@8')} install --lockfile-only && git clean -dXf`, {
      PATH: `${folder}:${process.env.PATH}`,
    });
  });

  test('under Yarn', () =>
    expectNarrowed(
      { ...workspace({ packageManager: 'yarn@4.5.3' }), 'yarn.lock': '' },
      `${programOf('yarn', YARN)} install && git clean -dXf`,
    ));

  test('under Bun', () => expectNarrowed(workspace({ packageManager: 'bun@1.3.1' }), 'true'));

  test('under Nx, where only imports and project.json tell', () => {
    const target = (name) => ({
      [`packages/${name}/package.json`]: null,
      [`packages/${name}/project.json`]: json({
        name,
        targets: { test: { command: 'node --test', options: { cwd: `packages/${name}` } } },
      }),
    });
    const files = {
      ...workspace({ devDependencies: { nx: '^21' } }),
      'nx.json': '{}',
      ...target('app'),
      ...target('other'),
    };
    const { link, env } = fromNpm('nx@21');
    return expectNarrowed(files, `${link} && ln -s ../packages/maths node_modules`, env);
  });
});
