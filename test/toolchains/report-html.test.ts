/** report.html, opened from disk in the Chromium on PATH. */
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { saveOutput } from '../../src/output/save.ts';
import { EVERYTHING_HOSTILE, resultsWith } from '../report/hostile.ts';
import { audit, change, HEAD, LINKS, REFUTED, testFacts, usage } from '../report/results.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';

let browser: Browser;
beforeAll(async () => {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  // No name resolves, so the browser's own background services reach nothing either.
  browser = await chromium.launch({ executablePath, args: ['--host-resolver-rules=MAP * ~NOTFOUND'] });
});
afterAll(() => browser?.close());

/** One Read for each of the outputs, between a task and a last word. */
function transcript(outputs, words = 'Nothing more to read.') {
  const entries = [
    { type: 'start', schema: 1, agent: 'agent', model: 'model', tools: ['Read'], system: 'You refute claims.' },
    { type: 'user', content: 'Refute this.' },
    ...outputs.flatMap((content, id) => [
      { type: 'assistant', content: [{ type: 'tool_use', id, name: 'Read', input: { file_path: `src/${id}.js` } }] },
      { type: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] },
    ]),
    { type: 'assistant', content: [{ type: 'text', text: words }] },
    { type: 'end', outcome: 'reported' },
  ];
  return entries.map((entry) => `${JSON.stringify({ time: '2026-01-02T03:04:05Z', ...entry })}\n`).join('');
}

/** Every test also shows that the page asks for nothing but itself, and raises no error. */
async function open(result, files = {}, options = {}) {
  const out = temporaryFolder();
  writeFiles(out, files);
  await saveOutput(out, result, LINKS);
  const url = pathToFileURL(join(out, 'report.html')).href;
  const page = await browser.newPage({ offline: true, ...options });
  const events = [];
  page.on('request', (request) => events.push(request.url()));
  page.on('pageerror', (error) => events.push(error.message));
  page.on('console', (message) => events.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(events).toEqual([url]);
  });
  await page.goto(url);
  return { page, out };
}

const challenger = usage('challenger', { startedAt: '2026-01-02T03:04:24.000Z', durationMs: 12_000 });
const refuted = change({
  ...REFUTED,
  tests: testFacts({
    broken: [{ name: 'caps', message: '12 !== 9' }],
    flaky: [{ name: 'a' }],
    proving: [{ name: 'b' }],
  }),
  agents: [usage('verifier'), challenger],
  sandbox: 'none',
});
const FILES = {
  'transcripts/verifier.jsonl': transcript(['first file', 'holds the Needle (a+b)']),
  'transcripts/challenger.jsonl': transcript(['another file']),
};

test('leads with the verdict and the counterexample, base beside head, even with scripts off', async () => {
  const { page } = await open(refuted, FILES, { javaScriptEnabled: false });
  expect(await page.innerText('h1')).toMatch(/^REFUTED\s+The change breaks something/);
  const titles = ['Counterexample', 'Evidence', 'Tests', 'Claim', 'Agents', 'Transcripts'];
  expect(await page.locator('h2').allInnerTexts()).toEqual(titles);
  const [base, head] = await Promise.all((await page.locator('.side').all()).map((side) => side.boundingBox()));
  expect(head.y).toBe(base.y);
  expect(head.x).toBeGreaterThan(base.x + base.width);
  expect(head.y + head.height).toBeLessThan(page.viewportSize().height);
});

test('the timeline places each agent in the run, and opens its transcript', async () => {
  const { page } = await open(refuted, FILES);
  const row = page.locator('.timeline tbody tr').nth(1);
  const [track, bar] = [await row.locator('svg').boundingBox(), await row.locator('rect').boundingBox()];
  expect((bar.x - track.x) / track.width).toBeCloseTo(0.5);
  expect(bar.width / track.width).toBeCloseTo(0.25);
  expect(await row.locator('.figure').allInnerTexts()).toEqual(['12 s', '3', '12,345', '678', '$0.06']);
  await row.getByRole('link').click();
  expect(await page.locator('#transcript-1 .label').allInnerTexts()).toEqual([
    'System',
    'Given',
    'Read',
    'Agent',
    'End',
  ]);
  expect(await page.innerText('#transcript-1')).not.toContain('another file');
});

