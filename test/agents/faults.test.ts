import { describe, expect, test } from 'vitest';
import { Budget } from '../../src/agents/budget.ts';
import { Unfinished } from '../../src/core/errors.ts';
import { call, calls, dropStream, httpError, say } from '../stand-ins/model.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { NO_SUITE, verifiedHere } from '../support/scripted.ts';
import { inTurn, role, setUp, setUpInFolder } from './harness.ts';

const after = (seconds) => ({ headers: { 'retry-after': String(seconds) } });
const report = call('Report', { answer: 'good' });

describe('a temporary error', () => {
  test.each([
    ['an overload', httpError(529)],
    ['a rate limit', httpError(429, after(0))],
    ['a server error', httpError(500, after(0))],
    ['a cut socket', { ...call('Bash', { command: 'echo' }), drop: 'socket' }],
    ['an error inside the stream', dropStream('event')],
    ['a stream that ends early', { ...report, drop: 'early' }],
  ])('is retried with the same request: %s', async (_, fault) => {
    const { ask, requests, transcript } = await setUpInFolder(inTurn(fault, report));
    expect((await ask()).report.activity).toMatchObject({ succeeded: 0, failed: 0, tools: [] });
    expect(requests.map(({ body }) => body)).toEqual([requests[0].body, requests[0].body]);
    expect(transcript().find(({ type }) => type === 'note').text).toMatch(/^retrying/);
  });

  test('is given up on after six tries, and is never a success', async () => {
    const { ask, requests } = await setUpInFolder(() => httpError(529, after(0)));
    expect((await ask()).problem).toEqual({
      reason: 'model-error',
      message: expect.stringMatching(/6 times: 529 overloaded/),
    });
    expect(requests).toHaveLength(6);
  });

  test.each([3600, new Date(Date.now() + 3_600_000).toUTCString()])(
    'is not waited for past the deadline (%s)',
    async (wait) => {
      const { ask, requests } = await setUpInFolder(() => httpError(429, after(wait)));
      expect((await ask()).problem).toEqual({ reason: 'model-error', message: expect.stringContaining('429') });
      expect(requests).toHaveLength(1);
    },
  );

  test('names the address when nothing answers there', async () => {
    const { ask, model } = await setUpInFolder(say, { deadline: Date.now() });
    await model.close();
    expect((await ask()).problem.message).toContain(`at ${new URL(model.url).host} failed`);
  });
});

test.each([
  ['a wrong key', httpError(401), /401.*API key/],
  ['no credit', httpError(402), /402.*spend limit/],
  [
    'a spend limit',
    httpError(400, { message: 'You have reached your specified API usage limits.' }),
    /usage limits.*spend limit/,
  ],
  [
    'a spend limit sent as a rate limit',
    httpError(429, { message: 'Monthly spend limit reached' }),
    /429.*spend limit/,
  ],
  ['a retired model', httpError(404), /claude-sonnet-5-6.*404.*retired/],
])('%s fails at once, and is named', async (_, fault, message) => {
  const { ask, requests } = await setUpInFolder(() => fault);
  expect((await ask()).problem).toEqual({ reason: 'model-error', message: expect.stringMatching(message) });
  expect(requests).toHaveLength(1);
});

test('calls whose blocks overlap in the stream each keep their own input', async () => {
  const both = calls(['Read', { file_path: 'a.txt', limit: 1 }], ['Glob', { pattern: '*.txt' }]);
  const { ask, requests } = await setUpInFolder(inTurn({ ...both, overlapping: true }, report));
  expect(await ask()).toHaveProperty('report');
  expect(requests[1].results.map(({ text }) => text)).toEqual([expect.stringMatching(/^1\talpha/), 'a.txt']);
});

test('an error that is sent with the status 200 is no success', async () => {
  const door = () => ({ json: { type: 'result', subtype: 'success', is_error: true } });
  const { ask } = await setUpInFolder(say, { standIn: { door }, deadline: Date.now() });
  expect((await ask()).problem.reason).toBe('model-error');
});

