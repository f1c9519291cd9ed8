import { expect, test } from 'vitest';
import { call, httpError, say } from '../stand-ins/model.ts';
import { inTurn, setUpInFolder } from './harness.ts';

const read = (tokens, file_path = 'a.txt') => ({
  ...call('Read', { file_path }),
  usage: { cache_read_input_tokens: tokens },
});
const report = call('Report', { answer: 'good' });
const small = { agents: { solo: { autoCompactWindow: 100_000 } }, files: { 'CLAUDE.md': 'Use cents.' } };
const asksForSummary = ({ last }) => last.includes('write that summary');

test('an agent near its window goes on from its brief and a summary, and its transcript keeps everything', async () => {
  const { ask, requests, transcript } = await setUpInFolder(
    inTurn(read(1000), read(85_000), say('The first line is known.'), read(0), report),
    small,
  );
  expect(await ask('The task.')).toHaveProperty('report');

  expect(requests.map(asksForSummary)).toEqual([false, false, true, false, false]);
  expect(requests[2].index).toBe(2);
  expect(requests[3].body.messages).toHaveLength(1);
  expect(requests[3].task).toMatch(/Use cents\..*The task\..*The first line is known\./s);
  expect(requests[3].task).not.toContain('alpha');
  expect(transcript().filter((entry) => JSON.stringify(entry).includes('alpha'))).toHaveLength(3);
  expect(transcript().find(({ type }) => type === 'note').text).toContain('compacted');
});

test.each([
  ['sonnet', 700_000, false],
  ['sonnet', 850_000, true],
  ['local-model', 170_000, true],
])('without autoCompactWindow, %s at %i tokens compacts: %s', async (model, tokens, compacts) => {
  const { runtime, requests } = await setUpInFolder(inTurn(read(tokens), say('Words.')), { settings: { model } });
  await runtime.run('solo', 'Go.');
  expect(asksForSummary(requests[1])).toBe(compacts);
});

test('a model that calls a tool when asked for its summary is asked again, without tools', async () => {
  const { ask, requests } = await setUpInFolder(inTurn(read(85_000), report, say('A summary.'), report), small);
  expect(await ask()).toHaveProperty('report');
  expect(requests.map(({ body }) => body.tool_choice?.type)).toEqual([undefined, undefined, 'none', undefined]);
});

test.each([
  ['an error', httpError(400, { message: 'prompt is too long: 9000 tokens > 8192 maximum' })],
  ['a stop reason', { ...report, stopReason: 'model_context_window_exceeded' }],
])('a context that %s shows to be full is compacted without the results that overfilled it', async (_, full) => {
  const { ask, requests } = await setUpInFolder(inTurn(read(0, 'big'), full, say('A summary.'), report), {
    files: { big: 'line\n'.repeat(2000) },
  });
  expect(await ask()).toHaveProperty('report');
  expect(requests.map(asksForSummary)).toEqual([false, false, true, false]);
  expect(requests[2].results[0].text.length).toBeLessThanOrEqual(500);
});

test('a task that alone overfills the context is too large', async () => {
  const { ask, requests } = await setUpInFolder(() =>
    httpError(400, { message: 'the request exceeds the available context size' }),
  );
  expect((await ask()).problem.reason).toBe('too-large');
  expect(requests).toHaveLength(1);
});
