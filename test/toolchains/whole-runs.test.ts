import { expect, test } from 'vitest';
import { named, only, outcomes } from '../suite/run/side-of.ts';
import { AVA, fromNpm, JEST, MOCHA, TAPE, VITEST } from './installed.ts';
import { venv } from './machine.ts';
import { atNight, isNightly } from './nightly.ts';
import { over, overNode } from './over.ts';

/** The tests' outcomes, after what kept the run from being whole. */
const shown = (run) => [
  ...(run.commandFailed ? ['COMMAND'] : []),
  ...(run.whyIncomplete ? ['INCOMPLETE'] : []),
  ...(outcomes(run) ?? []),
];
const withoutFailures = (run) => ({ skip: run.tests.filter(({ status }) => status === 'failed') });
const NOTHING = { select: { tests: [], files: [] } };
const OLD_AND_LATER = ['failed old', 'passed later'];
const its = (first = "throw new Error('no');") => `it('old', () => { ${first} });\nit('later', () => {});`;
const RETRIED = 'let tries = 0;\nit("wobbles", () => { if (tries++ === 0) throw new Error("no"); });';
const TAPE_TEST = "const test = require('tape');\ntest('a', (t) => { t.fail('old'); t.end(); });";

test('an old failure hides no later step, under any package manager or task runner', async () => {
  const scripts = { chain: 'node a.test.js && node lint.js', tape: 'tape a.test.js', lint: 'node lint.js' };
  const { link, env } = fromNpm(TAPE);
  const run = await over(
    {
      'package.json': JSON.stringify({ name: 'shop', scripts }),
      'berry/package.json': JSON.stringify({
        name: 'berry',
        scripts: { chain: 'node ../a.test.js && node ../lint.js' },
      }),
      'berry/yarn.lock': '',
      'berry/.yarnrc.yml': 'enableImmutableInstalls: false\n',
      'a.test.js': TAPE_TEST,
      'lint.js': 'process.exit(1);',
    },
    [link, ...atNight('npm install --prefix ~/managers pnpm@11 node@24 @yarnpkg/cli-dist@4 bun')].join(' && '),
    env,
  );
  const managers = 'PATH=~/managers/node_modules/.bin:$PATH';
  for (const command of [
    'npm run chain',
    ...atNight(
      `${managers} pnpm --config.verify-deps-before-run=false chain`,
      `${managers} bun run chain`,
      `cd berry && ${managers} yarn install && ${managers} yarn chain`,
    ),
    'run-s --print-label tape lint',
  ]) {
    expect.soft(shown(await run(command)), command).toEqual(['COMMAND', 'failed a > old']);
  }
  const alone = await run('npm run tape');
  expect([shown(alone), alone.filesSeen]).toEqual([['failed a > old'], ['a.test.js']]);
});

test('jest runs every test whatever its settings say, and tells its projects apart', async () => {
  // Babel takes longer to load than these tests do to run.
  const config = (settings) => ({ transform: {}, ...settings });
  const projects = [{ displayName: 'unit' }, { globals: { BREAKS: true } }].map(config);
  const run = await overNode(
    {
      'package.json': JSON.stringify({ jest: config({}) }),
      'a.test.js': `require('./cart.js');\n${its()}`,
      'cart.js': 'exports.add = () => 1;',
      'projects.json': JSON.stringify({ projects }),
      'teardown.js': "module.exports = () => { throw new Error('teardown'); };",
      'narrow.json': JSON.stringify(config({ bail: true, onlyChanged: true, reporters: ['default', 'jest-junit'] })),
    },
    JEST,
  );
  for (const flags of ['--changedSince HEAD', '--lastCommit -o', '-c narrow.json']) {
    expect.soft(shown(await run(`jest ${flags}`)), flags).toEqual(OLD_AND_LATER);
  }
  const reported = await run('jest -c narrow.json', { testReports: ['junit.xml'] });
  expect.soft(shown(reported).map((each) => each.replace('  ', ' '))).toEqual(OLD_AND_LATER);
  expect.soft(shown(await run('jest --globalTeardown ./teardown.js'))).toEqual(['COMMAND', ...OLD_AND_LATER]);

  const edits = [{ path: 'a.test.js', content: its('expect(globalThis.BREAKS).toBeFalsy();') }];
  const both = await run('jest -c projects.json', { edits });
  const scopes = ({ tests }) =>
    tests
      .filter(({ name }) => name === 'old')
      .map(({ status, scope }) => `${status} ${scope}`)
      .sort();
  expect.soft(scopes(both)).toEqual(['failed a.test.js [project 2]', 'passed a.test.js [unit]']);
  expect.soft(scopes(await run('jest -c projects.json', { edits, ...only(both, 'old') }))).toEqual(scopes(both));

  const covered = `jest --coverage --coverageThreshold='{"global":{"functions":100}}'`;
  expect.soft(shown(await run(covered))).toEqual(['COMMAND', ...OLD_AND_LATER]);
  expect.soft(shown(await run(covered, only(both, 'later')))).toEqual(['passed later']);

  const retried = await run('jest', { edits: [{ path: 'a.test.js', content: `jest.retryTimes(1);\n${RETRIED}` }] });
  expect.soft(retried.tests).toMatchObject([{ name: 'wobbles', status: 'passed', retried: true }]);

  const exits = { edits: [{ path: 'a.test.js', content: its('process.exit(1);') }] };
  const cutShort = await run('jest', exits);
  expect.soft(cutShort.whyIncomplete).toBeDefined();
  expect(shown(await run('jest', { ...exits, ...withoutFailures(cutShort) }))).toEqual(['passed later', 'skipped old']);
});

