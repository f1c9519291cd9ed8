/** What runs on one pull request leave for each other, in its comment and its statuses. */
import { describe, expect, test } from 'vitest';
import { descriptionOf, upToDate } from '../../src/github/pull-request.ts';
import { person, secondaryLimit } from '../stand-ins/github.ts';
import { answer } from '../stand-ins/github-server.ts';
import { openHub, RERUN } from './hub.ts';
import { BOT, beginRun, command, finding, jobOn, OUTAGE, outcomeWith, postRun, released } from './without-run.ts';

const SIGN_IN_PAGE = answer(200, Buffer.from('<h1>Sign in</h1>'), { 'content-type': 'text/html' });
const CANCELLED = { failure: 'The run was cancelled.' };
const CONFIRMED = outcomeWith();
const REFUTED = outcomeWith([finding('f1')]);
const FAULT = finding('f1', 'unchallenged');

async function opened() {
  const hub = await openHub();
  return { hub, head: hub.push({ 'a.txt': 'a' }) };
}

async function refuted() {
  const { hub, head } = await opened();
  await postRun(hub, REFUTED);
  return { hub, head };
}

const pushMore = (hub) => hub.push({ 'README.md': 'More' });
const headState = (hub) => hub.states(hub.github.pulls.get(1).head.sha).at(-1);
const recorded = async (hub) => (await beginRun(hub)).history.findings.map(({ id, state }) => `${id} ${state}`);

/** Answers the first matching request with `reply`. */
function interceptOnce(hub, pattern, reply) {
  hub.github.intercept = (request, proceed) => {
    if (!pattern.test(request)) return undefined;
    hub.github.intercept = () => undefined;
    return reply(proceed);
  };
}

describe('the comment', () => {
  test.each(['workflow', 'app', 'personal'])(
    'stays one among 150 over three runs with the %s token, and copies of its marker are left alone',
    async (token) => {
      const { hub } = await opened();
      const copies = [person('author'), { login: 'other[bot]', type: 'Bot' }].map((user) =>
        hub.github.addComment(1, user, '<!-- refuter -->\nA copy'),
      );
      for (let count = 2; count < 150; count++) hub.github.addComment(1, person('reader'), 'A remark');
      for (const round of [1, 2, 3]) await postRun(hub, outcomeWith([], { summary: `Round ${round}.` }), { token });

      expect(hub.github.comments.slice(150)).toMatchObject([{ body: expect.stringContaining('Round 3.') }]);
      expect(copies.map(({ body }) => body)).toEqual(Array(2).fill('<!-- refuter -->\nA copy'));
    },
  );

  test('and the status are kept apart for each id', async () => {
    const { hub, head } = await opened();
    for (const id of ['api', 'api-v2', 'api', 'api-v2']) await postRun(hub, CONFIRMED, { id });

    expect(hub.botComments().map((body) => body.split('\n')[0])).toEqual([
      '<!-- refuter/api -->',
      '<!-- refuter/api-v2 -->',
    ]);
    for (const id of ['api', 'api-v2']) {
      expect(hub.states(head, `refuter/${id}`)).toEqual(['pending', 'success', 'pending', 'success']);
    }
  });

  test('offers its verdict for reuse only on the commit that it judged', async () => {
    const { hub } = await opened();
    await postRun(hub, CONFIRMED);
    expect((await beginRun(hub)).history.verdict).toMatchObject({ fingerprint: 'same' });
    pushMore(hub);
    expect((await beginRun(hub)).history.verdict).toBeUndefined();
  });

  test.each([
    ['a secondary limit', () => secondaryLimit({ 'retry-after': '0' }), '403. Trying again in 0 s'],
    ['a 502 although it was stored', (proceed) => proceed() && answer(502, {}), '502. Trying again in 1 s'],
  ])('is posted once after %s', async (_, reply, logged) => {
    const { hub } = await opened();
    interceptOnce(hub, /^POST .*comments$/, reply);

    expect((await postRun(hub, CONFIRMED)).lines).toEqual([expect.stringContaining(logged)]);
    expect(hub.botComments()).toHaveLength(1);
    expect(hub.github.requests.join()).not.toMatch(/search|graphql/);
  });
});

test('a status that meets a rate limit is set once', async () => {
  const { hub, head } = await opened();
  interceptOnce(hub, /^POST .*statuses/, () => secondaryLimit({ 'retry-after': '0' }));
  await postRun(hub, CONFIRMED);

  expect(hub.states(head)).toEqual(['pending', 'success']);
});

