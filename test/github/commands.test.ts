import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { person } from '../stand-ins/github.ts';
import { answer } from '../stand-ins/github-server.ts';
import { call, say } from '../stand-ins/model.ts';
import { CLAMP } from '../support/sample-project.ts';
import { NO_KEY, openHub } from './hub.ts';
import { beginRun, command, finding, outcomeWith, postRun } from './without-run.ts';

const BROKEN = { 'src/clamp.js': CLAMP.broken };
const REFUTED = outcomeWith([finding('f1')]);

test.each(['workflow', 'app'])(
  'an override passes one commit, on reruns too, and no other (%s token)',
  async (token) => {
    const hub = await openHub({ '.github/refuter.yml': 'id: api\n' });
    const rerun = () => postRun(hub, REFUTED, { token, id: 'api' });
    const head = hub.push(BROKEN);
    await rerun();
    const recorded = [expect.stringMatching(/REFUTED[\s\S]*Overridden.*maintainer.*The test is wrong 🙃/)];

    expect(await command(hub, 'maintainer', `override ${head} The test is wrong 🙃`, { token })).toBe(true);
    expect(hub.botComments()).toEqual(recorded);

    expect((await rerun()).outcome.result).toMatchObject({
      verdict: 'REFUTED',
      passed: true,
      override: { by: 'maintainer' },
    });
    expect(hub.botComments()).toEqual(recorded);
    expect(hub.states(head, 'refuter/api')).toEqual(['pending', 'failure', 'success', 'pending', 'success']);

    const next = hub.push({ 'README.md': 'More' });
    await rerun();
    expect(hub.states(next, 'refuter/api')).toEqual(['pending', 'failure']);
    expect(hub.botComments()[0]).not.toContain('Overridden');
  },
);

test('an override given during a run outlasts it', async () => {
  const hub = await openHub();
  const head = hub.push(BROKEN);
  const run = await beginRun(hub);
  await command(hub, 'writer', `override ${head} Urgent`);

  expect((await run.end(REFUTED)).passed).toBe(true);
  expect(hub.states(head)).toEqual(['pending', 'success', 'success']);
});

test('an override given just before a run sets its status still stands', async () => {
  const hub = await openHub();
  const head = hub.push(BROKEN);
  const run = await beginRun(hub);
  hub.github.intercept = async (request) => {
    if (!/^POST .*statuses/.test(request)) return;
    hub.github.intercept = () => undefined;
    await command(hub, 'writer', `override ${head} Urgent`);
  };

  expect((await run.end(REFUTED)).passed).toBe(true);
  expect(hub.states(head)).toEqual(['pending', 'success', 'failure', 'success']);
  expect(hub.botComments()).toEqual([expect.stringMatching(/REFUTED[\s\S]*Overridden/)]);
});

test('an override is the way out when broken settings on base stop every run', async () => {
  const hub = await openHub({ '.github/refuter.yml': 'max-cost: lots\n' });
  const head = hub.push({ '.github/refuter.yml': 'max-cost: 5\n' });
  const runs = [
    await hub.runHere(hub.comment('writer', `/refuter override ${head} It mends the settings`)),
    await hub.runHere(hub.pullRequest(), { inputs: NO_KEY }),
  ];

  expect(runs.map(({ status }) => status)).toEqual([0, 0]);
  expect(hub.states(head)).toEqual(['success', 'pending', 'success']);
  expect(hub.botComments()).toEqual([expect.stringMatching(/max-cost[\s\S]*Overridden/)]);
});

describe('on a refuted pull request', () => {
  let [hub, head] = [];
  beforeAll(async () => {
    hub = await openHub();
    head = hub.push(BROKEN);
    await postRun(hub, REFUTED);
  });
  afterEach(() => void hub.github.comments.splice(1));

  test.each([
    ['an override by the author', 'author', (head) => `override ${head} Mine`, 'author cannot override'],
    ['an override of a short id', 'writer', (head) => `override ${head.slice(0, 7)} Short`, 'full id'],
    ['an override with no reason', 'writer', (head) => `override ${head}`, 'a reason'],
    ['an override of another commit', 'writer', () => `override ${'a'.repeat(40)} Old`, 'not the head'],
    ['a misspelt command', 'writer', (head) => `overide ${head} Typo`, 'The commands are'],
    ['an acceptance by the author', 'author', () => 'intended f1 Mine', 'author cannot accept'],
    ['an acceptance of no finding', 'writer', () => 'intended f0 Typo', 'The open findings are: f1'],
  ])('%s is refused with one reply', async (_, login, words, reply) => {
    for (const _ of [1, 2]) expect(await command(hub, login, words(head))).toBe(false);

    expect(hub.botComments().slice(1)).toEqual([expect.stringContaining(reply)]);
    expect(hub.states(head)).toEqual(['pending', 'failure']);
  });
});

