import { describe, expect, test } from 'vitest';
import * as z from 'zod/v4';
import { UsageError } from '../../src/core/errors.ts';
import { call, calls, say } from '../stand-ins/model.ts';
import { gate, inTurn, role, setUpInFolder, unmarked } from './harness.ts';

const read = call('Read', { file_path: 'a.txt' });
const good = call('Report', { answer: 'good' });

describe('an agent with no role', () => {
  test('uses its tools, and only its final message comes out', async () => {
    const { runtime, requests, transcript, progress } = await setUpInFolder(inTurn(read, say('It says alpha.')));

    expect(await runtime.run('solo', 'What is in a.txt?')).toEqual({
      report: { text: 'It says alpha.', partial: false },
    });
    expect(requests[1].results).toEqual([{ text: '1\talpha\n2\tbeta', isError: false }]);
    expect(transcript().map(({ type }) => type)).toEqual(['start', 'user', 'assistant', 'user', 'assistant', 'end']);
    expect(progress).toEqual([{ source: 'solo', text: 'Read a.txt' }]);
    expect(runtime.usage()).toMatchObject([
      { name: 'solo', model: 'claude-sonnet-5-6', turns: 2, costEstimated: false },
    ]);
  });

  test('sends each request as a cacheable extension of the last', async () => {
    const { runtime, requests } = await setUpInFolder(inTurn(read, read, read, say('Done.')));
    await runtime.run('solo', 'Go.');

    expect(requests).toHaveLength(4);
    for (const [index, { body }] of requests.slice(1).entries()) {
      const before = requests[index].body;
      expect(unmarked({ ...body, messages: body.messages.slice(0, -2) })).toBe(unmarked(before));
      expect(body.system[0].cache_control).toEqual({ type: 'ephemeral' });
      expect(body.messages.at(-1).content.at(-1).cache_control).toEqual({ type: 'ephemeral' });
      expect(body.messages.at(-3).content.at(-1).cache_control).toEqual({ type: 'ephemeral' });
    }
  });

  test('has its transcript written as it goes', async () => {
    let midway = [];
    const look = () => {
      midway = world.transcript();
      return say('Done.');
    };
    const world = await setUpInFolder(inTurn(read, look));
    await world.runtime.run('solo', 'Go.');
    expect(JSON.stringify(midway.at(-1))).toContain('alpha');
  });

  test('has a long final message capped, and kept whole in its transcript', async () => {
    const long = `${'word '.repeat(30_000)}end`;
    const { runtime, transcript } = await setUpInFolder(() => say(long));
    const { report } = await runtime.run('solo', 'Go.');
    expect(report.text.length).toBeLessThanOrEqual(20_000);
    expect(report.text).toMatch(/characters cut.*end$/);
    expect(JSON.stringify(transcript())).toContain(long);
  });

  test('is marked partial when maxTurns cuts it off', async () => {
    const chatty = { ...read, content: [{ type: 'text', text: 'So far, alpha.' }, ...read.content] };
    const { runtime, requests } = await setUpInFolder(() => chatty, { agents: { solo: { maxTurns: 3 } } });
    expect(await runtime.run('solo', 'Go.')).toEqual({ report: { text: 'So far, alpha.', partial: true } });
    expect(requests.map(({ last }) => last.includes('last turn'))).toEqual([false, false, true]);
  });

  test('does not pass by saying nothing', async () => {
    const { runtime, requests } = await setUpInFolder(inTurn(say(' '), { content: [] }));
    expect((await runtime.run('solo', 'Go.')).problem.reason).toBe('no-verdict');
    expect(requests).toHaveLength(3);
  });

  test('must exist', async () => {
    const { runtime } = await setUpInFolder(() => say('Hello.'));
    await expect(runtime.run('nobody', 'Go.')).rejects.toThrow(UsageError);
  });
});

