import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GoJsonReader } from '../../../src/ecosystems/go/test-events.ts';
import { LineFeed } from '../../../src/ecosystems/reports/lines.ts';
import { readReport } from '../../../src/ecosystems/reports/read-report.ts';
import { BadReport } from '../../../src/ecosystems/reports/report.ts';
import { TapReader } from '../../../src/ecosystems/reports/tap.ts';
import { LibtestReader } from '../../../src/ecosystems/rust/libtest.ts';
import { propertyRuns } from '../../support/properties.ts';
import { temporaryFolder } from '../../support/repository.ts';
import { FORMATS, libtestOutput } from './report-formats.ts';

const FIXTURES = join(import.meta.dirname, '../../../../shared/fixtures/test-reports');

function read(text, folder = temporaryFolder()) {
  writeFileSync(join(folder, 'report'), text);
  return readReport(join(folder, 'report'), [new GoJsonReader()]);
}

function fromOutput(reader, ...pieces) {
  const feed = new LineFeed([reader]);
  for (const piece of pieces) feed.write(piece);
  return feed.finish()[0];
}

const results = ({ tests }) => tests.map(({ name, status }) => `${status} ${name}`);
const having = ({ tests }, status) => tests.filter((each) => each.status === status);

describe.skipIf(!existsSync(FIXTURES))('reports of real runners (skipped without ../shared/fixtures)', () => {
  const expectations = existsSync(FIXTURES) ? JSON.parse(readFileSync(join(FIXTURES, 'expected.json'), 'utf8')) : {};
  test.each(Object.entries(expectations))('%s', async (file, expected) => {
    if (expected.error) return expect(readReport(join(FIXTURES, file))).rejects.toThrow(/truncated/);
    const report = await readReport(join(FIXTURES, file), [new GoJsonReader()]);
    const failed = having(report, 'failed').map(({ name }) => name);
    expect([report.tests.length, failed.length, having(report, 'skipped').length, report.whyIncomplete]).toEqual([
      expected.total,
      expected.failed,
      expected.skipped,
      undefined,
    ]);
    expect(failed.slice(0, 5)).toEqual(expected.failedNames);
  });
});

