import { join } from 'node:path';
import { migrated } from '../core/result/migrate.ts';
import type { AnyResult, BacktestResult, ClaimResult } from '../core/result/result.ts';
import { truncate } from '../core/truncate.ts';
import { backtestFigures, cost, dollars, duration, shortCommit } from './figures.ts';
import { ownPart, worstFirst } from './findings.ts';
import { explanation, shownVerdict } from './headline.ts';
import { noticesOf } from './notices.ts';
import { decisionParagraphs, findingParagraphs, nextStepLines, problemLines } from './terminal/decision.ts';
import { brief, type Line, lines, lineText, noticeAsLine, type Paragraph } from './terminal/lines.ts';
import { testParagraphs } from './terminal/tests.ts';

interface TerminalOptions {
  color: boolean;
  /** The output folder, as the user would type it. */
  out: string;
}

const VERDICT_WIDTH = 'INCONCLUSIVE  '.length;

export function renderTerminal(stored: AnyResult, { color, out }: TerminalOptions): string {
  const result = migrated(stored);
  const verdict = shownVerdict(result);
  const paragraphs: Paragraph[] = [
    [
      verdict
        ? [
            [verdict, verdict],
            ['bold', `: ${explanation(result)}`],
          ]
        : [['bold', explanation(result)]],
    ],
    noticesOf(result).map(noticeAsLine),
    ...body(result, out),
    [[['dim', `${cost(result)} · ${duration(result.durationMs)} · ${join(out, 'report.html')}`]]],
  ];
  const text = paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => lineText(line, color)));
  return `${text.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function body(result: AnyResult, out: string): Paragraph[] {
  switch (result.kind) {
    case 'change':
      return [...decisionParagraphs(result), ...testParagraphs(result, out), nextStepLines(result, out)];
    case 'audit':
      return [
        ...decisionParagraphs(ownPart(result)),
        ...testParagraphs(result, out),
        ...worstFirst(result.claims).flatMap(claim),
        nextStepLines(result, out),
      ];
    case 'backtest':
      return [...backtest(result), problemLines({ problems: result.problems })];
    case 'agent':
      return [lines(result.report?.text ?? ''), problemLines(result)];
  }
}

function claim(result: ClaimResult): Paragraph[] {
  const { verdict, reason, source } = result;
  const note = `  ${source.path}:${source.line}${verdict === 'CONFIRMED' ? '' : ` (${reason})`}`;
  const title: Line = [[verdict, verdict.padEnd(VERDICT_WIDTH)], brief(result.claim), ['dim', note]];
  return [[title], ...(verdict === 'REFUTED' ? decisionParagraphs(result) : findingParagraphs(result))];
}

function backtest(result: BacktestResult): Paragraph[] {
  const reasonWidth = result.changes.reduce((widest, { reason }) => Math.max(widest, reason.length + 2), 0);
  return [
    result.changes.map((change) => [
      ['dim', `${shortCommit(change.commit)}  `],
      [change.verdict, change.verdict.padEnd(VERDICT_WIDTH)],
      `${change.reason.padEnd(reasonWidth)}${change.blocked ? 'blocked' : 'passed '}`,
      `${dollars(change.costUsd).padStart(8)}${duration(change.durationMs).padStart(12)}  ${truncate(change.subject, 72)}`,
    ]),
    backtestFigures(result).map(([label, value]) => [['bold', label.padEnd(25)], value]),
  ];
}
