import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { Unfinished } from '../../core/errors.ts';
import { KB, LIMITS, MB } from '../../core/settings/limits.ts';
import { HookLinesReader } from './hook-lines.ts';
import { readJson } from './json.ts';
import { LineFeed } from './lines.ts';
import { BadReport, type LineReader, type Report } from './report.ts';
import { TapReader } from './tap.ts';
import { readXml } from './xml.ts';

/** A first line that is an event of `go test -json` or of a hook, and not the start of one JSON document. */
const JSON_LINES = /^\{[^{\n]*"(Action|refuter)"\s*:/;

/** Reads a report file in the format that its content shows, be it that of one of `readers`. Throws `BadReport`. */
export async function readReport(path: string, readers: LineReader[] = []): Promise<Report> {
  await requireReadableSize(path);
  const opening = (await text(createReadStream(path, { end: 4 * KB }))).trim();
  if (!opening) throw new BadReport('is empty');
  if (opening.startsWith('<')) return readXml(createReadStream(path, 'utf8'));
  if (opening.startsWith('{') && !JSON_LINES.test(opening)) return readJson(await text(createReadStream(path)));
  const report = await readLines(path, [new HookLinesReader(), new TapReader(), ...readers]);
  if (report) return report;
  throw new BadReport('is not JUnit XML, TRX, TAP, or the JSON of go test, jest, vitest or mocha, in UTF-8');
}

async function requireReadableSize(path: string): Promise<void> {
  if ((await stat(path)).size <= LIMITS.reportBytes) return;
  const limit = `${LIMITS.reportBytes / MB} MB`;
  throw new Unfinished('too-large', `A test report is larger than ${limit}. Keep the tests' output out of it.`);
}

/** The report of the first reader that finds one in the file. */
export async function readLines(path: string, readers: LineReader[]): Promise<Report | undefined> {
  await requireReadableSize(path);
  const feed = new LineFeed(readers);
  const decoder = new TextDecoder();
  for await (const chunk of createReadStream(path)) feed.write(decoder.decode(chunk, { stream: true }));
  return feed.finish().find((report) => report !== null);
}
