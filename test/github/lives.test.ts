/** Whole lives of pull requests. After the first refutation the verifier always confirms, as one that misses it would. */
import { describe, expect, test } from 'vitest';
import { httpError } from '../stand-ins/model.ts';
import { CLAMP, SHELL_PROBE } from '../support/sample-project.ts';
import { NO_KEY, openHub, RERUN } from './hub.ts';
import { confirming, refutingWith } from './scripts.ts';
import { beginRun, command, LOST_ZERO, OUTAGE, outcomeWith, postRun } from './without-run.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const SUBTLE = { 'src/clamp.js': CLAMP.subtle };
const NO_SUITE = { '.github/refuter.yml': 'test-command: none\n' };

const lastStatus = ({ github }) => github.statuses.findLast(({ sha }) => sha === github.pulls.get(1).head.sha);

/** Runs an event, and gives the head's status, the findings' states, and whether the model was asked. */
async function play(hub, event, options) {
  const asked = hub.model.requests.length;
  const { result, status, warnings } = await hub.runHere(event, options);
  const { state } = lastStatus(hub);
  expect([status, warnings]).toEqual([state === 'success' ? 0 : 1, []]);
  const cost = hub.model.requests.length > asked ? 'paid' : 'free';
  return [state, ...result.findings.map((finding) => finding.state), cost].join(' ');
}

test('a finding lasts through an edit, a false fix and a rebase, returns with a revert, and is accepted for good', async () => {
  const hub = await openHub(NO_SUITE);
  hub.script = refutingWith(SHELL_PROBE);
  hub.push(SUBTLE);
  const [{ id }] = (await hub.runHere(hub.pullRequest('opened'))).result.findings;
  hub.script = confirming;
  expect(lastStatus(hub).description).toMatch(new RegExp(`^REFUTED.* \\[open in #1: ${id}\\]$`));
  const writes = hub.github.requests.filter((line) => line.startsWith('POST')).map((line) => line.split('/')[4]);
  expect(writes).toEqual(['statuses', 'issues', 'statuses']);

  const unseenEdit = hub.edit({ body: 'No change in behaviour. <!-- a bot was here -->' });
  expect(await play(hub, unseenEdit)).toBe('failure open free');
  expect(await play(hub, hub.edit({ title: 'Simplify clamp.' }))).toBe('failure open paid');
  hub.origin.commit({ 'NEWS.md': 'From another pull request' });
  hub.push({ ...SUBTLE, 'README.md': 'Mended.' }, { onto: 'main' });
  expect(await play(hub, hub.pullRequest())).toBe('failure open paid');

  hub.push(SOUND);
  expect(await play(hub, hub.pullRequest())).toBe('success fixed paid');
  expect(hub.botComments()[0]).toMatch(/fixed/i);
  expect(await play(hub, hub.comment('writer', '/refuter verify'))).toBe('success fixed free');
  expect(hub.botComments()[0]).not.toContain('Zero now gives');

  hub.push(SUBTLE);
  expect(await play(hub, hub.pullRequest())).toBe('failure open paid');
  expect(hub.botComments()).toEqual([expect.stringContaining(`/refuter intended ${id}`)]);

  const acceptance = hub.comment('writer', `/refuter intended ${id} Zero means unset`);
  expect(await play(hub, acceptance)).toBe('success intended free');
  expect(hub.botComments()[0]).toMatch(/writer.*Zero means unset/);
  hub.script = refutingWith(SHELL_PROBE);
  hub.push({ 'README.md': 'More' });
  expect(await play(hub, hub.pullRequest())).toBe('success intended paid');
});

test('a loosened test stays refuted with no second ruling, until the code is mended', async () => {
  const expecting = (text) => ({
    'test/clamp.test.sh': `echo 1..1; grep -q ${text} src/clamp.js || { echo not ok 1 - caps; exit 1; }; echo ok 1 - caps\n`,
  });
  const hub = await openHub({
    '.github/refuter.yml': 'test-command: sh test/clamp.test.sh\n',
    ...expecting('Math.min'),
  });
  hub.push({ 'src/clamp.js': CLAMP.broken, ...expecting('Math') });
  expect(await play(hub, hub.pullRequest())).toBe('failure open paid');
  expect(await play(hub, hub.pullRequest(), { inputs: { ...NO_KEY, tolerate: 'no-model' } })).toBe('failure open free');
  hub.push({ ...SOUND, ...expecting('Math.min') });
  expect(await play(hub, hub.pullRequest())).toBe('success fixed paid');
});

