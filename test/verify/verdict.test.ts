import fc from 'fast-check';
import { expect, test } from 'vitest';
import { INCONCLUSIVE_REASONS } from '../../src/settings/reasons.ts';
import { decide, passes } from '../../src/verify/verdict.ts';
import { propertyRuns } from '../support/properties.ts';

const reason = fc.constantFrom(...INCONCLUSIVE_REASONS);
// Whatever a model writes, these words included, is only ever text.
const prose = fc.oneof(fc.string(), fc.constantFrom('CONFIRMED', 'verified', 'All tests pass.'));
const tagged = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const unfinished = tagged('unfinished', { problem: fc.record({ reason, message: prose }) });
const report = { summary: prose, evidence: fc.constant([]) };
const confirmed = tagged('confirmed', report);
const refutation = tagged('refuted', {
  ...report,
  reason: fc.constantFrom('regression', 'claim-unmet', 'contradicted'),
});
const upheld = tagged('upheld', { refutation });
const broken = tagged('broken', { summary: prose });

const findings = fc.record({
  suite: fc.oneof(tagged('intact'), tagged('off'), broken, unfinished),
  reviews: fc.array(fc.oneof(confirmed, confirmed, upheld, unfinished), { maxLength: 4 }),
  scope: fc.constantFrom('full', 'tests-only'),
});
const policy = fc.record({ failOn: fc.constantFrom('inconclusive', 'refuted', 'never'), tolerate: fc.array(reason) });
const holds = (...property) =>
  fc.assert(fc.property(...property), { ...propertyRuns, numRuns: 10 * propertyRuns.numRuns });

test('CONFIRMED exactly when every needed step finished and none found a fault', () => {
  holds(findings, ({ suite, reviews, scope }) => {
    const suiteIsGood = suite.kind === 'intact' || (suite.kind === 'off' && scope === 'full');
    const reviewsAreGood =
      reviews.every(({ kind }) => kind === 'confirmed') && (reviews.length > 0 || scope !== 'full');
    expect(decide({ suite, reviews, scope }).verdict === 'CONFIRMED').toBe(suiteIsGood && reviewsAreGood);
  });
});

test('nothing that a model says overrides a broken test', () => {
  holds(findings, broken, (found, suite) => {
    expect(decide({ ...found, suite })).toMatchObject({ verdict: 'REFUTED', reason: 'tests-broken' });
  });
});

test('REFUTED exactly when a test broke or a refutation was upheld', () => {
  holds(findings, (found) => {
    const hasFault = found.suite.kind === 'broken' || found.reviews.some(({ kind }) => kind === 'upheld');
    expect(decide(found).verdict === 'REFUTED').toBe(hasFault);
  });
});

test('the order in which reviews end changes neither the verdict nor its reasons', () => {
  holds(findings, (found) => {
    const [one, other] = [decide(found), decide({ ...found, reviews: found.reviews.toReversed() })];
    expect([one.verdict, new Set(one.reasons)]).toEqual([other.verdict, new Set(other.reasons)]);
  });
});

test('a step that did not finish is always listed, and blocks unless its reason is tolerated', () => {
  holds(findings, unfinished, policy, (found, step, { tolerate }) => {
    const judgement = decide({ ...found, reviews: [...found.reviews, step] });
    expect(judgement.problems).toContainEqual(step.problem);
    if (!tolerate.includes(step.problem.reason))
      expect(passes(judgement, { failOn: 'inconclusive', tolerate })).toBe(false);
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
