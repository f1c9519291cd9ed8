import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { call, startModel } from '../test/stand-ins/model.ts';

export const MB = 1e6;
export const DIST = process.env.REFUTER_DIST;
export const REFUTER = [process.execPath, join(DIST, 'cli.js')];

export const newFolder = () => mkdtempSync(join(tmpdir(), 'folder-'));
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
export const range = (length) => Array.from({ length }, (_, index) => index);

export async function inTurn(count, measure) {
  const results = [];
  for (const index of range(count)) results.push(await measure(index));
  return results;
}

/** A repository with one commit for each `{path: content}`. */
export function repositoryOf(...commits) {
  const root = newFolder();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd: root });
  git('init', '--quiet', '--initial-branch=main');
  for (const files of commits) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Change the values');
  }
  return root;
}

/** The processor time of the whole machine so far. A sandbox's processes are not counted as anyone's children. */
function busySeconds() {
  const milliseconds = cpus().map(({ times }) => times.user + times.nice + times.sys);
  return milliseconds.reduce((sum, each) => sum + each) / 1000;
}

/** Runs a command against a scripted model. `megabytes` is the peak resident memory of its largest process. */
export async function measure(argv, { cwd, env = {}, script, model: options }) {
  const model = await startModel(script, options);
  const usage = join(newFolder(), 'usage');
  const [startedAt, busyBefore] = [performance.now(), busySeconds()];
  const child = spawn('/usr/bin/time', ['--quiet', '--format', '%M', '--output', usage, ...argv], {
    cwd,
    env: {
      ...{ PATH: process.env.PATH, TMPDIR: tmpdir(), HOME: newFolder() },
      ...{ ANTHROPIC_API_KEY: model.key, ANTHROPIC_BASE_URL: model.url, ...env },
    },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [[status], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  const seconds = (performance.now() - startedAt) / 1000;
  await model.close();
  const megabytes = (Number(readFileSync(usage, 'utf8')) * 1024) / MB;
  return {
    status,
    stdout,
    stderr,
    seconds,
    busySeconds: busySeconds() - busyBefore,
    megabytes,
    requests: model.requests,
  };
}

/** Verifies the last commit, which must end for the expected reasons. */
export async function verify(cwd, { testCommand = 'none', script = confirm, reasons = ['verified'] }) {
  const flags = ['--base', 'HEAD~', '--head', 'HEAD', '--test-command', testCommand, '--max-cost', '1000'];
  const run = await measure([...REFUTER, 'verify', ...flags, '--json', '--quiet', '--out', newFolder()], {
    cwd,
    script,
  });
  assert.ok(run.stdout, run.stderr);
  const result = JSON.parse(run.stdout);
  assert.deepEqual(result.reasons, reasons, JSON.stringify(result.problems));
  return { ...run, result };
}

/** The first line of each module on head. It is changed, so a verdict can quote it. */
const HEADING = '// Every value is 2.';

export function confirm({ task }) {
  const [, path] = task.match(/^diff --git \S+ b\/(.+)$/m);
  return call('Verdict', { verdict: 'CONFIRMED', summary: 'It holds.', evidence: [{ path, line: 1, quote: HEADING }] });
}

/** The two commits of a change that rewrites each of `files` files. With no values, it changes only a comment. */
export function changeOf(files, values = 17) {
  const source = (value) =>
    [`// Every value is ${value}.`, ...range(values).map((n) => `export const v${n} = ${value};`), ''].join('\n');
  return [1, 2].map((value) => Object.fromEntries(range(files).map((n) => [`src/module-${n}.js`, source(value)])));
}
