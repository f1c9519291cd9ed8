import { expect, test } from 'vitest';
import { call } from '../../stand-ins/model.ts';
import { makeRepository, temporaryFolder } from '../../support/repository.ts';
import { confirm as confirmSample, verified } from '../../support/scripted.ts';

const CHECK = `test -f ~/ready || { echo NOT-READY; exit 1; }
echo 1..1; grep -q sound value && echo 'ok 1 is sound' || { echo 'not ok 1 is sound'; exit 1; }`;

function change(value) {
  const repository = makeRepository({ check: CHECK, value: 'sound' });
  return { ...repository, head: repository.commit({ value }) };
}
const confirm = () => confirmSample({ evidence: [{ path: 'value', line: 1, quote: 'broken' }] });
const propose = (command, setupCommand) => call('TestSummary', { command, setupCommand });

test('a proposal is tried on base, gets its error back, and is paid for once', async () => {
  const [broken, env] = [change('broken'), { XDG_CACHE_HOME: temporaryFolder() }];
  const proposals = [call('Read', { file_path: 'value' }), propose('sh check'), propose('sh check', 'touch ~/ready')];
  const isAsked = (turn) => turn.task.includes('No test command');
  const scripts = {
    verifier: [confirm()],
    testRunner: (turn) => (isAsked(turn) ? proposals[turn.index] : call('TestSummary', {})),
  };
  const refuted = { reason: 'tests-broken', tests: { command: 'sh check', broken: [{ name: 'is sound' }] } };

  const first = await verified(broken, scripts, [], env);
  expect(first.result).toMatchObject(refuted);
  expect(first.result.tests.notices).toEqual([expect.stringContaining('test-runner agent chose')]);
  const [, read, tried] = first.model.turnsOf('testRunner');
  expect([read.last, tried.last]).toEqual([expect.stringContaining('sound'), expect.stringContaining('NOT-READY')]);

  const second = await verified(broken, scripts, [], env);
  expect(second.result).toMatchObject(refuted);
  expect(second.model.turnsOf('testRunner').filter(isAsked)).toEqual([]);
});

test('a command that reports no test is never accepted', async () => {
  const { result } = await verified(change('broken'), { verifier: [confirm()], testRunner: [propose('true')] });
  expect(result).toMatchObject({ verdict: 'INCONCLUSIVE', reasons: ['no-tests'], tests: { command: null } });
});

test("a summary in the first release's form, with a command and no setup, is accepted", async () => {
  const summary = call('TestSummary', { failures: [], command: 'touch ~/ready; sh check' });
  const { result } = await verified(change('broken'), { verifier: [confirm()], testRunner: [summary] });
  expect(result).toMatchObject({ reason: 'tests-broken', tests: { command: 'touch ~/ready; sh check' } });
});
