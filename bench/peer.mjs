// `refuter run` beside `claude -p --agent`: the same agent file, and the same eight tool calls.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { call, say } from '../test/stand-ins/model.ts';
import { changeOf, inTurn, measure, median, newFolder, REFUTER, repositoryOf } from './measure.mjs';

const ROUNDS = 31;
const TASK = 'Check that every module exports the same names.';
const ANSWER = 'Every module exports the same names.';
const AGENT = `---
name: checker
description: Checks a statement about the code.
tools: Read, Grep, Glob, Bash
model: sonnet
---
Check the statement against the code, and answer in one sentence.
`;

/** Each call, with some text that its result must hold. */
const stepsIn = (root) => [
  ['Glob', { pattern: 'src/*.js' }, 'module-3.js'],
  ['Read', { file_path: `${root}/src/module-0.js` }, 'v16 = 1'],
  ['Grep', { pattern: 'v16', path: `${root}/src` }, 'module-7.js'],
  ['Bash', { command: 'git log --oneline' }, 'Change the values'],
  ['Read', { file_path: `${root}/src/module-1.js` }, 'v16 = 1'],
  ['Grep', { pattern: 'v3 =', output_mode: 'content' }, 'v3 = 1'],
  ['Bash', { command: 'wc -l src/module-2.js' }, '18 src'],
  ['Read', { file_path: `${root}/src/module-2.js` }, 'v16 = 1'],
];

export async function peer() {
  const cwd = repositoryOf({ ...changeOf(20)[0], '.claude/agents/checker.md': AGENT });
  const ours = () => session(cwd, [...REFUTER, 'run', 'checker', TASK, '--out', newFolder()]);
  const flags = ['--agent', 'checker', '--allowedTools', 'Read,Grep,Glob,Bash'];
  const quiet = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  const theirs = () => session(cwd, [process.env.PEER, '-p', TASK, ...flags], quiet);

  const [, ...rounds] = await inTurn(1 + ROUNDS, async () => [await ours(), await theirs()]);
  assertCacheable(rounds[0][0].requests);
  const version = execFileSync(process.env.PEER, ['--version'], { env: { HOME: newFolder() } });
  const row = (figure, unit, target, read) => {
    const [measured, against] = [0, 1].map((side) => median(rounds.map((round) => read(round[side]))));
    return {
      figure: `${figure}, against Claude Code ${version.toString().split(' ')[0]}`,
      unit,
      target,
      measured,
      against,
    };
  };
  return [
    row('Wall time', 's', 'none', ({ seconds }) => seconds),
    row('Peak memory', 'MB', 0.6, ({ megabytes }) => megabytes),
    row('Bytes sent', 'KB', 0.35, ({ requests }) => requests.reduce((sum, { bytes }) => sum + bytes, 0) / 1000),
  ];
}

async function session(cwd, argv, env) {
  const steps = stepsIn(cwd);
  const script = ({ index }) => (steps[index] ? call(steps[index][0], steps[index][1]) : say(ANSWER));
  const run = await measure(argv, { cwd, env, script });
  assert.ok(run.status === 0 && run.stdout.includes(ANSWER), run.stdout + run.stderr);
  assert.equal(run.requests.length, steps.length + 1);
  for (const [index, [, , expected]] of steps.entries()) {
    const [{ text }] = run.requests[index + 1].results;
    assert.ok(text.includes(expected), text);
  }
  return run;
}

function assertCacheable(requests) {
  const unmarked = (key, value) => (key === 'cache_control' ? undefined : value);
  const texts = requests.map(({ body }) => JSON.stringify([body.tools, body.system, ...body.messages], unmarked));
  for (const [index, { body }] of requests.entries()) {
    assert.ok(
      body.cache_control ?? body.messages.at(-1).content.at(-1).cache_control,
      'The end is not marked for caching.',
    );
    assert.ok(index === 0 || texts[index].startsWith(texts[index - 1].slice(0, -1)), 'A request rewrote the last one.');
  }
}
