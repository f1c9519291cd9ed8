import type { AnyResult } from './any-result.ts';
import { ownPart } from './claims.ts';
import { cost, duration, shortCommit } from './figures.ts';
import { finding, shownVerdict } from './headline.ts';
import { inertCode, inertMarkdown } from './inert.ts';
import { commitUrl, type Links } from './links.ts';
import { agentReportBlocks } from './markdown/agent-report.ts';
import { backtestBlocks, claimBlocks, ICONS } from './markdown/batch.ts';
import { type Context, judgementBlocks, noticeLine, problemList } from './markdown/judgement.ts';
import { type Block, joined, link, Room } from './markdown/room.ts';
import { testBlocks } from './markdown/tests.ts';
import { noticesOf } from './notices.ts';

/** Leaves space for a marker and a line or two within 16 KB. */
const MOST_BYTES = 15_000;
const SCALES = [1, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.05, 0.02];

/** The comment, the job summary and the audit's issue. */
export function renderMarkdown(result: AnyResult, links: Links = {}): string {
  return fitted((room) => [
    heading(result),
    ...noticesOf(result).map((notice) => `> ${noticeLine(notice, room)}`),
    ...body(result, { room, links, commits: result }),
    footer([commit(result, links), cost(result), duration(result.durationMs), ...outputLinks(links)]),
  ]);
}

/** For a run that ended before it had a result. */
export function renderFailure(message: string, links: Links = {}): string {
  const { headCommit } = links;
  return fitted((room) => [
    `### ${ICONS.INCONCLUSIVE} INCONCLUSIVE: Refuter could not run`,
    ...room.some(message.trim().split('\n'), 20, (line) => room.prose(line, 1000)),
    footer([headCommit && commitLink(headCommit, links), ...outputLinks(links)]),
  ]);
}

/** Shrinks the parts, and never cuts the whole: a cut could open a code block and bring its text to life. */
function fitted(blocks: (room: Room) => Block[]): string {
  const render = (scale: number) => `${joined(blocks(new Room(scale)))}\n`;
  return render(SCALES.find((scale) => Buffer.byteLength(render(scale)) <= MOST_BYTES) ?? 0);
}

function heading(result: AnyResult): string {
  const verdict = shownVerdict(result);
  return `### ${verdict ? `${ICONS[verdict]} ${verdict}: ` : ''}${inertMarkdown(finding(result))}`;
}

function body(result: AnyResult, context: Context): Block[] {
  const { room } = context;
  switch (result.kind) {
    case 'change':
      return [...judgementBlocks(result, context), ...testBlocks(result, room)];
    case 'audit':
      return [
        ...judgementBlocks(ownPart(result), context),
        ...testBlocks(result, room),
        ...claimBlocks(result, context),
      ];
    case 'backtest':
      return [problemList({ problems: result.problems }, room), ...backtestBlocks(result, context)];
    case 'agent':
      return [...agentReportBlocks(result.report?.text ?? '', room), problemList(result, room)];
  }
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
  return `<sub>${['Refuter', ...parts].filter(Boolean).join(' · ')}</sub>`;
}
