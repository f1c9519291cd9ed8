import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { inertLine, visible } from '../../src/report/inert.ts';
import { inertMarkdown, renderMarkdown } from '../../src/report/markdown.ts';
import { propertyRuns } from '../support/properties.ts';
import { hostileText, LIVE_IN_RAW_TEXT } from './hostile.ts';
import { change, findingWith, refutedBy, testFacts } from './results.ts';

const parser = new MarkdownIt({ html: true });
const shown = (markdown) =>
  parser.utils.unescapeAll(
    parser
      .render(markdown)
      .replace(/<[^>]*>/g, '')
      .replaceAll('\\', '\\\\'),
  );

test.each([
  'caps at the top',
  'parses a.b_c',
  'tests/test_api.py::test_get (case 2) fails: "50%" of 1/2, a + b = c!',
  'The budget of $2.00 ran out, after $1.50.',
  'Raise `max-cost`, or call `f(a[0], *b)`.',
  'x < 0 && y >= 1',
  'It is a || b, or n * 2 (or so).',
  "merge({ query: { page: '1' } }, { query: parse('a=1') }) loses it.",
  'It gives [1, 2, 3], not { a: 1 }.',
  'so a[0] + b[1] * c[2] = 7',
  'größer als 日本語 👩‍💻 ⚠️ می‌خواهم',
])('leaves ordinary prose as it is: %s', (text) => {
  expect(inertMarkdown(text)).toBe(text);
  expect(inertLine(text)).toBe(text);
});

test.each([
  ['thanks @octocat, see #12.', 'thanks `@octocat`, see `#12`.'],
  ['![a](https://x.example/a.png)', '`![a](https://x.example/a.png)`'],
  ['an <img> and __init__', 'an `<img>` and `__init__`'],
  ['a stray ` tick', 'a stray `` ` `` tick'],
  ['- item\n# title', '\\- item `#` title'],
  ['[x] done, as [a](b) says', '\\[x] done, as `[a](b)` says'],
  ['a remark (see #12 for more) stays prose', 'a remark (see `#12` for more) stays prose'],
  ['* item', '`*` item'],
  ['1. first', '1\\. first'],
  ['`<!-- refuter -->`', '`<! -- refuter -->`'],
])('sets what GitHub would act on as code: %j', (text, expected) => {
  expect(inertMarkdown(text)).toBe(expected);
});

test.each([
  ['  ::error::x', '  : :error::x'],
  ['a\n::error::x ##[group]', 'a ::error::x ## [group]'],
  ['\x1b[1;31mred\x1b[0m \x1b[2J\r', 'red \\u000d'],
  ['#\x1b[0m#[error]', '## [error]'],
  ['a\u202eb\u{e0041}', 'a\\u202eb\\u{e0041}'],
])('defuses a line for the log: %j', (text, expected) => {
  expect(inertLine(text)).toBe(expected);
});

test('a line is one line, with no command or escape, and defusing it again changes nothing', () => {
  const property = fc.property(hostileText, (text) => {
    const line = inertLine(text);
    expect(line).not.toMatch(LIVE_IN_RAW_TEXT);
    expect(line).not.toContain('\n');
    expect(inertLine(line)).toBe(line);
  });
  fc.assert(property, propertyRuns);
});

test('prose and code lose no character but spaces and backticks', () => {
  const essence = (text) => text.replace(/[\s`]/g, '');
  const property = fc.property(hostileText, (text) => {
    expect(essence(shown(inertMarkdown(text)))).toBe(essence(inertLine(text)));
    const comment = renderMarkdown(change({ tests: testFacts({ removed: [{ name: text.slice(0, 200) }] }) }));
    expect(essence(shown(comment))).toContain(essence(`(1):${inertLine(text.slice(0, 200))}Refuter`));
  });
  fc.assert(property, propertyRuns);
});

test('a block can be copied out as it went in, even when it holds the marker or a command', () => {
  const property = fc.property(hostileText, (text) => {
    const content = `start\n${text}\nend`;
    const block = renderMarkdown(change(refutedBy(findingWith({ files: [{ path: 'a', content }] }))));
    expect(block).not.toMatch(LIVE_IN_RAW_TEXT);
    expect(shown(block)).toContain(`\n${visible(content)}\n`);
  });
  fc.assert(property, propertyRuns);
});