test('vitest runs every test whatever its settings say, and tells its projects apart', async () => {
  const config = (settings) => `export default ${JSON.stringify({ test: { globals: true, ...settings } })};`;
  const project = (name) => ({ test: { name, globals: true, bail: 1, env: { PROJECT: name } } });
  const run = await overNode(
    {
      'a.test.js': `import './cart.js';\n${its("expect(process.env.PROJECT).toBe('one');")}`,
      'cart.js': 'export const add = () => 1;',
      'vitest.config.mjs': config({ bail: 1, coverage: { thresholds: { functions: 100 } } }),
      'projects.config.mjs': config({ projects: [project('one'), project('two')] }),
    },
    VITEST,
  );
  const all = await run('vitest run --changed HEAD');
  expect.soft(shown(all)).toEqual(OLD_AND_LATER);
  expect.soft(shown(await run('vitest run --coverage'))).toEqual(['COMMAND', ...OLD_AND_LATER]);
  expect.soft(shown(await run('vitest run --coverage', only(all, 'later')))).toEqual(['passed later']);
  expect.soft(shown(await run('vitest run --coverage', NOTHING))).toEqual([]);
  const stray = `${RETRIED}\nit('fails', () => { Promise.reject(new Error('stray')); throw 1; });`;
  const strayed = await run('vitest run --retry 1', { edits: [{ path: 'a.test.js', content: stray }] });
  expect.soft(shown(strayed)).toEqual(['COMMAND', 'failed fails', 'passed wobbles']);
  expect.soft(named(strayed, 'wobbles').retried).toBe(true);
  const junit = 'vitest run --reporter=junit --outputFile=out.xml';
  expect.soft(shown(await run(junit, { testReports: ['out.xml'] }))).toEqual(OLD_AND_LATER);
  const both = await run('vitest run -c projects.config.mjs');
  expect([
    both.whyIncomplete,
    ...both.tests.map(({ status, scope, name }) => `${status} ${scope} ${name}`).sort(),
  ]).toEqual([
    undefined,
    'failed a.test.js [two] old',
    'passed a.test.js [one] later',
    'passed a.test.js [one] old',
    'passed a.test.js [two] later',
  ]);
});

const ASSERTS_AS_IT_LOADS = { 'test/b.test.js': "describe('b', () => require('assert')(true));" };

test('mocha goes on past a bail-out in its settings, and c8 and nyc spare a selection', async () => {
  const run = await overNode(
    {
      'package.json': JSON.stringify({ mocha: { bail: true } }),
      'test/a.test.js': `require('../cart.js');\n${its()}`,
      ...ASSERTS_AS_IT_LOADS,
      'cart.js': 'exports.add = () => {\n  return 1;\n};',
      'tasks.mjs':
        "import Mocha from 'mocha';\nnew Mocha().addFile('test/a.test.js').run((failures) => process.exit(failures || 3));",
    },
    MOCHA,
  );
  const all = await run('mocha');
  expect.soft(shown(all)).toEqual(OLD_AND_LATER);
  expect.soft(all.filesSeen).toContain('test/b.test.js');
  expect.soft(shown(await run('mocha --parallel -j 2'))).toEqual(OLD_AND_LATER);
  expect.soft(shown(await run('mocha', withoutFailures(all)))).toEqual(['passed later', 'skipped old']);
  expect.soft(shown(await run('node tasks.mjs'))).toEqual(['COMMAND', ...OLD_AND_LATER]);
  const edits = [{ path: 'test/setup.js', content: "before(() => { throw new Error('no database'); });" }];
  expect.soft((await run('mocha', { edits })).whyIncomplete).toMatch(/root hook/);
  for (const tool of ['c8', 'nyc']) {
    const command = `${tool} --check-coverage --lines 100 mocha`;
    expect.soft(shown(await run(command)), tool).toEqual(['COMMAND', ...OLD_AND_LATER]);
    expect.soft(shown(await run(command, only(all, 'later'))), tool).toEqual(['passed later']);
  }
});

