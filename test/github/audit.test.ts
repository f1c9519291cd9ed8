import { cpSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { AuditIssue } from '../../src/github/audit-issue.ts';
import { claimsFile, refutingZero } from '../commands/audit/scripts.ts';
import { person } from '../stand-ins/github.ts';
import { temporaryFolder } from '../support/repository.ts';
import { CLAMP, SHELL_PROBE } from '../support/sample-project.ts';
import { NO_KEY, openHub, SUITE_ALONE } from './hub.ts';
import { confirming } from './scripts.ts';
import { BOT, command, finding, jobOn, LOST_ZERO, outcomeWith, released } from './without-run.ts';

const FAULTY = { 'src/clamp.js': CLAMP.subtle, '.github/refuter.yml': 'test-command: none\n' };

const issueOn = async (hub, token = 'workflow') => new AuditIssue((await jobOn(hub, { token })).github, undefined);
const auditWith = (...findings) => ({ ...outcomeWith(findings).result, kind: 'audit' });

test('an audit keeps one issue, and closes it only when the probe passes', async () => {
  const hub = await openHub({ ...FAULTY, ...claimsFile('It keeps zero.') });
  const copy = hub.github.addIssue(person('reader'), { title: 'Mine', body: '<!-- refuter audit -->' });
  async function audit(script, event = 'schedule', inputs = {}) {
    hub.script = script;
    const { status } = await hub.runHere(hub.onMain(event), { inputs });
    return [
      status,
      ...hub.github.issues.slice(1).map(({ state, body }) => `${state} ${body.match(/REFUTED|CONFIRMED/)}`),
    ];
  }

  expect(await audit(refutingZero)).toEqual([1, 'open REFUTED']);
  hub.github.issues[1].state = 'closed';
  expect(await audit(confirming, 'workflow_dispatch', { ...NO_KEY, 'fail-on': 'never' })).toEqual([0, 'open REFUTED']);
  hub.origin.commit({ 'src/clamp.js': CLAMP.sound });
  expect(await audit(confirming)).toEqual([0, 'closed CONFIRMED']);

  // The next audit replays it, and so would see the fault return.
  expect((await (await issueOn(hub)).history()).findings).toMatchObject([
    { state: 'fixed', counterexample: SHELL_PROBE },
  ]);
  expect(copy).toMatchObject({ state: 'open', body: '<!-- refuter audit -->' });
  expect(hub.github.statuses).toEqual([]);
});

test('an audit of another branch leaves the issue open', async () => {
  const hub = await openHub({ ...FAULTY, 'src/clamp.js': CLAMP.sound, ...claimsFile('It caps values.') });
  await (await issueOn(hub)).update(auditWith(LOST_ZERO), 'The report', false);
  const before = structuredClone(hub.github.issues);
  const run = await hub.runHere({ ...hub.onMain('workflow_dispatch'), ref: 'refs/heads/feature' });

  expect(run).toMatchObject({ status: 0, result: { findings: [{ state: 'fixed' }] } });
  expect(hub.github.issues).toEqual(before);
});

test.each(['workflow', 'app'])(
  'an issue is opened only for a fault, and found again once closed (%s token)',
  async (token) => {
    const hub = await openHub();
    const statesAfter = async (...findings) => {
      await (await issueOn(hub, token)).update(auditWith(...findings), 'The report', false);
      return hub.github.issues.map(({ state }) => state);
    };

    expect(await statesAfter()).toEqual([]);
    expect(await statesAfter(finding('f1'))).toEqual(['open']);
    expect(await statesAfter(finding('f1', 'fixed'))).toEqual(['closed']);
    expect(await statesAfter(finding('f1'))).toEqual(['open']);
  },
);

test('a cancelled audit keeps a fault that awaits its challenger, and closes no issue', async () => {
  const hub = await openHub();
  const issue = await issueOn(hub);
  await issue.update(auditWith(finding('f1', 'unchallenged')), 'The report', true);
  await issue.update(auditWith(finding('f1', 'fixed')), 'The report', true);

  expect(hub.github.issues).toMatchObject([{ state: 'open' }]);
  expect((await issue.history()).findings).toMatchObject([{ id: 'f1', state: 'unchallenged' }]);
});

test.each(['CONFIRMED', 'INCONCLUSIVE'])(
  'a kept fault outlasts a killed audit, and leaves when one that is %s has overturned it',
  async (verdict) => {
    const hub = await openHub();
    const issue = await issueOn(hub);
    const stored = async () => [hub.github.issues[0].state, (await (await issueOn(hub)).history()).findings];
    await issue.keep([finding('f1', 'unchallenged')]);
    expect(await stored()).toMatchObject(['open', [{ id: 'f1', state: 'unchallenged' }]]);
    await issue.update({ ...auditWith(), verdict }, 'The report', false);
    expect(await stored()).toEqual(['closed', []]);
    expect(hub.github.issues[0].body).toContain('The report');
    await issue.keep([finding('f2', 'unchallenged')]);
    expect(await stored()).toMatchObject(['closed', [{ id: 'f2' }]]);
  },
);

test('a writer accepts a finding in the issue that ad3caa9 opened, for later audits too', async () => {
  const hub = await openHub();
  const [issue, copy] = [BOT, person('reader')].map((user) =>
    hub.github.addIssue(user, { body: released('ad3caa9-issue') }),
  );
  const accept = ({ number }) => command(hub, 'writer', 'intended 7b46e951 The claim is old', { number });

  expect([await accept(copy), issue.state]).toEqual([false, 'open']);
  expect([await accept(issue), issue.state]).toEqual([true, 'closed']);
  // A busy repository closes a hundred others before the next audit.
  for (let count = 0; count < 100; count++) hub.github.addIssue(person('reader'), { title: 'Other', state: 'closed' });
  const later = await issueOn(hub);
  const { findings, accepted } = await later.history();
  await later.update(auditWith(...findings), 'The report', false);

  expect([findings.length, accepted]).toMatchObject([1, { '7b46e951': { by: 'writer' } }]);
  expect(issue.state).toBe('closed');
});

test.each([
  ['whose record was damaged stays open', released('ad3caa9-issue').replace(/(H4sI.{60})./, '$1'), 'open'],
  ['whose record was removed stays open', released('ad3caa9-issue').replace(/<!-- H4sI.*\n/, ''), 'open'],
  ['of cc02c5b, which kept no record, is closed', released('cc02c5b-issue'), 'closed'],
])('after a clean audit, an issue %s', async (_, body, state) => {
  const hub = await openHub();
  hub.github.addIssue(BOT, { body });
  await (await issueOn(hub)).update(auditWith(), 'The report', false);

  expect(hub.github.issues).toMatchObject([{ state }]);
  expect(hub.github.issues[0].body.includes('stays open')).toBe(state === 'open');
});

test('shards post nothing, their merge keeps the issue, and a missing shard never closes it', async () => {
  const hub = await openHub({ ...FAULTY, ...claimsFile('It caps values.', 'It keeps zero.') });
  hub.script = refutingZero;
  const shards = temporaryFolder();
  for (const index of [1, 2]) {
    const { outputs } = await hub.runHere(hub.onMain('schedule'), { inputs: { shard: `${index}/2` } });
    cpSync(dirname(outputs['result-path']), join(shards, hub.artifacts.uploads.at(-1).name), { recursive: true });
  }
  expect(hub.github.requests.filter((request) => !request.startsWith('GET'))).toEqual([]);
  expect(hub.artifacts.uploads.map(({ name }) => name)).toContain('refuter-shard-2-of-2-faults');
  const merge = () =>
    hub.runHere(hub.onMain('schedule'), { inputs: { ...NO_KEY, mode: 'merge', 'shards-dir': shards } });

  const whole = await merge();
  expect(whole).toMatchObject({ status: 1, log: expect.stringContaining('file=src/clamp.js,line=1') });
  expect(whole.result.claims).toHaveLength(2);

  rmSync(join(shards, 'refuter-shard-2-of-2'), { recursive: true });
  expect(await merge()).toMatchObject({
    status: 1,
    result: { findings: [{ state: 'open' }], problems: [{ message: expect.stringContaining('2/2 is missing') }] },
  });
  expect(hub.github.issues).toMatchObject([{ state: 'open', body: expect.stringContaining('It keeps zero') }]);
});

test('mode: backtest reads history that a shallow checkout lacks, and posts nothing', async () => {
  const hub = await openHub();
  hub.origin.commit({ 'src/clamp.js': CLAMP.sound });
  hub.origin.commit({ 'src/clamp.js': CLAMP.broken });
  const run = await hub.runHere(hub.onMain('workflow_dispatch'), {
    inputs: { ...SUITE_ALONE, mode: 'backtest', last: '2' },
  });

  expect(run.result.changes.map(({ verdict }) => verdict)).toEqual(['REFUTED', 'CONFIRMED']);
  expect(run).toMatchObject({ status: 0, summary: expect.stringContaining('1 of 2') });
  expect(hub.github.requests).toEqual([]);
});

test.each([
  [{ mode: 'merge' }, 'needs shards-dir'],
  [{ mode: 'review' }, 'mode must be one of'],
])('%j is refused', async (inputs, message) => {
  const hub = await openHub();

  expect(await hub.runHere(hub.onMain('schedule'), { inputs })).toMatchObject({
    status: 1,
    log: expect.stringContaining(message),
  });
});
