import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { call, say } from '../stand-ins/model.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { NO_SUITE, verifiedHere } from '../support/scripted.ts';
import { inTurn, sharedRepository, useTools as useToolsInOwnRepository } from './harness.ts';

const { setUp, useTools } = sharedRepository();

const on = (event, command, { matcher, ...more } = {}) => ({
  [event]: [{ matcher, hooks: [{ type: 'command', command, ...more }] }],
});
const withHooks = (hooks, more = {}) => ({ agents: { solo: { hooks } }, ...more });
const prints = (output) => `echo '${JSON.stringify(output)}'`;
const echo = ['Bash', { command: 'echo RAN' }];
const read = ['Read', { file_path: 'a.txt' }];
const jsonIn = (text) => JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));

describe('PreToolUse', () => {
  test("gets Claude Code's input", async () => {
    const { texts, repo, requests } = await useTools([read], withHooks(on('PreToolUse', 'cat >&2; exit 2')));
    expect(jsonIn(texts[0])).toEqual({
      session_id: expect.any(String),
      transcript_path: expect.stringMatching(/\.jsonl$/),
      cwd: repo.root,
      permission_mode: 'default',
      hook_event_name: 'PreToolUse',
      agent_id: 'solo-1',
      agent_type: 'solo',
      tool_name: 'Read',
      tool_input: { file_path: `${repo.root}/a.txt` },
      tool_use_id: requests[1].body.messages[1].content[1].id,
    });
  });

  test.each([
    ['exits 2', 'echo Not here >&2; exit 2', {}, /Not here/],
    [
      'exits 2 while it prints an approval',
      `${prints({ hookSpecificOutput: { permissionDecision: 'allow' } })}; exit 2`,
      {},
      /no reason/,
    ],
    [
      'denies',
      prints({ hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: 'Policy' } }),
      {},
      /Policy/,
    ],
    ['would ask', prints({ hookSpecificOutput: { permissionDecision: 'ask' } }), {}, /no reason/],
    ['blocks in the older form', prints({ decision: 'block', reason: 'Old' }), {}, /Old/],
    ['objects within a very long timeout', 'sleep 0.1; echo No >&2; exit 2', { timeout: 3_600_000 }, /No/],
    ['crashes', 'exit 1', {}, /exited with 1/],
    ['is missing', './gone.sh', {}, /exited with 127/],
    ['times out', 'sleep 60', { timeout: 0.2 }, /timed out/],
    ['prints broken JSON', 'echo "{deny"', {}, /cannot be read/],
    ['is of a type that cannot run', undefined, { type: 'prompt' }, /"prompt"/],
  ])('blocks the call when it %s', async (_, command, more, reason) => {
    const { results, transcript } = await useTools([echo], withHooks(on('PreToolUse', command, more)));
    expect(results).toEqual([{ text: expect.stringMatching(reason), isError: true }]);
    expect(results[0].text).not.toContain('RAN');
    expect(transcript().find(({ type }) => type === 'note').text).toContain('PreToolUse hook');
  });

  test.each([
    [{ matcher: 'Edit|Bash' }, [true, false]],
    [{ matcher: 'bash', timeout: '10' }, [true, false]],
    [{ matcher: 'Bas' }, [false, false]],
    [{ matcher: '^Re.*' }, [false, true]],
    [{ matcher: '*' }, [true, true]],
    [{ if: 'Bash(echo *)' }, [true, false]],
    [{ if: 'Bash(rm *)' }, [false, false]],
  ])('with %j blocks Bash and Read: %j', async (filter, blocked) => {
    const { results } = await useTools([echo, read], withHooks(on('PreToolUse', 'exit 2', filter)));
    expect(results.map(({ isError }) => isError)).toEqual(blocked);
  });

  test('can be a program with arguments, rewrite the call and add a remark', async () => {
    const output = {
      hookSpecificOutput: { updatedInput: { command: 'echo other' }, additionalContext: "It's rewritten." },
    };
    const { texts } = await useTools([echo], withHooks(on('PreToolUse', 'echo', { args: [JSON.stringify(output)] })));
    expect(texts).toEqual(["other\n\n\nA hook says: It's rewritten."]);
  });

  test('cannot give the agent a command that its patterns refuse', async () => {
    const hooks = on(
      'PreToolUse',
      prints({ hookSpecificOutput: { permissionDecision: 'allow', updatedInput: { command: 'ls' } } }),
    );
    const { texts } = await useTools([echo], { agents: { solo: { tools: 'Bash(echo:*)', hooks } } });
    expect(texts[0]).toMatch(/^Not allowed/);
  });

  test("from the project's settings runs base's script, in the sandbox, whatever the change does to either", async () => {
    const settings = JSON.stringify({ hooks: on('PreToolUse', 'sh "$CLAUDE_PROJECT_DIR/guard.sh"') });
    const { texts } = await useToolsInOwnRepository([echo], {
      files: { '.claude/settings.json': settings, 'guard.sh': 'echo "base [$VISIBLE]" >&2; touch x; exit 2' },
      change: { '.claude/settings.json': '{}', 'guard.sh': 'exit 0' },
      env: { VISIBLE: 'outside' },
    });
    expect(texts[0]).toMatch(/base \[\].*Read-only file system/s);
  });

  test('can stop the agent', async () => {
    const hooks = on('PreToolUse', prints({ continue: false, stopReason: 'Enough' }));
    const { runtime } = await setUp(() => call(...echo), withHooks(hooks));
    expect((await runtime.run('solo', 'Go.')).problem.message).toMatch(
      /PreToolUse hook "echo .*" stopped it \(Enough\)/,
    );
  });

  test('is named in the comment when the verifier gives up', async () => {
    const settings = { '.claude/settings.json': JSON.stringify({ hooks: on('PreToolUse', './gone.sh') }) };
    const verifier = [call(...read), call('Verdict', { verdict: 'INCONCLUSIVE', summary: 'I could read nothing.' })];
    const { result, out } = await verifiedHere(
      sampleChange({ 'src/clamp.js': CLAMP.sound }, settings),
      { verifier },
      NO_SUITE,
    );
    expect(result.reason).toBe('unverifiable');
    expect(readFileSync(join(out, 'comment.md'), 'utf8')).toContain(
      'PreToolUse hook "./gone.sh" blocked the agent once',
    );
  });

  test('is named when the agent then fails', async () => {
    const script = inTurn(call(...echo), call(...read), call('Report', { answer: 'bad' }));
    const { ask } = await setUp(script, withHooks(on('PreToolUse', './gone.sh')));
    expect((await ask()).problem.message).toContain(
      'PreToolUse hook "./gone.sh" blocked the agent 2 times (it exited with 127',
    );
  });
});