test.each(['workflow', 'app'])(
  'a lost finding can be accepted, and that runs no unverified commit of a fork (%s token)',
  async (token) => {
    const hub = await openHub();
    hub.push(BROKEN, { fork: true });
    await postRun(hub, REFUTED, { token });
    hub.deleteBotComments();
    const head = hub.push({ 'README.md': 'More' });

    expect(await command(hub, 'writer', 'intended f1 Zero means unset', { token })).toBe(true);
    expect(hub.states(head)).toEqual([]);
    expect((await postRun(hub, outcomeWith(), { token })).passed).toBe(true);
  },
);

test("a copy of a real override, in a person's comment or another bot's, passes nothing", async () => {
  const hub = await openHub();
  const head = hub.push(BROKEN);
  await command(hub, 'writer', `override ${head} Real`);
  const [real] = hub.botComments();
  hub.github.comments.length = 0;
  for (const user of [person('maintainer'), { login: 'echo[bot]', type: 'Bot' }]) hub.github.addComment(1, user, real);

  for (const token of ['readOnly', 'workflow']) expect((await postRun(hub, REFUTED, { token })).passed).toBe(false);
  expect(hub.states(head).at(-1)).toBe('failure');
});

test.each([
  ['a reader', 'reader', undefined],
  ['a stranger', 'stranger', undefined],
  ['a writer whose permission cannot be read', 'writer', answer(404, { message: 'Not Found' })],
])('commands from %s do nothing', async (_, login, reply) => {
  const hub = await openHub();
  hub.github.intercept = () => reply;
  const head = hub.push(BROKEN);

  for (const words of ['verify', `override ${head} Please`]) {
    await expect(command(hub, login, words)).rejects.toThrow('write access');
  }
  expect([...hub.github.statuses, ...hub.botComments()]).toEqual([]);
});

test('a reader cannot start an agent, and fails the job', async () => {
  const hub = await openHub();
  hub.push(BROKEN);
  const run = await hub.runHere(hub.comment('reader', '/refuter @agent-Explore Look'));

  expect(run).toMatchObject({ status: 1, log: expect.stringContaining('write access') });
  expect([...hub.botComments(), ...hub.model.requests]).toEqual([]);
});

test('a command on a closed pull request is refused', async () => {
  const hub = await openHub();
  hub.push(BROKEN, { state: 'closed' });

  expect(await command(hub, 'writer', 'verify')).toBe(false);
  expect(hub.botComments()).toEqual([expect.stringContaining('closed')]);
  expect(hub.github.statuses).toEqual([]);
});

test("@agent-NAME runs base's agent on the change, and replies with its final report alone", async () => {
  const agent = (prompt) => ({
    '.claude/agents/security.md': `---\nname: security\ndescription: Reviews\ntools: Read\n---\n${prompt}\n`,
  });
  const hub = await openHub(agent('The prompt on base.'));
  hub.script = ({ index }) =>
    index === 0 ? call('Read', { file_path: 'src/clamp.js' }) : say('The top is not capped.');
  hub.push({ ...BROKEN, ...agent('The prompt on head.') }, { fork: true });
  const run = await hub.runHere(hub.comment('writer', '/refuter @agent-security Check the\r\nbounds'));

  expect(run.status).toBe(0);
  expect(hub.model.requests).toMatchObject([
    { system: expect.stringContaining('The prompt on base.'), task: expect.stringContaining('Check the\nbounds') },
    { last: expect.stringContaining('return Math.max(value, low);') },
  ]);
  expect(hub.botComments()).toEqual([expect.stringContaining('The top is not capped.')]);
  expect(hub.botComments()[0]).not.toContain('Math.max');
  expect(hub.github.statuses).toEqual([]);
});

test('an unknown agent gets a reply that says so', async () => {
  const hub = await openHub();
  hub.push(BROKEN);

  expect((await hub.runHere(hub.comment('writer', '/refuter @agent-nobody Look'))).status).toBe(1);
  expect(hub.botComments()).toEqual([expect.stringContaining('nobody')]);
});
