// Each input at two sizes, one ten times the other. The ratios lie far from their targets, so each is run once.
import assert from 'node:assert/strict';
import { changeOf, range, repositoryOf, verify } from './measure.mjs';

const USUAL = { changedFiles: 1, tests: 1, otherFiles: 0 };
const INPUTS = [
  ['A diff of 3,000 files and 51,000 statements', 'changedFiles', 3000],
  ['A suite of 100,000 tests', 'tests', 100_000],
  ['A repository of 20,000 files', 'otherFiles', 20_000],
];
const LOG_MB = 250;
const LOG_SECONDS = 8;

/** It loads every changed module, and prints TAP. Each test checks that they all hold the same values. */
const suiteOf = (modules, tests) => `const values = new Set();
for (let n = 0; n < ${modules}; n++) for (const v of Object.values(await import(\`./src/module-\${n}.js\`))) values.add(v);
const lines = Array.from({ length: ${tests} }, (_, n) => \`\${values.size === 1 ? 'ok' : 'not ok'} \${n + 1} - case \${n}\`);
console.log(['TAP version 13', '1..${tests}', ...lines].join('\\n'));
`;

/** A whole verification, with coverage and mutants. */
async function verifyAt({ changedFiles, tests, otherFiles }) {
  const [base, head] = changeOf(changedFiles);
  const others = range(otherFiles).map((n) => [`lib/${n % 100}/other-${n}.js`, `export const other = ${n};\n`]);
  const project = { 'package.json': '{"type": "module"}', 'suite.js': suiteOf(changedFiles, tests) };
  const root = repositoryOf({ ...Object.fromEntries(others), ...project, ...base }, head);
  const run = await verify(root, { testCommand: 'node suite.js' });
  const { result } = run;
  assert.deepEqual([result.tests.total, result.coverage.byTests], [tests, 17 * changedFiles]);
  assert.ok(result.mutants.tried > 0);
  return run;
}

/** The change has no statements, so the suite runs once on each side. */
function verifyLog(megabytes, reasons) {
  const testCommand = `yes 'a line of a noisy build, at its usual length' | head -c ${megabytes}MB; echo; echo 1..1; echo ok 1`;
  return verify(repositoryOf(...changeOf(1, 0)), { testCommand, reasons });
}

function growth(input, small, large, memoryTarget) {
  return [
    {
      figure: `${input}: time, against a tenth`,
      measured: large.seconds,
      against: small.seconds,
      unit: 's',
      target: 10,
    },
    {
      figure: `${input}: memory`,
      measured: large.megabytes,
      against: small.megabytes,
      unit: 'MB',
      target: memoryTarget,
    },
  ];
}

export async function scale() {
  const rows = [];
  for (const [input, size, large] of INPUTS) {
    const runs = [await verifyAt({ ...USUAL, [size]: large / 10 }), await verifyAt({ ...USUAL, [size]: large })];
    rows.push(...growth(input, ...runs, 10));
  }
  const [tenth, log] = [await verifyLog(LOG_MB / 10), await verifyLog(LOG_MB)];
  rows.push(...growth(`A log of ${LOG_MB} MB`, tenth, log, 1.1));
  rows.push({
    figure: 'Its time, against its limit',
    measured: log.seconds,
    against: LOG_SECONDS,
    unit: 's',
    target: 1,
  });
  const flood = await verifyLog(4 * LOG_MB, ['too-large']);
  const figure = 'Memory for a suite that would print 1 GB, against its limit';
  return [...rows, { figure, measured: flood.megabytes, against: 200, unit: 'MB', target: 1 }];
}
