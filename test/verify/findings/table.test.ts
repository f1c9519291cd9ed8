import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newStateOf } from '../../../src/verify/findings/table.ts';
import { propertyRuns } from '../../support/properties.ts';

const REGRESSION = { proof: 'probe', state: 'open', isRegression: true, promiseGone: false, ruling: { upheld: true } };
const UNMET = { ...REGRESSION, isRegression: false };
const CONTRADICTED = { ...UNMET, proof: 'quote' };
const REWRITTEN = { ...REGRESSION, proof: 'tests' };
const STILL_FAILS = { head: 'fails', failsOnBase: false, declaredBy: null };
const WRITER = { by: 'writer', reason: 'Zero is no longer valid.' };

describe('the first row that fits wins', () => {
  test.each([
    ['a writer accepted it, whatever else holds', { ...REGRESSION, head: 'passes', acceptedBy: WRITER }, 'intended'],
    ['a writer accepted its tests', { ...REWRITTEN, acceptedBy: WRITER }, 'intended'],
    ['its probe passes', { ...REGRESSION, head: 'passes' }, 'fixed'],
    ['its quoted code is gone', { ...CONTRADICTED, head: 'passes' }, 'fixed'],
    ['its promise is gone', { ...UNMET, promiseGone: true }, 'fixed'],
    ['a regression lost its promise', { ...REGRESSION, ...STILL_FAILS, promiseGone: true }, 'open'],
    ['base fails too', { ...REGRESSION, head: 'fails', failsOnBase: true, declaredBy: 'words' }, 'note'],
    ['base fails too, as it always did', { ...UNMET, ...STILL_FAILS, failsOnBase: true }, 'open'],
    ['new words declare it', { ...REGRESSION, ...STILL_FAILS, declaredBy: 'Zero is refused' }, 'intended'],
    ['new words declare what its tests show', { ...REWRITTEN, head: 'fails', declaredBy: 'It changed' }, 'intended'],
    ['its mended probe passes', { ...REGRESSION, ...STILL_FAILS, head: 'changed', secondLook: 'passes' }, 'fixed'],
    ['it is obsolete', { ...REGRESSION, ...STILL_FAILS, head: 'changed', secondLook: 'obsolete' }, 'fixed'],
    ['its mended probe fails', { ...REGRESSION, ...STILL_FAILS, head: 'changed', secondLook: 'fails' }, 'open'],
    ['it fails as before', { ...REGRESSION, ...STILL_FAILS, secondLook: 'obsolete' }, 'open'],
    ['it cannot be checked', { ...REGRESSION, head: 'unknown', failsOnBase: true }, 'open'],
    ['a fixed one fails again', { ...REGRESSION, ...STILL_FAILS, state: 'fixed' }, 'open'],
    ['its probe exits 0 unseen', { ...REGRESSION, ...STILL_FAILS, head: 'unseen', secondLook: 'fails' }, 'open'],
    ['nobody has ruled on it', { ...REGRESSION, ...STILL_FAILS, ruling: undefined }, 'unchallenged'],
    ['its first challenger overturned it', { ...REGRESSION, ruling: { upheld: false, reason: 'No.' } }, 'note'],
    ['a note passes on base again', { ...REGRESSION, ...STILL_FAILS, state: 'note' }, 'open'],
    ['the words that declared it are gone', { ...REGRESSION, ...STILL_FAILS, state: 'intended' }, 'open'],
  ])('%s', (_, observed, state) => {
    expect(newStateOf(observed)).toEqual({ state, resolution: expect.any(String) });
  });
});

/** The answers that the table asks for, in order. */
function asked(finding, answers) {
  const [observed, questions] = [{ ...finding }, []];
  for (let step = newStateOf(observed); 'needs' in step; step = newStateOf(observed)) {
    questions.push(step.needs);
    expect(answers).toHaveProperty(step.needs);
    observed[step.needs] = answers[step.needs];
  }
  return questions;
}

test('it asks for nothing that an earlier row makes needless', () => {
  const changed = { ...STILL_FAILS, head: 'changed', secondLook: 'fails' };
  expect(asked({ ...REGRESSION, acceptedBy: WRITER }, {})).toEqual([]);
  expect(asked(REGRESSION, { head: 'passes' })).toEqual(['head']);
  expect(asked(REGRESSION, { ...changed, failsOnBase: true })).toEqual(['head', 'failsOnBase']);
  expect(asked(UNMET, STILL_FAILS)).toEqual(['head', 'declaredBy']);
  expect(asked(REGRESSION, changed)).toEqual(['head', 'failsOnBase', 'declaredBy', 'secondLook']);
});

test('a regression that fails on head alone is open, unless a writer or a challenger says otherwise', () => {
  const observed = fc.record({
    proof: fc.constantFrom('probe', 'tests'),
    state: fc.constantFrom('open', 'fixed', 'intended', 'note'),
    promiseGone: fc.boolean(),
    head: fc.constantFrom('fails', 'changed'),
  });
  const property = fc.property(observed, (some) => {
    expect(newStateOf({ ...REGRESSION, ...STILL_FAILS, secondLook: 'fails', ...some }).state).toBe('open');
  });
  fc.assert(property, propertyRuns);
});
