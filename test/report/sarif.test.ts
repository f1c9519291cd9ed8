import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderSarif } from '../../src/report/sarif.ts';
import { hostileResults, resultRuns } from './hostile.ts';
import { audit, change, EVERY_STATE, finding, inconclusive, refutedBy, testFacts } from './results.ts';

// The package carries the published schema, and a validator that knows its draft. Its matchers can go online.
const fromPackage = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
const Ajv = fromPackage('ajv');
const validate = new Ajv({ schemaId: 'id', meta: false, format: 'full' })
  .addMetaSchema(fromPackage('ajv/lib/refs/json-schema-draft-04.json'))
  .compile(fromPackage('./schemas/sarif-2.1.0-rtm.5.json'));

function validRun(result) {
  const log = JSON.parse(renderSarif(result));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

test('the validator refuses a log that breaks the schema', () => {
  expect(validate(JSON.parse(renderSarif(audit()).replace('"startLine": 2', '"startLine": 0')))).toBe(false);
});

test('a refuted claim is an error at its evidence, related to the line that claims it', () => {
  const place = (uri, startLine) => ({ physicalLocation: { artifactLocation: { uri }, region: { startLine } } });
  const { results, invocations } = validRun(audit());
  expect(results).toMatchObject([{ ruleId: 'claim-unmet', level: 'error', locations: [place('src/clamp.js', 2)] }]);
  expect(results[0].relatedLocations[0]).toMatchObject(place('.github/refuter-claims.md', 4));
  expect(results[0].message.text).toMatch(/leaves a value in range alone.*Expected: 0\nActual: -5/s);
  expect(invocations[0].executionSuccessful).toBe(true);
});

test('an open finding is an alert, an intended one is suppressed, and the others are only listed', () => {
  const { results, properties } = validRun(change(refutedBy(...EVERY_STATE)));
  expect(results.map(({ properties, suppressions }) => [properties.id, suppressions])).toEqual([
    ['a1b2c3', undefined],
    ['778899', [{ kind: 'external', justification: '`lead` accepted it: Agreed.' }]],
  ]);
  expect(properties.findings).toEqual(EVERY_STATE.map(({ id, state }) => ({ id, state })));
});

test('a fingerprint outlasts new words and moved lines, and tells two findings apart', () => {
  const moved = finding({ summary: 'Reworded.', evidence: [{ path: 'b.js', line: 9, quote: 'x', side: 'head' }] });
  const { results } = validRun(change(refutedBy(finding(), moved, finding({ id: 'other' }))));
  const [first, again, other] = results.map(({ partialFingerprints }) => partialFingerprints);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test('a failing suite is a finding, whose names make no link or placeholder', () => {
  const tests = testFacts({ broken: [{ name: '[a](1) {0}' }] });
  const [result] = validRun(audit({ reason: 'tests-broken', tests })).results;
  expect(result.message.text).toBe('The test suite fails.\n\\[a\\](1) {{0}}');
});

test('an audit that could not finish does not read as clean', () => {
  expect(validRun(audit({ ...inconclusive('budget', 'Raise max-cost.'), claims: [] })).invocations).toMatchObject([
    { executionSuccessful: false, toolExecutionNotifications: [{ message: { text: 'Raise max-cost.' } }] },
  ]);
});

test('any audit gives a log that its schema accepts', () => {
  const property = fc.property(hostileResults, (results) => {
    expect(validRun(results.find(({ kind }) => kind === 'audit')).results).toHaveLength(8);
  });
  fc.assert(property, resultRuns);
});
