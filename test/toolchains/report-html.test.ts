/** report.html, opened from disk in the Chromium on PATH. */
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { saveOutput } from '../../src/report/output/save.ts';
import { EVERYTHING_HOSTILE, resultsWith } from '../report/hostile.ts';
import {
  audit,
  BASE,
  backtest,
  backtestRow,
  change,
  EVERY_STATE,
  finding,
  findingWith,
  HEAD,
  inconclusive,
  LINKS,
  NOTE,
  REFUTED,
  refutedBy,
  testFacts,
  usage,
} from '../report/results.ts';
import { PATIENTLY } from '../support/processes.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';

let browser: Browser;
/** The tests take turns in this one, since a new window costs more than most of them do. */
let sharedPage: Page;
beforeAll(async () => {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  // No name resolves, so the browser's own background services reach nothing either.
  browser = await chromium.launch({ executablePath, args: ['--host-resolver-rules=MAP * ~NOTFOUND'] });
  sharedPage = await browser.newPage({ offline: true, permissions: ['clipboard-read', 'clipboard-write'] });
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

const LAPTOP = { width: 1280, height: 720 };

/** Every test also shows that the page asks for nothing but pages of the report, and raises no error. */
async function open(result, files = {}, { page = sharedPage, viewport = LAPTOP, colorScheme = 'light' } = {}) {
  const out = temporaryFolder();
  writeFiles(out, files);
  await saveOutput(out, result, LINKS);
  const events = [];
  page.on('request', (request) => events.push(request.url()));
  page.on('pageerror', (error) => events.push(error.message));
  page.on('console', (message) => events.push(message.text()));
  onTestFinished(() => {
    for (const event of ['request', 'pageerror', 'console']) page.removeAllListeners(event);
    expect(events.filter((event) => !/^file:.*\/report\.html$/.test(event))).toEqual([]);
  });
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme });
  await page.goto(pathToFileURL(join(out, 'report.html')).href);
  return { page, out };
}

/** Whether all of an element is on the screen, with nothing drawn over its middle. */
const isInView = (locator) =>
  locator.evaluate((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const onTop = node.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    return onTop && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  });

const challenger = usage('challenger', { startedAt: '2026-01-02T03:04:24.000Z', durationMs: 12_000 });
const refuted = change({
  ...refutedBy(...EVERY_STATE),
  notes: [NOTE],
  tests: testFacts({
    broken: [{ name: 'caps', message: '12 !== 9', log: 'logs/tests on head.log' }],
    notTested: [{ name: 'a.py', message: 'No module', accept: 'a.py' }],
    flaky: [{ name: 'a' }],
    proving: [{ name: 'b' }],
  }),
  agents: [usage('verifier'), challenger],
  sandbox: 'none',
});
const FILES = {
  'transcripts/verifier.jsonl': transcript(['first file', 'holds the Needle (a+b)']),
  'transcripts/challenger.jsonl': transcript(['another file']),
  'logs/tests on head.log': 'not ok 1 - caps\n',
  'probes/verifier-Ab12Cd/probe-1.json': JSON.stringify({
    ...REFUTED.counterexample,
    head: { exitCode: 0, output: '' },
  }),
  'probes/verifier-Ab12Cd/probe-2.json': JSON.stringify(REFUTED.counterexample),
};

test('the fault, its file and its line are on the first screen, even with scripts off', async () => {
  const long = finding({ summary: `Zero is lost. ${'Many more words follow. '.repeat(70)}` });
  const page = await browser.newPage({ offline: true, javaScriptEnabled: false });
  onTestFinished(() => page.close());
  await open({ ...refuted, ...refutedBy(long) }, FILES, { page, viewport: LAPTOP });
  expect(await page.innerText('h1')).toMatch(/^REFUTED\s+The change breaks something/);
  expect(await isInView(page.getByText('src/clamp.js:2').first())).toBe(true);
  expect(await isInView(page.getByText('Zero is lost.'))).toBe(true);
  expect(await page.getByRole('button').count()).toBe(0);
  const [base, head] = await Promise.all(
    (await page.locator('#finding-a1b2c3 .columns > *').all()).map((side) => side.boundingBox()),
  );
  expect(head.y).toBe(base.y);
  expect(head.x).toBeGreaterThan(base.x + base.width);
});

