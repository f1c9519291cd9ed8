import { readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { embedTranscript, renderHtml } from '../../src/report/html.ts';
import { saveOutput } from '../../src/report/output/save.ts';
import { propertyRuns } from '../support/properties.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';
import { hostileResults, hostileText, resultRuns, resultsWith } from './hostile.ts';
import { audit, BASE, backtest, change, HEAD, LINKS, REFUTED, usage } from './results.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');

test('writes the result, the comment and the page, and again once the links are known', async () => {
  const out = join(temporaryFolder(), 'new');
  await saveOutput(out, change());
  await saveOutput(out, change(), LINKS);
  expect(readdirSync(out)).toEqual(['comment.md', 'report.html', 'result.json']);
  expect(JSON.parse(read(out, 'result.json'))).toEqual(change());
  expect(read(out, 'comment.md')).toContain(LINKS.artifactUrl);
  expect(read(out, 'report.html').match(/<!doctype/g)).toHaveLength(1);
});

test('an audit also gets SARIF', async () => {
  const out = temporaryFolder();
  await saveOutput(out, audit());
  expect(JSON.parse(read(out, 'results.sarif')).runs[0].results).toHaveLength(1);
});

test('a full disk gets a clear error, and leaves the earlier files whole', async () => {
  const out = temporaryFolder();
  await saveOutput(out, change());
  const contents = () => readdirSync(out).map((name) => [name, read(out, name)]);
  const before = contents();
  // Every write to this device fails as it would on a full disk.
  symlinkSync('/dev/full', join(out, 'result.json.partial'));
  await expect(saveOutput(out, change(REFUTED))).rejects.toThrow(
    /could not be saved in .* the disk is full.*Free some space/,
  );
  expect(contents()).toEqual(before);
});

test('the page lists the probes in the order they ran, past one that was cut short', async () => {
  const out = temporaryFolder();
  const probe = JSON.stringify(REFUTED.counterexample);
  const files = { 'probe-10': probe, 'probe-2': probe, 'probe-11': probe.slice(0, 20) };
  writeFiles(
    out,
    Object.fromEntries(Object.entries(files).map(([id, text]) => [`probes/challenger-Ab12Cd/${id}.json`, text])),
  );
  await saveOutput(out, change());
  expect(read(out, 'report.html').match(/probe-\d+(?= <span class="quiet">challenger<)/g)).toEqual([
    'probe-2',
    'probe-10',
  ]);
});

test('each change of a backtest gets the page that the table links to', async () => {
  const out = temporaryFolder();
  writeFiles(out, {
    [`changes/${HEAD}/result.json`]: JSON.stringify(change(REFUTED)),
    [`changes/${BASE}/result.json`]: JSON.stringify(change()),
  });
  await saveOutput(out, backtest());
  expect(read(out, 'report.html')).toContain(`href="./changes/${HEAD}/report.html"`);
  expect(read(out, 'changes', HEAD, 'report.html')).toContain('<title>REFUTED');
});

test('a transcript that is missing or too large is linked, and the others are still in the page', async () => {
  const out = temporaryFolder();
  writeFiles(out, { 'transcripts/large.jsonl': '', 'transcripts/small.jsonl': '{"type":"note","text":"kept"}\n' });
  truncateSync(join(out, 'transcripts/large.jsonl'), 17 * 2 ** 20);
  await saveOutput(out, change({ agents: ['missing', 'large', 'small'].map((name) => usage(name)) }));
  expect(read(out, 'report.html').match(/id="lines-\d">.*/g)).toEqual(['id="lines-2">{"type":"note","text":"kept"}']);
  expect(read(out, 'report.html')).toContain('href="./transcripts/large.jsonl"');
});

test('no text adds an element, an attribute or a foreign link to the page', () => {
  const shapes = (page) => page.match(/<[^>]*>/g).map((tag) => tag.replace(/="[^"]*"/g, ''));
  const harmless = ['', 'text', '`text`', '```\ntext\n```', '- a\n\n1. b\n\n# c'].flatMap((text) =>
    resultsWith(() => text),
  );
  const known = new Set(harmless.flatMap((result) => shapes(renderHtml(result, { links: LINKS }))));
  const property = fc.property(hostileResults, (results) => {
    for (const page of results.map((result) => renderHtml(result, { links: LINKS }))) {
      expect(shapes(page).filter((shape) => !known.has(shape))).toEqual([]);
      expect(page.match(/<script/g)).toHaveLength(1);
      expect(page).not.toMatch(/href="(?!#|\.\/|https:\/\/github\.com\/acme\/shop\/)/);
    }
  });
  fc.assert(property, resultRuns);
});

test('an embedded transcript cannot end its element, and reads back the same', () => {
  const property = fc.property(hostileText, (text) => {
    const [, data] = embedTranscript(0, JSON.stringify({ text })).match(/^<script[^<>]*>([^<]*)<\/script>\n$/);
    expect(JSON.parse(data)).toEqual({ text });
  });
  fc.assert(property, propertyRuns);
});