test('a skipped draft does not pass, and is verified once it is ready. Only a whole verdict is then reused', async () => {
  const hub = await openHub({ '.github/refuter.yml': 'test-command: none\ndrafts: skip\n' });
  hub.push(SOUND, { draft: true });
  const asDraft = hub.pullRequest('opened');
  expect(await play(hub, asDraft, { inputs: { 'fail-on': 'refuted' } })).toBe('error free');
  expect(lastStatus(hub).description).toContain('draft');

  hub.edit({ draft: false });
  const ready = hub.pullRequest('ready_for_review');
  expect(await play(hub, ready, { inputs: NO_KEY })).toBe('error free');
  expect(await play(hub, ready)).toBe('success paid');
  expect(await hub.runHere(asDraft, { env: RERUN })).toMatchObject({
    status: 0,
    result: { costUsd: 0, summary: 'The bounds still hold.', reused: { runUrl: expect.any(String) } },
  });
});

describe('a replayed fault', () => {
  async function withChallenger(challenger) {
    const hub = await openHub({ '.github/refuter.yml': 'test-command: none\nfail-on: refuted\n' });
    hub.push(SUBTLE);
    hub.script = (turn) => (turn.tools.includes('Ruling') ? challenger() : refutingWith(SHELL_PROBE)(turn));
    return hub;
  }

  async function afterSignal(signal) {
    const hub = await withChallenger(() => new Promise(() => job.child.kill(signal)));
    const job = hub.start(hub.pullRequest());
    await job.done;
    return hub;
  }

  const left = async (hub) => [
    lastStatus(hub).state,
    ...(await beginRun(hub)).history.findings.map(({ state }) => state),
  ];

  test('whose challenger fails with 529 blocks, and is left to the next run', async () => {
    const hub = await withChallenger(() => httpError(529, { headers: { 'retry-after': '0' } }));
    await hub.runHere(hub.pullRequest());
    expect(await left(hub)).toEqual(['error', 'unchallenged']);
  });

  test('whose job is cancelled blocks, and is left to the next run', async () => {
    expect(await left(await afterSignal('SIGTERM'))).toEqual(['error', 'unchallenged']);
  });

  test('whose job is killed is left too, and the next run takes it up', async () => {
    const hub = await afterSignal('SIGKILL');
    expect(await left(hub)).toEqual(['pending', 'unchallenged']);
    hub.script = confirming;
    expect(await play(hub, hub.pullRequest())).toBe('failure open paid');
  });
});

test('the merge queue replays the findings of its pull request, unless the gate was overridden', async () => {
  const hub = await openHub(NO_SUITE);
  const head = hub.push(SUBTLE);
  await postRun(hub, outcomeWith([LOST_ZERO]));
  async function queued() {
    const group = hub.mergeGroup();
    const { result } = await hub.runHere(group, { inputs: { ...NO_KEY, tolerate: 'no-tests' } });
    return [hub.states(group.sha).at(-1), ...(result?.findings ?? []).map(({ state }) => state)].join(' ');
  }

  expect(await queued()).toBe('failure open');
  hub.github.intercept = (request) => (request.endsWith('comments') ? OUTAGE : undefined);
  expect(await queued()).toBe('error');
  hub.github.intercept = () => undefined;
  await command(hub, 'writer', `override ${head} Urgent`);
  expect(await queued()).toBe('success');
  hub.push(SOUND);
  expect(await queued()).toBe('success fixed');
});

test('skip-paths passes a change that lies wholly inside them, and the status says so', async () => {
  const hub = await openHub({ '.github/refuter.yml': 'skip-paths: ["**/*.md", "docs/"]\n' });
  hub.push({ 'README.md': 'Widgets', 'docs/a/b.txt': 'B' });
  expect(await play(hub, hub.pullRequest())).toBe('success free');
  expect(lastStatus(hub).description).toContain('skip-paths');
});