test('a run does not pass once the base branch has changed under it', async () => {
  const { hub, head } = await opened();
  const run = await beginRun(hub);
  hub.origin.git('branch', 'release');
  hub.github.pulls.get(1).base.ref = 'release';

  expect((await run.end(CONFIRMED)).outcome.failure).toContain('changed to release');
  expect(hub.states(head)).toEqual(['pending', 'error']);
});

describe('a run that ends after a newer one', () => {
  test.each([
    ['a new commit', pushMore],
    ['a new claim', (hub) => hub.edit({ body: 'Another claim.' })],
  ])('on %s overwrites nothing of it', async (_, update) => {
    const { hub, head } = await opened();
    const slow = await beginRun(hub);
    update(hub);
    await postRun(hub, CANCELLED);
    const newer = hub.botComments();

    expect((await slow.end(CONFIRMED)).outcome).toEqual(CONFIRMED);
    expect(hub.botComments()).toEqual(newer);
    expect(headState(hub)).toBe('error');
    if (update === pushMore) expect(hub.states(head)).toEqual(['pending', 'success']);
  });

  test.each([
    ['the same commit', () => {}, 'failure'],
    ['a newer commit', pushMore, 'error'],
  ])('keeps its finding, and takes back the pass of %s', async (_, update, state) => {
    const { hub } = await opened();
    const slow = await beginRun(hub);
    update(hub);
    await postRun(hub, CONFIRMED);
    expect(headState(hub)).toBe('success');
    await slow.history.keep([FAULT]);
    await slow.end(REFUTED);

    expect(headState(hub)).toBe(state);
    expect(hub.botComments()).toEqual([expect.stringContaining('Zero is lost.')]);
    expect(await recorded(hub)).toEqual(['f1 open']);
  });

  test('gives no pass if that one refuted while it was posting, and the next run joins their comments', async () => {
    const { hub, head } = await opened();
    interceptOnce(hub, /^POST .*comments$/, async () => void (await postRun(hub, REFUTED)));
    await postRun(hub, CONFIRMED);
    await postRun(hub, CONFIRMED);

    expect(hub.states(head)).not.toContain('success');
    expect(hub.botComments()).toHaveLength(1);
    expect(await recorded(hub)).toEqual(['f1 open']);
  });
});

describe('a fault that has replayed', () => {
  const refuseComments = (hub) => {
    hub.github.intercept = (request) => (/^(POST|PATCH) .*comments/.test(request) ? OUTAGE : undefined);
  };

  test.each([
    ['is killed', () => {}],
    ['is cancelled before it has a result', (run) => run.end(CANCELLED)],
    ['loses its challenger', (run) => run.end(outcomeWith([FAULT]))],
    ['gives a result that says nothing of it', (run) => run.end(CONFIRMED)],
  ])('is handed to the next run, with no verdict to reuse, when its own %s', async (_, finish) => {
    const { hub } = await opened();
    await postRun(hub, CONFIRMED);
    const run = await beginRun(hub);
    await run.history.keep([FAULT]);
    await finish(run);

    expect(headState(hub)).not.toBe('success');
    expect((await beginRun(hub)).history).toMatchObject({ findings: [FAULT], verdict: undefined });
  });

  test('takes back the pass of a newer commit, even if its own run is cancelled', async () => {
    const { hub } = await opened();
    const slow = await beginRun(hub);
    pushMore(hub);
    await postRun(hub, CONFIRMED);
    await slow.history.keep([FAULT]);
    await slow.end(CANCELLED);

    expect(headState(hub)).toBe('error');
    expect(hub.botComments()[0].match(/ended later/g)).toHaveLength(1);
    expect(await recorded(hub)).toEqual(['f1 unchallenged']);
  });

  test('blocks later runs through the status when no comment could be written', async () => {
    const { hub } = await opened();
    refuseComments(hub);
    const run = await beginRun(hub);
    await run.history.keep([FAULT]);
    await run.end(CANCELLED);
    hub.github.intercept = () => undefined;
    pushMore(hub);

    expect(await postRun(hub, CONFIRMED)).toMatchObject({ passed: false, record: { lost: ['f1'] } });
  });

  test.each([
    ['the same commit', () => {}],
    ['a newer commit', pushMore],
  ])('blocks a run on %s until its challenger overturns it, and then none', async (_, update) => {
    const { hub } = await opened();
    const slow = await beginRun(hub);
    update(hub);
    const other = await beginRun(hub);
    await slow.history.keep([FAULT]);
    expect((await other.end(CONFIRMED)).passed).toBe(false);
    await slow.end(outcomeWith([], { dismissed: ['f1'] }));

    expect(await postRun(hub, CONFIRMED)).toMatchObject({ passed: true, record: { findings: [], lost: [] } });
  });
});

