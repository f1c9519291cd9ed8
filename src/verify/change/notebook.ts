import { diffArrays } from 'diff';
import * as z from 'zod/v4';

const CONTEXT_LINES = 3;
const MOST_EDITS = 5000;
/** A line of the file that holds one JSON string, as the lines of a cell's source do. */
const STRING_LINE = /^\s*(?:"source":\s*\[?)?(".*")\]?,?\s*$/;

const notebook = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]) })),
});

/** A line of a cell's source, or the mark between two cells, with the line of the file that holds it. */
interface SourceLine {
  text: string;
  line: number;
}

export function isNotebook(path: string): boolean {
  return path.endsWith('.ipynb');
}

/** The changes to the cells' sources, numbered as other diffs are. Null when a side cannot be read as a notebook. */
export function notebookDiff(baseText: string | null, headText: string): string | null {
  const [base, head] = [baseText === null ? [] : sourceLines(baseText), sourceLines(headText)];
  if (!base || !head) return null;
  const comparator = (one: SourceLine, other: SourceLine): boolean => one.text === other.text;
  const changes = diffArrays(base, head, { comparator, maxEditLength: MOST_EDITS }) ?? [
    { value: base, added: false, removed: true },
    { value: head, added: true, removed: false },
  ];
  const lines = changes.flatMap(({ value, added, removed }, index) => {
    if (removed) return value.map(({ text }) => `\t-${text}\n`);
    const numbered = value.map(({ text, line }) => `${line}\t${added ? '+' : ' '}${text}\n`);
    const [first, last] = [index > 0 ? CONTEXT_LINES : 0, index < changes.length - 1 ? CONTEXT_LINES : 0];
    if (added || value.length <= first + last) return numbered;
    return [...numbered.slice(0, first), '@@\n', ...numbered.slice(value.length - last)];
  });
  return lines.join('');
}

/** The sources as a verifier reads them, without JSON's escapes, each on its line of the file. */
export function notebookSources(text: string): string {
  const lines: string[] = [];
  for (const { text: source, line } of sourceLines(text) ?? []) lines[line - 1] = `${lines[line - 1] ?? ''} ${source}`;
  return lines.join('\n');
}

function sourceLines(text: string): SourceLine[] | null {
  const cells = notebook.safeParse(parsed(text)).data?.cells;
  if (!cells) return null;
  const strings = text.split('\n').map((line) => parsed(line.match(STRING_LINE)?.[1]));
  let at = -1;
  return cells.flatMap(({ cell_type: type, source }) => {
    const lines = [source].flat().flatMap((piece) => {
      at = Math.max(at, strings.indexOf(piece, at + 1));
      const line = Math.max(at + 1, 1);
      return piece
        .replace(/\r?\n$/, '')
        .split(/\r?\n/)
        .map((text) => ({ text, line }));
    });
    return [{ text: `# %% [${type}]`, line: lines[0]?.line ?? Math.max(at + 1, 1) }, ...lines];
  });
}

function parsed(json?: string): unknown {
  try {
    return json && JSON.parse(json);
  } catch {
    return undefined;
  }
}
