import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { waitBeforeRetry } from '../../src/github/client.ts';
import { parseCommand } from '../../src/github/event.ts';
import { closedIssueNumbers } from '../../src/github/pull-request.ts';
import { remoteFor } from '../../src/github/revisions.ts';
import { findingsNamedIn, fitDescription, withOpenFindings } from '../../src/github/statuses.ts';
import { propertyRuns } from '../support/properties.ts';

const SHA = 'ab12'.repeat(10);
const anyText = fc.string({ unit: 'binary', maxLength: 400, size: 'max' });
const holds = (...parts) => fc.assert(fc.property(...parts), propertyRuns);

describe('commands', () => {
  test.each([
    ['/refuter verify', { kind: 'verify' }],
    ['\ufeff /Refuter  Verify \r\nplease', { kind: 'verify' }],
    [`/refuter override \`${SHA.toUpperCase()}\` An outage`, { kind: 'override', commit: SHA, reason: 'An outage' }],
    ['/refuter intended `AB12CD34` Zero is gone', { kind: 'intended', finding: 'ab12cd34', reason: 'Zero is gone' }],
    ['/refuter @agent-sec:review Read\r\nit all', { kind: 'agent', agent: 'sec:review', task: 'Read\nit all' }],
  ])('reads %j', (comment, command) => expect(parseCommand(comment)).toEqual(command));

  test.each(['', 'Try /refuter verify', '> /refuter verify', '`/refuter verify`', '/refuters verify'])(
    'finds none in %j',
    (comment) => expect(parseCommand(comment)).toBeNull(),
  );

  test.each([
    '',
    'verfy',
    'override ab12ab1 short',
    `override ${SHA}`,
    `override ${SHA}0 long`,
    'intended',
    'intended ab12cd34',
    '@agent-x',
    '@agent- a',
  ])('has advice for /refuter %s', (words) => expect(parseCommand(`/refuter ${words}`).kind).toBe('mistake'));

  test('an override always has a full commit id and a reason', () =>
    holds(fc.constantFrom(SHA, SHA.slice(1), ''), fc.constantFrom(' ', '\n', ''), anyText, (commit, gap, rest) => {
      const command = parseCommand(`/refuter override ${commit}${gap}${rest}`);
      if (command.kind !== 'mistake') expect(`${command.commit} ${command.reason}`).toMatch(/^[0-9a-f]{40} \S/);
    }));
});

describe('closed issues', () => {
  test.each([
    ['Fixes #1, closes: #2 and RESOLVED acme/Widgets#3. Fixes #1', [1, 2, 3]],
    ['fix https://github.com/acme/widgets/issues/4\r\n', [4]],
    ['See #1. Prefixes #2. Fixes other/secret#3. Fixes https://github.com/other/secret/issues/4', []],
    ['<!-- Fixes #1 -->\n`fixes #2`\n```\nfixes #3\n```\nFixes #4\n\n    fixes #5\n\n~~~\nfixes #6', [4]],
    ['<details>\nFixes #1\n</details>\n\n**Closes** #2, fixes <https://github.com/acme/widgets/issues/3>', [1, 2, 3]],
  ])('in %j', (body, numbers) => expect(closedIssueNumbers(body, 'acme/widgets')).toEqual(numbers));

  test('are the first ten, each once', () =>
    holds(fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 40 }), (numbers) => {
      const body = numbers.map((number) => `Fixes #${number}`).join('\n');
      expect(closedIssueNumbers(body, 'a/b')).toEqual([...new Set(numbers)].slice(0, 10));
    }));
});

test('a status names its findings within the limit, and they are read back', () =>
  holds(
    anyText,
    fc.uniqueArray(fc.stringMatching(/^[0-9a-f]{8}$/), { minLength: 1, maxLength: 30, size: 'max' }),
    (text, ids) => {
      const { description } = withOpenFindings({ state: 'failure', description: text }, 123_456, ids);
      expect(findingsNamedIn(fitDescription(description), 123_456)).toEqual(ids.slice(0, 10));
      expect(findingsNamedIn(description, 123)).toEqual([]);
    },
  ));

test("a status's description is one that GitHub takes", () =>
  holds(anyText, (text) => /^[^\n\ud800-\udfff]{0,140}$/.test(fitDescription(text))));

test.each([
  ['https://github.com/acme/widgets.git', { url: 'https://github.com/acme/widgets.git', token: 't' }],
  ['git@github.com:acme/widgets.git', { url: 'https://github.com/acme/widgets', token: 't' }],
  [null, { url: 'https://github.com/acme/widgets', token: 't' }],
  ['https://github.com.example.com/acme/widgets', { url: 'https://github.com.example.com/acme/widgets' }],
  ['http://github.com/acme/widgets', { url: 'http://github.com/acme/widgets' }],
  ['/srv/widgets', { url: '/srv/widgets' }],
  ['file:///srv/widgets', { url: 'file:///srv/widgets' }],
])('with the origin %s, the token goes only to GitHub', (origin, remote) =>
  expect(remoteFor(origin, 'https://github.com/acme/widgets', 't')).toEqual(remote),
);

test.each([
  [403, '', { 'retry-after': '7' }, 0, 7000],
  [403, 'You have exceeded a secondary rate limit', {}, 0, 60_000],
  [429, '', {}, 1, 120_000],
  [403, '', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '130' }, 0, 31_000],
  [403, 'API rate limit exceeded', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '3000' }, 0, null],
  [403, 'Resource not accessible by integration', {}, 0, null],
  [502, '', {}, 2, 4000],
  [502, '', {}, 3, null],
  [422, '', {}, 0, null],
])('after %i %s %j and %i retries, the wait is %s', (status, message, headers, retries, wait) =>
  expect(waitBeforeRetry({ status, message, response: { headers } }, retries, 100_000)).toBe(wait),
);