test.each([
  ['a reply', () => new Promise(() => {}), setUpInFolder],
  ['a retry', () => httpError(529, after(300)), setUpInFolder],
  ['a command', () => call('Bash', { command: 'sleep 300' }), setUp],
])('the end of the run stops an agent that waits for %s, and its transcript says why', async (_, reply, open) => {
  const { ask, cancel, transcript } = await open(() => {
    setTimeout(() => cancel.abort(new Unfinished('timeout', 'Time is up.')), 200);
    return reply();
  });
  expect((await ask()).problem).toEqual({ reason: 'timeout', message: 'solo did not finish. Time is up.' });
  expect(transcript().at(-1).outcome).toMatch(/^timeout/);
});

test.each([
  ['endless overloads', httpError(529, after(0)), 'model-error', /529/],
  ['endless tool calls', call('Glob', { pattern: '*' }), 'no-verdict', /limit of \d+ turns/],
  ['a spent budget', { ...call('Glob', { pattern: '*' }), usage: { input_tokens: 600_000 } }, 'budget', /max-cost/],
])('after %s a verification does not pass a sound change, and names the cause', async (_, reply, reason, cause) => {
  const { status, result } = await verifiedHere(
    sampleChange({ 'src/clamp.js': CLAMP.sound }),
    { verifier: [reply] },
    NO_SUITE,
  );
  expect({ status, ...result }).toMatchObject({
    status: 3,
    passed: false,
    reason,
    problems: [{ message: expect.stringMatching(cause) }],
  });
  expect(result.costUsd > 0).toBe(!reply.error);
});

describe('the budget', () => {
  /** 30 cents on the default model. */
  const usage = { input_tokens: 100_000, output_tokens: 10_000 };
  const costly = { ...call('Glob', { pattern: '*' }), usage };

  test('holds across concurrent agents to within one request each, and the cost is kept', async () => {
    const { ask, runtime, requests, budget } = await setUpInFolder(() => costly, { settings: { maxCost: 1 } });
    const outcomes = await Promise.all([ask(), ask(), ask()]);
    expect(outcomes).toEqual(
      Array(3).fill({ problem: { reason: 'budget', message: expect.stringMatching(/\$1 .*max-cost/) } }),
    );
    expect(budget.spentUsd).toBeCloseTo(0.3 * requests.length);
    expect(budget.spentUsd).toBeLessThan(1 + 3 * 0.3);
    expect(runtime.usage().reduce((sum, { costUsd }) => sum + costUsd, 0)).toBeCloseTo(budget.spentUsd);
  });

  test('keeps waiting children from starting once it is spent', async () => {
    const fanOut = calls(...Array(10).fill(['Agent', { subagent_type: 'solo', prompt: 'More.' }]));
    const { ask, requests } = await setUpInFolder(inTurn(fanOut, costly), {
      settings: { maxCost: 0.2, maxConcurrentAgents: 2 },
    });
    expect((await ask()).problem.reason).toBe('budget');
    expect(requests.length).toBeLessThanOrEqual(3);
  });

  test('counts streams that drop, and stops retrying them', async () => {
    const { ask, requests } = await setUpInFolder(() => ({ ...dropStream('event'), usage }), {
      settings: { maxCost: 0.1 },
    });
    expect((await ask()).problem.reason).toBe('budget');
    expect(requests).toHaveLength(1);
  });

  test('can give one agent a share, which draws on the whole', async () => {
    const { runtime, requests, budget } = await setUpInFolder(() => costly);
    const conversation = runtime.start('solo', role(), { budget: budget.share(0.5) });
    expect((await conversation.ask('Go.')).problem.reason).toBe('budget');
    expect([requests.length, budget.remainingUsd]).toEqual([2, expect.closeTo(1.4)]);
  });

  test('leaves a share no more than the whole has', () => {
    const whole = new Budget(1);
    const [first, second] = [whole.share(0.75), whole.share(0.75)];
    first.spend(0.5);
    expect([first.remainingUsd, second.remainingUsd]).toEqual([0.25, 0.5]);
  });
});
