import { expect, test } from 'vitest';
import { quotedLike } from '../../../src/commands/init/quotes.ts';

const WRITTEN = `on:
  push:
    branches: ["main", "*"]

# Kept.
with:
  node-version: "20.x"
  python-version: "3.10" # Kept too.
`;

test.each([
  [[], '"'],
  [['cron: "0 0 * * *"'], '"'],
  [["versions: ['3.10']", "if: '!cancelled()'"], "'"],
])('beside %j, only the values that need quotes get %s', (own, quote) => {
  expect(quotedLike(own, WRITTEN)).toBe(WRITTEN.replace(/"(main|20\.x)"/g, '$1').replaceAll('"', quote));
});
