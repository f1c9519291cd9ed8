import { describe, expect, test } from 'vitest';
import { testFindingId } from '../../../src/core/result/finding-id.ts';
import { Ledger } from '../../../src/verify/findings/ledger.ts';
import { faultOf } from '../../../src/verify/findings/tests-proof.ts';
import { mendProbe, ruleOnNewWords } from '../../../src/verify/roles/second-look.ts';
import { commitTrees } from '../../../src/verify/run/target.ts';
import { addCounterexamples, challengeTests } from '../../../src/verify/test-findings.ts';
import { call, httpError } from '../../stand-ins/model.ts';
import { inRun } from '../../support/in-run.ts';
import { CLAMP, PROJECT, QUOTE, sampleChange, ZERO_PROBE } from '../../support/sample-project.ts';
import { confirm, probe, refute, rule } from '../../support/scripted.ts';

const DECLARED = { upheld: false, reason: 'It is declared.', declaredBy: 'Zero now counts as missing' };

describe("the suite's questions", () => {
  const file = 'test/clamp.test.js';
  const rewriting = () =>
    sampleChange({ 'src/clamp.js': CLAMP.broken, [file]: PROJECT[file].replace('9), 9)', '9), 12)') });
  const question = (key, more = {}) => ({
    ...{ kind: 'rewritten', key, project: '.', details: `DETAILS-${key}`, rerun: null },
    tests: [{ name: 'caps at the top', file, message: '12 !== 9' }],
    ...more,
  });
  const ruled = (challenger, questions) =>
    inRun(rewriting(), { challenger }, (run, agents, change) => rulingsOn(questions, run, agents, change));

  async function rulingsOn(questions, run, agents, change) {
    const ledger = new Ledger({ findings: [], accepted: {} }, change.claim);
    await ledger.record(await Promise.all(questions.map((asked) => faultOf(asked, commitTrees(run).base))));
    await challengeTests(agents, ledger, questions, change.subject);
    await addCounterexamples(await run.ready, commitTrees(run).base, ledger, questions);
    return questions.map(({ key }) => ledger.get(testFindingId(key)));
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
    const questions = ['npm test', 'exit 1'].map((command) => question(command, { tests, rerun: oldTests(command) }));
    const { outcome } = await ruled([rule(true)], questions);
    expect(outcome.map((finding) => finding.counterexample)).toMatchObject([oldTests('npm test'), null]);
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
  const asked = async (source, scripts, ask, last) => {
    const work = async (_run, agents, change) => ask(agents, await change.subject(), finding, last);
    return (await inRun(sampleChange({ 'src/clamp.js': source }), scripts, work)).outcome;
  };

  test.each([
    [call('Ruling', DECLARED), false],
    [rule(false), true],
  ])('is overturned for new words only by a challenger that quotes them (%#)', async (reply, upheld) => {
    const outcome = await asked(CLAMP.subtle, { challenger: [reply] }, ruleOnNewWords, DECLARED.declaredBy);
    expect(outcome.upheld).toBe(upheld);
  });

  const renamed = (source) => source.replace('clamp', 'limit');
  const mended = probe({
    files: [{ path: 'probe.js', content: ZERO_PROBE.files[0].content.replace('{ clamp', '{ limit as clamp') }],
  });
  const evidence = [{ ...QUOTE, quote: renamed(QUOTE.quote) }];

  test.each([
    ['mended', CLAMP.subtle, [mended, refute({ evidence })], true],
    ['stands', CLAMP.subtle, [mended, refute({ evidence })], false],
    [
      'passes',
      CLAMP.sound,
      [mended, confirm({ findings: [{ summary: 'It passes.', evidence, probe: 'probe-1' }] })],
      false,
    ],
    [
      'Unfinished',
      CLAMP.subtle,
      [mended, confirm({ findings: [{ summary: 'It passes.', evidence, probe: 'probe-1' }] })],
      false,
    ],
    ['obsolete', CLAMP.sound, [confirm({ evidence })], false],
    ['stands', CLAMP.subtle, [confirm({ evidence })], true],
  ])('whose function was renamed ends as %s (%#)', async (kind, source, verifier, upheld) => {
    const now = { outcome: 'fails', run: { exitCode: 1, output: 'SyntaxError' } };
    const mend = (...given) => mendProbe(...given).catch((error) => ({ kind: error.name }));
    const outcome = await asked(renamed(source), { verifier, challenger: [rule(upheld)] }, mend, now);
    expect(outcome.kind).toBe(kind);
  });
});
