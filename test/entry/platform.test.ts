import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { explainPlatform } from '../../src/entry/cli/platform.ts';
import { refuter } from '../support/command-line.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';

/** Runs the command line as if on macOS, in a repository with no change, where it ends early. */
async function firstWordsOnMac(args, files = { 'a.txt': 'a' }) {
  const folder = temporaryFolder();
  writeFiles(folder, { 'platform.cjs': "Object.defineProperty(process, 'platform', { value: 'darwin' });" });
  const env = { NODE_OPTIONS: `--require ${join(folder, 'platform.cjs')}` };
  return (await refuter(args, { cwd: makeRepository(files).root, env })).stderr;
}

async function explained(platform, command, flags) {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  await explainPlatform(command, flags, [command]);
  return write.mock.calls.join('');
}

test('on macOS the first message gives the same command without the sandbox', async () => {
  const words = await firstWordsOnMac(['verify', '--claim', "It's faster"]);
  expect(words).toMatch(/^Refuter's sandbox needs Linux.*tested only on Linux/);
  expect(words).toContain(`  refuter verify --claim 'It'\\''s faster' --sandbox none\n`);
});

test('on Windows it gives the command for WSL', async () => {
  expect(await explained('win32', 'setup', {})).toMatch(/^Refuter runs .*WSL 2.* refuter setup && refuter verify\n/s);
});

test('nothing is said once a flag or the settings file has chosen to do without', async () => {
  const files = { '.github/refuter.yml': 'sandbox: none' };
  expect(await firstWordsOnMac(['verify'], files)).toMatch(/^refuter: There is no change/);
  expect(await explained('darwin', 'verify', { sandbox: 'none' })).toBe('');
});