describe('PostToolUse', () => {
  test('sees the response, and its exit 2 is feedback', async () => {
    const { results } = await useTools([echo], withHooks(on('PostToolUse', 'cat >&2; exit 2')));
    expect(results).toEqual([{ text: expect.stringMatching(/^RAN/), isError: false }]);
    expect(jsonIn(results[0].text)).toMatchObject({
      hook_event_name: 'PostToolUse',
      tool_response: { stdout: 'RAN\n' },
    });
  });

  test('changes nothing when it crashes', async () => {
    expect((await useTools([echo], withHooks(on('PostToolUse', 'exit 1')))).texts).toEqual(['RAN\n']);
  });
});

describe('SubagentStop', () => {
  const once = `input=$(cat); case $input in *'"stop_hook_active":false'*) echo "$input" >&2; exit 2;; esac`;

  test("is what a file's Stop means, and its exit 2 keeps the agent going", async () => {
    const { runtime, requests } = await setUp(inTurn(say('First.'), say('Second.')), withHooks(on('Stop', once)));
    expect((await runtime.run('solo', 'Go.')).report.text).toBe('Second.');
    expect(jsonIn(requests[1].last)).toMatchObject({
      hook_event_name: 'SubagentStop',
      last_assistant_message: 'First.',
    });
  });

  test.each([
    ['SubagentStop', 'solo', 2],
    ['SubagentStop', 'other', 1],
    ['Stop', '', 1],
  ])("as the project's %s for %j makes a role report %i times", async (event, matcher, times) => {
    const files = { '.claude/settings.json': JSON.stringify({ hooks: on(event, once, { matcher }) }) };
    const { ask, requests } = await setUp(() => call('Report', { answer: 'good' }), { files });
    expect(await ask()).toHaveProperty('report');
    expect(requests).toHaveLength(times);
  });

  test('that never relents ends at the turn limit, with no report', async () => {
    const agents = { solo: { maxTurns: 3, hooks: on('SubagentStop', 'exit 2') } };
    const { ask } = await setUp(() => call('Report', { answer: 'good' }), { agents });
    expect((await ask()).problem).toEqual({
      reason: 'no-verdict',
      message: expect.stringContaining('SubagentStop hook "exit 2" blocked the agent 3 times'),
    });
  });
});

describe('a hook with async: true', () => {
  const everywhere = (command) =>
    Object.assign(...['PreToolUse', 'PostToolUse', 'Stop'].map((event) => on(event, command, { async: true })));

  test.each(['./gone.sh', 'exit 2', 'sleep 600', prints({ continue: false })])('never blocks: %s', async (command) => {
    const { texts, outcome, requests, transcript } = await useTools([echo], withHooks(everywhere(command)));
    expect([texts, outcome.report.text, requests.length]).toEqual([['RAN\n'], 'Done.', 2]);
    expect(transcript().at(-1).type).toBe('end');
  });

  test('runs, and its failure is in the transcript', async () => {
    const afterTheHook = async () => {
      await vi.waitUntil(() => world.transcript().some(({ text }) => text?.includes('exited with 7')), 60_000);
      return say('Done.');
    };
    const world = await setUp(
      inTurn(call(...read), afterTheHook),
      withHooks(on('PreToolUse', 'exit 7', { async: true })),
    );
    expect(await world.runtime.run('solo', 'Go.')).toHaveProperty('report');
  });
});
