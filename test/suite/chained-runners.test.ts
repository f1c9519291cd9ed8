import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runnersIn } from '../../src/suite/chained-runners.ts';
import { propertyRuns } from '../support/properties.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { names, nodeTests, suiteOf } from './suite-of.ts';

const count = (command, scripts = {}) => runnersIn(command, new Map(Object.entries(scripts)));

const RUNNERS = [
  'jest',
  'CI=1 npx vitest run',
  'nyc --all mocha',
  'node --import tsx --test',
  'python3 -m pytest',
  'yarn jest',
  'pnpm exec vitest',
  'coverage run -m pytest',
];
const OTHERS = [
  'eslint jest.config.js',
  'rm -rf .jest',
  'pip install pytest',
  'node build.js',
  'npm run lint',
  'jest --clearCache',
  '',
];

test('runners are counted among the other steps', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...RUNNERS, ...OTHERS)), (steps) => {
      expect(count(steps.join(' && '))).toBe(steps.filter((step) => RUNNERS.includes(step)).length);
    }),
    propertyRuns,
  );
});

test.each([
  ['that name others', 'npm test', { test: 'npm run -s unit && yarn e2e', unit: 'jest', e2e: 'mocha' }, 2],
  ['that come before and after', 'pnpm test', { pretest: 'jest', test: 'mocha', posttest: 'vitest' }, 3],
  ['of several workspaces', 'npm test', { test: 'npm test -w a && npm test -w b' }, 2],
  ['of another package', 'cd app && npm test', { test: 'jest && mocha' }, 1],
])('scripts %s', (_, command, scripts, runners) => {
  expect(count(command, scripts)).toBe(runners);
});

const CHAIN = 'node --test first.js && node --test second.js test/clamp.test.js';
const project = (first, second) => ({
  'package.json': JSON.stringify({ type: 'module', scripts: { test: CHAIN } }),
  'first.js': nodeTests({ passes: '', first }),
  'second.js': nodeTests({ second }),
});
const FAILS = 'assert.fail()';

test('an old failure that keeps a later runner from starting excuses nothing', async () => {
  const { status } = await suiteOf(sampleChange({ 'src/clamp.js': CLAMP.broken }, project(FAILS, '')));
  expect(status.problem).toMatchObject({ reason: 'tests-unreadable', message: expect.stringContaining('&&') });
});

test('the change that mends it is not blamed for what the later runner then shows', async () => {
  const { reason, facts } = await suiteOf(sampleChange(project('', FAILS), project(FAILS, FAILS)));
  expect([reason, facts.broken]).toEqual(['tests-unreadable', []]);
});

test('an old failure in the last runner is excused', async () => {
  const { reason, facts } = await suiteOf(sampleChange({ 'src/clamp.js': CLAMP.sound }, project('', FAILS)));
  expect([reason, names(facts.preexisting)]).toEqual(['intact', ['second']]);
});

test("a new failure is broken, and the later runner's tests are not called removed", async () => {
  const { facts } = await suiteOf(sampleChange(project(FAILS, ''), project('', '')));
  expect([names(facts.broken), facts.removed]).toEqual([['first'], []]);
});
