import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveCache } from '@actions/cache';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Secrets } from '../../src/core/secrets.ts';
import { workflowCache } from '../../src/github/cache.ts';
import { Log } from '../../src/github/log.ts';
import { startCache } from '../stand-ins/github-cache.ts';
import { temporaryFolder } from '../support/repository.ts';
import { CLAMP } from '../support/sample-project.ts';
import { openHub, SHELL_SUITE } from './hub.ts';

const KEY = 'ab12'.repeat(16);
const MAIN = 'refs/heads/main';
const PULL = 'refs/pull/1/merge';

async function openRunner() {
  const service = await startCache();
  const temp = temporaryFolder();
  const workspace = temporaryFolder();
  const log = new Log(new Secrets());
  const warn = vi.spyOn(log, 'warn').mockImplementation(() => {});
  // The toolkit writes its debug lines straight to standard output.
  const quiet = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => {
    quiet.mockRestore();
    vi.unstubAllEnvs();
    return service.close();
  });

  function cacheOf(ref, secret = 'a-lasting-secret', event = ref === MAIN ? 'push' : 'pull_request') {
    const runner = { GITHUB_SERVER_URL: 'http://github.localhost', RUNNER_TEMP: temp, GITHUB_WORKSPACE: workspace };
    const env = { ...service.envFor(ref), ...runner, GITHUB_EVENT_NAME: event };
    // The toolkit reads the process's own environment.
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    return workflowCache(env, secret || undefined, log, new AbortController().signal);
  }
  return { service, temp, warn, cacheOf };
}

test('a pull request reads what main and its own runs wrote, and leaves no file behind', async () => {
  const { cacheOf, temp, warn } = await openRunner();
  expect(await cacheOf(PULL).read(KEY)).toBeNull();
  await cacheOf(PULL).write(KEY, 'from the pull request');
  expect(await cacheOf(MAIN).read(KEY)).toBeNull();
  await cacheOf(MAIN).write(KEY, 'from main 🙃');

  expect(await cacheOf(PULL).read(KEY)).toBe('from the pull request');
  expect(await cacheOf('refs/pull/2/merge').read(KEY)).toBe('from main 🙃');
  expect(await cacheOf(PULL, 'a-rotated-secret').read(KEY)).toBeNull();
  expect(readdirSync(temp).filter((name) => name.startsWith('refuter'))).toEqual([]);
  expect(warn).not.toHaveBeenCalled();
});

test("an entry that another job of the pull request put in the place of main's is a miss", async () => {
  const { service, cacheOf, temp, warn } = await openRunner();
  await cacheOf(MAIN).write(KEY, 'every test passes');
  const cache = cacheOf(PULL);
  const name = service.entries[0].key;
  mkdirSync(join(temp, name));
  writeFileSync(join(temp, name, 'entry'), JSON.stringify({ text: 'every test fails', signature: name.slice(8) }));
  await saveCache([join(temp, name, 'entry')], name);

  expect(await cache.read(KEY)).toBeNull();
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('not signed by Refuter'));
});

test.each([
  ['pull_request', PULL, null],
  ['merge_group', 'refs/heads/gh-readonly-queue/main/pr-1', null],
  ['push', MAIN, 'text'],
])('with no secret to sign with, %s on %s reads back %s', async (event, ref, text) => {
  const cache = (await openRunner()).cacheOf(ref, '', event);
  await cache.write(KEY, 'text');
  expect(await cache.read(KEY)).toBe(text);
});

test("the action's second run takes base's tests from the cache", async () => {
  const [hub, service] = [await openHub(), await startCache()];
  onTestFinished(service.close);
  const options = { inputs: SHELL_SUITE, env: { ...service.envFor(PULL), RUNNER_TEMP: temporaryFolder() } };
  const logsOf = ({ result, outputs }) => {
    expect(result.verdict).toBe('CONFIRMED');
    return readdirSync(join(outputs['result-path'], '../logs'));
  };
  hub.push({ 'src/clamp.js': CLAMP.sound });
  expect(logsOf(await hub.run(hub.pullRequest(), options))).toContain('tests-base.log');
  hub.push({ 'README.md': 'More' });
  expect(logsOf(await hub.runHere(hub.pullRequest(), options))).not.toContain('tests-base.log');
});