describe('an agent in a role', () => {
  test("gets the role's rules and tools, which run at once and must be read before it reports", async () => {
    const met = gate();
    const run = async ({ waits }) => {
      await (waits ? met.opened : met.open());
      return { text: 'Met.' };
    };
    const meet = { name: 'Meet', description: 'Meets.', input: z.object({ waits: z.boolean() }), run };
    const reply = calls(
      ['Report', { answer: 'good' }],
      ['Meet', { waits: true }],
      ['Meet', { waits: false }],
      ['Nope', {}],
    );
    const { ask, requests } = await setUpInFolder(inTurn(reply, good), { agents: { solo: { tools: 'Read' } } });

    expect(await ask('Go.', { tools: [meet] })).toEqual({
      report: {
        answer: 'good',
        activity: {
          succeeded: 2,
          failed: 1,
          hookBlocks: [],
          tools: ['Meet'],
        },
      },
    });
    expect(requests[1].results[0]).toEqual({ text: expect.stringContaining('call Report alone'), isError: true });
    expect(requests[0].system).toBe('I am solo.\n\nThe rules of the role.');
    expect(requests[0].tools).toEqual(['Read', 'Meet', 'Report']);
  });

  test('is asked twice more for its report, and then has no verdict', async () => {
    const { ask, requests } = await setUpInFolder(() => say('CONFIRMED'));
    expect((await ask()).problem).toEqual({
      reason: 'no-verdict',
      message: expect.stringContaining('without calling Report'),
    });
    expect(requests.map(({ last }) => last.includes('Call it to finish'))).toEqual([false, true, true]);
  });

  test('may mend its report twice', async () => {
    const { ask, requests } = await setUpInFolder(
      inTurn(call('Report', { answer: 'poor' }), call('Report', { answer: 7 }), good),
    );
    expect((await ask()).report.answer).toBe('good');
    expect(requests[1].results).toEqual([{ text: 'Not accepted. "poor" is not good.', isError: true }]);
    expect(requests[2].last).toMatch(/answer: .*expected string/);
  });

  test('has bad evidence after a third rejection', async () => {
    const { ask, requests } = await setUpInFolder(() => call('Report', { answer: 'poor' }));
    expect((await ask()).problem).toEqual({ reason: 'bad-evidence', message: expect.stringContaining('is not good') });
    expect(requests).toHaveLength(3);
  });

  test('cannot make two reports at once', async () => {
    const { ask, requests } = await setUpInFolder(
      inTurn(calls(['Report', { answer: 'good' }], ['Report', { answer: 'no' }]), good),
    );
    await ask();
    expect(requests[1].last).toContain('Call Report once');
  });

  test('may write null for an optional field, and add fields of its own', async () => {
    const { ask } = await setUpInFolder(() => call('Report', { answer: 'good', note: null, mood: 'fine' }));
    expect((await ask()).report.answer).toBe('good');
  });

  test('that calls tools for ever stops at the cap, says so, and keeps its transcript', async () => {
    const { ask, requests, transcript } = await setUpInFolder(() => read, { agents: { solo: { maxTurns: 5 } } });
    expect((await ask()).problem).toEqual({
      reason: 'no-verdict',
      message: expect.stringMatching(/limit of 5 turns.*maxTurns/),
    });
    expect(requests).toHaveLength(5);
    expect(transcript().filter(({ type }) => type === 'assistant')).toHaveLength(5);
    expect(transcript().at(-1)).toMatchObject({ type: 'end', outcome: expect.stringContaining('no-verdict') });
  });

  test('goes on in the same context when it is asked again, while a second agent starts empty', async () => {
    const { runtime, requests, ask } = await setUpInFolder(() => good);
    const conversation = runtime.start('solo', role());
    await conversation.ask('First.');
    await conversation.ask('Second.');
    await conversation.close();
    await ask('Third.');

    expect(requests[1]).toMatchObject({ index: 1, last: 'Received.\nSecond.' });
    expect(JSON.stringify(requests[2].body.messages)).not.toMatch(/First|Second/);
    expect(new Set(runtime.usage().map(({ transcript }) => transcript)).size).toBe(2);
  });

  test("does not pass when the role's own check throws", async () => {
    const { ask } = await setUpInFolder(() => good);
    const report = { ...role().report, check: () => Promise.reject(new Error('The disk is full.')) };
    expect((await ask('Go.', { report })).problem).toEqual({
      reason: 'error',
      message: expect.stringContaining('disk is full'),
    });
  });
});

describe('stop reasons', () => {
  test('max_tokens runs none of the calls, a report included', async () => {
    const cut = {
      ...calls(['Read', { file_path: 'a.txt' }], ['Report', { answer: 'good' }]),
      stopReason: 'max_tokens',
    };
    const { ask, requests } = await setUpInFolder(inTurn(cut, good));
    expect((await ask()).report.activity).toMatchObject({ succeeded: 0, failed: 0, tools: [] });
    expect(requests[1].results.map(({ text }) => text)).toEqual(Array(2).fill(expect.stringContaining('Not run')));
  });

  test('max_tokens marks a final message as partial', async () => {
    const { runtime } = await setUpInFolder(() => ({ ...say('It began'), stopReason: 'max_tokens' }));
    expect(await runtime.run('solo', 'Go.')).toEqual({ report: { text: 'It began', partial: true } });
  });

  test('pause_turn goes on, and stop_sequence finishes', async () => {
    const replies = [
      { ...say('Wait'), stopReason: 'pause_turn' },
      { ...say('Done.'), stopReason: 'stop_sequence' },
    ];
    const { runtime } = await setUpInFolder(inTurn(...replies));
    expect((await runtime.run('solo', 'Go.')).report.text).toBe('Done.');
  });

  test('schema_enforcement_failed discards the reply, and asks again', async () => {
    const { ask, requests } = await setUpInFolder(inTurn({ ...good, stopReason: 'schema_enforcement_failed' }, good));
    await ask();
    expect(requests[1].body).toEqual(requests[0].body);
  });

  test('end_turn beside a call still runs it', async () => {
    const { ask } = await setUpInFolder(inTurn({ ...read, stopReason: 'end_turn' }, good));
    expect((await ask()).report.activity.succeeded).toBe(1);
  });

  test.each([
    ['refusal', 'model-error', /refusal \(cyber\)/],
    ['schema_enforcement_failed', 'model-error', /three times/],
    ['model_context_window_exceeded', 'too-large', /context is full/],
    ['something_new', 'model-error', /something_new/],
  ])('%s gives %s, whatever the reply holds', async (stopReason, reason, message) => {
    const { ask } = await setUpInFolder(() => ({
      ...good,
      stopReason,
      stopDetails: { type: 'refusal', category: 'cyber' },
    }));
    expect((await ask()).problem).toEqual({ reason, message: expect.stringMatching(message) });
  });
});