const someTests = fc.array(
  fc.record({
    name: fc.stringMatching(/^[a-zé😀][a-z<>&"'é😀 ]{0,12}[a-z]$/u),
    status: fc.constantFrom('passed', 'failed', 'skipped'),
  }),
  { minLength: 1, maxLength: 12 },
);

describe.each(Object.entries(FORMATS))('%s', (_, write) => {
  const savedAs = fc.constantFrom(
    (text) => text,
    (text) => `\uFEFF${text}`,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => text.replaceAll('\n', ' \n'),
    (text) => `\n${text.trimEnd()}`,
  );

  test('gives back the tests that were written, however the file is saved', async () => {
    const folder = temporaryFolder();
    const property = fc.asyncProperty(someTests, savedAs, async (tests, save) => {
      const report = await read(save(write(tests)), folder);
      expect([results(report).sort(), report.whyIncomplete]).toEqual([results({ tests }).sort(), undefined]);
    });
    await fc.assert(property, propertyRuns);
  });

  test('is never taken as whole when it is cut short', async () => {
    const folder = temporaryFolder();
    const property = fc.asyncProperty(someTests, fc.nat(), async (tests, at) => {
      const text = write(tests).trimEnd();
      const outcome = await read(text.slice(0, at % text.length), folder).catch((error) => error);
      expect(outcome instanceof BadReport || Boolean(outcome.whyIncomplete)).toBe(true);
    });
    await fc.assert(property, propertyRuns);
  });

  test('is read or refused, whatever is spliced into it', async () => {
    const folder = temporaryFolder();
    const property = fc.asyncProperty(
      someTests,
      fc.nat(),
      fc.string({ unit: 'binary-ascii' }),
      async (tests, at, noise) => {
        const text = write(tests);
        const outcome = await read(
          text.slice(0, at % text.length) + noise + text.slice(at % text.length),
          folder,
        ).catch((error) => error);
        expect(outcome instanceof BadReport || Array.isArray(outcome.tests)).toBe(true);
      },
    );
    await fc.assert(property, propertyRuns);
  });
});

test.each([
  ['TAP', () => new TapReader(), FORMATS.TAP],
  ['go test -json', () => new GoJsonReader(), FORMATS['go test -json']],
  ['cargo test', () => new LibtestReader(), libtestOutput],
])('%s is found among other output, however that arrives', (_, reader, write) => {
  const property = fc.property(someTests, fc.nat(), (tests, at) => {
    const text = `> npm test\n${write(tests).replaceAll('\n', '\nsome \u001b[1mnoise\n')}`;
    const report = fromOutput(reader(), text.slice(0, at % text.length), text.slice(at % text.length));
    expect([results(report), report.whyIncomplete]).toEqual([results({ tests }), undefined]);
  });
  fc.assert(property, propertyRuns);
});

test.each([
  ['', /is empty/],
  ['<html></html>', /neither JUnit nor TRX/],
  ['{"name": "a package"}', /not that of jest/],
  ['All good!', /is not JUnit XML/],
])('%j is refused with the cause', (text, cause) => expect(read(text)).rejects.toThrow(cause));

describe('JUnit', () => {
  test('a message is the failure without its colours and its stack', async () => {
    const failure = '\u001b[31mexpected 1\n  got 2&#27;\n    at f (a.js:1)';
    const { tests } = await read(`<testsuite><testcase name="a"><failure>${failure}</failure></testcase></testsuite>`);
    expect(tests[0].message).toMatch(/^expected 1 got 2[^(]*$/);
  });

  test('entities are never expanded', async () => {
    const xml = '<!DOCTYPE a [<!ENTITY e SYSTEM "report">]><testsuite><testcase name="&e;"/></testsuite>';
    await expect(read(xml)).rejects.toThrow(/malformed/);
  });
});

describe('JSON', () => {
  test('a file that does not load fails, though no test in it does', async () => {
    const report = await read(
      JSON.stringify({ testResults: [{ name: 'a.js', status: 'failed', assertionResults: [] }] }),
    );
    expect(report.tests).toEqual([{ name: 'a.js', scope: 'a.js', file: 'a.js', status: 'failed', wholeScope: true }]);
  });

  test('a title need not be a string', async () => {
    const assertionResults = [{ title: [1, 2], ancestorTitles: [3], status: 'passed' }];
    expect(results(await read(JSON.stringify({ testResults: [{ assertionResults }] })))).toEqual(['passed 3 1,2']);
  });
});

describe('TAP', () => {
  const tap = (...lines) => fromOutput(new TapReader(), lines.join('\n'));

  test('a line that merely begins with ok is not TAP', () => expect(tap('ok 1 thing', 'ok  \tpackage')).toBeNull());

  test("tape's assertions take their test's title, and a message", () => {
    const diagnostic = [
      '  ---',
      '    operator: equal',
      '    expected: 1',
      '    actual: |-',
      '      2',
      '    stack: |-',
      '      Error',
      '  ...',
    ];
    const report = tap(
      'TAP version 13',
      '# adds',
      'not ok 1 equal',
      ...diagnostic,
      '# next',
      'ok 2 equal',
      '1..2',
      '# tests 2',
    );
    expect(results(report)).toEqual(['failed adds > equal', 'passed next > equal']);
    expect(report.tests[0].message).toBe('expected: 1 actual: 2');
  });

  test('a crash fails the test that tape was in', () => {
    const report = tap('TAP version 13', '# adds', 'ok 1 equal', '# throws');
    expect([results(report), report.whyIncomplete]).toEqual([
      ['passed adds > equal', 'failed throws'],
      expect.stringMatching(/no plan/),
    ]);
  });

  test('a bail-out leaves the run incomplete', () =>
    expect(tap('1..2', 'ok 1', 'Bail out! no database').whyIncomplete).toMatch(/bails out/));

  test.each([
    ['versions', ['TAP version 13', 'ok 1 a', '1..1', 'TAP version 13', 'not ok 1 b', '1..1']],
    ['plans first', ['1..1', 'ok 1 a', '1..1', 'not ok 1 b']],
    ['plans last', ['ok 1 a', '1..1', 'not ok 1 b', '1..1']],
  ])('streams in a row, with %s', (_, lines) => {
    expect([results(tap(...lines)), tap(...lines).whyIncomplete]).toEqual([['passed a', 'failed b'], undefined]);
  });

  test('an empty suite is no test', () => {
    const report = tap('# Subtest: empty', 'ok 1 - empty', '  ---', "  type: 'suite'", '  ...', 'ok 2 - a', '1..2');
    expect(results(report)).toEqual(['passed a']);
  });

  test('a suite that fails while its tests pass is a failure', () => {
    const report = tap('# Subtest: hooks', '    ok 1 - a', '    1..1', 'not ok 1 - hooks', '1..1');
    expect(results(report)).toEqual(['passed a', 'failed hooks']);
  });
});

describe('go test -json', () => {
  const go = (...events) =>
    fromOutput(
      new GoJsonReader(),
      ...events.map((each) => `${each.Action ? JSON.stringify({ Package: 'p', ...each }) : each}\n`),
    );

  test('a package that does not build fails, with the error', () => {
    const report = go(
      { Action: 'build-output', ImportPath: 'p.test', Output: 'undefined: x\n' },
      { Action: 'fail', FailedBuild: 'p.test' },
    );
    expect(report.tests).toMatchObject([
      { name: 'p', scope: 'p', status: 'failed', message: 'undefined: x', wholeScope: true },
    ]);
  });

  test('the keys of an event may come in any order', async () => {
    const events = '{"Test":"TestA","Package":"p","Action":"pass"}\n{"Package":"p","Action":"pass"}';
    expect(results(await read(events))).toEqual(['passed TestA']);
  });

  test('a failed build is found when older versions say so in plain text', () => {
    expect(results(go('FAIL\tq [build failed]', { Action: 'pass' }))).toEqual(['failed q']);
  });

  test('a test that exits the process fails, and leaves the run incomplete', () => {
    const report = go({ Action: 'run', Test: 'TestExits' }, { Action: 'fail' });
    expect([results(report), report.whyIncomplete]).toEqual([['failed TestExits'], expect.stringMatching(/crashed/)]);
  });
});

describe('cargo test', () => {
  const cargo = (...lines) => fromOutput(new LibtestReader(), lines.join('\n'));

  test('a documentation test keeps its name when its line moves', () => {
    const report = cargo(
      '   Doc-tests a',
      'running 1 test',
      'test src/lib.rs - add (line 5) ... ok',
      'test result: ok.',
    );
    expect(results(report)).toEqual(['passed src/lib.rs - add']);
  });

  test('a binary that aborts leaves the run incomplete', () =>
    expect(cargo('running 2 tests', 'test a ... ok').whyIncomplete).toMatch(/crashed/));

  test('dots are no report', () => expect(cargo('running 2 tests', '..', 'test result: ok.')).toBeNull());
});

test('a report that begins amid a long log is read, wherever the log is cut and whatever its colours', () => {
  for (const first of ['ok 1 - a', '\u001b[32mok 1 - a\u001b[0m']) {
    const log = `noise\nmore noise\n${first}\nnot ok 2 - b\n1..2\n`;
    for (let at = 0; at <= log.length; at++) {
      expect(results(fromOutput(new TapReader(), log.slice(0, at), log.slice(at)))).toEqual(['passed a', 'failed b']);
    }
  }
});
