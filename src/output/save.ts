import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AnyResult } from '../report/any-result.ts';
import type { Links } from '../report/links.ts';
import { renderMarkdown } from '../report/markdown.ts';

/** Writes the result in all its forms, beside the transcripts and logs that the run left. It may be called again. */
export async function saveOutput(out: string, result: AnyResult, links: Links = {}): Promise<void> {
  await mkdir(out, { recursive: true });
  await writeFile(join(out, 'result.json'), `${JSON.stringify(result, null, 2)}\n`);
  await writeFile(join(out, 'comment.md'), renderMarkdown(result, links));
  if (result.kind === 'audit') {
    const { renderSarif } = await import('../report/sarif.ts');
    await writeFile(join(out, 'results.sarif'), renderSarif(result));
  }
}
