/** Whole lives of pull requests. After the first refutation the verifier always confirms, as one that misses it would. */
import { expect, test } from 'vitest';
import { httpError } from '../stand-ins/model.ts';
import { CLAMP, PROJECT, SHELL_PROBE } from '../support/sample-project.ts';
import { NO_KEY, openHub } from './hub.ts';
import { confirming, refutingWith } from './scripts.ts';
import { command, OUTAGE } from './without-run.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const SUBTLE = { 'src/clamp.js': CLAMP.subtle };
const NO_SUITE = { '.github/refuter.yml': 'test-command: none\n' };

/** A pull request with one open finding. */
async function refuted(files = NO_SUITE) {
  const hub = await openHub(files);
  hub.script = refutingWith(SHELL_PROBE);
  const head = hub.push(SUBTLE);
  const { result } = await hub.runHere(hub.pullRequest('opened'));
  hub.script = confirming;
  return { hub, head, id: result.findings[0].id };
}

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

test('a finding lasts through an edit, a false fix and a rebase, and returns when its fix is reverted', async () => {
  const { hub, id } = await refuted();
  expect(lastStatus(hub).description).toMatch(new RegExp(`^REFUTED.* \\[open in #1: ${id}\\]$`));
  const writes = hub.github.requests.filter((line) => line.startsWith('POST')).map((line) => line.split('/')[4]);
  expect(writes).toEqual(['statuses', 'issues', 'statuses']);

  expect(await play(hub, hub.edit({ body: 'No change in behaviour. <!-- a bot was here -->' }))).toBe(
    'failure open free',
  );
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
  expect(await play(hub, hub.pullRequest(), { inputs: NO_KEY })).toBe('failure open free');
  expect(hub.botComments()).toEqual([expect.stringContaining(`/refuter intended ${id}`)]);
}, 300_000);

test('a loosened test stays refuted with no second ruling, until the code is mended', async () => {
  const suite = 'test/clamp.test.js';
  const hub = await openHub({ '.github/refuter.yml': `test-command: node ${suite}\n` });
  hub.push({ 'src/clamp.js': CLAMP.broken, [suite]: PROJECT[suite].replace('(12, 1, 9), 9', '(12, 1, 9), 12') });
  expect(await play(hub, hub.pullRequest())).toBe('failure open paid');
  expect(await play(hub, hub.pullRequest(), { inputs: { ...NO_KEY, tolerate: 'no-model' } })).toBe('failure open free');
  hub.push({ ...SOUND, [suite]: PROJECT[suite] });
  expect(await play(hub, hub.pullRequest())).toBe('success fixed paid');
}, 300_000);

test('an INCONCLUSIVE result is never reused, and neither is one under other settings', async () => {
  const hub = await openHub(NO_SUITE);
  hub.push(SOUND);
  expect(await play(hub, hub.pullRequest(), { inputs: NO_KEY })).toBe('error free');
  expect(await play(hub, hub.pullRequest())).toBe('success paid');
  const rerun = await hub.runHere(hub.pullRequest());
  expect(rerun.result).toMatchObject({
    costUsd: 0,
    summary: 'The bounds still hold.',
    reused: { runUrl: expect.any(String) },
  });
  expect(await play(hub, hub.pullRequest(), { inputs: { 'max-cost': '7' } })).toBe('success paid');
}, 300_000);

test('a skipped draft does not pass, and is verified once it is ready, on a rerun of its event too', async () => {
  const hub = await openHub({ '.github/refuter.yml': 'test-command: none\ndrafts: skip\nfail-on: refuted\n' });
  hub.push(SOUND, { draft: true });
  const asDraft = hub.pullRequest('opened');
  expect(await play(hub, asDraft)).toBe('error free');
  expect(lastStatus(hub).description).toContain('draft');

  hub.edit({ draft: false });
  expect(await play(hub, hub.pullRequest('ready_for_review'))).toBe('success paid');
  expect(await play(hub, asDraft, { env: { GITHUB_RUN_ATTEMPT: '2' } })).toBe('success free');
}, 300_000);

test('a writer accepts a finding for good, at no cost', async () => {
  const { hub, id } = await refuted();
  expect(await play(hub, hub.comment('writer', `/refuter intended ${id} Zero means unset`))).toBe(
    'success intended free',
  );
  expect(hub.botComments()[0]).toMatch(/writer.*Zero means unset/);
  hub.script = refutingWith(SHELL_PROBE);
  hub.push({ 'README.md': 'More' });
  expect(await play(hub, hub.pullRequest())).toBe('success intended paid');
}, 300_000);

test.each([
  ['fails with 529', () => httpError(529, { headers: { 'retry-after': '0' } }), 'error'],
  ['is cancelled', (job) => new Promise(() => job.kill('SIGTERM')), 'error'],
  ['is killed with the job', (job) => new Promise(() => job.kill('SIGKILL')), 'pending'],
])(
  'a replayed fault whose challenger %s is taken up by the next run',
  async (_, challenger, state) => {
    const hub = await openHub({ '.github/refuter.yml': 'test-command: none\nfail-on: refuted\n' });
    hub.push(SUBTLE);
    const { child, done } = hub.start(hub.pullRequest());
    hub.script = (turn) => (turn.tools.includes('Ruling') ? challenger(child) : refutingWith(SHELL_PROBE)(turn));
    await done;
    expect(lastStatus(hub).state).toBe(state);

    hub.script = confirming;
    expect(await play(hub, hub.pullRequest())).toBe('failure open paid');
  },
  300_000,
);

test('the merge queue replays the findings of its pull request, unless the gate was overridden', async () => {
  const { hub, head } = await refuted();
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
}, 300_000);

test('skip-paths passes a change that lies wholly inside them, and the status says so', async () => {
  const hub = await openHub({ '.github/refuter.yml': 'skip-paths: ["**/*.md", "docs/"]\n' });
  hub.push({ 'README.md': 'Widgets', 'docs/a/b.txt': 'B' });
  expect(await play(hub, hub.pullRequest())).toBe('success free');
  expect(lastStatus(hub).description).toContain('skip-paths');
});
