import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { isDiskFull } from '../../core/paths.ts';
import { migrated } from '../../core/result/migrate.ts';
import type { AnyResult } from '../../core/result/result.ts';
import type { Links } from '../links.ts';
import { renderMarkdown } from '../markdown.ts';
import { renderSarif } from '../sarif.ts';
import { pagePieces } from './page.ts';

/** Writes the result in all its forms, beside the transcripts and logs that the run left. It may be called again. */
export async function saveOutput(out: string, result: AnyResult, links: Links = {}): Promise<void> {
  for (const { folder } of result.kind === 'backtest' ? result.changes : []) {
    const change = JSON.parse(await readFile(join(out, folder, 'result.json'), 'utf8'));
    await saveOutput(join(out, folder), change, {
      repositoryUrl: links.repositoryUrl,
      backtestUrl: '../../report.html',
    });
  }
  const shown = migrated(result);
  const hasSarif = shown.kind === 'audit' || (shown.kind === 'change' && shown.findings.length > 0);
  await writeTogether(out, {
    'comment.md': renderMarkdown(shown, links),
    'report.html': pagePieces(out, shown, links),
    ...(hasSarif && { 'results.sarif': renderSarif(shown) }),
    // Last, so that a folder with a result is a whole one.
    'result.json': `${JSON.stringify(result, null, 2)}\n`,
  });
}

/** No file takes its name until all of them are written, so a failure leaves the folder as it was. */
async function writeTogether(folder: string, files: Record<string, string | AsyncIterable<string>>): Promise<void> {
  const partial = (name: string) => join(folder, `${name}.partial`);
  try {
    await mkdir(folder, { recursive: true });
    for (const [name, content] of Object.entries(files)) await writeFile(partial(name), content);
    for (const name of Object.keys(files)) await rename(partial(name), join(folder, name));
  } catch (error) {
    await Promise.allSettled(Object.keys(files).map((name) => rm(partial(name))));
    if (!isDiskFull(error)) throw error;
    throw new UsageError(
      `The result could not be saved in ${folder}, because the disk is full (no space left on the device). ` +
        'Free some space or choose another output folder, and run Refuter again.',
    );
  }
}
