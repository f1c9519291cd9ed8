import { beforeAll, describe, expect, test } from 'vitest';
import { testFindingId } from '../../../src/core/result/finding-id.ts';
import { Ledger } from '../../../src/verify/findings/ledger.ts';
import { faultOf } from '../../../src/verify/findings/tests-proof.ts';
import { mendProbe, ruleOnNewWords } from '../../../src/verify/roles/second-look.ts';
import { commitTrees } from '../../../src/verify/run/target.ts';
import { addCounterexamples, challengeTests } from '../../../src/verify/test-findings.ts';
import { call, httpError } from '../../stand-ins/model.ts';
import { agentsOn, openRun } from '../../support/in-run.ts';
import { CLAMP, PROJECT, QUOTE, SHELL_TESTS, sampleChange, ZERO_PROBE } from '../../support/sample-project.ts';
import { confirm, refute, rule, scriptedModel, shellProbe } from '../../support/scripted.ts';

const DECLARED = { upheld: false, reason: 'It is declared.', declaredBy: 'Zero now counts as missing' };

describe("the suite's questions", () => {
  const file = 'test/clamp.test.js';
  let opened;
  beforeAll(async () => {
    const rewritten = PROJECT[file].replace('9), 9)', '9), 12)');
    opened = await openRun(sampleChange({ 'src/clamp.js': CLAMP.broken, [file]: rewritten }), {
      testCommand: undefined,
    });
  });

  const question = (key, more = {}) => ({
    ...{ kind: 'rewritten', key, project: '.', details: `DETAILS-${key}`, rerun: null },
    tests: [{ name: 'caps at the top', file, message: '12 !== 9' }],
    ...more,
  });

  async function ruled(challenger, questions) {
    const { run, change } = opened;
    const model = await scriptedModel({ challenger });
    const ledger = new Ledger({ findings: [], accepted: {} }, change.claim);
    await ledger.record(await Promise.all(questions.map((asked) => faultOf(asked, commitTrees(run).base))));
    await challengeTests(await agentsOn(model, run), ledger, questions, change.subject);
    await addCounterexamples(await run.ready, commitTrees(run).base, ledger, questions);
    return { model, outcome: questions.map(({ key }) => ledger.get(testFindingId(key))) };
  }

  const oldTests = (command) => ({
    files: [file, 'test/other.txt'].map((path) => ({ path, content: PROJECT[file] })),
    command,
  });

  test("that are upheld are findings, with base's test file alone as the counterexample", async () => {
    const { outcome, model } = await ruled([rule(true)], [question('a', { rerun: oldTests('exit 1') })]);
    expect(outcome[0]).toMatchObject({
      ...{ id: testFindingId('a'), reason: 'regression', tests: { key: 'a', names: ['caps at the top'] } },
      summary: expect.stringContaining('"caps at the top"'),
      evidence: [{ path: file, line: 6, side: 'base' }],
      counterexample: {
        ...{ files: [{ path: file }], command: `node --test ./${file}`, failedTests: [{ name: 'caps at the top' }] },
        ...{ base: { exitCode: 0 }, head: { exitCode: 1, output: 'caps at the top: 12 !== 9' } },
      },
    });
    expect(model.requests[0].task).toMatch(/never returns NaN.*\+ {2}return Math.max.*12 !== 9.*DETAILS-/s);
  });

  test('have the whole command where no file is known, and no counterexample if that fails on base too', async () => {
    const tests = [{ name: 'caps at the top' }];
    const questions = [SHELL_TESTS, 'exit 1'].map((command) => question(command, { tests, rerun: oldTests(command) }));
    const { outcome } = await ruled([rule(true)], questions);
    expect(outcome.map((finding) => finding.counterexample)).toMatchObject([oldTests(SHELL_TESTS), null]);
  });

  test('get a challenger each while they are few, and one failure spoils no other', async () => {
    const replies = { a: rule(false), b: call('Ruling', DECLARED), c: httpError(400) };
    const challenger = ({ task }) => replies[task.match(/DETAILS-(\w)/)[1]];
    const { outcome } = await ruled(
      challenger,
      Object.keys(replies).map((key) => question(key)),
    );
    expect(outcome).toMatchObject([
      { state: 'note', ruling: { upheld: false } },
      { state: 'intended', ruling: DECLARED },
      { state: 'unchallenged' },
    ]);
  });

  test('share five challengers when there are forty, and are still ruled on one by one', async () => {
    const tests = Array.from({ length: 5 }, (_, index) => ({ name: `case ${index}`, message: 'x'.repeat(300) }));
    const questions = Array.from({ length: 40 }, (_, index) =>
      question(`${index}`, { tests, details: 'y'.repeat(9000) }),
    );
    questions[10].details = 'UNDECLARED';
    const except = [{ question: 3, upheld: true, reason: 'Not this one.' }];
    const challenger = ({ task }) => call('Ruling', { ...DECLARED, ...(task.includes('UNDECLARED') && { except }) });
    const { outcome, model } = await ruled(challenger, questions);
    expect(outcome.flatMap(({ state, tests }) => (state === 'intended' ? [] : tests.key))).toEqual(['10']);
    expect(model.requests).toHaveLength(5);
    expect(Math.max(...model.requests.map(({ task }) => task.length))).toBeLessThan(50_000);
  });
});

describe('an earlier finding', () => {
  const head = { exitCode: 1, output: '-5 !== 0' };
  const counterexample = { ...ZERO_PROBE, base: { exitCode: 0, output: '' }, head };
  const finding = {
    id: 'a1',
    state: 'open',
    reason: 'regression',
    summary: 'Zero is lost.',
    evidence: [],
    counterexample,
  };
  const renamed = (source) => source.replace('clamp', 'limit');
  const opened = {};
  beforeAll(async () => {
    for (const name of ['subtle', 'sound'])
      opened[name] = await openRun(sampleChange({ 'src/clamp.js': renamed(CLAMP[name]) }));
  });

  async function asked({ run, change }, scripts, ask, last) {
    return ask(await agentsOn(await scriptedModel(scripts), run), await change.subject(), finding, last);
  }

  test.each([
    [call('Ruling', DECLARED), false],
    [rule(false), true],
  ])('is overturned for new words only by a challenger that quotes them (%#)', async (reply, upheld) => {
    const outcome = await asked(opened.subtle, { challenger: [reply] }, ruleOnNewWords, DECLARED.declaredBy);
    expect(outcome.upheld).toBe(upheld);
  });

  const evidence = [{ ...QUOTE, quote: renamed(QUOTE.quote) }];
  const stillFails = [shellProbe(), refute({ evidence })];
  const nowPasses = [shellProbe(), confirm({ findings: [{ summary: 'It passes.', evidence, probe: 'probe-1' }] })];

  test.each([
    ['mended', 'subtle', stillFails, true],
    ['stands', 'subtle', stillFails, false],
    ['passes', 'sound', nowPasses, false],
    ['Unfinished', 'subtle', nowPasses, false],
    ['obsolete', 'sound', [confirm({ evidence })], false],
    ['stands', 'subtle', [confirm({ evidence })], true],
  ])('whose function was renamed ends as %s (%#)', async (kind, version, verifier, upheld) => {
    const now = { outcome: 'fails', run: { exitCode: 1, output: 'SyntaxError' } };
    const mend = (...given) => mendProbe(...given).catch((error) => ({ kind: error.name }));
    const outcome = await asked(opened[version], { verifier, challenger: [rule(upheld)] }, mend, now);
    expect(outcome.kind).toBe(kind);
  });
});
