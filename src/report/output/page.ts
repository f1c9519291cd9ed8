import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/v4';
import type { AnyResult } from '../../core/result/result.ts';
import { MB } from '../../core/settings/limits.ts';
import { filesBelow } from '../../core/walk.ts';
import type { SavedProbe } from '../html/probes.ts';
import { embedTranscript, renderHtml } from '../html.ts';
import type { Links } from '../links.ts';

/** Past these limits the page only links to a transcript's file. */
const LARGEST_TRANSCRIPT = 16 * MB;
const ALL_TRANSCRIPTS = 64 * MB;

const probeRun = z.object({ exitCode: z.number(), output: z.string() });
const probeFile = z.object({
  agent: z.string().optional(),
  files: z.array(z.object({ path: z.string(), content: z.string() })),
  command: z.string(),
  base: probeRun.nullable(),
  head: probeRun,
});

/** report.html, a piece at a time, from the result and the files that the run left in `out`. */
export async function* pagePieces(out: string, result: AnyResult, links: Links): AsyncGenerator<string> {
  yield renderHtml(result, links, { probes: await readProbes(out), logs: await filesIn(out, 'logs') });
  // Each change of a backtest has a page of its own.
  if (result.kind === 'backtest') return;
  let bytesLeft = ALL_TRANSCRIPTS;
  for (const [index, { transcript }] of result.agents.entries()) {
    const path = join(out, transcript);
    const file = await stat(path).catch(() => null);
    if (!file || file.size > Math.min(bytesLeft, LARGEST_TRANSCRIPT)) continue;
    bytesLeft -= file.size;
    yield embedTranscript(index, await readFile(path, 'utf8'));
  }
}

async function readProbes(out: string): Promise<SavedProbe[]> {
  const probes: SavedProbe[] = [];
  for (const path of await filesIn(out, 'probes')) {
    // A run that was cancelled may leave half a file, which must not cost the page.
    const probe = await readFile(join(out, path), 'utf8')
      .then((text) => probeFile.parse(JSON.parse(text)))
      .catch(() => null);
    const agent = probe?.agent ?? basename(dirname(path)).replace(/-\w{6}$/, '');
    if (probe) probes.push({ ...probe, agent, id: basename(path, '.json') });
  }
  return probes;
}

/** Paths from `out`, with probe-2 before probe-10, and tests-head.log before tests-head-2.log. */
async function filesIn(out: string, folder: string): Promise<string[]> {
  const paths = await filesBelow(join(out, folder));
  const { compare } = new Intl.Collator('en', { numeric: true });
  const stem = (path: string) => path.replace(/\.\w+$/, '');
  return paths.sort((one, other) => compare(stem(one), stem(other))).map((path) => `${folder}/${path}`);
}