test('ava goes on past a bail-out in its settings', async () => {
  const files = {
    'package.json': JSON.stringify({ ava: { failFast: true, files: ['*.spec.mjs'] } }),
    'a.spec.mjs':
      "import test from 'ava';\ntest.serial('old', (t) => t.fail());\ntest.serial('later', (t) => t.pass());",
  };
  const run = await overNode(files, AVA);
  const all = await run('ava');
  expect([shown(all), all.filesSeen]).toEqual([OLD_AND_LATER, ['a.spec.mjs']]);
});

test.runIf(isNightly)('mocha 6 too accounts for a file that only asserts as it loads', async () => {
  const run = await overNode({ 'test/a.test.js': its(), ...ASSERTS_AS_IT_LOADS }, 'mocha@6 nyc@14');
  for (const command of ['mocha --bail', 'nyc mocha --bail']) {
    const all = await run(command);
    expect(shown(all), command).toEqual(OLD_AND_LATER);
    expect(all.filesSeen, command).toContain('test/b.test.js');
  }
});

test('pytest and unittest run every test whatever their settings say', async () => {
  const tests = (body) =>
    `import os, unittest\nclass T(unittest.TestCase):\n    def test_a(self): ${body}\n    def test_b(self): pass\n`;
  const run = await over(
    {
      'pytest.ini': '[pytest]\naddopts = --maxfail=1 -m "not slow"\n',
      'test_a.py': tests('self.fail()'),
      'test_slow.py': 'import pytest\n@pytest.mark.slow\ndef test_slow():\n    pass\n',
    },
    `${venv('pytest-xdist pytest-cov pytest-testmon')} && { .venv/bin/pytest --testmon; true; }`,
  );
  const whole = ['failed test_a', 'passed test_b'];
  for (const flags of ['--sw', '--lf', '--testmon', '-n 2']) {
    const result = await run(`.venv/bin/pytest ${flags}`);
    expect.soft([shown(result), result.filesSeen.sort()], flags).toEqual([whole, ['test_a.py', 'test_slow.py']]);
  }
  expect.soft(shown(await run('.venv/bin/pytest --junitxml=out.xml', { testReports: ['out.xml'] }))).toEqual(whole);
  const covered = await run('.venv/bin/pytest --cov=. --cov-fail-under=100');
  expect.soft(shown(covered)).toEqual(['COMMAND', ...whole]);
  const one = only(covered, 'test_b');
  for (const command of [
    '.venv/bin/pytest --cov=. --cov-fail-under=100',
    '.venv/bin/coverage run -m pytest && .venv/bin/coverage report --fail-under=100',
  ]) {
    expect.soft(shown(await run(command, one)), command).toEqual(['passed test_b']);
  }
  const edits = [{ path: 'test_a.py', content: tests('os._exit(0)') }];
  for (const command of [
    '.venv/bin/pytest',
    '.venv/bin/pytest -n 1 --max-worker-restart 0',
    'python3 -m unittest test_a',
  ]) {
    const cutShort = await run(command, { edits });
    expect.soft(shown(cutShort), command).toEqual(['INCOMPLETE', 'failed test_a']);
    const rest = shown(await run(command, { edits, ...withoutFailures(cutShort) }));
    expect
      .soft(
        rest.filter((each) => each !== 'skipped test_a'),
        command,
      )
      .toEqual(['passed test_b']);
  }
});

