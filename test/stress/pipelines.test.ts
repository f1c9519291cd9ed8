/** STRESS_RUNS pipelines, with seeds counted up from STRESS_SEED. A seed fixes the faults, but not their timing. */
import { afterAll, expect, test } from 'vitest';
import { watchDescendants } from '../support/descendants.ts';
import { fingerprint } from '../support/repository.ts';
import { runPipeline } from './pipeline.ts';
import { describeScenario, scenarioOf, seeds } from './scenario.ts';

const TRUE_REASON = { sound: 'verified', subtle: 'regression', broken: 'tests-broken' };

const verdictIn = (comment) => comment.match(/^### \S+ ([A-Z]+):/m)[1];

const tally = {};
afterAll(() => console.table(Object.fromEntries(Object.entries(tally).sort())));

for (const seed of seeds([1, 2, 4, 5])) {
  const scenario = scenarioOf(seed);
  test(`seed ${seed}: ${describeScenario(scenario)}`, async ({ onTestFailed }) => {
    const descendants = watchDescendants();
    const run = await runPipeline(scenario, seed);
    onTestFailed(() => console.log(run.log));
    const outcome = run.status === null ? 'killed' : `${run.outputs.verdict} ${run.outputs.reason}`;
    tally[outcome] = (tally[outcome] ?? 0) + 1;

    expect(run.leaks).toEqual([]);
    expectEarnedVerdict(scenario, run);
    expectOrderlyEnd(scenario, run);
    await expect.poll(descendants, { timeout: 20_000 }).toEqual([]);
    if (run.wasSignalled && run.leftovers().length > 0) await run.runAgain();
    expect(run.leftovers()).toEqual([]);
    expect(fingerprint(run.workspace)).toEqual(run.checkoutBefore);
  });
}

function expectEarnedVerdict({ event, change, model, sandbox, github }, run) {
  // A queue runs only the suite, which cannot see the subtle change.
  const isQueue = event === 'queue';
  const trueReason = isQueue && change === 'subtle' ? 'verified' : TRUE_REASON[change];
  const signsOfAPass = Object.entries({
    'exit status': run.status === 0,
    status: run.states.includes('success'),
    comment: run.comments.map(verdictIn).includes('CONFIRMED'),
    output: run.outputs.verdict === 'CONFIRMED',
    'result.json': /"passed": ?true/.test(run.stored),
  }).flatMap(([sign, isShown]) => (isShown ? sign : []));
  if (trueReason !== 'verified' || !(isQueue || run.wasConfirmed)) expect(signsOfAPass).toEqual([]);
  if (run.status === 0)
    expect(run.result.tests).toMatchObject({ total: 5, broken: [], preexisting: [{ name: 'is known to fail' }] });
  if (run.outputs.verdict === 'REFUTED') expect(run.outputs.reason).toBe(trueReason);

  // A broken test needs no model. GitHub's faults give no other verdict, but may leave a pass unproven.
  const isUndisturbed = !run.wasSignalled && !sandbox && (!model || isQueue || change === 'broken');
  if (isUndisturbed) expect(github && !isQueue ? [trueReason, 'error'] : [trueReason]).toContain(run.outputs.reason);
}

function expectOrderlyEnd({ event, github, kill }, run) {
  expect(run.comments.length).toBeLessThanOrEqual(1);
  expect(run.log).not.toMatch(/^\s+at |Refuter failed/m);
  if (run.status === null) {
    // A signal that can be caught may end the action only before it has begun, or once it has done all.
    if (kill.signal !== 'SIGKILL' && !github) expect(run.states.at(-1)).not.toBe('pending');
    return;
  }
  expect(run.status).toBe(run.outputs.verdict === 'CONFIRMED' ? 0 : 1);
  if (github) return;
  const state = { CONFIRMED: 'success', REFUTED: 'failure', INCONCLUSIVE: 'error' }[run.outputs.verdict];
  expect(run.states).toEqual(['pending', state]);
  expect(run.comments.map(verdictIn)).toEqual(event === 'queue' ? [] : [run.outputs.verdict]);
}
