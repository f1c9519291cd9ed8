import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/v4';
import { call, calls, httpError, say } from '../stand-ins/model.ts';
import { byAgent, gate, inTurn, nameOf, setUpInFolder, sharedRepository, unmarked } from './harness.ts';

const { setUp } = sharedRepository();

const delegate = (subagent_type, more = {}) => [
  'Agent',
  { subagent_type, description: 'Look', prompt: 'Child task.', ...more },
];
const report = call('Report', { answer: 'good' });
const TRAILER = /\n\n<usage>total_tokens: \d+, duration_ms: \d+<\/usage>$/;

test('a child sees nothing of its parent, and only its final message and a trailer come back', async () => {
  const script = byAgent({
    solo: inTurn(calls(['Task', delegate('child')[1]]), say('Done.')),
    child: inTurn(call('Read', { file_path: 'big.txt' }), say('It is all filler.')),
  });
  const world = await setUpInFolder(script, {
    agents: { solo: {}, child: {} },
    files: { 'big.txt': 'BEHIND the gate\n'.repeat(1000) },
  });
  await world.runtime.run('solo', 'PARENT task.');

  expect(JSON.stringify(world.requestsOf('child').map(({ body }) => body))).not.toContain('PARENT');
  const { body, last } = world.requestsOf('solo')[1];
  expect(JSON.stringify(body)).not.toContain('BEHIND');
  expect(last).toMatch(TRAILER);
  expect(last.replace(TRAILER, '')).toBe('It is all filler.');

  const [parent, child] = world.runtime.usage();
  expect(child).toMatchObject({ name: 'child', parent: parent.transcript, turns: 2 });
  expect(last).toContain(`total_tokens: ${child.inputTokens + child.outputTokens},`);
  expect(child.tokensBehindGate).toBeGreaterThan(4000);
  expect(parent.tokensBehindGate).toBeLessThan(500);
  expect(parent.costUsd + child.costUsd).toBeCloseTo(world.budget.spentUsd, 10);
  expect(JSON.stringify(world.transcript(1))).toContain('BEHIND');
});

test('a child that fails, is cut off, is unknown or is not allowed says so to its parent', async () => {
  const script = byAgent({
    solo: inTurn(
      calls(...['failing', 'slow', 'nobody', 'Explore', 'Plan', 'fork'].map((name) => delegate(name))),
      say('Done.'),
    ),
    failing: () => httpError(403),
    slow: () => call('Glob', { pattern: '*' }),
  });
  const solo = { tools: 'Agent(failing, slow, nobody, Plan)', disallowedTools: 'Agent(Plan)' };
  const { runtime, requestsOf } = await setUpInFolder(script, { agents: { solo, failing: {}, slow: { maxTurns: 1 } } });
  await runtime.run('solo', 'Go.');

  const [first, second] = requestsOf('solo');
  expect(first.body.tools[0].description.match(/^- \w+/gm)).toEqual(['- failing', '- slow']);
  expect(second.results.map(({ isError }) => isError)).toEqual([true, false, true, true, true, true]);
  expect(second.results.map(({ text }) => text)).toEqual(
    [/403/, /Partial/, /no agent "nobody"/, /may not/, /may not/, /may not/].map((text) => expect.stringMatching(text)),
  );
});

test.each([
  [{ disallowedTools: 'Agent(helper)' }, 'kit:helper', false],
  [{ disallowedTools: 'Agent(kit:helper)' }, 'helper', false],
  [{ tools: 'Agent(kit:helper)' }, 'helper', true],
])("%j binds a plugin's agent under its other name, %s", async (solo, name, starts) => {
  const { runtime, requests } = await setUpInFolder(inTurn(calls(delegate(name)), say('Done.')), {
    agents: { solo },
    files: { 'kit/agents/helper.md': '---\nname: helper\ndescription: Helps.\n---\nHelp.' },
    settings: { pluginDirs: 'kit' },
  });
  await runtime.run('solo', 'Go.');
  expect(runtime.usage()).toHaveLength(starts ? 2 : 1);
  expect(JSON.stringify(requests[0].body.tools).includes('- helper:')).toBe(starts);
});

describe('limits', () => {
  test.each([
    [{}, 3],
    [{ env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: '1' } }, 1],
    [{ env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: '1' }, settings: { maxAgentDepth: 5, maxConcurrentAgents: 1 } }, 5],
  ])('under %j, delegation goes %i levels deep', async (options, layers) => {
    const { runtime, requests } = await setUpInFolder(
      ({ index }) => (index ? say('Done.') : calls(delegate('solo'))),
      options,
    );
    await runtime.run('solo', 'Go.');
    expect(runtime.usage()).toHaveLength(layers);
    expect(requests[layers - 1].tools).not.toContain('Agent');
    expect(requests[layers].last).toContain('Agent is not available');
  });

  test.each([
    [{}, 20],
    [{ env: { CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS: '5' } }, 5],
    [{ settings: { maxConcurrentAgents: 2 } }, 2],
  ])('under %j, %i children run at once, and the rest wait', async (options, atOnce) => {
    const full = gate();
    let waiting = 0;
    let startedWhenFull = 0;
    const script = byAgent({
      solo: inTurn(calls(...Array(25).fill(delegate('child'))), say('Done.')),
      async child() {
        if (++waiting === atOnce) {
          startedWhenFull = world.runtime.usage().length - 1;
          full.open();
        }
        await full.opened;
        return say('Here.');
      },
    });
    const world = await setUpInFolder(script, { agents: { solo: {}, child: {} }, ...options });
    await world.runtime.run('solo', 'Go.');
    expect(startedWhenFull).toBe(atOnce);
    expect(world.requestsOf('solo')[1].results.filter(({ text }) => text.startsWith('Here.'))).toHaveLength(25);
  });

  test('a variable that is no number is refused', async () => {
    await expect(setUpInFolder(say, { env: { CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS: 'lots' } })).rejects.toThrow(
      /whole number/,
    );
  });
});