test('Go goes on past -failfast wherever it is given, and past a panic that is skipped', async () => {
  const file = (name, body) => `package ${name}\nimport "testing"\n${body}\n`;
  const run = await over({
    'go.mod': 'module shop\ngo 1.21\n',
    'a/a_test.go': file('a', 'func TestOld(t *testing.T) { t.Fail() }\nfunc TestLater(t *testing.T) {}'),
    'a/bench_test.go': file('a', 'func BenchmarkA(b *testing.B) {}'),
    'b/b_test.go': file('b', 'func TestOld(t *testing.T) { t.Run("a (b)", func(*testing.T) {}) }'),
  });
  const whole = ['failed TestOld', 'passed TestLater'];
  for (const command of [
    'go test ./a -failfast',
    'GOFLAGS=-failfast go test ./a',
    'go test ./a -args -test.failfast=true',
  ]) {
    const result = await run(command);
    expect.soft([shown(result), result.filesSeen], command).toEqual([whole, ['a/a_test.go', 'a/bench_test.go']]);
  }
  const panics = 't.Run("a (b)", func(*testing.T) { panic(1) }); t.Run("c", func(*testing.T) {})';
  const edits = [{ path: 'a/a_test.go', content: file('a', `func TestOld(t *testing.T) { ${panics} }`) }];
  const cutShort = await run('go test ./...', { edits });
  expect(cutShort.whyIncomplete).toMatch(/crashed/);
  const rest = await run('go test ./...', { edits, ...withoutFailures(cutShort) });
  expect(shown(rest)).toEqual(['passed TestOld', 'passed TestOld', 'passed TestOld/a_(b)', 'passed TestOld/c']);
});

test('Cargo is read in either layout and at any verbosity, and goes on past an exit that is skipped', async () => {
  const run = await over({
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    'tests/it.rs': '#[test] fn old() { panic!() }\n#[test] fn older() {}',
  });
  for (const command of ['cargo test --verbose', 'RUSTC_BOOTSTRAP=1 cargo test -Zbuild-dir-new-layout']) {
    const all = await run(command);
    expect.soft([shown(all), named(all, 'old').file], command).toEqual([['failed old', 'passed older'], 'tests/it.rs']);
  }
  const edits = [{ path: 'tests/it.rs', content: '#[test] fn old() { std::process::exit(1) }\n#[test] fn older() {}' }];
  const command = 'cargo test -- --test-threads=1';
  const cutShort = await run(command, { edits });
  expect(shown(cutShort)).toEqual(['INCOMPLETE', 'failed old']);
  expect(shown(await run(command, { edits, ...withoutFailures(cutShort) }))).toEqual(['passed older']);
});

test('a CTest preset that stops at a failure leaves the run incomplete, until that test is skipped', async () => {
  const presets = {
    version: 3,
    configurePresets: [{ name: 'ci', binaryDir: 'build' }],
    testPresets: [{ name: 'ci', configurePreset: 'ci', execution: { stopOnFailure: true } }],
  };
  const lists = `cmake_minimum_required(VERSION 3.16)
project(shop NONE)
enable_testing()
add_test(NAME old COMMAND false)
add_test(NAME later COMMAND true)`;
  const run = await over(
    { 'CMakeLists.txt': lists, 'CMakePresets.json': JSON.stringify(presets) },
    'cmake --preset ci',
  );
  const cutShort = await run('ctest --preset ci');
  expect(shown(cutShort)).toEqual(['INCOMPLETE', 'failed old']);
  expect(shown(await run('ctest --preset ci', withoutFailures(cutShort)))).toEqual(['passed later']);
});

test("Surefire's skipAfterFailureCount leaves the run incomplete until the test is skipped, under the script's own MAVEN_OPTS", async () => {
  const source = (name, body) => `package shop;\npublic class ${name} { @org.junit.Test public void ${body} }`;
  const run = await over(
    {
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>
<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version>
<configuration><skipAfterFailureCount>1</skipAfterFailureCount><runOrder>alphabetical</runOrder></configuration></plugin></plugins></build></project>`,
      'src/test/java/shop/ATest.java': source('ATest', 'old() { throw new Error(); }'),
      'src/test/java/shop/BTest.java': source('BTest', 'later() {}'),
    },
    'mvn --batch-mode --quiet test -Dmaven.test.failure.ignore',
  );
  const command = 'MAVEN_OPTS=-Xmx300m mvn --batch-mode --offline test';
  const cutShort = await run(command);
  expect(shown(cutShort).slice(0, 2)).toEqual(['INCOMPLETE', 'failed old']);
  expect(shown(await run(command, withoutFailures(cutShort)))).toEqual(['passed later']);
});