test('several open findings are all on the first screen, above any problem, and each leads to its proof', async () => {
  const findings = [1, 2, 3, 4].map((line) =>
    finding({ id: `id${line}`, summary: `Fault ${line}.`, evidence: [{ ...finding().evidence[0], line }] }),
  );
  const problems = ['budget', 'timeout'].map((reason) => ({ reason, message: `${reason} words. `.repeat(200) }));
  const { page } = await open(change({ ...refutedBy(...findings), problems }));
  for (const { summary } of findings) expect(await isInView(page.getByText(summary).first())).toBe(true);
  expect(await page.locator('#problems li > p > code:first-child').allInnerTexts()).toEqual(['budget', 'timeout']);
  await page.getByRole('link', { name: 'src/clamp.js:4' }).first().click();
  expect(await isInView(page.locator('#finding-id4 > summary'))).toBe(true);
});

test('one click copies a file of the probe or its command, exactly', async () => {
  const files = [
    { path: 'a.js', content: '\n\tcheck("<é\u200b🧪>");\r\n\n' },
    { path: 'b.js', content: 'two' },
  ];
  const { page } = await open(change(refutedBy(findingWith({ files }))));
  for (const { path, content } of [...files, { path: 'the command', content: 'node probe.js' }]) {
    const button = page.getByRole('button', { name: `Copy ${path}`, exact: true });
    await button.click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText()), PATIENTLY).toBe(content);
  }
});

test('it shows every finding, the ruling, the notes, each probe with both outcomes, and who may accept a finding', async () => {
  const { page } = await open(refuted, FILES);
  const titles = ['Findings', 'Tests', 'Notes', 'Claim', 'Probes', 'Agents', 'Transcripts'];
  expect(await page.locator('h2').allInnerTexts()).toEqual(titles);
  const summaries = await page.locator('[id^=finding-] > summary').allInnerTexts();
  expect(summaries.map((text) => text.match(/^Finding (\w+) · (\w+)/).slice(1))).toEqual(
    EVERY_STATE.map(({ id, state }) => [id, state]),
  );
  expect(await page.innerText('#finding-a1b2c3')).toMatch(/upheld it: Callers pass zero\..*other than the author/s);
  expect(await page.innerText('#notes')).toMatch(/An old bug\.\s+Why it does not block: Base has it too\./);
  expect(await page.locator('#probes summary').allInnerTexts()).toEqual([
    'probe-1 verifier · node probe.js · base passes head passes',
    'probe-2 verifier · node probe.js · base passes head fails (exit 1)',
  ]);
});

test("a failing test's own output is in the page, beside a link to the whole log", async () => {
  const log = 'ok 1 - floors\nnot ok 2 - caps\n  error: 12 !== 9\n  at: clamp.test.js:7\nok 3 - keeps\n';
  const { page } = await open(refuted, { 'logs/tests on head.log': log });
  await page.click('#tests-broken li summary');
  expect(await page.innerText('#tests-broken li pre')).toBe(
    'not ok 2 - caps\n  error: 12 !== 9\n  at: clamp.test.js:7',
  );
  const url = await page.getByRole('link', { name: 'The whole log' }).evaluate(({ href }) => href);
  expect(readFileSync(new URL(url), 'utf8')).toBe(log);
});

test('the command that replays a finding names the folder where the page now lies', async () => {
  const command = 'cd api\nnode probe.js';
  const { page, out } = await open(change(refutedBy(findingWith({ command }))));
  const moved = join(temporaryFolder(), "it's 100% #1");
  cpSync(out, moved, { recursive: true });
  await page.goto(pathToFileURL(join(moved, 'report.html')).href);
  await page.getByRole('button', { name: 'Copy the command that replays' }).click();
  await page.getByText('Copied').waitFor();
  const pasted = await page.evaluate(() => navigator.clipboard.readText());
  const words = execFileSync('sh', ['-c', `refuter() { printf '%s\\n' "$@"; }; ${pasted}`], { encoding: 'utf8' });
  expect(words).toBe(`replay\n${moved}/\n`);
  expect(await page.locator('#findings pre').allInnerTexts()).toContain(command);
});

test('each finding leads to its own probe and to its own challenge', async () => {
  const findings = [0, 1].map((n) => ({
    ...findingWith({ command: `probe ${n}` }),
    id: `id${n}`,
    summary: `Fault "${n}".`,
  }));
  const files = findings.toReversed().flatMap(({ summary, ruling, counterexample }, at) => [
    [`transcripts/challenger-${at}.jsonl`, transcript([summary], ruling.reason)],
    [`probes/verifier-Ab12Cd/probe-${at}.json`, JSON.stringify(counterexample)],
  ]);
  const agents = [0, 1].map((at) => usage('challenger', { transcript: `transcripts/challenger-${at}.jsonl` }));
  const { page } = await open(change({ ...refutedBy(...findings), agents }), Object.fromEntries(files));
  for (const { id, summary, counterexample } of findings) {
    await page.locator(`#finding-${id}`).getByRole('link', { name: 'The probe' }).click();
    expect(await page.locator(':target pre').last().innerText()).toBe(counterexample.command);
    await page.locator(`#finding-${id}`).getByRole('link', { name: 'The challenge' }).click();
    expect(await isInView(page.locator(':target > summary'))).toBe(true);
    await page.click(':target .tool summary');
    expect(await page.innerText(':target pre + pre')).toBe(summary);
  }
});