describe("a child's access", () => {
  const write = calls(['Write', { file_path: 'x', content: 'x' }], ['Bash', { command: 'touch y' }]);
  const writer = { isolation: 'worktree' };

  test("is never more than its parent's role, and lacks the role's tools", async () => {
    const script = byAgent({ solo: inTurn(calls(delegate('writer')), report), writer: inTurn(write, say('Done.')) });
    const { ask, requestsOf } = await setUp(script, { agents: { solo: {}, writer } });
    await ask('Go.', {
      tools: [{ name: 'Probe', description: 'Probes.', input: z.object({}), run: async () => ({ text: '' }) }],
    });
    expect(requestsOf('writer')[0].tools).toEqual(['Read', 'Grep', 'Glob', 'Bash', 'Agent']);
    expect(requestsOf('writer')[1].results.map(({ isError }) => isError)).toEqual([true, true]);
  });

  test('includes a worktree where there is no role, and the parent is told of the patch', async () => {
    const script = byAgent({
      solo: inTurn(calls(delegate('writer')), say('Done.')),
      writer: inTurn(write, say('Done.')),
    });
    const { runtime, requestsOf, out } = await setUp(script, { agents: { solo: {}, writer } });
    await runtime.run('solo', 'Go.');
    expect(existsSync(join(out, requestsOf('solo')[1].last.match(/patches\/\S+\.patch/)[0]))).toBe(true);
  });

  test('keeps to what its parent is denied, and to its command patterns', async () => {
    const attempts = calls(
      ['Bash', { command: 'cat a.txt' }],
      ['Bash', { command: 'ls' }],
      ['Read', { file_path: 'a.txt' }],
    );
    const script = byAgent({
      solo: inTurn(calls(delegate('child')), say('Done.')),
      child: inTurn(attempts, say('Done.')),
    });
    const agents = { solo: { tools: 'Agent, Bash(ls:*)', disallowedTools: 'Read' }, child: {} };
    const { runtime, requestsOf } = await setUp(script, { agents });
    await runtime.run('solo', 'Go.');
    expect(requestsOf('child')[1].results.map(({ isError }) => isError)).toEqual([true, false, true]);
  });
});

describe('a background agent', () => {
  test.each([
    ['its file', { background: true }, {}],
    ['the call', {}, { run_in_background: true }],
  ])('by %s lets its parent work on, and is awaited before a report counts', async (_, child, more) => {
    const parentHasReported = gate();
    const early = () => {
      parentHasReported.open();
      return report;
    };
    const script = byAgent({
      solo: inTurn(calls(delegate('child', more)), early, report),
      child: inTurn(
        () => parentHasReported.opened.then(() => call('Bash', { command: 'sleep 0.3' })),
        say('Late news.'),
      ),
    });
    const { ask, requestsOf } = await setUp(script, { agents: { solo: {}, child } });
    expect(await ask()).toHaveProperty('report');
    expect(requestsOf('solo').map(({ last }) => last.includes('Late news.'))).toEqual([false, false, true]);
  });

  test('is stopped, and has its transcript closed, when its parent fails', async () => {
    const started = gate();
    const script = byAgent({
      solo: inTurn(calls(delegate('child')), () => started.opened.then(() => httpError(401))),
      child: () => new Promise(started.open),
    });
    const { runtime, transcript } = await setUpInFolder(script, { agents: { solo: {}, child: { background: true } } });
    expect((await runtime.run('solo', 'Go.')).problem.reason).toBe('model-error');
    expect(transcript(1).at(-1)).toMatchObject({ type: 'end', outcome: expect.stringContaining('has ended') });
  });
});

describe('a fork', () => {
  const isFork = (turn) => JSON.stringify(turn.body.messages).includes('You are the fork');

  test("goes on from its parent's conversation and cache, returns only its message, and cannot report or fork", async () => {
    const parent = inTurn(call('Read', { file_path: 'a.txt' }), calls(delegate('fork', { model: 'opus' })), report);
    const fork = inTurn(
      calls(['Report', { answer: 'good' }], delegate('fork'), ['Bash', { command: 'echo BEHIND' }]),
      say('Forked.'),
    );
    const { ask, requests, runtime } = await setUp((turn) => (isFork(turn) ? fork : parent)(turn));
    await ask();

    const [, before, first, second, after] = requests;
    expect(unmarked({ ...first.body, messages: first.body.messages.slice(0, 3) })).toBe(unmarked(before.body));
    expect(second.results.map(({ text }) => text)).toEqual([
      expect.stringMatching(/not available/),
      'A fork cannot fork again.',
      'BEHIND\n',
    ]);
    expect(after.last.replace(TRAILER, '')).toBe('Forked.');
    expect(JSON.stringify(after.body)).not.toContain('BEHIND');
    expect(runtime.usage().map(({ name }) => name)).toEqual(['solo', 'fork']);
  });

  test('is never what a delegated verifier or challenger is', async () => {
    const parent = inTurn(calls(delegate('adversarial-verifier'), delegate('challenger')), say('Done.'));
    const { runtime, requests } = await setUpInFolder((turn) =>
      nameOf(turn) === 'solo' ? parent(turn) : say('Fine.'),
    );
    await runtime.run('solo', 'PARENT task.');
    expect(requests.slice(1, 3).map(({ index, task }) => [index, task.includes('PARENT')])).toEqual([
      [0, false],
      [0, false],
    ]);
    expect(() => runtime.start('fork', {})).toThrow(/no agent "fork"/);
  });
});
