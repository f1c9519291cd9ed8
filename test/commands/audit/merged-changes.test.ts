import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { runAudit } from '../../../src/commands/audit/audit.ts';
import { mergeShards } from '../../../src/commands/audit/merge.ts';
import { Secrets } from '../../../src/core/secrets.ts';
import { oneCommit } from '../../../src/git/revisions.ts';
import { saveOutput } from '../../../src/report/output/save.ts';
import { withTarget } from '../../../src/verify/run/target.ts';
import { bareEnvironment } from '../../support/command-line.ts';
import { makeRepository, temporaryFolder } from '../../support/repository.ts';
import { CLAMP, PROJECT } from '../../support/sample-project.ts';
import { claimsFile, confirm, NO_SUITE, refutingZero, scripted } from './scripts.ts';

const FILES = { ...PROJECT, 'src/clamp.js': CLAMP.subtle, ...claimsFile('It caps values.', 'It keeps zero.') };

/** The findings of an audit that refuted the second claim. */
let findings = [];
beforeAll(async () => {
  ({ findings } = (await (await scripted(makeRepository(FILES), refutingZero)).run(['audit', ...NO_SUITE])).result);
});

/** `later` runs another audit, in which every verifier confirms. */
async function refutedAudit() {
  const repository = makeRepository(FILES);
  const env = { ...bareEnvironment(), ...(await scripted(repository, () => confirm())).env };

  function later({ accepted = {}, shard = undefined, out = temporaryFolder(), work = runAudit } = {}) {
    const settings = { testCommand: 'none', shard };
    const caller = { cwd: repository.root, env, given: settings, secrets: new Secrets(env), out };
    return withTarget(caller, oneCommit(), async (target) => {
      const next = await work(caller, target, { findings, accepted });
      await saveOutput(out, next);
      return next;
    });
  }
  return { ...repository, later, id: findings[0].id };
}

const outcome = ({ verdict, findings }) => [verdict, ...findings.map(({ state }) => state)];

test('a finding outlasts a verifier that misses it and an edit of its claim, until its probe passes', async () => {
  const { later, write, id } = await refutedAudit();
  expect(await later()).toMatchObject({
    summary: 'The claim at .github/refuter-claims.md:4 does not hold.',
    findings: [{ id, state: 'open' }],
    claims: [{ verdict: 'CONFIRMED' }, { verdict: 'REFUTED', findings: [{ id }] }],
  });
  write(claimsFile('It caps values.'));
  expect(outcome(await later())).toEqual(['REFUTED', 'open']);
  expect(outcome(await later({ accepted: { [id]: { by: 'writer', reason: 'Retired.' } } }))).toEqual([
    'CONFIRMED',
    'intended',
  ]);
  write({ 'src/clamp.js': CLAMP.sound });
  expect(outcome(await later())).toEqual(['CONFIRMED', 'fixed']);
});

test('the shard that has its claim replays a finding, and a merge without that shard keeps it open', async () => {
  const { later, write } = await refutedAudit();
  const folder = temporaryFolder();
  const shard = (index) => later({ shard: `${index}/2`, out: join(folder, `${index}`) });
  const merge = () => later({ work: (caller, target, history) => mergeShards(caller, target, folder, history) });

  write({ 'src/clamp.js': CLAMP.sound });
  expect(outcome(await shard(1))).toEqual(['CONFIRMED']);
  expect(outcome(await merge())).toEqual(['REFUTED', 'open']);
  expect(outcome(await shard(2))).toEqual(['CONFIRMED', 'fixed']);
  expect(outcome(await merge())).toEqual(['CONFIRMED', 'fixed']);
});
