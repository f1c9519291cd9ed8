import { expect, test } from 'vitest';
import { within } from '../ecosystems/planning.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';
import {
  BROKEN,
  CAPS,
  editedTests,
  KEEPS,
  MORE,
  OLD_FAILURE,
  played,
  playedSuite,
  SAMPLE,
  SOUND,
} from './played-suite.ts';

const GREEN = { more: '', [KEEPS]: '', [CAPS]: '' };
const FAILURE = '<failure message="no"/>';

function givenReports(files) {
  const folder = temporaryFolder();
  writeFiles(folder, files);
  return { settings: { headReports: `${folder}/*.xml` } };
}

function reported(change, cases, base = {}) {
  const xml = Object.entries(cases).map(
    ([name, inner]) => `<testcase classname="test" name="${name}">${inner}</testcase>`,
  );
  return played(change, { ...MORE, ...base }, givenReports({ '1.xml': `<testsuite>${xml.join('')}</testsuite>` }));
}

test('a green report costs no run, and the comment says whose word it is', async () =>
  expect(await reported(SOUND, GREEN)).toMatchObject({
    reason: 'intact',
    runs: [],
    facts: { total: 3, notices: [expect.stringContaining('head-reports'), expect.stringContaining('name no files')] },
  }));

test('its failures are run on both sides', async () => {
  const suite = await reported(BROKEN, { ...GREEN, [CAPS]: FAILURE, 'has always failed': FAILURE }, OLD_FAILURE);
  expect([suite.reason, suite.lists]).toEqual(['broken', { broken: [CAPS], notTested: ['has always failed'] }]);
});

test('so are the tests that the change edits', async () => {
  const suite = await reported({ ...BROKEN, ...editedTests('1, 9), 9)', '1, 9), 12)') }, GREEN);
  expect(suite.lists).toEqual({ rewritten: [CAPS] });
});

test('an added helper may be loaded by any test, so the whole suite runs', async () =>
  expect((await reported({ ...BROKEN, 'src/setupTests.js': '' }, GREEN)).lists).toEqual({ broken: [CAPS] }));

test.each([
  ['cannot find', 'logs in with a browser', {}],
  ['skips', 'saves a row', { 'test/db.test.js': "test.skip('saves a row', () => {});" }],
  ['sees pass', 'more', {}],
])('a failure that the sandbox %s is no pass', async (_, name, base) => {
  const suite = await reported(SOUND, { ...GREEN, [name]: FAILURE }, base);
  expect([suite.reason, suite.lists]).toEqual(['not-tested', { notTested: [name] }]);
});

test("a report's paths may start at the project's folder", async () => {
  const cases = `<testcase name="${KEEPS}"/><testcase name="${CAPS}" file="test/clamp.test.js">${FAILURE}</testcase>`;
  const options = givenReports({ 'junit.xml': `<testsuite>${cases}</testsuite>` });
  const suite = await playedSuite(within('api', SAMPLE), within('api', BROKEN), options);
  expect([suite.reason, suite.lists]).toEqual(['broken', { broken: [CAPS] }]);
});

test('a missing report is no pass', () =>
  expect(played(SOUND, {}, givenReports({}))).rejects.toMatchObject({
    reason: 'tests-unreadable',
    message: expect.stringContaining('no file matches'),
  }));
