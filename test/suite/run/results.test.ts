import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CTestReader } from '../../../src/ecosystems/cmake/ctest-output.ts';
import { GoJsonReader } from '../../../src/ecosystems/go/test-events.ts';
import { jvmRunners } from '../../../src/ecosystems/jvm/runners.ts';
import { LineFeed } from '../../../src/ecosystems/reports/lines.ts';
import { LibtestReader } from '../../../src/ecosystems/rust/libtest.ts';
import { causeIn } from '../../../src/suite/run/cause.ts';
import { canSelect, readGivenReports } from '../../../src/suite/run/run-tests.ts';
import { temporaryFolder, writeFiles } from '../../support/repository.ts';
import { outcomes } from './side-of.ts';

function fromLines(reader, ...lines) {
  const feed = new LineFeed([reader]);
  feed.write(lines.join('\n'));
  return feed.finish()[0];
}

function given(files, globs = ['reports/*']) {
  const root = temporaryFolder();
  writeFiles(root, files);
  return readGivenReports(root, globs, { root });
}

describe('reports that were handed over', () => {
  test('TRX tests that share a name are told apart by their class', async () => {
    const definition = (id, name) =>
      `<UnitTest id="${id}"><TestMethod className="${name}, Shop, Version=1.0"/></UnitTest>`;
    const { tests } = await given({
      'reports/a.trx': `\uFEFF<TestRun><Results>
<UnitTestResult testId="2" testName="Adds" outcome="Failed"><Output><ErrorInfo><Message>no</Message></ErrorInfo></Output></UnitTestResult>
<UnitTestResult testId="1" testName="Adds" outcome="Passed"/>
</Results><TestDefinitions>${definition(1, 'Shop.Cart')}${definition(2, 'Shop.Till')}</TestDefinitions></TestRun>`,
    });
    expect(tests).toEqual([
      { name: 'Adds', scope: 'Shop.Till', status: 'failed', message: 'no' },
      { name: 'Adds', scope: 'Shop.Cart', status: 'passed' },
    ]);
  });

  test('JUnit gives the file and message of a failure, and the cause of a load failure', async () => {
    const { tests } = await given({
      'reports/a.xml': `<testsuites><testsuite name="s">
<testcase name="adds" classname="CartTest" file="src/CartTest.java"><failure message="no" type="java.lang.AssertionError">
  at org.junit.Assert.fail(Assert.java:89)
  at CartTest.adds(CartTest.java:2)</failure></testcase>
<testcase name="tests.test_b" classname=""><error message="collection failure">E   ModuleNotFoundError: No module named 'x'</error></testcase>
<testcase name="retries"><flakyFailure message="once"/></testcase>
<testcase name="off" status="disabled"/>
<testcase name="both"><skipped/><failure/><error/></testcase>
</testsuite></testsuites>`,
    });
    expect(tests).toMatchObject([
      { file: 'src/CartTest.java', message: 'no' },
      { scope: 'tests.test_b', wholeScope: true, message: "ModuleNotFoundError: No module named 'x'" },
      { status: 'passed', retried: true },
      { status: 'skipped' },
      { status: 'failed' },
    ]);
  });

  test('a report that is cut short, missing or behind a link makes the run incomplete', async () => {
    expect((await given({ 'reports/a.xml': '<testsuite><testcase name="a"/>' })).whyIncomplete).toMatch(
      /reports\/a.xml is truncated/,
    );
    expect(await given({})).toMatchObject({ tests: null, whyIncomplete: 'no file matches reports/*' });
    const [root, elsewhere] = [temporaryFolder(), temporaryFolder()];
    writeFiles(elsewhere, { 'a.tap': '1..1\nok 1\n' });
    symlinkSync(elsewhere, join(root, 'reports'));
    expect((await readGivenReports(root, ['reports/*'], { root })).tests).toBeNull();
  });
});

test('Go: a parent that fails through its subtest says so, and only a test that was running is unfinished', () => {
  const event = (Action, Test, Output) => JSON.stringify({ Action, Package: 'p', Test, Output });
  const report = fromLines(
    new GoJsonReader(),
    '#refuter p TestA /repo/a_test.go',
    event('output', 'TestA/sub', '    a_test.go:7: wrong\n'),
    event('fail', 'TestA/sub'),
    event('fail', 'TestA'),
    event('pause', 'TestWaits'),
    event('run', 'TestLoops'),
  );
  expect(report.tests.filter((each) => !each.wholeScope)).toMatchObject([
    {
      name: 'TestA/sub',
      file: '/repo/a_test.go',
      selector: { id: 'p TestA' },
      message: 'a_test.go:7: wrong',
    },
    { name: 'TestA', message: 'A subtest failed.' },
    { name: 'TestLoops', hung: true },
  ]);
});

