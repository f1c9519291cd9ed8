import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Attempts, changeFolder } from '../../../src/commands/audit/attempts.ts';
import { tabulate } from '../../../src/commands/audit/figures.ts';
import { lastChanges } from '../../../src/commands/audit/merged-changes.ts';
import { resolveSettings } from '../../../src/core/settings/resolve.ts';
import { withRepository } from '../../../src/verify/run/target.ts';
import { outcomeWith } from '../../github/without-run.ts';
import { httpError } from '../../stand-ins/model.ts';
import { bareEnvironment, launch, refuterJson } from '../../support/command-line.ts';
import { wrongUsage } from '../../support/library.ts';
import { git, makeRepository, temporaryFolder } from '../../support/repository.ts';
import { CLAMP, PROJECT } from '../../support/sample-project.ts';
import { confirm, confirmFor, keyless, NO_SUITE, SHELL_SUITE, scripted } from './scripts.ts';

function history(count) {
  const repository = makeRepository(PROJECT);
  for (let step = 1; step <= count; step++)
    repository.commit({ 'src/clamp.js': `${CLAMP.original}// ${step}\n` }, `Step ${step}`);
  return repository;
}

/** The subjects of the changes that a backtest would try. */
const chosen = (root, given = {}) =>
  withRepository(root, bareEnvironment(), async (repository) => {
    const changes = await lastChanges({
      repository,
      revisions: { head: git(root, 'rev-parse', 'HEAD') },
      settings: resolveSettings(given, {}),
    });
    return changes.map(({ subject }) => subject);
  });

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
  expect(await chosen(repository.root, { workingDirectory: 'app' })).toEqual(['Add the app']);
});

test("a change installs the dependencies of each side, and never sees today's", async () => {
  const version = (number) => ({
    [`vendor/${number}/package.json`]: JSON.stringify({ name: 'dep', version: `${number}.0.0` }),
    [`vendor/${number}/index.js`]: `${number}`,
    'package.json': JSON.stringify({ dependencies: { dep: `file:vendor/${number}` } }),
    wanted: `${number}`,
  });
  const repository = makeRepository({ '.gitignore': 'node_modules\n', '.npmrc': 'offline=true\n', ...version(1) });
  repository.commit(version(2));
  repository.write({ 'node_modules/dep/index.js': 'today' });
  const command = 'cmp wanted node_modules/dep/index.js && echo 1..1 && echo ok 1 - has its version';
  const { result } = await keyless(repository, ['backtest', '--test-command', command]);
  expect(result.changes.map(({ reason }) => reason)).toEqual(['verified']);
});

test('one budget holds over all changes and all runs, and a larger one goes on from there', async () => {
  const { run, model } = await scripted(history(2), () => confirmFor(0.5));
  const out = temporaryFolder();
  const withBudget = (usd) => run(['backtest', ...NO_SUITE, '--max-cost', usd], out);

  expect(await withBudget('0.4')).toMatchObject({ status: 3, result: { reason: 'budget', costUsd: 0.5 } });
  expect(subjects(await withBudget('0.4'))).toEqual(['Step 2']);
  expect(await withBudget('5')).toMatchObject({ status: 0, result: { costUsd: 1, figures: { medianCostUsd: 0.5 } } });
  expect(asked(model)).toEqual(['Step 2', 'Step 1']);
});

test('after a kill, a cancellation or a failure of the model, it repeats only the change that was cut short', async () => {
  const repository = history(2);
  let setback = () => undefined;
  const { run, model, env } = await scripted(
    repository,
    ({ task }) => (task.includes('Step 1') && setback()) || confirm(),
  );
  const out = temporaryFolder();
  const args = ['backtest', ...NO_SUITE];
  async function statusAfter(signal) {
    const { child, done } = launch('cli.js', [...args, '--fail-on', 'refuted', '--out', out], {
      cwd: repository.root,
      env,
    });
    setback = () => child.kill(signal) && done.then(() => confirm());
    return (await done).status;
  }

  expect([await statusAfter('SIGKILL'), await statusAfter('SIGINT')]).toEqual([null, 3]);
  setback = () => httpError(400);
  const failed = await run(args, out);
  expect([failed.status, failed.result.reason, subjects(failed)]).toEqual([3, 'model-error', ['Step 2']]);
  setback = () => undefined;
  expect(subjects(await run(args, out))).toEqual(['Step 2', 'Step 1']);
  expect(asked(model)).toEqual(['Step 2', ...Array(4).fill('Step 1')]);
});

test('a result that is damaged, or was reached under other settings, is not reused', async () => {
  const [out, { result }] = [temporaryFolder(), outcomeWith()];
  const under = (given) =>
    new Attempts({ out, settings: resolveSettings(given, {}), revisions: { head: result.head } }, 'full');
  const isReused = async (given) => (await under(given).of(result.head)).result !== null;
  const folder = join(out, changeFolder(result.head));
  mkdirSync(folder, { recursive: true });
  await under({}).add(result.head, result, true);

  expect([await isReused({ tolerate: 'none' }), await isReused({ model: 'opus' })]).toEqual([true, false]);
  writeFileSync(join(folder, 'result.json'), '{"verdict": "CONFI');
  expect(await isReused({})).toBe(false);
});

test('a history that is too shallow, or holds no change, is refused with the remedy', async () => {
  const clone = temporaryFolder();
  git(clone, 'clone', '--quiet', '--depth=2', `file://${history(2).root}`, '.');
  const refusal = (message) => wrongUsage(expect.stringContaining(message));
  await expect(chosen(clone, { last: 2 })).rejects.toMatchObject(refusal('git fetch --unshallow'));
  expect(await chosen(clone, { last: 1 })).toEqual(['Step 2']);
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
