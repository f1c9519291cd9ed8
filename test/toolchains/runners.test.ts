import { describe, expect, test } from 'vitest';
import { canSelect } from '../../src/suite/run/run-tests.ts';
import { LOOPING, named, only, outcomes } from '../suite/run/side-of.ts';
import { bunFolder, JEST, MOCHA, VITEST } from './installed.ts';
import { machine, venv } from './machine.ts';
import { isNightly } from './nightly.ts';
import { over, overNode } from './over.ts';

/** It blocks the thread as a loop would, and leaves the processor to other tests. */
const BLOCK = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);';

const js = (header, extension = 'js') => ({
  files: {
    [`test/a.test.${extension}`]: `${header}describe('cart', () => {
  it('adds', () => {});
  it('fails (old)', () => {
    assert.equal(1, 1);
    assert.equal(1, 2);
  });
  it.skip('later', () => {});
});`,
    [`test/b.test.${extension}`]: `${header}${extension === 'js' ? "require('./missing.js');" : "import './missing.js';"}`,
  },
  added: { path: `test/c.test.${extension}`, content: `${header}it('added', () => {});` },
  looping: `${header}it('ends', () => {});\nit('loops', () => { process.getBuiltinModule('fs').writeFileSync('${LOOPING}', ''); ${BLOCK} });`,
  loadFailure: [`test/b.test.${extension}`, /missing\.js/],
});
const ASSERT = "const assert = require('node:assert');\n";
const cart = (separator) => ({
  whole: [`passed cart${separator}adds`, `failed cart${separator}fails (old)`, `skipped cart${separator}later`],
  failure: { name: `cart${separator}fails (old)`, message: expect.stringMatching(/1.*2|2.*1/) },
});
const vitest = (packages) => ({
  ...js("import assert from 'node:assert';\nimport { describe, it } from 'vitest';\n", 'mjs'),
  ...cart(' > '),
  packages,
  command: 'vitest run --bail 1',
  selectsOneWay: true,
});
const jest = (packages) => ({
  ...js(ASSERT),
  ...cart(' '),
  packages,
  command: 'jest --bail',
  selectsOneWay: true,
});
const mocha = (packages) => ({ ...js(ASSERT), ...cart(' '), packages, command: 'npx mocha --bail' });

const python = {
  files: {
    'tests/__init__.py': '',
    'tests/test_a.py': `import unittest
class Cart(unittest.TestCase):
    def test_adds(self): pass
    def test_fails(self):
        self.assertEqual(1, 1)
        self.assertEqual(1, 2)
    @unittest.skip("later")
    def test_later(self): pass
`,
    'tests/test_b.py': 'import missing\n',
  },
  whole: ['passed test_adds', 'failed test_fails', 'skipped test_later'],
  failure: {
    name: 'test_fails',
    scope: 'tests.test_a.Cart',
    file: 'tests/test_a.py',
    message: expect.stringMatching(/1.*2|2.*1/),
  },
  loadFailure: ['tests/test_b.py', /^ModuleNotFoundError: No module named 'missing'/],
  added: {
    path: 'tests/test_c.py',
    content: 'import unittest\nclass C(unittest.TestCase):\n    def test_added(self): pass\n',
  },
  looping: `import time, unittest
class C(unittest.TestCase):
    def test_ends(self): pass
    def test_loops(self):
        open("${LOOPING}", "w").close()
        time.sleep(3600)
`,
};

const javaClass = (name, body) => `package shop;\nimport org.junit.*;\npublic class ${name} {\n${body}\n}`;
const java = (module) => ({
  files: {
    [`${module}src/test/java/shop/CartTest.java`]: javaClass(
      'CartTest',
      '@Test public void adds() {}\n@Test public void fails() {\nAssert.assertEquals(1, 2);\n}\n@Ignore @Test public void later() {}',
    ),
  },
  whole: ['passed adds', 'failed fails', 'skipped later', 'passed rings'],
  failure: {
    name: 'fails',
    file: `${module}src/test/java/shop/CartTest.java`,
    message: expect.stringMatching(/1.*2|2.*1/),
  },
  added: {
    path: `${module}src/test/java/shop/NewTest.java`,
    content: javaClass('NewTest', '@Test public void added() {}'),
  },
});
const TILL = javaClass('TillTest', '@Test public void rings() {}');
const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
const SHOP = '<groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>';
const goFile = (name, body) => `package ${name}\nimport "testing"\n${body}\n`;

