import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storedChange } from '../../../src/core/result/stored.ts';
import { confirm, keyless, NO_SUITE, scripted } from '../../commands/audit/scripts.ts';
import { refuter } from '../../support/command-line.ts';
import { refuterHere } from '../../support/library.ts';
import { HALF, releasedOutput, releasedProject } from './released.ts';

const resultIn = (folder) => JSON.parse(readFileSync(join(folder, 'result.json'), 'utf8'));

test.each(['regression', 'tests-broken'])('a released result (%s) opens whole, and gains its one finding', (name) => {
  const released = resultIn(releasedOutput(name));
  const { evidence, counterexample } = released;
  const opened = storedChange.parse(released);
  expect(opened).toMatchObject({ ...released, notes: [], tests: { ...released.tests, rewritten: [], notTested: [] } });
  expect(opened.findings).toEqual([
    {
      id: expect.stringMatching(/^[\da-f]{8}$/),
      state: 'open',
      reason: 'regression',
      summary: 'Odd numbers lose their half.',
      promise: null,
      evidence,
      counterexample,
    },
  ]);
  expect(storedChange.parse(JSON.parse(JSON.stringify(opened)))).toEqual(opened);
});

test.each([
  ['regression', HALF.rounded, /half\(3\) is 1\n/],
  ['tests-broken', HALF.broken, /halves four: wrong half/],
  ['audit/2', HALF.rounded, /half\(3\) is 1\n/],
])('a released result (%s) replays', async (name, fault, output) => {
  const { root, write } = releasedProject();
  const args = ['replay', releasedOutput(name)];
  write(fault);
  expect(await refuter(args, { cwd: root })).toMatchObject({ status: 1, stdout: expect.stringMatching(output) });
  write(HALF.sound);
  expect((await refuterHere(args, { cwd: root })).status).toBe(0);
});

test('released shards merge', async () => {
  const folder = releasedOutput('audit');
  const { status, result } = await keyless(releasedProject(), ['merge', folder]);
  expect(status).toBe(1);
  expect(result.claims).toMatchObject(['1', '2'].flatMap((shard) => resultIn(join(folder, shard)).claims));
  expect(result.findings).toMatchObject([
    { state: 'open', reason: 'claim-unmet', standingClaim: { claim: 'It halves odd numbers.' } },
  ]);
});

test('a released backtest goes on, and pays for nothing again', async () => {
  const folder = releasedOutput('backtest');
  const { changes } = resultIn(folder);
  const { run, model } = await scripted(releasedProject(), () => confirm());
  const { result } = await run(['backtest', ...NO_SUITE], folder);
  expect([result.changes, model.requests]).toEqual([changes, []]);
});
