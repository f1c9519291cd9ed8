import { migrated } from '../core/result/migrate.ts';
import type { AnyResult } from '../core/result/result.ts';
import { truncate } from '../core/truncate.ts';
import { cost, duration, shortCommit } from './figures.ts';
import { notesSentence, ownPart } from './findings.ts';
import { explanation, shownVerdict } from './headline.ts';
import { inertCode, inertMarkdown } from './inert.ts';
import { commitUrl, type Links } from './links.ts';
import { backtestBlocks, claimBlocks, ICONS } from './markdown/batch.ts';
import { type Block, dotted, joined, link, proseAndCode, SizeLimits } from './markdown/blocks.ts';
import { type CommentContext, decisionBlocks, nextSteps, noticeLine, problemList } from './markdown/decision.ts';
import { testBlocks } from './markdown/tests.ts';
import { noticesOf } from './notices.ts';

/** GitHub takes 65,536 characters. The rest is for the comment's hidden record. */
const MOST_BYTES = 15_000;
const SCALES = [1, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.05, 0.02];

/** The comment, the job summary and the audit's issue. */
export function renderMarkdown(stored: AnyResult, links: Links = {}): string {
  const result = migrated(stored);
  const earlierRun = result.kind === 'change' && result.reused?.runUrl;
  return fitted((limits) => [
    heading(result),
    ...noticesOf(result).map((notice) => `> ${noticeLine(notice, limits)}`),
    ...body(result, { limits, links, commits: result }),
    footer([
      commit(result, links),
      cost(result),
      duration(result.durationMs),
      ...outputLinks(links),
      earlierRun && link('earlier run', earlierRun),
    ]),
  ]);
}

/** For a run that ended before it had a result. */
export function renderFailure(message: string, links: Links = {}): string {
  const { headCommit } = links;
  return fitted((limits) => [
    `### ${ICONS.INCONCLUSIVE} INCONCLUSIVE: Refuter could not run`,
    ...limits.some(message.trim().split('\n'), 20, (line) => limits.prose(line, 1000)),
    footer([headCommit && commitLink(headCommit, links), ...outputLinks(links)]),
  ]);
}

/** Shrinks the parts, and never cuts the whole: a cut could end a code block early, and GitHub would act on its text. */
function fitted(blocks: (limits: SizeLimits) => Block[]): string {
  const render = (scale: number) => `${joined(blocks(new SizeLimits(scale)))}\n`;
  return render(SCALES.find((scale) => Buffer.byteLength(render(scale)) <= MOST_BYTES) ?? 0);
}

function heading(result: AnyResult): string {
  const verdict = shownVerdict(result);
  return `### ${verdict ? `${ICONS[verdict]} ${verdict}: ` : ''}${inertMarkdown(explanation(result))}`;
}

function body(result: AnyResult, context: CommentContext): Block[] {
  const { limits, links } = context;
  switch (result.kind) {
    case 'change':
      return [
        ...decisionBlocks(result, context),
        nextSteps(result, links),
        ...testBlocks(result, limits),
        notesSentence(result),
      ];
    case 'audit':
      return [
        ...decisionBlocks(ownPart(result), context),
        ...testBlocks(result, limits),
        ...claimBlocks(result, context),
        nextSteps(result, links),
        notesSentence(result),
      ];
    case 'backtest':
      return [problemList({ problems: result.problems }, limits), ...backtestBlocks(result, context)];
    case 'agent':
      return [...agentReportBlocks(result.report?.text ?? '', limits), problemList(result, limits)];
  }
}

/** The report's paragraphs, lists and code are kept, and all else is text. */
function agentReportBlocks(report: string, limits: SizeLimits): Block[] {
  const most = limits.scaled(12_000);
  return [
    ...proseAndCode(truncate(report, most), reportProse),
    report.length > most && 'The report is cut here. Read all of it in `result.json` and `report.html`.',
  ];
}

function reportProse(text: string): string {
  // Every line is its own block: two lines together could make a table or a heading, or join their code spans.
  return text.split('\n').map(reportLine).filter(Boolean).join('\n\n');
}

function reportLine(text: string): string {
  const [, mark = '', rest = text] = text.match(/^\s*([-*+]|\d{1,3}[.)]|#{1,6}) (.*)/s) ?? [];
  const words = inertMarkdown(rest.replace(/(?<!\S)\*\*([^*]+)\*\*(?![^\s:.,])/g, '$1'));
  if (!mark || !words) return words;
  return `${mark.startsWith('#') ? '####' : mark} ${words}`;
}

function commit(result: AnyResult, links: Links): string {
  return 'uncommitted' in result && result.uncommitted
    ? 'uncommitted work'
    : commitLink(links.headCommit ?? result.head, links);
}

function commitLink(sha: string, links: Links): string {
  return link(inertCode(shortCommit(sha)), commitUrl(links, sha));
}

function outputLinks({ artifactUrl, runUrl }: Links): Block[] {
  return [artifactUrl && link('report and transcripts', artifactUrl), runUrl && link('run', runUrl)];
}

function footer(parts: Block[]): string {
  return `<sub>${dotted(['Refuter', ...parts])}</sub>`;
}