const RUNNERS = {
  jest: jest(JEST),
  vitest: vitest(VITEST),
  mocha: mocha(MOCHA),
  'vitest 5': { ...vitest('vitest@5'), oldestNode: 22 },
  ...(isNightly && {
    'jest 29': jest('jest@29'),
    'vitest 2': vitest('vitest@2'),
    'vitest 3': vitest('vitest@3'),
    'mocha 10': mocha('mocha@10'),
  }),
  'node:test': {
    ...js(`${ASSERT}const { describe, it } = require('node:test');\n`),
    ...cart(' > '),
    command: 'node --test',
  },
  pytest: { ...python, setup: venv('pytest'), command: 'PYTHONPATH=. .venv/bin/pytest -x' },
  'pytest with xdist': { ...python, setup: venv('pytest-xdist'), command: '.venv/bin/pytest -n 2' },
  unittest: { ...python, command: 'PYTHONPATH=. python3 -m unittest --failfast' },
  Django: {
    ...python,
    files: { ...python.files, 'settings.py': 'SECRET_KEY = "x"\n' },
    setup: venv('django'),
    command: '.venv/bin/python -m django test --settings settings',
  },
  Go: {
    files: {
      'go.mod': 'module shop\ngo 1.21\n',
      'a/a_test.go': goFile(
        'a',
        'func TestAdds(t *testing.T) {}\nfunc TestFails(t *testing.T) {\nt.Fatal("no")\n}\nfunc TestLater(t *testing.T) { t.Skip() }',
      ),
      'b/b_test.go': goFile('b', 'func TestB(t *testing.T) { missing() }'),
    },
    setup: 'go test ./a -run None',
    command: 'go test -failfast -timeout 5m ./...',
    whole: ['passed TestAdds', 'failed TestFails', 'skipped TestLater'],
    failure: { name: 'TestFails', file: 'a/a_test.go', message: expect.stringContaining('no') },
    loadFailure: ['shop/b', /undefined: missing|does not build/],
    added: { path: 'a/c_test.go', content: goFile('a', 'func TestAdded(t *testing.T) {}') },
    looping: goFile(
      'a',
      `import ("os"; "time")\nfunc TestEnds(t *testing.T) {}\nfunc TestLoops(t *testing.T) { os.Create("${LOOPING}"); time.Sleep(time.Hour) }`,
    ),
  },
  Cargo: {
    files: {
      'Cargo.toml': '[workspace]\nmembers = ["shop"]\nresolver = "2"\n',
      'shop/Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'shop/src/lib.rs': '/// ```\n/// shop::open();\n/// ```\npub fn open() {}\nmod cart;\n',
      'shop/src/cart.rs':
        '#[test] fn adds() {}\n#[test] fn fails() {\nassert_eq!(1, 2);\n}\n#[test] #[ignore] fn later() {}\n',
    },
    setup: 'cargo test --no-run',
    command: 'cargo test --quiet',
    whole: ['passed cart::adds', 'failed cart::fails', 'skipped cart::later', 'passed shop/src/lib.rs - open'],
    failure: { name: 'cart::fails', file: 'shop/src/cart.rs', message: expect.stringMatching(/1.*2|2.*1/) },
    added: { path: 'shop/tests/new.rs', content: '#[test] fn added() {}' },
    looping: `#[test] fn ends() {}\n#[test] fn loops() { std::fs::write("${LOOPING}", "").unwrap(); loop { std::thread::park() } }`,
  },
  Maven: {
    ...java('cart/'),
    files: {
      ...java('cart/').files,
      'pom.xml': pom(`${SHOP}<packaging>pom</packaging><modules><module>cart</module><module>till</module></modules>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>`),
      'cart/pom.xml': pom(`<parent>${SHOP}</parent><artifactId>cart</artifactId>`),
      'till/pom.xml': pom(`<parent>${SHOP}</parent><artifactId>till</artifactId>`),
      'till/src/test/java/shop/TillTest.java': TILL,
    },
    setup: 'mvn --batch-mode --quiet test -Dmaven.test.failure.ignore',
    command: 'mvn --batch-mode --offline test',
    looping: javaClass(
      'NewTest',
      `@Test public void loops() throws Exception { new java.io.File("${LOOPING}").createNewFile(); Thread.sleep(3600000); }`,
    ),
    selectsOneWay: true,
    testReports: ['**/surefire-reports/*.xml'],
    stopped: [/^hung shop.NewTest$/],
  },
  Gradle: {
    ...java(''),
    files: {
      ...java('').files,
      'src/test/java/shop/TillTest.java': TILL,
      'build.gradle':
        "plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }",
    },
    setup: 'gradle --no-daemon test --tests "*.adds"',
    command: 'gradle --no-daemon --offline test',
    // Gradle selects whole classes.
    alongside: ['passed adds'],
  },
};

