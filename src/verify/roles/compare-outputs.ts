/** What an agent is shown of a probe's runs. */
import { structuredPatch } from 'diff';
import type { ToolResult } from '../../agents/role.ts';
import { excerpt } from '../../core/truncate.ts';

const SHOWN_CHARACTERS = 8000;
/** A long line is compared in pieces, so that the place where it differs is shown. */
const LINE_PIECE = /[^\n]{1,500}|(?<=\n)(?=\n)/g;
/** A diff takes time by the square of its edits. */
const MOST_EDITS = 2000;

const DURATION = String.raw`(?:\d{1,4}m ?)?\d{1,9}(?:[.,]\d+)?(?:e-\d+)? ?(?:[nuµm]?s|secs?|(?:milli)?seconds?)\b`;
const TIMING_WORD =
  'in|after|took|taken|elapsed|time|duration|real|user|sys|transform|setup|collect|import|tests|environment|prepare';

/** A duration may be a result, as a formatter's is, so it is masked only where its place shows it to be a timing. */
const NOISE: [pattern: RegExp, mask: string][] = [
  [new RegExp(String.raw`\b((?:${TIMING_WORD})[:=]?[ \t]+)${DURATION}`, 'gi'), '$1<time>'],
  [new RegExp(String.raw`( [([] ?)${DURATION}(?= ?[)\]])`, 'g'), '$1<time>'],
  [new RegExp(String.raw`^( *(?:ok|FAIL|PASS|[✓✔×❯])\s.*\s)${DURATION}$`, 'gm'), '$1<time>'],
  [new RegExp(`${DURATION}(?= elapsed)`, 'g'), '<time>'],
  [/\b((?:duration_ms|elapsed(?:_ms)?|start at)"?[:=]?[ \t]*)\d[\d.:]*/gi, '$1<time>'],
  [/(\/(?:tmp|_?temp)\/)[\w.-]+/g, '$1<temporary>'],
  [/\/(?:base|head|layer)-[A-Za-z\d]{6}\b/g, '/<temporary>'],
  [/( at 0x)[\da-f]{8,}/g, '$1<address>'],
];

interface Printed {
  exitCode: number;
  /** All of it. */
  printed: string;
}

/** One side's output, or a diff of the two. Whatever is cut or left out of a long one can be read whole. */
export function compareOutputs(base: Printed | null, head: Printed): ToolResult {
  const [onBase, onHead] = base ? differenceOf(base.printed, head.printed) : ['', head.printed];
  const shown = ({ exitCode }: Printed, side: string, output: string): string =>
    `${side}: exit ${exitCode}\n${excerpt(output, SHOWN_CHARACTERS)}`.trimEnd();
  const texts = {
    'the diff': onHead === head.printed ? '' : onHead,
    "base's output": base && base.printed !== head.printed ? base.printed : '',
    "head's output": head.printed,
  };
  return {
    text: [base && shown(base, 'base', onBase), shown(head, 'head', onHead)].filter(Boolean).join('\n\n'),
    uncut: Object.fromEntries(Object.entries(texts).filter(([, text]) => text.length > SHOWN_CHARACTERS)),
  };
}

/** What to show under each side: a remark and head's output, a diff, or both outputs where they have too little in common. */
function differenceOf(base: string, head: string): [onBase: string, onHead: string] {
  if (base === head) return ['(the same output as head)', head];
  const [before, after] = [comparable(base), comparable(head)];
  if (before === after) return ['(the same output as head, apart from timings and temporary paths)', head];

  const patch = structuredPatch('base', 'head', before, after, '', '', { context: 2, maxEditLength: MOST_EDITS });
  if (!patch) return [base, head];
  const lines = patch.hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart} @@`, ...lines]);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  const equal = after.split('\n').length - 1 - count('+');
  const heading = `The two outputs: ${equal} equal lines, ${count('-')} on base only (-), ${count('+')} on head only (+).`;
  return ['', [heading, ...lines].join('\n')];
}

function comparable(printed: string): string {
  // A time of today was read from the clock.
  const now = new RegExp(String.raw`${new Date().toISOString().slice(0, 10)}[T ]\d\d:[\d:.,]+`, 'g');
  const masked = NOISE.reduce((text, [pattern, mask]) => text.replace(pattern, mask), printed.replace(now, '<time>'));
  return masked.match(LINE_PIECE)?.join('\n').concat('\n') ?? '';
}