test('whatever the headline names is listed first', async () => {
  const { page } = await open({ ...refuted, reason: 'tests-broken' }, FILES);
  expect(await page.innerText('h1')).toContain('breaks 1 test');
  expect(await page.locator('header li a').allInnerTexts()).toEqual(['caps', 'src/clamp.js:2']);
  expect(await page.locator('h2').first().innerText()).toBe('Tests');
});

test.each([320, 801, 1280])('a jump leaves its heading visible at %i px', async (width) => {
  const problems = [{ reason: 'budget', message: 'Raise max-cost.' }];
  const { page } = await open({ ...refuted, problems }, FILES, { viewport: { width, height: 400 } });
  for (const link of await page.locator('nav a:not(.brand), #agents a').all()) {
    await link.click();
    expect(await isInView(page.locator(':target > :is(h2, summary)'))).toBe(true);
  }
});

test('a transcript gets the width of a phone', async () => {
  const { page } = await open(refuted, FILES, { viewport: { width: 320, height: 600 } });
  await page.click('#transcript-0 > summary');
  await page.locator('.tool summary').first().click();
  for (const text of ['.said p', '.tool pre']) {
    expect((await page.locator(text).first().boundingBox()).width).toBeGreaterThan(260);
  }
});

test('the marked diff fits a phone, with each mark and the survivor beside their lines', async () => {
  const file = { path: 'a.js', byTests: [1], byProbes: [], notRun: [2] };
  const mutants = { tried: 1, survived: [{ path: 'a.js', line: 1, from: 'x'.repeat(200), to: 'y' }] };
  const checks = {
    suite: { kind: 'intact' },
    confirmation: null,
    problems: [],
    measurement: { files: [file], unmeasured: [] },
  };
  const lines = [1, 2].map((line) => ({ sign: '+', line, text: 'x'.repeat(300) }));
  const diff = JSON.stringify({ files: [{ path: 'a.js', passages: [lines] }], linesLeftOut: 0 });
  const viewport = { width: 320, height: 600 };
  const { page } = await open(change({ checks, mutants }), { 'marked-diff.json': diff }, { viewport });
  expect(await page.locator('.diff b').allInnerTexts()).toEqual(['tests', 'Survived:', 'not run']);
  expect(await page.locator('.diff').evaluate((node) => node.scrollWidth)).toBeLessThan(320);
});

test("a backtest and a change's page use one word for its state, and lead to each other", async () => {
  const skipped = change({ ...inconclusive('skipped', ''), problems: [], skipped: 'paths' });
  const result = backtest({ scope: 'tests-only', changes: [backtestRow(HEAD, 'Edit the docs', skipped)] });
  const { page } = await open(result, { [`changes/${HEAD}/result.json`]: JSON.stringify(skipped) });
  expect(await page.innerText('tbody .badge')).toBe('SKIPPED');
  expect(await page.innerText('.notice')).toMatch(/^Only tests ran\. There was no key/);
  await page.getByRole('link', { name: 'Edit the docs' }).click();
  expect(await page.innerText('.verdict')).toBe('SKIPPED');
  await page.getByRole('link', { name: 'Back to the backtest' }).click();
  expect(await page.innerText('h1')).toMatch(/^Backtest/);
});

test('it opens what the first release wrote', async () => {
  const folder = join(import.meta.dirname, '../report/released/change');
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /\.jsonl?$/.test(path));
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
  const { page } = await open(JSON.parse(files['result.json']), files);
  expect(await page.locator('[id^=finding-]').count()).toBe(1);
  expect(await page.innerText('#probe-0')).toMatch(/probe-1 adversarial-verifier.*head fails/s);
  await page.click('#transcript-0 > summary');
  await expect.poll(() => page.locator('.tool .label').allInnerTexts(), PATIENTLY).toEqual(['Probe', 'Verdict']);
});

