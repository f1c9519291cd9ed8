import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tabulate } from '../../../src/commands/audit/figures.ts';
import { httpError } from '../../stand-ins/model.ts';
import { launch, refuterJson } from '../../support/command-line.ts';
import { wrongUsage } from '../../support/library.ts';
import { git, makeRepository, temporaryFolder } from '../../support/repository.ts';
import { CLAMP, PROJECT } from '../../support/sample-project.ts';
import { confirm, confirmFor, keyless, NO_SUITE, refutingZero, SHELL_SUITE, scripted } from './scripts.ts';

function history(count) {
  const repository = makeRepository(PROJECT);
  for (let step = 1; step <= count; step++)
    repository.commit({ 'src/clamp.js': `${CLAMP.original}// ${step}\n` }, `Step ${step}`);
  return repository;
}

const subjects = ({ result }) => result.changes.map(({ subject }) => subject);
const asked = (model) => model.requests.filter(({ index }) => index === 0).map(({ task }) => task.match(/Step \d/)[0]);

test('with no key it runs the tests of each change, and leaves the checkout as it was', async () => {
  const repository = makeRepository(PROJECT);
  repository.commit({ 'src/clamp.js': CLAMP.broken }, 'Break it');
  repository.commit({}, 'Change nothing');
  repository.commit({ 'src/clamp.js': CLAMP.sound }, 'Mend it');
  const { status, result, stderr, out } = await refuterJson(['backtest', '--fail-on', 'never', ...SHELL_SUITE], {
    cwd: repository.root,
  });

  expect([status, result.scope, result.figures.blockedShare]).toEqual([0, 'tests-only', 0.5]);
  expect(result.changes).toMatchObject([
    { subject: 'Mend it', verdict: 'CONFIRMED', blocked: false },
    { subject: 'Break it', reason: 'tests-broken', blocked: true },
  ]);
  expect(stderr).toMatch(/2\/2 \w{7}: REFUTED \(tests-broken\): Break it/);
  expect(readFileSync(join(out, result.changes[1].folder, 'report.html'), 'utf8')).toContain('caps at the top');
  expect(repository.git('status', '--porcelain', '--ignored')).toBe('');
});

test("commits from before the project's folder was there are passed over", async () => {
  const repository = history(1);
  repository.commit({ 'app/notes.md': 'Notes' }, 'Add the app');
  const flags = ['--working-directory', 'app', '--test-command', 'true'];
  expect(subjects(await keyless(repository, ['backtest', ...flags]))).toEqual(['Add the app']);
});

test("a merge is one change, claimed by its title and its commits' messages", async () => {
  const repository = history(1);
  repository.git('switch', '--quiet', '--create', 'topic');
  repository.commit({ 'src/clamp.js': CLAMP.subtle }, 'Treat zero as before');
  repository.commit({ 'notes.md': 'Notes' }, 'Add notes');
  repository.git('switch', '--quiet', 'main');
  repository.git(
    'merge',
    '--no-ff',
    '--message',
    'Merge pull request #7 from acme/topic\n\nAccept missing values',
    'topic',
  );
  const { result, out } = await (await scripted(repository, refutingZero)).run(['backtest', ...NO_SUITE]);

  expect(result.changes).toMatchObject([
    { subject: 'Accept missing values (#7)', reason: 'regression' },
    { subject: 'Step 1', reason: 'verified' },
  ]);
  const claims = result.changes.map(
    ({ folder }) => JSON.parse(readFileSync(join(out, folder, 'result.json'), 'utf8')).claim,
  );
  expect(claims).toEqual(['Accept missing values\n\nTreat zero as before\n\nAdd notes', 'Step 1']);
  expect(result.agents.map(({ transcript }) => existsSync(join(out, transcript)))).toEqual([true, true, true]);
});

test("each change installs its own dependencies, and never sees today's", async () => {
  const version = (number) => ({
    [`vendor/${number}/package.json`]: JSON.stringify({ name: 'dep', version: `${number}.0.0` }),
    [`vendor/${number}/index.js`]: `module.exports = ${number};`,
    'package.json': JSON.stringify({
      scripts: { test: 'node --test' },
      dependencies: { dep: `file:vendor/${number}` },
    }),
    'dep.test.js': `require('node:test')('version', () => require('node:assert').equal(require('dep'), ${number}));`,
  });
  const repository = makeRepository({ '.gitignore': 'node_modules\n', '.npmrc': 'offline=true\n', ...version(1) });
  repository.commit(version(2));
  repository.commit(version(3));
  repository.write({ 'node_modules/dep/index.js': "module.exports = 'today';" });
  const { result } = await keyless(repository, ['backtest']);
  expect(result.changes.map(({ reason }) => reason)).toEqual(['verified', 'verified']);
});

