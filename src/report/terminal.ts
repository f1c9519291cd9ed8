import { join } from 'node:path';
import type { BacktestResult, ClaimResult } from '../audit/result.ts';
import type { Problem } from '../settings/reasons.ts';
import type { Counterexample, Judgement, Verdict } from '../verify/result.ts';
import type { AnyResult } from './any-result.ts';
import { ownPart, worstFirst } from './claims.ts';
import { glance, outcomes } from './counterexample.ts';
import { backtestFigures, clip, cost, dollars, duration, number, shortCommit } from './figures.ts';
import { finding, shownVerdict } from './headline.ts';
import { inertLine } from './inert.ts';
import { type Notice, noticesOf, untoldProblems } from './notices.ts';
import { briefGroups, type Tested, tally, testNotices } from './test-summary.ts';

interface TerminalOptions {
  color: boolean;
  /** The output folder, as the user would type it. */
  out: string;
}

type Style = 'bold' | 'dim' | Verdict;
/** A line in pieces, each with its style if it has one. */
type Line = (string | [Style, string])[];
type Paragraph = Line[];

const CODES: Record<Style, string> = { bold: '1', dim: '2', CONFIRMED: '1;32', REFUTED: '1;31', INCONCLUSIVE: '1;33' };
const VERDICT_WIDTH = 'INCONCLUSIVE  '.length;

export function renderTerminal(result: AnyResult, { color, out }: TerminalOptions): string {
  const verdict = shownVerdict(result);
  const paragraphs: Paragraph[] = [
    [
      verdict
        ? [
            [verdict, verdict],
            ['bold', `: ${finding(result)}`],
          ]
        : [['bold', finding(result)]],
    ],
    noticesOf(result).map(noticeLine),
    ...body(result),
    [[['dim', `${cost(result)} · ${duration(result.durationMs)} · ${join(out, 'report.html')}`]]],
  ];
  const text = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.map((line) => print(line, color)));
  return `${text.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

/** The one place where text reaches the terminal. */
function print(line: Line, color: boolean): string {
  const pieces = line.map((piece): [Style | null, string] => (typeof piece === 'string' ? [null, piece] : piece));
  if (!color) return inertLine(pieces.map(([, text]) => text).join('')).trimEnd();
  return pieces
    .map(([style, text]) => (style ? `\x1b[${CODES[style]}m${inertLine(text)}\x1b[0m` : inertLine(text)))
    .join('');
}

function body(result: AnyResult): Paragraph[] {
  switch (result.kind) {
    case 'change':
      return [...judgement(result), tests(result)];
    case 'audit':
      return [...judgement(ownPart(result)), tests(result), ...worstFirst(result.claims).flatMap(claim)];
    case 'backtest':
      return [...backtest(result), problems({ problems: result.problems })];
    case 'agent':
      return [lines(result.report?.text ?? ''), problems(result)];
  }
}

function judgement(result: Judgement): Paragraph[] {
  const { summary, promise, counterexample, evidence } = result;
  return [
    lines(summary),
    [...(promise ? [labelled('Promised', promise)] : []), ...(counterexample ? probe(counterexample) : [])],
    evidence.map(({ path, line, side, quote }) => [
      ['dim', `  ${path}:${line}${side === 'base' ? ' on base' : ''}  `],
      brief(quote),
    ]),
    problems(result),
  ];
}

function probe(counterexample: Counterexample): Paragraph {
  return [
    ...glance(counterexample).map(([label, value]) => labelled(label, value)),
    labelled('Probe', `${brief(counterexample.command)}: ${outcomes(counterexample)}`),
  ];
}

function problems(result: { summary?: string; problems: Problem[] }): Paragraph {
  return untoldProblems(result).map(({ reason, message }) => [['INCONCLUSIVE', `${reason}: `], message]);
}

function tests(result: Tested): Paragraph {
  const { command } = result.tests;
  const heading: Paragraph = command
    ? [[['bold', 'Suite: '], [brief(command), tally(result.tests)].filter(Boolean).join(' · ')]]
    : [];
  const groups = briefGroups(result).flatMap(
    ({ kind, title, tests, named }): Paragraph => [
      [`  ${title} (${number(tests.length)})`],
      ...tests.slice(0, named).map(({ name, message }): Line => {
        return kind === 'broken' && message
          ? [`    ${brief(name)}`, ['dim', `  ${brief(message)}`]]
          : [`    ${brief(name)}`];
      }),
      ...(named > 0 && tests.length > named ? [[`    and ${number(tests.length - named)} more`]] : []),
    ],
  );
  return [...heading, ...groups, ...testNotices(result.tests).map(noticeLine)];
}

function claim(result: ClaimResult): Paragraph[] {
  const { verdict, reason, source } = result;
  const note = `  ${source.path}:${source.line}${verdict === 'CONFIRMED' ? '' : ` (${reason})`}`;
  const title: Line = [[verdict, verdict.padEnd(VERDICT_WIDTH)], brief(result.claim), ['dim', note]];
  return [[title], ...(verdict === 'REFUTED' ? judgement(result) : [])];
}

function backtest(result: BacktestResult): Paragraph[] {
  const reasonWidth = result.changes.reduce((widest, { reason }) => Math.max(widest, reason.length + 2), 0);
  return [
    result.changes.map((change) => [
      ['dim', `${shortCommit(change.commit)}  `],
      [change.verdict, change.verdict.padEnd(VERDICT_WIDTH)],
      `${change.reason.padEnd(reasonWidth)}${change.blocked ? 'blocked' : 'passed '}`,
      `${dollars(change.costUsd).padStart(8)}${duration(change.durationMs).padStart(12)}  ${clip(change.subject, 72)}`,
    ]),
    backtestFigures(result).map(([label, value]) => [['bold', label.padEnd(25)], value]),
  ];
}

function noticeLine({ title, text, paths = [] }: Notice): Line {
  const rest = paths.length > 10 ? [`and ${number(paths.length - 10)} more`] : [];
  return [['INCONCLUSIVE', `${title}. `], `${text} ${[...paths.slice(0, 10), ...rest].join(', ')}`];
}

function labelled(label: string, value: string): Line {
  return [['bold', `  ${label.padEnd(10)}`], value];
}

function lines(text: string): Paragraph {
  return text.trim()
    ? text
        .trim()
        .split(/\r?\n/)
        .map((line) => [line])
    : [];
}

function brief(text: string): string {
  return clip(text.replace(/\s+/g, ' ').trim(), 200);
}