describe('Cargo', () => {
  const RUNNING = '     Running tests/it.rs (target/debug/deps/it-0a1b)';

  test('a binary that fails with a harness of its own is a failure', () => {
    const report = fromLines(new LibtestReader(), RUNNING, 'error: test failed, to rerun pass `--test it`');
    expect(report.tests).toMatchObject([{ name: 'tests/it.rs it', status: 'failed', wholeScope: true }]);
  });

  test('a result whose line was spoiled comes from the list of failures', () => {
    const listed = ['#refuter test a', '#refuter test b', 'running 2 tests'];
    const printed = [
      'test a ... noise',
      'ok',
      'test b ... noise',
      'FAILED',
      'failures:',
      '    b',
      'test result: FAILED.',
    ];
    expect(outcomes(fromLines(new LibtestReader(), RUNNING, ...listed, ...printed))).toEqual(['failed b', 'passed a']);
  });
});

test('CTest: a crash and a missing program fail, and a test with no result is unfinished', () => {
  const report = fromLines(
    new CTestReader(),
    'Test project /repo/build',
    '1/4 Test #1: parse ............................***Exception: SegFault  0.01 sec',
    '2/4 Test #2: print ............................***Not Run   0.00 sec',
    '3/4 Test #3: later ............................***Skipped   0.00 sec',
    '    Start 4: loops',
  );
  expect(outcomes(report)).toEqual(['failed parse', 'failed print', 'hung loops', 'skipped later']);
});

test('CTest: a run that stops at a failure is incomplete, and two tests may share a name', () => {
  const results = ['1/3 Test #1: unit ...***Failed  0.01 sec', '2/3 Test #2: unit ...   Passed  0.01 sec'];
  const report = fromLines(new CTestReader(), 'Test project /repo', ...results, '50% tests passed');
  expect([outcomes(report), report.whyIncomplete]).toEqual([
    ['failed unit', 'passed unit'],
    expect.stringMatching(/stopped/),
  ]);
});

test.each([
  ['[INFO] till ............................................... SKIPPED', 'Maven skipped the module till'],
  ['[ERROR] The forked VM terminated without properly saying goodbye.', "the JVM that ran Maven's tests crashed"],
  ['> Task :till:compileTestJava FAILED', expect.stringContaining(':till:compileTestJava')],
])('the line "%s" makes the run incomplete', (line, whyIncomplete) => {
  expect(fromLines(jvmRunners.logReader(), line).whyIncomplete).toEqual(whyIncomplete);
});

test.each([
  ['cp: error writing: No space left on device', ["Error: Cannot find module 'x'", '*', 'npm error code 1']],
  ['src/a.ts(1,1): error TS2304: Cannot find name', ['✔ says command not found', '*', 'Found 1 error.']],
  ['. test:format: Failed', ['*', '. test:spec$ vitest run', '[ELIFECYCLE] Test failed.']],
  [
    '2 problems',
    ['checking', '*', '', 'npm error Lifecycle script failed', '[ELIFECYCLE] Failed.', 'make: *** [test] Error 1'],
  ],
])('the cause of a failed command is "%s"', (cause, lines) => {
  expect(causeIn(lines.join('\n').replace('*', cause))).toBe(cause);
});

test('a selection needs a runner that can select each of its tests', () => {
  const hooked = { name: 'a', scope: 'a.js', file: 'a.js', status: 'passed', selector: { runner: 'jest', id: 'a' } };
  const other = { name: 'b', scope: 'b.js', file: 'b.js', status: 'passed' };
  const run = { tests: [hooked, other] };
  expect(canSelect(run, { tests: [hooked], files: ['new.js'] })).toBe(true);
  expect(canSelect(run, { tests: [other], files: [] })).toBe(false);
  expect(canSelect(run, { tests: [], files: ['b.js'] })).toBe(false);
  expect(canSelect({ tests: null }, { tests: [], files: ['a.js'] })).toBe(false);
});
