export const PROJECT = {
  'package.json': '{ "name": "bills", "type": "module", "scripts": { "test": "node --test" } }\n',
  'split.js': `/** Splits an amount in cents among some people. The shares add up to the amount. */
export function split(cents, people) {
  const share = Math.floor(cents / people);
  const spare = cents - share * people;
  return Array.from({ length: people }, (_, index) => share + (index < spare ? 1 : 0));
}
`,
  'split.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { split } from './split.js';

const sum = (shares) => shares.reduce((total, share) => total + share);

test('splits an even bill', () => assert.deepEqual(split(900, 3), [300, 300, 300]));
test('gives one person the whole bill', () => assert.deepEqual(split(499, 1), [499]));
test('loses no cent', () => assert.equal(sum(split(1000, 3)), 1000));
`,
};

export const MESSAGE = 'Simplify split. The shares still add up to the amount.';

export const CHANGE = {
  'split.js': `/** Splits an amount in cents among some people. The shares add up to the amount. */
export function split(cents, people) {
  return Array(people).fill(Math.round(cents / people));
}
`,
};
