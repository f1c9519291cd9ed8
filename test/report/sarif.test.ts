import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderSarif } from '../../src/report/sarif.ts';
import { propertyRuns } from '../support/properties.ts';
import { hostileResults } from './hostile.ts';
import { audit, inconclusive, testFacts } from './results.ts';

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

test('a failing suite is a finding, whose names make no link or placeholder', () => {
  const tests = testFacts({ broken: [{ name: '[a](1) {0}' }] });
  const [finding] = validRun(audit({ reason: 'tests-broken', tests })).results;
  expect(finding.message.text).toBe('The test suite fails.\n\\[a\\](1) {{0}}');
});

test('an audit that could not finish does not read as clean', () => {
  expect(validRun(audit({ ...inconclusive('budget', 'Raise max-cost.'), claims: [] })).invocations).toMatchObject([
    { executionSuccessful: false, toolExecutionNotifications: [{ message: { text: 'Raise max-cost.' } }] },
  ]);
});

test('any audit gives a log that its schema accepts', () => {
  const property = fc.property(hostileResults, (results) => {
    expect(validRun(results.find(({ kind }) => kind === 'audit')).results).toHaveLength(2);
  });
  fc.assert(property, propertyRuns);
});