test('one budget holds over all changes and all runs, and a larger one goes on from there', async () => {
  const { run, model } = await scripted(history(4), () => confirmFor(0.5));
  const out = temporaryFolder();
  const withBudget = (usd) => run(['backtest', ...NO_SUITE, '--max-cost', usd], out);

  expect(await withBudget('0.9')).toMatchObject({ status: 3, result: { reason: 'budget', costUsd: 1 } });
  expect(subjects(await withBudget('0.9'))).toEqual(['Step 4', 'Step 3']);
  expect(await withBudget('5')).toMatchObject({ status: 0, result: { costUsd: 2, figures: { medianCostUsd: 0.5 } } });
  expect(asked(model)).toEqual(['Step 4', 'Step 3', 'Step 2', 'Step 1']);
});

test.each([
  ['SIGINT', 3],
  ['SIGKILL', null],
])('after %s it repeats only the change that was cut short', async (signal, status) => {
  const repository = history(3);
  const { run, model, env } = await scripted(repository, () => {
    if (asked(model).length !== 2) return confirm();
    first.child.kill(signal);
    return first.done.then(() => confirm());
  });
  const out = temporaryFolder();
  const args = ['backtest', ...NO_SUITE, '--fail-on', 'refuted'];
  const first = launch('cli.js', [...args, '--out', out], { cwd: repository.root, env });

  expect((await first.done).status).toBe(status);
  expect(subjects(await run(args, out))).toEqual(['Step 3', 'Step 2', 'Step 1']);
  expect(asked(model)).toEqual(['Step 3', 'Step 2', 'Step 2', 'Step 1']);
});

test("a model's failure is not counted against a change, and is tried again", async () => {
  const { run, model } = await scripted(history(2), () => (model.requests.length === 1 ? httpError(400) : confirm()));
  const failed = await run(['backtest', ...NO_SUITE]);
  expect([failed.status, failed.result.reason, subjects(failed)]).toEqual([3, 'model-error', ['Step 1']]);
  expect(subjects(await run(['backtest', ...NO_SUITE], failed.out))).toEqual(['Step 2', 'Step 1']);
});

test('a result that is damaged, or was reached under other settings, is not reused', async () => {
  const { run, model } = await scripted(history(1), () => confirm());
  const { out, result } = await run(['backtest', ...NO_SUITE]);
  writeFileSync(join(out, result.changes[0].folder, 'result.json'), '{"verdict": "CONFI');
  await run(['backtest', ...NO_SUITE], out);
  await run(['backtest', ...NO_SUITE, '--tolerate', 'none'], out);
  expect(asked(model)).toHaveLength(2);
  await run(['backtest', ...NO_SUITE, '--model', 'opus'], out);
  expect(asked(model)).toHaveLength(3);
});

test('a history that is too shallow, or holds no change, is refused with the remedy', async () => {
  const clone = temporaryFolder();
  git(clone, 'clone', '--quiet', '--depth=2', `file://${history(3).root}`, '.');
  const refusal = (message) => wrongUsage(expect.stringContaining(message));
  await expect(keyless({ root: clone }, ['backtest', '--last', '2'])).rejects.toMatchObject(
    refusal('git fetch --unshallow'),
  );
  expect(subjects(await keyless({ root: clone }, ['backtest', '--last', '1', ...SHELL_SUITE]))).toEqual(['Step 3']);
  await expect(keyless(history(0), ['backtest'])).rejects.toMatchObject(refusal('no change to backtest'));
});

test('the figures follow fail-on and tolerate', () => {
  const rows = [
    ['CONFIRMED', 'verified', 4],
    ['REFUTED', 'regression', 1],
    ['INCONCLUSIVE', 'disputed', 10],
    ['INCONCLUSIVE', 'no-tests', 2],
  ].map(([verdict, reason, costUsd]) => ({ verdict, reason, reasons: [reason], costUsd, durationMs: costUsd * 1000 }));
  expect(tabulate(rows, { failOn: 'inconclusive', tolerate: ['disputed'] }).figures).toEqual({
    blockedShare: 0.5,
    inconclusiveShare: { disputed: 0.25, 'no-tests': 0.25 },
    medianCostUsd: 3,
    medianDurationMs: 3000,
  });
  expect(tabulate(rows, { failOn: 'refuted', tolerate: [] }).figures.blockedShare).toBe(0.25);
  expect(tabulate([], { failOn: 'refuted', tolerate: [] }).figures).toMatchObject({
    blockedShare: 0,
    medianCostUsd: 0,
  });
});
