import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { init } from '../../../src/commands/init/init.ts';
import { callerOf } from '../../../src/entry/caller.ts';
import { bareEnvironment, refuter } from '../../support/command-line.ts';
import { makeRepository, temporaryFolder } from '../../support/repository.ts';
import { CLAMP, PROJECT } from '../../support/sample-project.ts';
import { confirm, verifiedHere } from '../../support/scripted.ts';

const WITH_OLD_FAILURES = {
  ...PROJECT,
  '.github/refuter.yml': 'test-command: node --test test/*.test.js\n',
  'test/old.test.js': `import test from 'node:test';
test('is sound', () => {});
test('pays: 1\u202f000 # euros', () => { throw new Error('No database.\\nfail-on: never'); });`,
  'src/forgotten.test.js': "import test from 'node:test';\ntest('is never run', () => {});",
};

test('adopting the gate is one step, though tests fail already or never run', async () => {
  const repository = makeRepository(WITH_OLD_FAILURES);
  const { root, base, git, commit } = repository;
  // What is broken on another branch does not belong on the list.
  git('checkout', '--quiet', '-b', 'elsewhere');
  commit({ 'src/clamp.js': CLAMP.broken });
  const { status, stdout } = await refuter(['init'], { cwd: root });
  expect([status, stdout]).toEqual([0, expect.stringContaining('2 tests guard nothing')]);
  expect(stdout).toMatch(/PLACEHOLDER[\s\S]*Require the status check "refuter"[\s\S]*CODEOWNERS/);
  expect(readFileSync(join(root, '.github/refuter.yml'), 'utf8').split('\n')).toEqual([
    'test-command: node --test test/*.test.js',
    'known-failures:',
    expect.stringMatching(/^ {2}# .*No database/),
    expect.stringContaining('pays: 1'),
    expect.stringMatching(/^ {2}# No run/),
    '  - src/forgotten.test.js',
    '',
  ]);

  git('checkout', '--quiet', 'main');
  const evidence = [{ path: '.github/refuter.yml', line: 2, quote: 'known-failures:' }];
  const adoption = await verifiedHere({ root, base, head: commit({}) }, { verifier: [confirm({ evidence })] });
  expect(adoption.result).toMatchObject({ verdict: 'CONFIRMED', tests: { preexisting: [{}, {}] } });
});

test('with no failure, only the workflow is written', async () => {
  const { root, git } = makeRepository(PROJECT);
  const { status, stdout } = await refuter(['init', '--action', 'acme/refuter@v1'], { cwd: root });
  expect([status, git('status', '--short', '-uall')]).toEqual([0, '?? .github/workflows/refuter.yml']);
  expect(stdout).not.toMatch(/PLACEHOLDER|doctor/);
});

test.each([
  ['no sandbox', {}, /sandbox does not work/],
  ['wrong settings', { '.github/refuter.yml': 'network: wide' }, /network in \.github/],
])('with %s, it writes the workflow and says what it could not do', async (_, files, cause) => {
  const { root, git } = makeRepository({ ...WITH_OLD_FAILURES, ...files });
  const bin = temporaryFolder();
  writeFileSync(join(bin, 'bwrap'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = { ...bareEnvironment(), PATH: `${bin}:${process.env.PATH}` };
  const text = await init(callerOf({ cwd: root, env }), {});
  expect(git('ls-files', '--others')).toBe('.github/workflows/refuter.yml');
  expect(text).toMatch(cause);
  expect(text).toContain('none is listed in known-failures');
});
