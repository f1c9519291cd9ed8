import fc from 'fast-check';
import { expect, test } from 'vitest';
import { INCONCLUSIVE_REASONS } from '../../src/core/reasons.ts';
import { blocks } from '../../src/core/result/finding-state.ts';
import { decide, passes } from '../../src/verify/verdict.ts';
import { propertyRuns } from '../support/properties.ts';

const reason = fc.constantFrom(...INCONCLUSIVE_REASONS);
// Whatever a model writes, these words included, is only ever text.
const prose = fc.oneof(fc.string(), fc.constantFrom('CONFIRMED', 'verified', 'All tests pass.'));
const tagged = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const problem = fc.record({ reason, message: prose });
const unfinished = tagged('unfinished', { problem });
const broken = tagged('broken', { summary: prose });
const finding = fc.record({
  id: fc.uuid(),
  state: fc.constantFrom('open', 'unchallenged', 'fixed', 'intended', 'note'),
  reason: fc.constantFrom('regression', 'claim-unmet', 'contradicted'),
  summary: prose,
  evidence: fc.constant([]),
  promise: prose,
  counterexample: fc.constant(null),
});

const checks = fc.record({
  suite: fc.oneof(tagged('intact'), tagged('off'), broken, unfinished),
  findings: fc.array(finding, { maxLength: 3 }),
  notes: fc.array(fc.record({ summary: prose }), { maxLength: 1 }),
  confirmation: fc.option(fc.record({ summary: prose, evidence: fc.constant([]) }), { freq: 2 }),
  problems: fc.oneof(fc.constant([]), fc.array(problem, { maxLength: 3 })),
  scope: fc.constantFrom('full', 'tests-only'),
});
const hasOpen = ({ findings }) => findings.some(({ state }) => state === 'open');
const policy = fc.record({ failOn: fc.constantFrom('inconclusive', 'refuted', 'never'), tolerate: fc.array(reason) });
const holds = (...property) =>
  fc.assert(fc.property(...property), { ...propertyRuns, numRuns: 10 * propertyRuns.numRuns });

test('CONFIRMED exactly when every needed step finished and no finding is open', () => {
  holds(checks, (checked) => {
    const { suite, findings, confirmation, problems, scope } = checked;
    const suiteIsGood = suite.kind === 'intact' || (suite.kind === 'off' && scope === 'full');
    const wasReviewed = scope !== 'full' || confirmation !== null || findings.length > 0;
    const isEarned = suiteIsGood && wasReviewed && problems.length === 0 && !findings.some(blocks);
    expect(decide(checked).verdict === 'CONFIRMED').toBe(isEarned);
  });
});

test('nothing that a model says overrides a broken test', () => {
  holds(checks, broken, (checked, suite) => {
    expect(decide({ ...checked, suite })).toMatchObject({ verdict: 'REFUTED', reason: 'tests-broken' });
  });
});

test('REFUTED exactly when a test broke or a finding is open, whatever a verifier now says', () => {
  holds(checks, (checked) => {
    expect(decide(checked).verdict === 'REFUTED').toBe(checked.suite.kind === 'broken' || hasOpen(checked));
  });
});

test('every finding is listed, and the result shows the first, which is open', () => {
  holds(checks.filter(hasOpen), (checked) => {
    const { findings, promise } = decide(checked);
    expect(new Set(findings)).toEqual(new Set(checked.findings));
    expect(findings[0]).toMatchObject({ state: 'open', promise });
  });
});

test('the order in which steps end changes neither the verdict nor its reasons', () => {
  holds(checks, (checked) => {
    const reversed = { ...checked, findings: checked.findings.toReversed(), problems: checked.problems.toReversed() };
    const [one, other] = [decide(checked), decide(reversed)];
    expect([one.verdict, new Set(one.reasons)]).toEqual([other.verdict, new Set(other.reasons)]);
  });
});

test('a step that did not finish is always listed, and blocks unless its reason is tolerated', () => {
  holds(checks, problem, policy, (checked, unsolved, { tolerate }) => {
    const decision = decide({ ...checked, problems: [...checked.problems, unsolved] });
    expect(decision.problems).toContainEqual(expect.objectContaining(unsolved));
    if (!tolerate.includes(unsolved.reason)) expect(passes(decision, { failOn: 'inconclusive', tolerate })).toBe(false);
  });
});

test('an earlier finding that could not be checked is never tolerated, even where another step has the same problem', () => {
  holds(checks, problem, policy, (checked, unsolved, gate) => {
    const problems = [unsolved, ...checked.problems, { ...unsolved, step: 'history' }];
    expect(passes(decide({ ...checked, problems }), gate)).toBe(gate.failOn === 'never');
  });
});

test('no run passes while a fault awaits its challenger, whatever is tolerated', () => {
  holds(checks, finding, policy, (checked, fault, gate) => {
    const findings = [...checked.findings, { ...fault, state: 'unchallenged' }];
    const decision = decide({ ...checked, findings });
    expect(decision.verdict).not.toBe('CONFIRMED');
    expect(passes(decision, { ...gate, tolerate: INCONCLUSIVE_REASONS })).toBe(gate.failOn === 'never');
  });
});

test.each([
  ['REFUTED', ['regression'], 'refuted', [], false],
  ['REFUTED', ['regression'], 'never', [], true],
  ['INCONCLUSIVE', ['budget'], 'refuted', [], true],
  ['INCONCLUSIVE', ['disputed'], 'inconclusive', ['disputed'], true],
  ['INCONCLUSIVE', ['no-tests', 'disputed'], 'inconclusive', ['disputed'], false],
])('%s %j under fail-on %s, tolerating %j, passes: %s', (verdict, reasons, failOn, tolerate, expected) => {
  expect(passes({ verdict, reasons }, { failOn, tolerate })).toBe(expected);
});
