import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../src/git/workspace.ts';
import { isOutput, replacingOutput } from '../../src/verify/run/output-folder.ts';
import { bareEnvironment, refuterJson } from '../support/command-line.ts';
import { fingerprint } from '../support/repository.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { confirm, NO_SUITE, probe, verified } from '../support/scripted.ts';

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
  expect((await refuterJson(args, { cwd: root, out: dirname(root) })).result.reasons).toEqual(['no-model']);
});

test("a probe is kept in no form that the user's test runner would collect", async () => {
  const files = [{ path: 'test/zero.test.js', content: '' }];
  const { out } = await verified(sound(), { verifier: [probe({ files, command: 'true' }), confirm()] }, NO_SUITE);
  const [folder] = readdirSync(join(out, 'probes'));
  expect(readdirSync(join(out, 'probes', folder))).toEqual(['probe-1.json']);
});

test('wrong usage that shows only once the run has begun leaves the last output whole', async () => {
  const { root, base } = sound();
  const { out } = await refuterJson(['verify', '--base', base, '--test-command', 'true'], { cwd: root });
  const before = fingerprint(out);
  expect(before.join()).toContain('logs');
  for (const flags of [
    ['--base', base, '--reviewers', 'typo'],
    ['--base', 'HEAD', '--head', 'HEAD'],
  ]) {
    const { status } = await refuterJson(['verify', ...flags], { cwd: root, out });
    expect([status, fingerprint(out)]).toEqual([2, before]);
  }
});
