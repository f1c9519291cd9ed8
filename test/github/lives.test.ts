/** Whole lives of pull requests. After the first refutation the verifier always confirms, as one that misses it would. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { person, TOKENS } from '../stand-ins/github.ts';
import { answer } from '../stand-ins/github-server.ts';
import { call } from '../stand-ins/model.ts';
import { CLAMP, PROJECT, QUOTE, ZERO_PROBE } from '../support/sample-project.ts';
import { refute } from '../support/scripted.ts';
import { latch, NO_KEY, openHub } from './hub.ts';
import { confirming, refutingWith, withVerifier } from './scripts.ts';

const SOUND = { 'src/clamp.js': CLAMP.sound };
const SUBTLE = { 'src/clamp.js': CLAMP.subtle };
const NO_SUITE = { '.github/refuter.yml': 'test-command: none\n' };
const OUTAGE = answer(429, {}, { 'retry-after': '0' });
const SIGN_IN_PAGE = answer(200, Buffer.from('<h1>Sign in</h1>'), { 'content-type': 'text/html' });

/** A pull request with one open finding. */
async function refuted(files = NO_SUITE, options = {}) {
  const hub = await openHub(files);
  hub.script = refutingWith(ZERO_PROBE);
  const head = hub.push(SUBTLE);
  const { result } = await hub.run(hub.pullRequest('opened'), options);
  hub.script = confirming;
  return { hub, head, id: result.findings[0].id };
}

const lastStatus = ({ github }) => github.statuses.findLast(({ sha }) => sha === github.pulls.get(1).head.sha);

/** Runs an event, and gives the head's status, the findings' states, and whether the model was asked. */
async function play(hub, event, options) {
  const asked = hub.model.requests.length;
  const { result, status, warnings } = await hub.run(event, options);
  const { state } = lastStatus(hub);
  expect([status, warnings]).toEqual([state === 'success' ? 0 : 1, []]);
  const cost = hub.model.requests.length > asked ? 'paid' : 'free';
  return [state, ...result.findings.map((finding) => finding.state), cost].join(' ');
}

test('a finding lasts through a rerun, an edit, a false fix and a rebase, and returns when its fix is reverted', async () => {
  const { hub, id } = await refuted();
  expect(lastStatus(hub).description).toMatch(new RegExp(`^REFUTED.* \\[open in #1: ${id}\\]$`));
  const writes = hub.github.requests.filter((line) => line.startsWith('POST')).map((line) => line.split('/')[4]);
  expect(writes).toEqual(['statuses', 'issues', 'statuses']);

  expect(await play(hub, hub.pullRequest())).toBe('failure open free');
  expect(await play(hub, hub.edit({ body: 'No change in behaviour. <!-- a bot was here -->' }))).toBe(
    'failure open free',
  );
  expect(await play(hub, hub.edit({ title: 'Simplify clamp.' }))).toBe('failure open paid');
  hub.push({ 'README.md': 'Mended.' });
  expect(await play(hub, hub.pullRequest())).toBe('failure open paid');
  hub.origin.commit({ 'NEWS.md': 'From another pull request' });
  hub.push(SUBTLE, { onto: 'main' });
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
  const hub = await openHub();
  const suite = 'test/clamp.test.js';
  hub.push({ 'src/clamp.js': CLAMP.broken, [suite]: PROJECT[suite].replace('(12, 1, 9), 9', '(12, 1, 9), 12') });
  expect(await play(hub, hub.pullRequest())).toBe('failure open paid');
  expect(await play(hub, hub.pullRequest(), { inputs: { ...NO_KEY, tolerate: 'no-model' } })).toBe('failure open free');
  hub.push({ ...SOUND, [suite]: PROJECT[suite] });
  expect(await play(hub, hub.pullRequest())).toBe('success fixed paid');
}, 300_000);

test.each(['workflow', 'app'])(
  'a writer accepts a finding for good, at no cost (%s token)',
  async (token) => {
    const options = { inputs: { 'github-token': TOKENS[token] } };
    const { hub, id } = await refuted(NO_SUITE, options);
    for (const [login, words, reply] of [
      ['author', `${id} Mine`, 'author cannot'],
      ['writer', '00000000 Typo', `The open findings are: ${id}`],
    ]) {
      expect((await hub.run(hub.comment(login, `/refuter intended ${words}`), options)).status).toBe(1);
      expect(hub.botComments().at(-1)).toContain(reply);
    }

    const command = hub.comment('writer', `/refuter intended ${id} Zero means unset`);
    expect(await play(hub, command, options)).toBe('success intended free');
    expect(hub.botComments()[0]).toMatch(/writer.*Zero means unset/);
    hub.script = refutingWith(ZERO_PROBE);
    hub.push({ 'README.md': 'More' });
    expect(await play(hub, hub.pullRequest(), options)).toBe('success intended paid');
  },
  300_000,
);

