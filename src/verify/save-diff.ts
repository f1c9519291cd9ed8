import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groupBy } from '../core/group-by.ts';
import { DIFF_EXCERPT, type DiffExcerpt } from '../core/result/diff-excerpt.ts';
import type { Checks } from '../core/result/result.ts';
import type { Secrets } from '../core/secrets.ts';
import { truncate } from '../core/truncate.ts';
import type { ChangedFile } from '../git/diff.ts';

const MOST_LINES = 2000;
const LONGEST_LINE = 300;
const AROUND = [-2, -1, 0, 1, 2];

/** Leaves the diff of the measured files in the output folder, for the page. Without it the page only lacks its diff. */
export async function saveDiff(out: string, files: ChangedFile[], checks: Checks, secrets: Secrets): Promise<void> {
  const excerpt = diffExcerpt(files, checks, (text) => secrets.redact(text));
  if (excerpt.files.length > 0) await writeFile(join(out, DIFF_EXCERPT), JSON.stringify(excerpt)).catch(() => {});
}

/** Of a long diff, the lines around survivors are kept first, and then those around what the tests did not run. */
export function diffExcerpt(
  files: ChangedFile[],
  { measurement, mutants }: Pick<Checks, 'measurement' | 'mutants'>,
  redact: (text: string) => string,
): DiffExcerpt {
  const measured = new Map(measurement?.files.map((file) => [file.path, file]));
  const near = (lines: number[]) => new Set(lines.flatMap((line) => AROUND.map((step) => line + step)));
  const rows = files.flatMap(({ path, hunks }) => {
    const file = measured.get(path);
    if (!file) return [];
    const survived = near(mutants?.survived.filter((one) => one.path === path).map(({ line }) => line) ?? []);
    const untested = near([...file.notRun, ...file.byProbes]);
    const rankOf = (line: number) => (survived.has(line) ? 0 : untested.has(line) ? 1 : 2);
    return hunks.flatMap((hunk) =>
      hunk.lines
        .flatMap(({ sign, ...rest }) => (sign === '\\' ? [] : { sign, ...rest }))
        .map((shown, index) => ({ path, hunk, index, shown, rank: rankOf(shown.line) })),
    );
  });
  const kept = new Set(rows.toSorted((one, other) => one.rank - other.rank).slice(0, MOST_LINES));

  const excerpts = [...groupBy(rows, (row) => (kept.has(row) ? row.path : null))].map(([path, own]) => {
    const passages: DiffExcerpt['files'][number]['passages'] = [];
    for (const [at, { hunk, index, shown }] of own.entries()) {
      if (own[at - 1]?.hunk !== hunk || own[at - 1]?.index !== index - 1) passages.push([]);
      passages.at(-1)?.push({ ...shown, text: truncate(redact(shown.text).trimEnd(), LONGEST_LINE) });
    }
    return { path: redact(path), passages };
  });
  return { files: excerpts, linesLeftOut: rows.length - kept.size };
}
