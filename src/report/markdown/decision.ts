import { stripVTControlCharacters } from 'node:util';
import { isOpen } from '../../core/result/finding-state.ts';
import type {
  AuditResult,
  Counterexample,
  Decision,
  Evidence,
  Finding,
  Problem,
  Result,
} from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';
import {
  acceptCommand,
  caseValues,
  isNews,
  openFindings,
  openFirst,
  outcomes,
  ownEvidence,
  ownSummary,
  WHO_MAY_ACCEPT,
  whyInState,
} from '../findings.ts';
import { inertBlock, inertCode, inertMarkdown } from '../inert.ts';
import { type Commits, type Links, lineUrl, type SourceLine } from '../links.ts';
import { type Notice, untoldProblems } from '../notices.ts';
import {
  type Block,
  bullets,
  dotted,
  folded,
  joined,
  link,
  proseAndCode,
  row,
  type SizeLimits,
  table,
} from './blocks.ts';

export interface CommentContext {
  limits: SizeLimits;
  links: Links;
  commits: Commits;
}

const SUMMARY_WORDS = /^(?:\s*\S+(?!\S)){0,300}/;
const LONGEST_URL = 600;
const LONGEST_ID = 40;
const LONGEST_CELL = 80;
const PROBE_CHARACTERS = 6000;
const MOST_IN_FULL = 8;
const MOST_LISTED = 500;

/** The first open findings are shown in full, and every other finding gets one line. */
export function decisionBlocks(decision: Decision, context: CommentContext): Block[] {
  const { limits } = context;
  const findings = openFirst(decision.findings.filter(isNews));
  const inFull = findings.filter(isOpen).slice(0, Math.max(1, limits.scaled(MOST_IN_FULL)));
  const listed = findings.slice(inFull.length);
  return [
    summaryBlock(ownSummary(decision), limits),
    quotations(ownEvidence(decision), context),
    ...inFull.flatMap((finding) => findingBlocks(finding, context)),
    listed.length > 0 && `**${inFull.length > 0 ? 'Other findings' : 'Findings'}:**`,
    findingList(listed, context),
    findings.length > 0 && untoldProblems(decision).length > 0 && '**Problems:**',
    problemList(decision, limits),
  ];
}

export function findingList(findings: Finding[], context: CommentContext): Block {
  const { limits } = context;
  const line = (finding: Finding) => {
    const [place] = isOpen(finding) ? finding.evidence : [];
    // What has become a note stays out of the comment, but for why it no longer blocks.
    const summary = finding.state !== 'note' && limits.prose(finding.summary.replace(/\s+/g, ' '), 200);
    const where = place && limits.code(`${place.path}:${place.line}`);
    return dotted([idOf(finding), `**${finding.state}**`, where, summary, limits.prose(whyInState(finding), 300)]);
  };
  return bullets(limits.some(findings, MOST_LISTED, line));
}

