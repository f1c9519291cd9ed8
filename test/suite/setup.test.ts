import { describe, expect, test } from 'vitest';
import { blameSetup } from '../../src/suite/setup.ts';
import { manifest } from './changes.ts';
import { BROKEN, CAPS, MORE, played, playedTests, SOUND } from './played-suite.ts';

describe('a failed step of head', () => {
  const failure = (output) => ({ step: { projects: ['.'], cwd: '' }, result: { output }, log: 'setup-head.log' });
  const side = (first, again) => ({
    setUp: async () => (first === 'fails' ? [failure('')] : []),
    setUpAgain: async () => (again === 'fails' ? [failure('')] : []),
  });
  const blame = async (base, head, output = '') => {
    const blamed = await blameSetup({ base, head }, { name: '.' }, failure(output));
    return blamed.reason ?? blamed;
  };
  const [UP, DOWN] = [side('passes', 'passes'), side('fails', 'fails')];

  test.each([
    ['base fails too', DOWN, DOWN],
    ['base has come to fail', side('passes', 'fails'), DOWN],
    ['head has come to pass', UP, side('fails', 'passes')],
  ])('is no refutation where %s', async (_, base, head) => expect(await blame(base, head)).toBe('setup-failed'));

  test.each([
    ['npm error code E503', 'setup-failed'],
    ['ERR_PNPM_FETCH_502 GET http://registry.test/a', 'setup-failed'],
    ['curl: (22) The requested URL returned error: 503', 'setup-failed'],
    ["ResponseError('too many 503 error responses')", 'setup-failed'],
    ['reading http://proxy.test/a/@v/v1.0.0.zip: 503 Service Unavailable', 'setup-failed'],
    ['failed to get successful HTTP response from `http://index.test/a`, got 503', 'setup-failed'],
    ['Error: connect ECONNREFUSED 127.0.0.1:4873', 'setup-failed'],
    ['fatal: unable to access: CONNECT tunnel failed, response 502', 'setup-failed'],
    ['  cause: tunnel error: unsuccessful', 'setup-failed'],
    ['npm error code E404', 'change'],
    ['src/a.ts(503,1): error TS2503: Cannot find namespace', 'change'],
    ['error[E0503]: cannot use `a`', 'change'],
  ])('which says "%s" comes to %s', async (output, expected) => expect(await blame(UP, DOWN, output)).toBe(expected));
});

describe('a build that the tests can do without', () => {
  const BUILDS = manifest({ scripts: { build: 'tsc', test: 'node --test' } });
  const built = (changes, setupFailsOn = ['head']) => played(changes, BUILDS, { setupFailsOn });

  test('fails on head alone, and refutes the change', async () =>
    expect((await built(SOUND)).status).toEqual({ kind: 'broken', summary: expect.stringContaining('The build') }));

  test('gives way to a test that can be named', async () =>
    expect((await built(BROKEN)).lists).toEqual({ broken: [CAPS] }));

  test('fails on both sides, and blocks until the team says how to set up', async () =>
    expect((await built(SOUND, ['base', 'head'])).status.problem).toMatchObject({
      reason: 'setup-failed',
      message: expect.stringMatching(/^The build fails on both base and head.*setup-command/),
    }));
});

describe('a change that mends the setup', () => {
  const mending = (changes) => played(changes, MORE, { settings: { setupCommand: 'make' }, setupFailsOn: ['base'] });

  test('is judged alone, and may add tests', async () =>
    expect(await mending({ 'test/new.test.js': playedTests({ added: '' }) })).toMatchObject({
      reason: 'intact',
      questions: [],
      facts: { notices: [expect.stringContaining('Base could not be set up')] },
    }));

  test('is blocked by a failure, which nothing shows to be new', async () => {
    const suite = await mending(BROKEN);
    expect([suite.reason, suite.facts.broken]).toEqual(['setup-failed', []]);
  });

  test('goes to a challenger if it takes a test away, or adds code that the old tests may load', async () =>
    expect((await mending({ 'test/more.test.js': null, 'test/patch.js': '' })).questions).toMatchObject([
      { tests: [{ name: 'test/more.test.js' }, { name: 'test/patch.js' }] },
    ]));
});
