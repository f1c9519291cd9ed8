import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../../src/core/errors.ts';
import { parseClaims } from '../../../src/verify/change/standing-claims.ts';
import { hostileText } from '../../report/hostile.ts';
import { propertyRuns } from '../../support/properties.ts';

const claims = (text) => parseClaims(text, 'claims.md').map(({ claim }) => claim);

test.each([
  ['dashes', '- One holds\n- Two holds\n'],
  ['mixed marks', '* One holds\n+ Two holds'],
  ['numbers', '1. One holds\n1) Two holds'],
  ['checkboxes', '- [ ] One holds\n- [x] Two holds\n- [ ]'],
  ['headings and prose', '# Claims\nWe say:\n- One holds\n\n## More\n\nText.\n\n- Two holds\n\nThe end.'],
  ['wrapped lines', '- One\n  holds\n- Two\nholds'],
  ['a Windows editor', '\ufeff- One holds  \r\n\r\n-\tTwo holds\t\r\n'],
  ['an indented list', 'Claims:\n\n    - One holds\n    - Two holds'],
  ['pasted bullets', '• One holds\n–\u00a0Two holds'],
  ['no space after the mark', '-One holds\n2.Two holds'],
  ['a non-breaking space', '-\u00a0One holds\n*\u00a0Two holds'],
  ['front matter', '---\nowners:\n- platform\n---\n- One holds\n- Two holds'],
  ['rules', '---\n- One holds\n---\n* * *\n- Two holds'],
  ['comments', '<!--\n- Retired\n-->\n- One holds <!-- why -->\n<!-- - Old -->\n- Two holds'],
  ['a struck-out claim', '- One holds\n- ~~Retired~~\n- Two holds'],
  ['examples in code and quotes', '```\n- Example\n```\n> - Quoted\n\n- One holds\n- Two holds'],
  ['colours pasted from a terminal', '- One holds\n\x1b[32m- Two holds\x1b[0m'],
  ['a claim after a comment', '- <!-- new --> One holds\n- Two holds\n- [x] ~~Retired~~'],
  ['a fold', '<details>\n- One holds\n- Two holds\n</details>'],
  ['an empty item and a repeat', '- One holds\n-\n- Two holds\n- One holds'],
])('reads a list with %s', (_, text) => {
  expect(claims(text)).toEqual(['One holds', 'Two holds']);
});

test('what is nested under an item belongs to its claim', () => {
  const text =
    '- Routes check roles:\n  - admin\n  - `<!-- user -->`\n\n  As in:\n  ```js\n  check(role);\n  ```\n- Next';
  expect(claims(text)).toEqual([
    'Routes check roles:\n- admin\n- `<!-- user -->`\nAs in:\n```\ncheck(role);\n```',
    'Next',
  ]);
});

test.each([
  ['in its words', '- It escapes <!-- in names\n- Next <!-- why -->', 'It escapes <!-- in names'],
  ['in its code', '- It strips:\n  ```\n  <!--\n  ```\n- Next', 'It strips:\n```\n<!--\n```'],
])('a claim with a comment opener %s hides no later claim', (_, text, first) => {
  expect(claims(text)).toEqual([first, 'Next']);
});

test('a wrapped line that starts with a flag or a figure is no new claim', () => {
  expect(claims('- It takes\n  --force or\n  -f, and\n  -5 or\n  1.5 as well\n  22.x too')).toEqual([
    'It takes --force or -f, and -5 or 1.5 as well 22.x too',
  ]);
});

test.each(['', 'Every route checks the role.'])('a file with no list holds no claims: %j', (text) => {
  expect(claims(text)).toEqual([]);
});

test.each([
  [Array.from({ length: 1001 }, (_, index) => `- Claim ${index}`).join('\n'), /1001 claims, and an audit takes 1000/],
  ['- a\n'.repeat(300_000), /larger than 256 KB/],
])('refuses a file that it cannot use, and says why: %#', (text, message) => {
  expect(() => claims(text)).toThrow(message);
});

test('finds each claim at its own line, however the list is laid out', () => {
  const item = fc.record({
    before: fc.constantFrom('', '\n', '\n## Area\n', '\nSome prose.\n\n', '<!--\n- no\n-->\n'),
    mark: fc.constantFrom('- ', '* ', '+ ', '1. ', '- [x] ', '• ', '-\t'),
    gap: fc.constantFrom(' ', '  ', '\n    ', ' \n'),
  });
  const property = fc.property(fc.array(item, { minLength: 1 }), fc.constantFrom('\n', '\r\n', '\r'), (items, eol) => {
    const text = items.map(({ before, mark, gap }, index) => `${before}${mark}Claim${index}${gap}holds\n`).join('');
    const lineOf = (index) => text.split('\n').findIndex((line) => line.includes(`Claim${index}`)) + 1;
    expect(parseClaims(text.replaceAll('\n', eol), 'c.md')).toEqual(
      items.map((_, index) => ({ claim: `Claim${index} holds`, source: { path: 'c.md', line: lineOf(index) } })),
    );
  });
  fc.assert(property, propertyRuns);
});

test('any text gives claims or a usage error', () => {
  const property = fc.property(hostileText, (text) => {
    try {
      expect(claims(text)).not.toContain('');
    } catch (error) {
      expect(error).toBeInstanceOf(UsageError);
    }
  });
  fc.assert(property, propertyRuns);
});
