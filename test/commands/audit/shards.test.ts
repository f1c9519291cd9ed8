import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { gathered, shareOf } from '../../../src/commands/audit/shard.ts';
import { findShards } from '../../../src/commands/audit/shard-folders.ts';
import { refuterJson } from '../../support/command-line.ts';
import { wrongUsage } from '../../support/library.ts';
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

function edit(shard, change) {
  const file = join(shard, 'result.json');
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

test('with no key a failing suite still refutes, and that survives the merge', async () => {
  const [repository, folder] = [project(CLAMP.broken, 'One.'), temporaryFolder()];
  const refuted = { status: 1, result: { reason: 'tests-broken', tests: { broken: [{ name: 'caps at the top' }] } } };
  expect(await keyless(repository, ['audit', ...SHELL_SUITE, '--shard', '1/2'], folder)).toMatchObject(refuted);
  expect(await keyless(repository, ['merge', folder])).toMatchObject(refuted);
});

describe('three shards that confirm two claims', () => {
  let [repository, original] = [];
  beforeAll(async () => {
    repository = project(CLAMP.original, 'One.', 'Two.');
    original = (await sharded(repository, ['audit', ...NO_SUITE], 3)).folder;
  });

  function downloaded() {
    const folder = temporaryFolder();
    cpSync(original, folder, { recursive: true });
    return {
      folder,
      shard: (index) => join(folder, `shard-${index}`),
      found: () => findShards(folder, temporaryFolder()),
      merge: () => keyless(repository, ['merge', folder]),
    };
  }

  test('pass together, and a link in a folder is not followed', async () => {
    const { shard, merge } = downloaded();
    symlinkSync(join(repository.root, 'package.json'), join(shard(1), 'transcripts/link.jsonl'));
    const { status, result, out } = await merge();
    expect([status, result.reason, result.claims.length]).toEqual([0, 'verified', 2]);
    expect(existsSync(join(out, 'transcripts/shard-1/link.jsonl'))).toBe(false);
  });

  test('are INCONCLUSIVE where one points outside its folder or is missing, even one with no claim', async () => {
    const { folder, shard, merge } = downloaded();
    const lacking = (which) => ({
      status: 3,
      result: { verdict: 'INCONCLUSIVE', summary: expect.stringContaining(which) },
    });
    edit(shard(2), (text) => text.replace('transcripts/', '../'));
    rmSync(shard(3), { recursive: true });
    expect(await merge()).toMatchObject(lacking('shard 2/3, 3/3 is missing'));
    rmSync(folder, { recursive: true });
    expect(await merge()).toMatchObject(lacking('No shard'));
  });

  test('lack one that was cut short', async () => {
    const { shard, found } = downloaded();
    edit(shard(1), (text) => text.slice(0, 200));
    expect(await found()).toMatchObject([{ index: 2 }, { index: 3 }]);
  });

  test.each(['a-rerun', 'z-rerun'])('count the later run of a job, in the folder %s', async (name) => {
    const { folder, shard, found } = downloaded();
    const rerun = join(folder, name);
    cpSync(shard(1), rerun, { recursive: true });
    edit(rerun, (text) => JSON.stringify({ ...JSON.parse(text), startedAt: new Date().toISOString() }));
    expect((await found()).map((one) => one.folder)).toEqual([rerun, shard(2), shard(3)]);
  });

  test('are refused if they are of different commits', async () => {
    const { shard, found } = downloaded();
    edit(shard(1), (text) => text.replace(repository.base, 'a'.repeat(40)));
    await expect(found()).rejects.toMatchObject(wrongUsage(expect.stringContaining('shards of different runs')));
  });

  test('are refused if one lies in the output folder', async () => {
    const { folder, shard } = downloaded();
    expect(await refuterJson(['merge', folder], { cwd: repository.root, out: shard(1) })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('holds a shard'),
    });
  });
});

test("a backtest's shards merge in order, with figures over all and each change's page. A merge is one change", async () => {
  const repository = makeRepository(PROJECT);
  repository.commit({ 'src/clamp.js': CLAMP.sound }, 'First');
  repository.git('switch', '--quiet', '--create', 'topic');
  repository.commit({ 'src/clamp.js': CLAMP.subtle }, 'Treat zero as before');
  repository.commit({ 'notes.md': 'Notes' }, 'Add notes');
  repository.git('switch', '--quiet', 'main');
  const message = 'Merge pull request #7 from acme/topic\n\nAccept missing values';
  repository.git('merge', '--no-ff', '--message', message, 'topic');
  repository.commit({ 'src/clamp.js': CLAMP.original }, 'Third');
  const { merge, shards } = await sharded(repository, ['backtest', ...NO_SUITE], 2);
  const { status, result, out } = await merge();
  const read = ({ folder }, name) => readFileSync(join(out, folder, name), 'utf8');

  expect(status).toBe(0);
  expect(result.changes).toMatchObject([
    { subject: 'Third', reason: 'verified' },
    { subject: 'Accept missing values (#7)', reason: 'regression' },
    { subject: 'First', reason: 'verified' },
  ]);
  expect(result.changes.map((change) => JSON.parse(read(change, 'result.json')).claim)).toEqual([
    'Third',
    'Accept missing values\n\nTreat zero as before\n\nAdd notes',
    'First',
  ]);
  expect(result.figures.blockedShare).toBeCloseTo(1 / 3);
  expect(read(result.changes[1], 'report.html')).toContain('Callers pass zero.');
  expect(result.agents.map(({ transcript }) => existsSync(join(out, transcript)))).toEqual(Array(4).fill(true));
  rmSync(join(shards[1].out, 'changes'), { recursive: true });
  expect(await merge()).toMatchObject({ status: 3, result: { kind: 'backtest', verdict: 'INCONCLUSIVE' } });
});