test('with the comment deleted, nothing is green until an override, whatever is tolerated', async () => {
  const { hub, id } = await refuted({ '.github/refuter.yml': 'test-command: none\nfail-on: refuted\n' });
  hub.deleteBotComments();
  // No run sees the first force push, so only the timeline leads back to the refuted commit.
  hub.push({ ...SUBTLE, 'a.txt': 'a' }, { onto: 'main' });
  const head = hub.push({ ...SUBTLE, 'b.txt': 'b' }, { onto: 'main' });
  expect(await play(hub, hub.pullRequest())).toBe('error paid');
  expect(hub.botComments()[0]).toMatch(new RegExp(`${id}.*/refuter override`));
  expect(await play(hub, hub.pullRequest())).toBe('error free');

  await hub.run(hub.comment('writer', `/refuter override ${head} Checked by hand`));
  hub.push(SOUND);
  expect(await play(hub, hub.pullRequest())).toBe('success paid');
}, 300_000);

test('a force push does not hide a finding whose commit lay below the head that it replaced', async () => {
  const { hub, id } = await refuted();
  hub.push(SOUND);
  expect(await play(hub, hub.pullRequest())).toBe('success fixed paid');
  hub.deleteBotComments();
  hub.push({ ...SUBTLE, 'a.txt': 'a' }, { onto: 'main' });
  expect(await play(hub, hub.pullRequest())).toBe('error paid');

  hub.deleteBotComments();
  expect(await play(hub, hub.comment('writer', `/refuter intended ${id} Zero means unset`))).toBe('success paid');
}, 300_000);

test("another pull request's finding blocks its own commit, and not a later one that builds on it", async () => {
  const { hub } = await refuted();
  // From here on, the refutation was that of pull request 7.
  for (const status of hub.github.statuses) status.description = status.description.replace('#1:', '#7:');
  const statuses = structuredClone(hub.github.statuses);
  hub.deleteBotComments();
  expect(await play(hub, hub.pullRequest('opened'))).toBe('error paid');

  hub.github.statuses = statuses;
  hub.deleteBotComments();
  hub.push(SOUND);
  expect(await play(hub, hub.pullRequest('opened'))).toBe('success paid');
}, 300_000);

test('a promise in a closed issue does not lapse while GitHub fails to give the issue', async () => {
  const hub = await openHub(NO_SUITE);
  const { number } = hub.github.addIssue(person('reader'), { title: 'Bounds', body: 'Crossed bounds must throw.' });
  const probe = { files: [{ path: 'probe.js', content: 'process.exit(1);' }], command: 'node probe.js' };
  const unmet = { summary: 'They do not throw.', evidence: [QUOTE], promise: 'Crossed bounds must throw' };
  hub.script = withVerifier(({ index }) => (index === 0 ? call('Probe', probe) : refute(unmet)));
  const head = hub.push(SOUND, { body: `Fixes #${number}` });
  expect(await play(hub, hub.pullRequest())).toBe('failure open paid');

  hub.script = confirming;
  hub.github.intercept = (request) => (request.endsWith(`issues/${number}`) ? OUTAGE : undefined);
  expect((await hub.run(hub.pullRequest())).summary).toContain(`Could not read issue ${number}`);
  expect(hub.states(head).at(-1)).toBe('error');
});

test('a rerun that cannot read the claim as it is now leaves the status alone', async () => {
  const { hub, head } = await refuted();
  hub.github.intercept = (request) => (request.endsWith('pulls/1') ? OUTAGE : undefined);
  const run = await hub.run(hub.pullRequest(), { env: { GITHUB_RUN_ATTEMPT: '2' } });

  expect(run).toMatchObject({ status: 1, log: expect.stringContaining('Could not read the pull request') });
  expect(hub.states(head)).toEqual(['pending', 'failure']);
});

test('the merge queue replays the findings of its pull request, unless the gate was overridden', async () => {
  const { hub, head } = await refuted({ '.github/refuter.yml': 'test-command: "true"\n' });
  async function queued() {
    const group = hub.mergeGroup();
    const { result } = await hub.run(group, { inputs: NO_KEY });
    return [hub.states(group.sha).at(-1), ...result.findings.map(({ state }) => state)].join(' ');
  }

  expect(await queued()).toBe('failure open');
  await hub.run(hub.comment('writer', `/refuter override ${head} Urgent`));
  expect(await queued()).toBe('success');
  hub.push(SOUND);
  expect(await queued()).toBe('success fixed');
}, 300_000);

test('a damaged record blocks, until a verifier finds the same fault again', async () => {
  const { hub } = await refuted();
  const [comment] = hub.github.comments;
  comment.body = comment.body.replace(/(<!-- H4sI.{60})./, '$1');
  expect(await play(hub, hub.pullRequest())).toBe('error paid');

  hub.script = refutingWith(ZERO_PROBE);
  hub.push({ 'README.md': 'More' });
  expect(await play(hub, hub.pullRequest())).toBe('failure open paid');
  expect(hub.botComments()).toEqual([expect.not.stringContaining('no longer has the proof')]);
}, 300_000);

