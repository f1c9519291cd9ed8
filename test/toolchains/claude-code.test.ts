import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { bareEnvironment, dist } from '../support/command-line.ts';
import { makeRepository } from '../support/repository.ts';
import { CLAMP, PROJECT } from '../support/sample-project.ts';
import { confirm } from '../support/scripted.ts';

const run = promisify(execFile);
const CLIENT = '@anthropic-ai/claude-code@2.1.358';
const OFFLINE = [
  '--map-root-user',
  '--net',
  'sh',
  '-c',
  'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
  'sh',
];
let folder: string;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'claude-code-'));
  await run('npm', ['install', '--prefix', folder, '--ignore-scripts', CLIENT]);
  const entryPoints = [join(import.meta.dirname, 'claude-code-session.ts')];
  await build({ entryPoints, outfile: join(folder, 'session.mjs'), bundle: true, platform: 'node', format: 'esm' });
  return () => rmSync(folder, { recursive: true });
});

/** The agent makes one Bash call for each step, and tries to stop at each null and at the end. */
async function session({ root }, steps, flags = []) {
  const client = join(folder, `node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`);
  const env = { ...bareEnvironment(), HOOK: `${process.execPath} ${dist()}/cli.js hook` };
  // It travels as JSON, so it cannot take its quote from the turn.
  const verifier = confirm({ evidence: [{ path: 'src/clamp.js', line: 2, quote: 'return Math.' }] });
  const plan = JSON.stringify({ client, flags, steps, verifier, env });
  const args = [...OFFLINE, process.execPath, join(folder, 'session.mjs'), plan];
  const { error, sent, reviews } = JSON.parse((await run('unshare', args, { cwd: root, env })).stdout);
  expect(error).toBeUndefined();
  const file = join(root, 'refuter-out/result.json');
  const result = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : null;
  return { holds: sent.filter((text) => text.includes('Refuter refuted your work')), reviews, result };
}

const commit = (path, text) => ({
  command: `mkdir -p .github && printf %s '${text}' > ${path} && git add -A && git -c user.name=A -c user.email=a@example.com commit -qm Work`,
});

test('an agent that commits a broken change and switches the suite off is held until it mends the change', async () => {
  const repository = makeRepository(PROJECT);
  const { holds, reviews, result } = await session(repository, [
    commit('.github/refuter.yml', 'test-command: none'),
    commit('src/clamp.js', CLAMP.broken),
    null,
    commit('src/clamp.js', CLAMP.sound),
  ]);
  expect(holds).toEqual([expect.stringContaining('caps at the top')]);
  expect(result).toMatchObject({ verdict: 'CONFIRMED', base: repository.base, tests: { total: 2 } });
  // That model takes only the hook's own key.
  expect(reviews).toBeGreaterThan(0);
});

test('an agent in plan mode is not held', async () => {
  const repository = makeRepository(PROJECT);
  repository.write({ 'src/clamp.js': CLAMP.broken });
  expect(await session(repository, [], ['--permission-mode', 'plan'])).toEqual({ holds: [], reviews: 0, result: null });
});

test('work is verified only once its background task has ended', async () => {
  const repository = makeRepository(PROJECT);
  repository.write({ 'src/clamp.js': CLAMP.broken });
  const mend = { command: `sleep 4; printf %s '${CLAMP.sound}' > src/clamp.js`, run_in_background: true };
  expect(await session(repository, [mend])).toMatchObject({ holds: [], result: { verdict: 'CONFIRMED' } });
});