describe.each(Object.entries(RUNNERS))('%s', (_, runner) => {
  const { files, setup, packages, command, whole, failure, loadFailure, added, looping, testReports } = runner;
  const { oldestNode = 0, alongside = [] } = runner;

  test('reports every test, lets the command go on, runs a selection and names a hang', async ({ skip }) => {
    skip(Number.parseInt(process.versions.node, 10) < oldestNode, `this runner needs Node ${oldestNode}`);
    const run = await (packages ? overNode(files, packages) : over({ 'package.json': '{}', ...files }, setup));
    const all = await run(`${command} && echo went on >&2 && exit 3`);
    expect(outcomes(all)).toEqual([...whole, ...(loadFailure ? [`failed ${loadFailure[0]}`] : [])].sort());
    expect([all.commandFailed, all.whyIncomplete]).toEqual([true, undefined]);
    expect(named(all, failure.name)).toMatchObject(failure);
    if (loadFailure)
      expect(named(all, loadFailure[0])).toMatchObject({
        wholeScope: true,
        message: expect.stringMatching(loadFailure[1]),
      });

    if (testReports) {
      // Under test-reports too, an old failure keeps no module from running, and hides no later step.
      const read = await run(`${command} && exit 3`, { testReports });
      expect([outcomes(read), read.commandFailed, read.whyIncomplete]).toEqual([outcomes(all), true, undefined]);
    }

    const { tests } = only(all, failure.name).select;
    const select = { tests: [], files: [added.path, 'gone.txt'] };
    expect(canSelect(all, { tests, files: [] })).toBe(true);
    // One run selects both a name and a file, unless the runner would then run all of that name's file.
    const some = { tests: [] };
    for (const each of runner.selectsOneWay ? [{ tests, files: [] }, select] : [{ ...select, tests }]) {
      const selected = await run(command, { edits: [added], select: each });
      expect([selected.commandFailed, selected.whyIncomplete]).toEqual([false, undefined]);
      some.tests.push(...selected.tests);
    }
    expect(outcomes(some)).toEqual([
      `failed ${failure.name}`,
      expect.stringMatching(/^passed .*added$/i),
      ...alongside,
    ]);
    expect(named(some, failure.name)).toMatchObject({ ...failure, scope: tests[0].scope });
    expect(await run(command, { select })).toMatchObject({ tests: [], commandFailed: false });

    if (!looping) return;
    const stopped = await run(command, { edits: [{ ...added, content: looping }], select, loops: true });
    const expected = runner.stopped ?? [/^hung .*loops$/i, /^passed .*ends$/i];
    expect([stopped.stopped, outcomes(stopped)]).toEqual([
      'timeout',
      expected.map((each) => expect.stringMatching(each)),
    ]);
  });
});

test('CTest reports each test, and runs a selection', async () => {
  const lists = `cmake_minimum_required(VERSION 3.16)
project(shop NONE)
enable_testing()
add_test(NAME adds COMMAND true)
add_test(NAME fails.old COMMAND sh -c "echo wrong sum; exit 1")
add_test(NAME later COMMAND true)
set_tests_properties(later PROPERTIES DISABLED ON)`;
  const run = await over({ 'CMakeLists.txt': lists }, 'cmake -B build');
  const all = await run('ctest --test-dir build');
  expect([outcomes(all), all.commandFailed]).toEqual([['failed fails.old', 'passed adds', 'skipped later'], false]);
  expect(named(all, 'fails.old').message).toContain('wrong sum');
  expect(outcomes(await run('ctest --test-dir build', only(all, 'fails.old')))).toEqual(['failed fails.old']);
  expect(outcomes(await run('make -C build test'))).toEqual(outcomes(all));
});

test('Bun reports each test, and a file that does not load makes the run incomplete', async () => {
  const files = {
    'package.json': '{}',
    'a.test.js': "test('adds', () => {});\ntest('fails', () => expect(1).toBe(2));",
  };
  const run = await over(files, undefined, { PATH: `${bunFolder()}:${machine.PATH}` });
  const all = await run('bun test');
  expect([outcomes(all), all.commandFailed]).toEqual([['failed fails', 'passed adds'], false]);
  const edits = [{ path: 'b.test.js', content: "import './missing.js';" }];
  expect(await run('bun test', { edits })).toMatchObject({ commandFailed: true, whyIncomplete: expect.any(String) });
});