test('the timeline places each agent in the run, and opens its transcript', async () => {
  const { page } = await open(refuted, FILES);
  const row = page.locator('#agents tbody tr').nth(1);
  const [track, bar] = [await row.locator('svg').boundingBox(), await row.locator('rect').boundingBox()];
  expect((bar.x - track.x) / track.width).toBeCloseTo(0.5);
  expect(bar.width / track.width).toBeCloseTo(0.25);
  expect(await page.locator('#agents thead th').allInnerTexts()).toEqual([
    'Agent',
    'Timeline',
    'Time',
    'Turns',
    'Tokens in',
    'Tokens out',
    'Cost',
  ]);
  expect(await row.locator('td').allInnerTexts()).toEqual(['', '12 s', '3', '12,345', '678', '$0.06']);
  await row.getByRole('link').click();
  expect(await page.locator('#transcript-1 .label').allInnerTexts()).toEqual([
    'System',
    'Prompt',
    'Read',
    'Agent',
    'End',
  ]);
  expect(await page.innerText('#transcript-1')).not.toContain('another file');
});

test('a search brings its first match into view, and Enter steps through the others', async () => {
  const filler = 'a line of no interest\n'.repeat(200);
  const { page } = await open(refuted, {
    'transcripts/verifier.jsonl': transcript(['none', `${filler}Needle (a+b)\n${filler}NEEDLE (a+c)`]),
    'transcripts/challenger.jsonl': transcript([], 'The last needle (a+d)'),
  });
  const current = page.locator('mark.current');
  const expectAt = async (position, text) => {
    expect([await page.innerText('#found'), await current.innerText()]).toEqual([position, text]);
    expect([await isInView(current), await isInView(page.locator('#search'))]).toEqual([true, true]);
  };
  await page.keyboard.type('/needle (a+');
  await expectAt('1 of 3', 'Needle (a+');
  await page.keyboard.press('Enter');
  await expectAt('2 of 3', 'NEEDLE (a+');
  await page.getByRole('button', { name: 'Next match' }).click();
  await expectAt('3 of 3', 'needle (a+');
  for (const key of ['/', 'Enter']) await page.keyboard.press(key);
  await expectAt('1 of 3', 'Needle (a+');
  await page.keyboard.press('Shift+Enter');
  await expectAt('3 of 3', 'needle (a+');
  await page.keyboard.type('z');
  expect(await page.innerText('#found')).toBe('No match');
});

test.each(['Escape', 'Back'])('a match keeps its context, and %s puts the page back as it was', async (key) => {
  const { page } = await open(refuted, FILES);
  await page.click('#transcript-1 > summary');
  await page.click('#transcript-1 .tool summary');
  await page.locator('#transcript-1 pre + pre').waitFor();
  await page.evaluate(() => scrollTo(0, 300));
  const state = () =>
    page.evaluate(() => [
      scrollY,
      location.href,
      document.querySelectorAll('[open]').length,
      document.body.textContent,
    ]);
  const before = await state();

  await page.keyboard.type('/needle');
  expect(await page.locator('#transcript-0 .label').allInnerTexts()).toEqual([
    'System',
    'Prompt',
    'Read',
    'Read',
    'Agent',
    'End',
  ]);
  expect(await isInView(page.locator('mark.current'))).toBe(true);
  await (key === 'Back' ? page.goBack() : page.keyboard.press(key));
  await expect.poll(state, PATIENTLY).toEqual(before);
  expect(await page.inputValue('#search')).toBe('');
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

test.each([refuted, audit({ agents: refuted.agents }), backtest()])(
  'a phone shows the whole menu and every figure: $kind',
  async (result) => {
    const changes = [BASE, HEAD].map((commit) => [`changes/${commit}/result.json`, JSON.stringify(change())]);
    const { page } = await open(
      result,
      { ...FILES, ...Object.fromEntries(changes) },
      { viewport: { width: 390, height: 700 } },
    );
    const rightEdges = await page
      .locator('nav a, td, .badge')
      .evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().right));
    expect(Math.max(...rightEdges)).toBeLessThanOrEqual(390);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  },
);

test.each(resultsWith(() => EVERYTHING_HOSTILE))('hostile text stays text: $kind', async (result) => {
  const { page } = await open(result, {
    'transcripts/agent.jsonl': `${transcript([EVERYTHING_HOSTILE], EVERYTHING_HOSTILE)}{"half a line <!--<script>`,
    [`changes/${HEAD}/result.json`]: JSON.stringify(change()),
  });
  if (result.agents.length > 0) {
    await page.click('#transcript-0 > summary');
    await page.click('.tool summary');
    expect(await page.innerText('.tool pre + pre')).toContain('<script>evil()</script>');
    expect(await page.innerText('.transcript li:last-child.note')).toContain('half a line');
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
  expect(await page.innerText('#found')).toBe('1 of 400000');
  expect(await elements()).toBeLessThan(12_000);
  expect(await page.locator('#transcript-0 .tool').count()).toBe(1000);
});
