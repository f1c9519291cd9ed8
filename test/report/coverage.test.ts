import { expect, test } from 'vitest';
import { measuredBy } from '../../src/core/result/coverage.ts';
import { renderHtml } from '../../src/report/html.ts';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { renderTerminal } from '../../src/report/terminal.ts';
import { diffExcerpt } from '../../src/verify/save-diff.ts';
import { change, inconclusive, LINKS } from './results.ts';

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const SURVIVOR = { path: 'cart.js', line: 9, from: 'n > 9', to: 'n >= 9' };
const CART = { path: 'cart.js', byTests: range(5, 17), byProbes: [3], notRun: [4] };

function measured(files, mutants?, unmeasured = [], fields = {}) {
  const checks = { suite: { kind: 'intact' }, confirmation: null, problems: [], mutants };
  const all = { ...checks, measurement: { files, unmeasured } };
  return change({ checks: all, ...measuredBy(all), ...fields });
}

const added = (path, texts) => ({
  path,
  hunks: [{ lines: texts.map((text, index) => ({ sign: '+', text, line: index + 1 })) }],
});

function pageOf(result, files) {
  const diff = diffExcerpt(files, result.checks, (text) => text.replace('hunter2', '[secret]'));
  return renderHtml(result, { files: { probes: [], logs: [], outputs: new Map(), challengers: new Map(), diff } });
}

test('the comment and the terminal have one line of coverage and one of mutants', () => {
  const result = measured([CART], { tried: 7, survived: [SURVIVOR] });
  expect(renderMarkdown(result)).toContain(
    '**Coverage:** 14 of 15 changed statements ran, 1 of them only in probes; `cart.js:4` never ran.\n\n' +
      '**Mutants:** the tests caught 6 of 7 planted faults; they missed `cart.js:9` (`n > 9` → `n >= 9`).\n',
  );
  expect(renderTerminal(result, { color: false, out: 'out' })).toMatch(/^Coverage: 14 of 15.*\n\nMutants: .*6 of 7/m);
});

test('the comment names a few places, however many there are', () => {
  const survived = range(1, 7).map((line) => ({ ...SURVIVOR, line }));
  const file = { ...CART, notRun: range(20, 5019) };
  const comment = renderMarkdown(measured([file], { tried: 7, survived }, [{ path: 'a.kt', why: 'No grammar.' }]));
  expect(comment.match(/cart\.js:/g)).toHaveLength(5);
  expect(comment).toContain('`cart.js:22` and 4,997 more never ran; 1 file could not be measured.');
  expect(comment).toContain('and 5 more.');
});

test('a change with no statements says nothing of coverage', () => {
  expect(renderMarkdown(measured([]))).not.toMatch(/Coverage|Mutants/);
});

test('not-exercised has a headline, and a way past it', () => {
  const fields = inconclusive('not-exercised', 'Nothing ran the change.');
  const comment = renderMarkdown(measured([{ ...CART, byTests: [], byProbes: [] }], undefined, [], fields), {
    ...LINKS,
    pullNumber: 7,
  });
  expect(comment).toMatch(
    /INCONCLUSIVE: too little .* \(not-exercised\).*0 of 1 changed statement ran.*Suite.*override/s,
  );
});

test('the page marks each statement with a word, and has the survivor below its line', () => {
  const texts = range(1, 17).map((line) => `line ${line} <img src=x> hunter2`);
  const page = pageOf(measured([CART], { tried: 1, survived: [SURVIVOR] }), [added('cart.js', texts)]);
  const marks = [...page.matchAll(/<small>(\d+)<\/small><b>(.*?)<\/b>/g)].map(([, line, word]) => `${line} ${word}`);
  expect(marks.slice(1, 5)).toEqual(['2 ', '3 probes', '4 not run', '5 tests']);
  expect(page).toMatch(/line 9 [^\n]*\n<p class="notice"><b>Survived:<\/b>[^\n]*n &#62;= 9/);
  expect(page).not.toMatch(/<img|hunter2/);
});

test('the page of a huge diff is bounded, and keeps what did not run', () => {
  const file = { path: 'big.js', byTests: range(1, 49_999), byProbes: [], notRun: [50_000] };
  const page = pageOf(measured([file]), [added('big.js', Array(50_000).fill('x'.repeat(1000)))]);
  expect(page.length).toBeLessThan(1_000_000);
  expect(page).toContain('<small>50000</small><b>not run</b>');
  expect(page.match(/class="diff"/g)).toHaveLength(2);
  expect(page).toContain('48,000 lines left out');
});
