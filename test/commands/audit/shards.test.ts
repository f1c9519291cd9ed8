import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gathered, shareOf } from '../../../src/commands/audit/shard.ts';
import { refuterJson } from '../../support/command-line.ts';
import { propertyRuns } from '../../support/properties.ts';
import { makeRepository, temporaryFolder } from '../../support/repository.ts';
import { CLAMP, PROJECT } from '../../support/sample-project.ts';
import { claimsFile, keyless, NO_SUITE, refutingZero, SHELL_SUITE, scripted } from './scripts.ts';

/** Runs every shard into a folder of its own, as the jobs of a matrix would. */
async function sharded(repository, args, count) {
  const { run } = await scripted(repository, refutingZero);
  const folder = temporaryFolder();
  const shards = [];
  for (let index = 1; index <= count; index++) {
    shards.push(await run([...args, '--shard', `${index}/${count}`], join(folder, `shard-${index}`)));
  }
  return { folder, shards, run, merge: () => keyless(repository, ['merge', folder]) };
}

const project = (clamp, ...claims) => makeRepository({ ...PROJECT, 'src/clamp.js': clamp, ...claimsFile(...claims) });

function edit({ out }, change) {
  const file = join(out, 'result.json');
  writeFileSync(file, change(readFileSync(file, 'utf8')));
}

test('dealing and gathering lose, repeat and reorder nothing', () => {
  const property = fc.property(fc.array(fc.nat()), fc.integer({ min: 1, max: 12 }), (items, count) => {
    const shares = Array.from({ length: count }, (_, position) => shareOf(items, { index: position + 1, count }));
    expect(gathered(shares)).toEqual(items);
  });
  fc.assert(property, propertyRuns);
});

test("an audit's shards merge into what one machine gives, with the suite run once", async () => {
  const { shards, merge, run } = await sharded(
    project(CLAMP.subtle, 'One.', 'It keeps zero.', 'Three.'),
    ['audit', ...SHELL_SUITE],
    2,
  );
  const { status, result, out } = await merge();
  const essence = ({ verdict, reason, summary, tests, claims }) => [
    verdict,
    reason,
    summary,
    tests,
    claims.map(({ claim, reason }) => [claim, reason]),
  ];

  expect(shards.map((shard) => shard.result.tests.total)).toEqual([2, null]);
  expect([status, result.shard]).toEqual([1, undefined]);
  expect(essence(result)).toEqual(essence((await run(['audit', ...SHELL_SUITE])).result));
  expect(result.costUsd).toBeCloseTo(shards[0].result.costUsd + shards[1].result.costUsd, 8);
  expect(new Set(result.agents.map(({ transcript }) => readFileSync(join(out, transcript), 'utf8'))).size).toBe(4);
});

test('a shard that is killed leaves its unchallenged fault to the merge', async () => {
  const repository = project(CLAMP.subtle, 'It keeps zero.');
  const [out, atTheKill] = [temporaryFolder(), temporaryFolder()];
  const { run } = await scripted(repository, (turn) => {
    if (turn.tools.includes('Ruling')) cpSync(out, atTheKill, { recursive: true });
    return refutingZero(turn);
  });
  await run(['audit', ...NO_SUITE, '--shard', '1/1'], out);
  expect(await keyless(repository, ['merge', atTheKill, '--fail-on', 'refuted'])).toMatchObject({
    status: 3,
    result: { findings: [{ state: 'unchallenged', standingClaim: { claim: 'It keeps zero.' } }] },
  });
});

test('a failing suite survives the merge', async () => {
  const { result } = await (await sharded(project(CLAMP.broken, 'One.'), ['audit', ...SHELL_SUITE], 2)).merge();
  expect([result.reason, result.tests.broken.length]).toEqual(['tests-broken', 1]);
});

test('a shard that is missing, cut short or points outside its folder is INCONCLUSIVE, even one with no claim', async () => {
  const { shards, merge, folder } = await sharded(project(CLAMP.original, 'One.', 'Two.'), ['audit', ...NO_SUITE], 3);
  const lacking = (which) => ({
    status: 3,
    result: { verdict: 'INCONCLUSIVE', summary: expect.stringContaining(which) },
  });
  expect((await merge()).status).toBe(0);

  rmSync(shards[2].out, { recursive: true });
  expect(await merge()).toMatchObject(lacking('shard 3/3 is missing'));
  edit(shards[1], (text) => text.replace('transcripts/', '../'));
  expect(await merge()).toMatchObject(lacking('shard 2/3, 3/3 is missing'));
  edit(shards[0], (text) => text.slice(0, 200));
  expect(await merge()).toMatchObject(lacking('No shard'));
  rmSync(folder, { recursive: true });
  expect(await merge()).toMatchObject(lacking('No shard'));
});

test('of a job that ran twice the later counts, and a link in its folder is not followed', async () => {
  const repository = project(CLAMP.original, 'One.');
  const { merge, folder, run } = await sharded(repository, ['audit', ...NO_SUITE], 1);
  await keyless(repository, ['audit', ...NO_SUITE, '--shard', '1/1'], join(folder, 'a-second'));
  expect((await merge()).result.reason).toBe('no-model');

  const third = await run(['audit', ...NO_SUITE, '--shard', '1/1'], join(folder, 'a-third'));
  symlinkSync(join(repository.root, 'package.json'), join(third.out, 'transcripts/link.jsonl'));
  const { result, out } = await merge();
  expect([result.reason, result.claims.length]).toEqual(['verified', 1]);
  expect(existsSync(join(out, 'transcripts/shard-1/link.jsonl'))).toBe(false);
});

test('shards of different commits are refused, and so is an output folder that holds a shard', async () => {
  const repository = project(CLAMP.original, 'One.');
  const { shards, folder } = await sharded(repository, ['audit', ...NO_SUITE], 1);
  const merge = (out?) => refuterJson(['merge', folder], { cwd: repository.root, out });
  expect(await merge(shards[0].out)).toMatchObject({ status: 2, stderr: expect.stringContaining('holds a shard') });

  cpSync(shards[0].out, join(folder, 'other'), { recursive: true });
  edit(shards[0], (text) => text.replace(shards[0].result.head, 'a'.repeat(40)));
  expect(await merge()).toMatchObject({ status: 2, stderr: expect.stringContaining('shards of different runs') });
});

test("a backtest's shards merge in order, with figures over all and each change's page", async () => {
  const repository = makeRepository(PROJECT);
  repository.commit({ 'src/clamp.js': CLAMP.sound }, 'First');
  repository.commit({ 'src/clamp.js': CLAMP.subtle }, 'Mind zero');
  repository.commit({ 'src/clamp.js': CLAMP.original }, 'Third');
  const { merge, shards } = await sharded(repository, ['backtest', ...NO_SUITE], 2);
  const { status, result, out } = await merge();

  expect([status, ...result.changes.map(({ subject }) => subject)]).toEqual([0, 'Third', 'Mind zero', 'First']);
  expect(result.figures.blockedShare).toBeCloseTo(1 / 3);
  expect(readFileSync(join(out, result.changes[1].folder, 'report.html'), 'utf8')).toContain('Callers pass zero.');
  rmSync(join(shards[1].out, 'changes'), { recursive: true });
  expect(await merge()).toMatchObject({ status: 3, result: { kind: 'backtest', verdict: 'INCONCLUSIVE' } });
});