describe('a finding whose proof is gone', () => {
  test('blocks after force pushes, until an override, and then blocks no later commit', async () => {
    const { hub } = await refuted();
    hub.deleteBotComments();
    // No run sees the first force push, so only the timeline leads back to the refuted commit.
    hub.push({ 'b.txt': 'b' }, { onto: 'main' });
    const head = hub.push({ 'c.txt': 'c' }, { onto: 'main' });
    for (const _ of [1, 2]) expect((await postRun(hub, CONFIRMED)).passed).toBe(false);
    expect(hub.botComments()[0]).toMatch(/f1.*\/refuter override/);

    await command(hub, 'writer', `override ${head} Checked by hand`);
    pushMore(hub);
    expect((await postRun(hub, CONFIRMED)).passed).toBe(true);
  });

  test('blocks although its commit lay below the head that a force push replaced', async () => {
    const { hub } = await refuted();
    pushMore(hub);
    expect((await postRun(hub, outcomeWith([finding('f1', 'fixed')]))).passed).toBe(true);
    hub.deleteBotComments();
    hub.push({ 'b.txt': 'b' }, { onto: 'main' });

    expect((await postRun(hub, CONFIRMED)).passed).toBe(false);
  });

  test("in another pull request blocks that one's commit, and not a later one that builds on it", async () => {
    const { hub } = await refuted();
    for (const status of hub.github.statuses) status.description = status.description.replace('#1:', '#7:');
    const statuses = structuredClone(hub.github.statuses);
    hub.deleteBotComments();
    expect((await postRun(hub, CONFIRMED)).passed).toBe(false);

    hub.github.statuses = statuses;
    hub.deleteBotComments();
    pushMore(hub);
    expect((await postRun(hub, CONFIRMED)).passed).toBe(true);
  });

  test('with a damaged record blocks, until a verifier finds the same fault again', async () => {
    const { hub } = await refuted();
    const [comment] = hub.github.comments;
    comment.body = comment.body.replace(/(<!-- H4sI.{60})./, '$1');
    expect((await postRun(hub, CONFIRMED)).passed).toBe(false);

    expect((await postRun(hub, REFUTED)).record.lost).toEqual([]);
    expect(hub.botComments()).toEqual([expect.not.stringContaining('no longer has the proof')]);
  });

  test.each([
    ['an outage', OUTAGE],
    ["a proxy's page", SIGN_IN_PAGE],
  ])('behind %s still blocks', async (_, reply) => {
    const { hub, head } = await refuted();
    hub.github.intercept = (request) => (/^GET .*(comments|statuses)$/.test(request) ? reply : undefined);

    expect((await postRun(hub, CONFIRMED)).outcome.result.summary).toContain('did not list the earlier statuses');
    expect(hub.states(head)).toEqual(['pending', 'failure', 'pending', 'error']);
  });
});

describe('an outage that hides a part of the claim', () => {
  test('is an error only where a finding may rest on that part', async () => {
    const { hub } = await opened();
    const { number } = hub.github.addIssue(person('reader'), { title: 'Bounds', body: 'Crossed bounds must throw.' });
    hub.github.intercept = (request) => (request.endsWith(`issues/${number}`) ? OUTAGE : undefined);
    const [{ github }, pull] = [await jobOn(hub), { ...hub.github.pulls.get(1), body: `Fixes #${number}` }];

    expect(await descriptionOf(github, pull)).toMatchObject({ closedIssues: [] });
    await expect(descriptionOf(github, pull, [finding('f1')])).rejects.toThrow(`Could not read issue ${number}`);
  });

  test('stops a rerun, whose event may hold an older claim', async () => {
    const { hub } = await opened();
    hub.github.intercept = () => OUTAGE;
    const { github, caller } = await jobOn(hub, { env: RERUN });

    await expect(upToDate(github, caller, hub.github.pulls.get(1))).rejects.toThrow('Could not read the pull request');
  });
});

test.each([
  ['cc02c5b', []],
  ['ad3caa9', ['92e414c2 open', '5f3bd32d open']],
])('the comment that %s posted is taken over, with its override and its findings', async (release, findings) => {
  const { hub } = await opened();
  hub.github.addComment(1, BOT, released(`${release}-comment`));
  const { passed, record } = await postRun(hub, CONFIRMED);

  expect(passed).toBe(findings.length === 0);
  expect(record.overrides).toMatchObject([{ by: 'writer', reason: 'The old behaviour was the bug' }]);
  expect(await recorded(hub)).toEqual(findings);
  expect(hub.botComments()).toHaveLength(1);
});
