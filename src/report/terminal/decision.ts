import { isOpen } from '../../core/result/finding-state.ts';
import type {
  AuditResult,
  Counterexample,
  Decision,
  Evidence,
  Finding,
  FindingState,
  Problem,
  Result,
} from '../../core/result/result.ts';
import { shellWord } from '../../core/shell.ts';
import { splitAtCodeBlocks } from '../code-in-prose.ts';
import {
  acceptCommand,
  caseValues,
  isNews,
  notesSentence,
  openFindings,
  openFirst,
  outcomes,
  ownEvidence,
  ownSummary,
  WHO_MAY_ACCEPT,
  whyInState,
} from '../findings.ts';
import { untoldProblems } from '../notices.ts';
import { brief, firstFew, type Line, labelled, lines, type Paragraph, type Style } from './lines.ts';

const STATE_STYLES: Record<FindingState, Style> = {
  open: 'REFUTED',
  unchallenged: 'INCONCLUSIVE',
  fixed: 'CONFIRMED',
  intended: 'bold',
  note: 'bold',
};

export function decisionParagraphs(result: Decision): Paragraph[] {
  return [
    summaryLines(ownSummary(result)),
    ownEvidence(result).map(quotation),
    ...findingParagraphs(result),
    problemLines(result),
  ];
}

export function findingParagraphs(result: Decision): Paragraph[] {
  return openFirst(result.findings.filter(isNews)).flatMap((finding) => {
    const { id, state, reason, summary, promise, counterexample, evidence } = finding;
    const title: Line = [['bold', `Finding ${id}`], ' · ', [STATE_STYLES[state], state], ` · ${reason}`];
    if (!isOpen(finding)) return [[title, [brief(summary)], ...lines(whyInState(finding))]];
    return [
      [title, ...summaryLines(summary), ...lines(whyInState(finding))],
      [...labelled('Promised', promise ?? ''), ...testsOf(finding), ...(counterexample ? probe(counterexample) : [])],
      evidence.map(quotation),
    ];
  });
}

/** Blocks of code are indented, in place of their fences. */
function summaryLines(summary: string): Paragraph {
  return splitAtCodeBlocks(summary).flatMap(({ text, isCode }) =>
    isCode ? text.split('\n').map((line) => [`    ${line}`]) : lines(text),
  );
}

function testsOf({ tests }: Finding): Paragraph {
  return labelled('Tests', firstFew(tests?.names.map(brief) ?? []).join('\n'));
}

function probe(counterexample: Counterexample): Paragraph {
  return [
    ...caseValues(counterexample).flatMap(([label, code]) => labelled(label, code)),
    ...labelled('Probe', `${brief(counterexample.command)}: ${outcomes(counterexample)}`),
  ];
}

function quotation({ path, line, side, quote }: Evidence): Line {
  return [['dim', `  ${path}:${line}${side === 'base' ? ' on base' : ''}  `], brief(quote)];
}

export function nextStepLines(result: Result | AuditResult, out: string): Paragraph {
  const open = openFindings(result);
  const canReplay = result.tests.broken.length > 0 || open.some(({ counterexample }) => counterexample);
  const where = result.kind === 'audit' ? "in the audit's issue" : 'on the pull request';
  return [
    ...lines(notesSentence(result)),
    ...lines(canReplay ? `To check a fix: refuter replay ${shellWord(out)}` : ''),
    ...lines(open.length > 0 ? `To accept a finding, ${WHO_MAY_ACCEPT} comments ${where}: ${acceptCommand(open)}` : ''),
  ];
}

export function problemLines(result: { summary?: string; problems: Problem[] }): Paragraph {
  return untoldProblems(result).map(({ reason, message }) => [['INCONCLUSIVE', `${reason}: `], message]);
}