test('the keyboard alone searches inside folded calls, unfolds one, and clears the search', async () => {
  const { page } = await open(refuted, FILES);
  await page.keyboard.type('/needle (a+');
  expect(await page.innerText('#found')).toBe('1 matching step');
  expect(await page.isVisible('#transcript-1')).toBe(false);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  expect(await page.innerText('.tool pre mark')).toBe('Needle (a+');
  for (const key of ['/', 'Escape']) await page.keyboard.press(key);
  expect(await page.isVisible('#transcript-1')).toBe(true);
});

test.each(['light', 'dark'])('all text has a contrast of 4.5 or more in %s', async (colorScheme) => {
  const { page } = await open(refuted, FILES, { colorScheme });
  await page.fill('#search', 'e');
  const { faint, pageLight } = await page.evaluate(() => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const light = (colours) => {
      for (const colour of colours) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
      const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (node) => (node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : []);
    const faint = [...document.body.querySelectorAll('*')].filter((node) => {
      const [a, b] = [light(behind(node)), light([getComputedStyle(node).color])];
      return Math.max(a / b, b / a) < 4.5;
    });
    return { faint: faint.map((node) => node.outerHTML.slice(0, 80)), pageLight: light(behind(document.body)) };
  });
  expect(faint).toEqual([]);
  expect(pageLight > 0.5).toBe(colorScheme === 'light');
});

test.each([refuted, audit()])('fits a phone: $kind', async (result) => {
  const { page } = await open(result, FILES, { viewport: { width: 360, height: 700 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test.each(resultsWith(() => EVERYTHING_HOSTILE))('hostile text stays text: $kind', async (result) => {
  const { page } = await open(result, {
    'transcripts/agent.jsonl': `${transcript([EVERYTHING_HOSTILE], EVERYTHING_HOSTILE)}{"half a line <!--<script>`,
    [`changes/${HEAD}/result.json`]: JSON.stringify(change()),
  });
  if (result.agents.length > 0) {
    await page.click('#transcript-0 > summary');
    await page.click('.tool summary');
    expect(await page.innerText('.tool pre + pre')).toContain('<script>evil()</script>');
    expect(await page.innerText('li:last-child.note')).toContain('half a line');
  }
  expect(await page.innerText('body')).toContain('<img src=//evil.example onerror=evil()>');
  expect(await page.innerText('body')).not.toContain('\u202e');
  expect(await page.locator('img, [evil], [onerror], a[href^="https://evil"]').count()).toBe(0);
});

test('with 10 MB of transcripts it draws only what is looked at, and still searches everything', async () => {
  const outputs = Array.from({ length: 1000 }, (_, index) => `line ${index} of a long file\n`.repeat(100));
  const names = ['a', 'b', 'c', 'd'];
  const files = names.map((name) => [`transcripts/${name}.jsonl`, transcript(outputs, `last word of ${name}`)]);
  const { page, out } = await open(change({ agents: names.map((name) => usage(name)) }), Object.fromEntries(files));
  const elements = () => page.locator('*').count();
  expect(statSync(join(out, 'report.html')).size).toBeGreaterThan(10 * 2 ** 20);
  expect(await elements()).toBeLessThan(300);

  await page.fill('#search', 'last word of d');
  expect(await page.locator('mark').allInnerTexts()).toEqual(['last word of d']);
  await page.fill('#search', 'long file');
  expect(await page.innerText('#found')).toBe('4000 matching steps');
  expect(await elements()).toBeLessThan(10_000);
  await page.locator('#transcript-0 button').press('Enter');
  expect(await page.locator('#transcript-0 .tool').count()).toBe(200);
  expect(await page.innerText(':focus')).toContain('line 100 of');
});
