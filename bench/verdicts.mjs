// What a verdict costs, against one plain run of the suite.
import assert from 'node:assert/strict';
import { errorRates } from '../test/suite/error-rates.ts';
import { inTurn, measure, median, newFolder, REFUTER, range, repositoryOf } from './measure.mjs';

const FILES = 40;
/** Of processor time for each file, so that the two sides really compete for the cores. */
const FILE_MS = 1000;
const PACKAGES = 50;

const source = (body) => `export const double = (n) => ${body};\n`;
/** It has a line for each mutant that a change may get. */
const IN_SEVEN_STEPS = `export function double(n) {
  let value = n * 2;
${range(6)
  .map((step) => `  value ${step % 2 ? '-=' : '+='} 3;\n`)
  .join('')}  return value;
}
`;
const testFile = (tests, busyMs = 0) => `import assert from 'node:assert/strict';
import test from 'node:test';
import { double } from '../src/double.js';
const spent = ({ user, system }) => user + system;
test('works hard', () => { while (spent(process.cpuUsage()) < ${busyMs * 1000}); });
${Object.entries(tests)
  .map(([title, check]) => `test('${title}', () => assert.equal(${check}));`)
  .join('\n')}
`;
const manifest = (name) =>
  JSON.stringify({ name, type: 'module', scripts: { test: 'node --test --test-concurrency=1' } });

const PROJECT = {
  'package.json': manifest('bench'),
  'src/double.js': source('Math.abs(n) * 2'),
  'test/double.test.js': testFile({ doubles: 'double(2), 4' }, FILE_MS),
  ...Object.fromEntries(range(FILES - 1).map((n) => [`test/${n}.test.js`, testFile({}, FILE_MS)])),
};

/** `check` shows that a run did its work. `target` is the time to the verdict, in plain runs of the suite. */
const CHANGES = {
  'A fix with its test': {
    head: {
      'src/double.js': IN_SEVEN_STEPS,
      'test/double.test.js': testFile({ doubles: 'double(2), 4', 'keeps the sign': 'double(-2), -4' }, FILE_MS),
    },
    check: ({ tests, coverage, mutants }) =>
      assert.deepEqual([tests.proving.length, coverage.notRun, mutants], [1, [], { tried: 7, survived: [] }]),
    target: 1.3,
  },
  'A change that no test reaches': {
    head: { 'src/double.js': `${PROJECT['src/double.js']}export function half(n) {\n  return n / 2;\n}\n` },
    check: ({ coverage }) => assert.deepEqual(coverage.notRun, [{ path: 'src/double.js', line: 3 }]),
    target: 2.2,
  },
  'A broken test': {
    head: { 'src/double.js': source('n * 3') },
    check: ({ tests }) => assert.equal(tests.broken.length, 1),
    target: 1.2,
  },
  'A known failure': {
    base: {
      'test/double.test.js': testFile({ doubles: 'double(2), 5' }, FILE_MS),
      '.github/refuter.yml': 'known-failures: [doubles]\n',
    },
    head: { 'src/double.js': `// Twice the size.\n${PROJECT['src/double.js']}` },
    check: ({ tests }) => assert.equal(tests.preexisting.length, 1),
    target: 1.2,
    // The cache saves every change the same run of base, so one change is enough to show it.
    isRunTwice: true,
  },
};

/** With no key, so that the suite is all that is timed. */
export async function verifySuite(cwd, env = {}) {
  const flags = ['--base', 'HEAD~', '--head', 'HEAD', '--json', '--quiet', '--out', newFolder()];
  const run = await measure([...REFUTER, 'verify', ...flags], {
    cwd,
    env: { ...env, ANTHROPIC_API_KEY: '' },
    script: [],
  });
  assert.ok(run.stdout, run.stderr);
  return { ...run, result: JSON.parse(run.stdout) };
}

export async function verdicts() {
  const plain = await measure(['npm', 'test'], { cwd: repositoryOf(PROJECT), script: [] });
  assert.equal(plain.status, 0, plain.stdout);
  const rows = [];
  const add = (figure, measured, against, target) => rows.push({ figure, measured, against, unit: 's', target });
  for (const [name, { base, head, check, target, isRunTwice }] of Object.entries(CHANGES)) {
    const [root, HOME] = [repositoryOf({ ...PROJECT, ...base }, head), newFolder()];
    const runs = await inTurn(isRunTwice ? 2 : 1, () => verifySuite(root, { HOME }));
    for (const { result } of runs) check(result);
    const [fresh, cached] = runs;
    add(`${name}: time to the verdict`, fresh.seconds, plain.seconds, target);
    if (!cached) continue;
    add(`${name}: processor time, nothing cached`, fresh.busySeconds, plain.busySeconds, 2.3);
    add(`${name}: processor time, base cached`, cached.busySeconds, plain.busySeconds, 1.3);
  }
  return rows;
}

export function chance() {
  const { soundBlocked, breakPassed, halfMissed } = errorRates();
  const row = (figure, rate, against) => ({ figure, measured: 100 * rate, against, unit: '%', target: 1 });
  return [
    row('A test that fails by chance blocks a sound change, against the limit', soundBlocked, 0.5),
    row('A real break of such a test passes, against the limit', breakPassed, 5),
    row('A steady test that now fails half of the time passes, against the limit', halfMissed, 10),
  ];
}

export async function packages() {
  const inPackage = (n, files) => Object.entries(files).map(([path, text]) => [`packages/p${n}/${path}`, text]);
  const own = (n) => ({
    'package.json': manifest(`p${n}`),
    'src/double.js': source('n + n'),
    'test/double.test.js': testFile({ doubles: 'double(2), 4' }, FILE_MS),
  });
  const change = { 'src/double.js': source('n * 2') };
  const many = repositoryOf(
    Object.fromEntries(range(PACKAGES).flatMap((n) => inPackage(n, own(n)))),
    Object.fromEntries(inPackage(7, change)),
  );
  const typical = async (root, leftOut) => {
    const runs = await inTurn(5, () => verifySuite(root));
    for (const { result } of runs) assert.deepEqual([result.tests.total, result.tests.projectsLeftOut], [2, leftOut]);
    return median(runs.map(({ seconds }) => seconds));
  };
  const [measured, against] = [await typical(many, PACKAGES - 1), await typical(repositoryOf(own(7), change), 0)];
  return [
    { figure: `One of ${PACKAGES} packages, against that package alone`, measured, against, unit: 's', target: 1.5 },
  ];
}
