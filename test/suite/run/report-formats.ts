const xml = (text) => text.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const lines = (...parts) => `${parts.flat().join('\n')}\n`;
const pick = (status, passed, failed, skipped) => ({ passed, failed, skipped })[status];

/** Writes tests, each `{name, status}`, in every format that a report file may have. */
export const FORMATS = {
  JUnit: (tests) =>
    lines(
      '<?xml version="1.0"?>',
      '<testsuites tests="0"><testsuite name="s">',
      tests.map(
        ({ name, status }) =>
          `<testcase name="${xml(name)}">${pick(status, '', '<failure/>', '<skipped/>')}</testcase>`,
      ),
      '</testsuite></testsuites>',
    ),
  TRX: (tests) =>
    lines(
      '<TestRun><Results>',
      tests.map(
        ({ name, status }) =>
          `<UnitTestResult testName="${xml(name)}" outcome="${pick(status, 'Passed', 'Failed', 'NotExecuted')}"/>`,
      ),
      '</Results></TestRun>',
    ),
  TAP: (tests) =>
    lines(
      'TAP version 14',
      tests.map(
        ({ name, status }, index) =>
          `${status === 'failed' ? 'not ok' : 'ok'} ${index + 1} - ${name}${pick(status, '', '', ' # SKIP')}`,
      ),
      `1..${tests.length}`,
    ),
  'go test -json': (tests) =>
    lines(
      [
        { Action: 'start' },
        ...tests.map(({ name, status }) => ({ Action: pick(status, 'pass', 'fail', 'skip'), Test: name })),
        { Action: tests.some(({ status }) => status === 'failed') ? 'fail' : 'pass' },
      ].map((event) => JSON.stringify({ ...event, Package: 'p' })),
    ),
  jest(tests) {
    const assertionResults = tests.map(({ name, status }) => ({
      title: name,
      status: pick(status, 'passed', 'failed', 'todo'),
    }));
    return JSON.stringify({ testResults: [{ name: 'a.js', assertionResults }] }, null, 1);
  },
  mocha(tests) {
    const having = (wanted) => tests.filter(({ status }) => status === wanted).map(({ name }) => ({ fullTitle: name }));
    return JSON.stringify(
      { stats: {}, passes: having('passed'), failures: having('failed'), pending: having('skipped') },
      null,
      1,
    );
  },
  'the Node hook': (tests) =>
    lines(
      [{ refuter: 'mocha' }, ...tests.map((each) => ({ ...each, scope: '' })), { refuter: 'end' }].map((entry) =>
        JSON.stringify(entry),
      ),
    ),
};

export const libtestOutput = (tests) =>
  lines(
    '     Running unittests src/lib.rs (target/debug/deps/sample-0123abcd)',
    `running ${tests.length} tests`,
    tests.map(({ name, status }) => `test ${name} ... ${pick(status, 'ok', 'FAILED', 'ignored, slow')}`),
    'test result: done.',
  );
