import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../src/git/workspace.ts';
import { isOutput, replacingOutput } from '../../src/verify/run/output-folder.ts';
import { bareEnvironment, refuterJson } from '../support/command-line.ts';
import { refuterHere, wrongUsage } from '../support/library.ts';
import { fingerprint } from '../support/repository.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';

const sound = () => sampleChange({ 'src/clamp.js': CLAMP.sound });

test("a run's output does not pass for build output, and neither does a folder that holds nothing else", async () => {
  const { root, write } = sound();
  const workspace = await openWorkspace(root, bareEnvironment());
  for (const out of ['build/first', 'dist']) {
    await replacingOutput(join(root, out), workspace, async () => write({ [`${out}/logs/tests.log`]: '' }));
  }
  const areOutput = (...paths) => Promise.all(paths.map((path) => isOutput(join(root, path))));

  expect(await areOutput('build', 'dist', 'dist/logs', 'src')).toEqual([true, true, true, false]);
  write({ 'build/app.js': '' });
  expect(await areOutput('build', 'build/first')).toEqual([false, true]);
});

test('an output folder that holds the repository leaves it its dependencies', async () => {
  const { root, base, write } = sound();
  write({ 'node_modules/check': 'exit 0' });
  const args = ['verify', '--base', base, '--test-command', 'sh node_modules/check'];
  const { status, result } = await refuterHere(args, { cwd: root, out: dirname(root) });
  expect([status, result.reasons]).toEqual([3, ['no-model']]);
});

test('wrong usage leaves the last output whole, even where it shows only once the run has begun', async () => {
  const { root, base } = sound();
  const { out } = await refuterHere(['verify', '--base', base, '--test-command', 'true'], { cwd: root });
  const before = fingerprint(out);
  expect(before.join()).toMatch(/logs.*result\.json/);
  for (const [flags, cause] of [
    [['--base', 'mian'], 'mian'],
    [['--base', 'HEAD', '--head', 'HEAD'], 'no change to verify'],
  ]) {
    const refused = refuterHere(['verify', ...flags], { cwd: root, out });
    await expect(refused).rejects.toMatchObject(wrongUsage(expect.stringContaining(cause)));
    expect(fingerprint(out)).toEqual(before);
  }
  const { status } = await refuterJson(['verify', '--base', base, '--reviewers', 'typo'], { cwd: root, out });
  expect([status, fingerprint(out)]).toEqual([2, before]);
});