/** How to check a fix, and how to accept a finding. */
export function nextSteps(result: Result | AuditResult, { pullNumber }: Links): Block {
  const open = openFindings(result);
  if (open.length === 0) return null;
  const replay = pullNumber
    ? `\`refuter replay ${pullNumber}\``
    : "`refuter replay` on the output folder or the artifact's zip";
  const who = `${WHO_MAY_ACCEPT}${result.kind === 'audit' ? '' : ', other than the author,'}`;
  const which = open.length > 1 ? 'a finding' : 'this';
  return [
    open.some(({ counterexample }) => counterexample) &&
      `To check a fix, run ${replay}; \`--keep\` leaves the probe in your tree as a test.`,
    `If ${which} is intended, ${who} can accept it with the comment ${inertCode(truncate(acceptCommand(open), 2 * LONGEST_ID))}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function problemList(result: { summary?: string; problems: Problem[] }, limits: SizeLimits): Block {
  const line = ({ reason, message }: Problem) => `\`${reason}\`: ${limits.prose(message, 800)}`;
  return bullets(limits.some(untoldProblems(result), 6, line));
}

export function noticeLine({ title, text, paths = [] }: Notice, limits: SizeLimits): string {
  const list = limits.some(paths, 8, (path) => limits.code(path)).join(', ');
  return [title && `**${title}.**`, limits.prose(text, 600), list].filter(Boolean).join(' ');
}

export function lineLink(place: SourceLine, { limits, links, commits }: CommentContext): string {
  const url = lineUrl(links, commits, place);
  // At the start of a line, "[label]:" would define a link, even across a code span.
  const fits = url && url.length <= LONGEST_URL && !place.path.includes(']:');
  return link(limits.code(`${place.path}:${place.line}`), fits ? url : undefined);
}

function findingBlocks(finding: Finding, context: CommentContext): Block[] {
  const { limits } = context;
  const { state, reason, promise, counterexample, tests } = finding;
  return [
    dotted([`**Finding** ${idOf(finding)}`, `**${state}**`, reason]),
    summaryBlock(finding.summary, limits),
    limits.prose(whyInState(finding), 300),
    promise && `**Promised:** “${limits.prose(promise, 400)}”`,
    tests && `**Tests:** ${limits.some(tests.names, 5, (name) => limits.code(name)).join(', ')}`,
    ...(counterexample ? caseBlocks(counterexample, limits) : []),
    quotations(finding.evidence, context),
    counterexample && probe(counterexample, limits),
  ];
}

/** An id keeps its length when all else shrinks, since it must be typed. */
function idOf({ id }: Finding): string {
  return inertCode(truncate(id, LONGEST_ID));
}

function summaryBlock(summary: string, limits: SizeLimits): Block {
  const most = Math.min(summary.match(SUMMARY_WORDS)?.[0].length ?? 0, limits.scaled(3000));
  return joined(proseAndCode(truncate(summary, most), inertMarkdown));
}

function quotations(evidence: Evidence[], context: CommentContext): Block {
  const { limits } = context;
  const line = (quoted: Evidence) => {
    const side = quoted.side === 'base' ? ' on base' : '';
    return `${lineLink(quoted, context)}${side}: ${limits.code(quoted.quote.replace(/\s+/g, ' '), 160)}`;
  };
  return bullets(limits.some(evidence, 6, line));
}

/** Input, expected and actual: side by side where a table's cells can hold them unchanged, or else as blocks. */
function caseBlocks(counterexample: Counterexample, limits: SizeLimits): Block[] {
  const values = caseValues(counterexample);
  if (values.some(([, code]) => code.length > LONGEST_CELL || /[\n|]/.test(code))) {
    return values.flatMap(([label, code]) => [`**${label}:**`, inertBlock(truncate(code, limits.scaled(1000)))]);
  }
  const labels = values.map(([label]) => label);
  return [values.length > 0 && table(labels, [row(values.map(([, code]) => limits.code(code, 1000)))])];
}

function probe(counterexample: Counterexample, limits: SizeLimits): Block {
  const { files, command, head } = counterexample;
  const size = files.reduce((sum, { path, content }) => sum + path.length + content.length, command.length);
  // Half a test is of no use, so a probe is shown whole or not at all.
  const source =
    size > limits.scaled(PROBE_CHARACTERS)
      ? ['The probe is too long to show here. Find it in `result.json` and `report.html`.']
      : [
          ...files.flatMap(({ path, content }) => [limits.code(path), inertBlock(content, languageOf(path))]),
          inertBlock(command, 'sh'),
        ];
  const output = truncate(stripVTControlCharacters(head.output).trim(), limits.scaled(1200));
  return folded(`Counterexample: ${outcomes(counterexample)}`, [
    ...source,
    output && 'Its output:',
    output && inertBlock(output, 'text'),
  ]);
}

/** GitHub knows a language by its extension, but draws or acts on a few names. */
function languageOf(path: string): string {
  const extension = path.match(/\.([a-z]{1,5})$/)?.[1] ?? '';
  return ['math', 'stl'].includes(extension) ? '' : extension;
}
