import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refuter } from '../support/command-line.ts';
import { makeRepository, temporaryFolder, writeFiles } from '../support/repository.ts';

/** Runs the command line as if on another platform, in a repository with no change, where it ends early. */
async function firstWords(platform, args, files = { 'a.txt': 'a' }) {
  const folder = temporaryFolder();
  writeFiles(folder, { 'platform.cjs': `Object.defineProperty(process, 'platform', { value: '${platform}' });` });
  const env = { NODE_OPTIONS: `--require ${join(folder, 'platform.cjs')}` };
  return (await refuter(args, { cwd: makeRepository(files).root, env })).stderr;
}

test('on macOS the first message gives the same command without the sandbox', async () => {
  const words = await firstWords('darwin', ['verify', '--claim', "It's faster"]);
  expect(words).toMatch(/^Refuter's sandbox needs Linux.*tested only on Linux/);
  expect(words).toContain(`  refuter verify --claim 'It'\\''s faster' --sandbox none\n`);
});

test('on Windows it gives the command for WSL', async () => {
  expect(await firstWords('win32', ['setup'])).toMatch(/^Refuter runs .*WSL 2.* refuter setup && refuter verify\n/s);
});

test.each([
  ['a flag', ['verify', '--sandbox', 'none'], undefined],
  ['the settings file', ['verify'], { '.github/refuter.yml': 'sandbox: none' }],
])('nothing is said once %s has chosen to do without', async (_, args, files) => {
  expect(await firstWords('darwin', args, files)).toMatch(/^refuter: There is no change/);
});
