import { expect, test } from 'vitest';
import { outputsIn } from '../../src/report/output/test-output.ts';

/** Each log is its parts joined, and the parts at 1 and 3 are the two failures' own. */
test.each([
  [
    'TAP',
    ['caps', 'caps twice'],
    [
      '# Subtest: caps',
      'not ok 1 - caps\n  error: |-\n    got\n    12',
      'ok 2 - fine\n# Subtest: caps twice',
      'not ok 3 - caps twice\n  error: got 13',
      '# fail 2',
    ],
  ],
  [
    'Vitest',
    ['a.js > clamp > caps', 'a.js > clamp > caps twice'],
    [
      '   × caps 9ms\n   × caps twice 1ms\n',
      ' FAIL  a.js > clamp > caps\ngot 12',
      '',
      ' FAIL  a.js > clamp > caps twice\ngot 13',
    ],
  ],
  [
    'pytest',
    ['a.py::test_caps', 'a.py::test_floors'],
    [
      '=== FAILURES ===',
      '____ test_caps ____\n\n    @slow\nE   got 12\n--- Captured stdout call ---\nhello',
      '',
      '____ test_floors ____\n\n    @slow\nE   got 13',
    ],
  ],
  [
    'Go',
    ['TestCaps', 'TestCapsTwice'],
    [
      '',
      '=== RUN   TestCaps\n    a_test.go:3: got 12',
      '--- FAIL: TestCaps (0.00s)',
      '=== RUN   TestCapsTwice\n    a_test.go:5: got 13',
      '--- FAIL: TestCapsTwice (0.00s)',
    ],
  ],
])('each test gets its own part of a log: %s', (_, names, parts) => {
  const tests = names.map((name, index) => ({ name, message: `got ${12 + index}` }));
  expect(outputsIn(parts.join('\n'), tests).map(([, output]) => output)).toEqual([parts[1], parts[3]]);
});

test('a test that the log does not name gets nothing', () => {
  expect(outputsIn('not ok 1 - capsule\n', [{ name: 'caps' }])).toEqual([]);
});