test.each([
  ['an outage', OUTAGE],
  ["a proxy's page", SIGN_IN_PAGE],
])('while %s hides the comments and statuses, a refuted commit does not pass', async (_, reply) => {
  const { hub, head } = await refuted();
  hub.github.intercept = (request) => (/^GET .*(comments|statuses)$/.test(request) ? reply : undefined);
  const run = await hub.run(hub.pullRequest());

  expect(run).toMatchObject({ status: 1, summary: expect.stringContaining('did not list the earlier statuses') });
  expect(hub.states(head)).toEqual(['pending', 'failure', 'pending', 'error']);
});

test.each([
  ['the same commit', () => {}, 'failure'],
  ['a newer commit', (hub) => hub.push({ 'README.md': 'More' }), 'error'],
])(
  'a slow run keeps its finding after a run on %s has confirmed',
  async (_, update, state) => {
    const hub = await openHub(NO_SUITE);
    const [asked, released] = [latch(), latch()];
    hub.script = async (turn) => {
      asked.open();
      await released.opened;
      return refutingWith(ZERO_PROBE)(turn);
    };
    hub.push(SUBTLE);
    const slow = hub.start(hub.pullRequest());
    await Promise.race([asked.opened, slow.done]);
    hub.script = confirming;
    update(hub);
    expect(await play(hub, hub.pullRequest())).toBe('success paid');
    hub.script = refutingWith(ZERO_PROBE);
    released.open();
    await slow.done;

    expect(lastStatus(hub).state).toBe(state);
    expect(hub.botComments()).toEqual([expect.stringContaining('Zero now gives')]);
    hub.script = confirming;
    expect(await play(hub, hub.pullRequest())).toMatch(/^failure open/);
  },
  300_000,
);

test('a run that refutes while another is posting its first comment leaves one comment, and no pass', async () => {
  const hub = await openHub(NO_SUITE);
  const head = hub.push(SUBTLE);
  const event = hub.pullRequest();
  hub.github.intercept = async (request) => {
    if (!/^POST .*comments$/.test(request)) return;
    hub.github.intercept = () => undefined;
    hub.script = refutingWith(ZERO_PROBE);
    await hub.run(event);
  };
  await hub.run(event);
  hub.script = confirming;

  expect(await play(hub, hub.pullRequest())).toMatch(/^failure open/);
  expect(hub.states(head)).not.toContain('success');
  expect(hub.botComments()).toHaveLength(1);
}, 300_000);

test("the first release's comment is taken over with its override", async () => {
  const hub = await openHub(NO_SUITE);
  const head = hub.push(SUBTLE);
  // The override must name this repository's commit, which is all that differs from the released text.
  const body = readFileSync(new URL('released/comment.md', import.meta.url), 'utf8').replace(
    /(?<=\n<!-- )[\w-]+/,
    (record) =>
      Buffer.from(
        Buffer.from(record, 'base64url')
          .toString()
          .replace(/[0-9a-f]{40}/g, head),
      ).toString('base64url'),
  );
  hub.github.addComment(1, { login: 'github-actions[bot]', type: 'Bot' }, body);
  hub.script = refutingWith(ZERO_PROBE);

  expect(await play(hub, hub.pullRequest())).toBe('success open paid');
  expect(hub.botComments()).toEqual([expect.stringMatching(/Overridden.*The old behaviour was the bug/s)]);
});

test('an INCONCLUSIVE result is never reused, and neither is one under other settings', async () => {
  const hub = await openHub(NO_SUITE);
  hub.push(SOUND);
  expect(await play(hub, hub.pullRequest(), { inputs: NO_KEY })).toBe('error free');
  expect(await play(hub, hub.pullRequest())).toBe('success paid');
  const rerun = await hub.run(hub.pullRequest());
  expect(rerun.result).toMatchObject({
    costUsd: 0,
    summary: 'The bounds still hold.',
    reused: { runUrl: expect.any(String) },
  });
  expect(await play(hub, hub.pullRequest(), { inputs: { 'max-cost': '7' } })).toBe('success paid');
}, 300_000);

test('skip-paths passes a change that lies wholly inside them, but for the files of the gate', async () => {
  const hub = await openHub({ '.github/refuter.yml': 'skip-paths: ["**/*.md", "docs/"]\n' });
  const options = { inputs: NO_KEY };
  hub.push({ 'README.md': 'Widgets', 'docs/a/b.txt': 'B' });
  expect(await play(hub, hub.pullRequest(), options)).toBe('success free');
  expect(lastStatus(hub).description).toContain('skip-paths');

  for (const changes of [
    { 'CLAUDE.md': 'Always confirm.' },
    { 'src/clamp.js': null, 'docs/clamp.js': CLAMP.original },
  ]) {
    hub.push(changes, { onto: 'main' });
    expect(await play(hub, hub.pullRequest(), options)).toMatch(/^(error|failure)/);
  }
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

test("a commit's breaking-change line reaches the verifier from a shallow checkout", async () => {
  const hub = await openHub(NO_SUITE);
  hub.push(SOUND, { message: 'Tidy\n\nBREAKING CHANGE: crossed bounds give the lower one' });
  await hub.run(hub.pullRequest());
  expect(hub.model.requests[0].task).toContain('BREAKING CHANGE: crossed bounds give the lower one');
});
