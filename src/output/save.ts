import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AnyResult } from '../report/any-result.ts';
import type { Links } from '../report/links.ts';
import { renderMarkdown } from '../report/markdown.ts';
import { renderSarif } from '../report/sarif.ts';
import { savePage } from './page.ts';

/** Writes the result in all its forms, beside the transcripts and logs that the run left. It may be called again. */
export async function saveOutput(out: string, result: AnyResult, links: Links = {}): Promise<void> {
  await mkdir(out, { recursive: true });
  await writeFile(join(out, 'result.json'), `${JSON.stringify(result, null, 2)}\n`);
  await writeFile(join(out, 'comment.md'), renderMarkdown(result, links));
  await savePage(out, result, links);
  if (result.kind === 'audit') await writeFile(join(out, 'results.sarif'), renderSarif(result));
  if (result.kind !== 'backtest') return;
  for (const { folder } of result.changes) {
    const change = JSON.parse(await readFile(join(out, folder, 'result.json'), 'utf8'));
    await saveOutput(join(out, folder), change, { repositoryUrl: links.repositoryUrl });
  }
}
