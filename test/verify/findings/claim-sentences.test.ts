import { expect, test } from 'vitest';
import {
  newSentences,
  quotesNewWords,
  sentenceHashes,
  stillSays,
} from '../../../src/verify/findings/claim-sentences.ts';

const OLD = 'Simplify clamp\n\nResults are unchanged. It is faster.';
const seen = sentenceHashes(OLD);

test.each([
  'Simplify clamp.\n\nResults are unchanged. It is faster.',
  '## simplify `clamp`\r\n\r\n- It is  **faster**!\r\n- Results are unchanged\r\n---',
  'Simplify clamp',
])('marks, case, order and cuts make no new words: %j', (claim) => {
  expect(newSentences(claim, seen)).toEqual([]);
});

test('a sentence that is added or reworded is new, until it has been seen', () => {
  const claim = 'Simplify clamp\n\nResults are not unchanged. It is faster. Zero is refused.';
  expect(newSentences(claim, seen)).toEqual(['Results are not unchanged.', 'Zero is refused.']);
  expect(newSentences(`${OLD} Zero is refused.`, sentenceHashes(claim, seen))).toEqual([]);
});

test('a sign that alters the meaning is a word', () => {
  expect(newSentences('It gives -1 when n < 0.', sentenceHashes('It gives 1 when n < 0.'))).toHaveLength(1);
});

test.each([
  ['Zero is refused', true],
  ['It is faster. Zero is refused', true],
  ['Results are unchanged', false],
  ['are unchanged', false],
  ['Simplify clamp', false],
  ['Zero is allowed', false],
])('%j quotes new words: %s', (quote, isNew) => {
  const claim = 'Simplify clamp again\n\nResults are unchanged. It is faster. Zero is refused from now on.';
  expect(quotesNewWords(quote, claim, seen)).toBe(isNew);
});

test('a promise outlasts its punctuation, and not its words', () => {
  expect(stillSays('Results, are (unchanged)!', 'results are unchanged')).toBe(true);
  expect(stillSays('Results are mostly unchanged', 'results are unchanged')).toBe(false);
});
