import { createWriteStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { AnyResult } from '../report/any-result.ts';
import { embedTranscript, renderHtml } from '../report/html.ts';
import type { Links } from '../report/links.ts';
import { MB } from '../settings/limits.ts';

/** Past these the page links to a transcript's file, and says that it does not hold it. */
const LARGEST_TRANSCRIPT = 16 * MB;
const ALL_TRANSCRIPTS = 64 * MB;

export async function savePage(out: string, result: AnyResult, links: Links): Promise<void> {
  await pipeline(pieces(out, result, links), createWriteStream(join(out, 'report.html')));
}

async function* pieces(out: string, result: AnyResult, links: Links): AsyncGenerator<string> {
  yield renderHtml(result, links);
  // Each change of a backtest has a page of its own.
  if (result.kind === 'backtest') return;
  let room = ALL_TRANSCRIPTS;
  for (const [index, { transcript }] of result.agents.entries()) {
    const path = join(out, transcript);
    const file = await stat(path).catch(() => null);
    if (!file || file.size > Math.min(room, LARGEST_TRANSCRIPT)) continue;
    room -= file.size;
    yield embedTranscript(index, await readFile(path, 'utf8'));
  }
}
