import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { refuterJson } from '../support/command-line.ts';
import { fingerprint } from '../support/repository.ts';
import { CLAMP, sampleChange } from '../support/sample-project.ts';
import { confirm, NO_SUITE, probe, verified } from '../support/scripted.ts';

const sound = (base) => sampleChange({ 'src/clamp.js': CLAMP.sound }, base);

test("neither this run's output nor an earlier one's passes for build output", async () => {
  const { root, base } = sound({
    'test/old.test.js': "import test from 'node:test'; test('old', () => { throw 1; });",
  });
  for (const out of ['runs/first', 'second']) {
    const { result } = await refuterJson(['verify', '--base', base], { cwd: root, out });
    expect(result).toMatchObject({ reasons: ['no-model'], tests: { preexisting: [{ name: 'old' }] } });
  }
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
  const { out } = await refuterJson(['verify', '--base', base], { cwd: root });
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
