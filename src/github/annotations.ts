import type { AnyResult } from '../report/any-result.ts';
import type { Judgement } from '../verify/result.ts';
import type { Log } from './log.ts';

/** The runner keeps ten errors a step, and the verdict takes one. */
const MOST_ANNOTATIONS = 9;

/** Marks the lines that a refutation quotes. Base's lines have no place in the commit that GitHub shows. */
export function annotate(log: Log, result: AnyResult): void {
  const quotes = judgementsOf(result)
    .filter(({ verdict }) => verdict === 'REFUTED')
    .flatMap(({ evidence, reason, summary }) => evidence.map((quote) => ({ ...quote, reason, summary })))
    .filter(({ side }) => side === 'head');
  for (const { path, line, quote, reason, summary } of quotes.slice(0, MOST_ANNOTATIONS)) {
    const endLine = line + quote.trim().split('\n').length - 1;
    log.error(summary, { title: `Refuted: ${reason}`, file: path, startLine: line, endLine });
  }
}

function judgementsOf(result: AnyResult): Judgement[] {
  if (result.kind === 'audit') return result.claims;
  return result.kind === 'change' ? [result] : [];
}
