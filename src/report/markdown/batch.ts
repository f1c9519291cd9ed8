import type { AuditResult, BacktestResult, BacktestRow, ClaimResult } from '../../core/result/result.ts';
import { backtestFigures, dollars, duration, shortCommit } from '../figures.ts';
import { isNews, openFirst, worstFirst } from '../findings.ts';
import type { ShownVerdict } from '../headline.ts';
import { commitUrl } from '../links.ts';
import { type Block, link, row, table } from './blocks.ts';
import { type CommentContext, decisionBlocks, findingList, lineLink } from './decision.ts';

export const ICONS: Record<ShownVerdict, string> = { CONFIRMED: '✅', REFUTED: '❌', INCONCLUSIVE: '⚠️', SKIPPED: '⏭️' };

export function claimBlocks({ claims }: AuditResult, context: CommentContext): Block[] {
  const { limits } = context;
  const sorted = worstFirst(claims);
  const line = (claim: ClaimResult) =>
    row([verdictCell(claim), limits.prose(claim.claim, 300), lineLink(claim.source, context)]);
  const section = (claim: ClaimResult) => [
    `#### ${ICONS[claim.verdict]} ${limits.prose(claim.claim, 300)}`,
    ...decisionBlocks(claim, context),
  ];
  const inFull = sorted.filter(({ verdict }) => verdict === 'REFUTED').slice(0, Math.min(5, limits.scaled(10)));
  const others = sorted.slice(inFull.length).flatMap(({ findings }) => findings.filter(isNews));
  return [
    claims.length > 0 && table(['Verdict', 'Claim', 'Source'], limits.some(sorted, 40, line)),
    ...inFull.flatMap(section),
    others.length > 0 && `#### ${inFull.length > 0 ? 'Findings of other claims' : 'Findings'}`,
    findingList(openFirst(others), context),
  ];
}

export function backtestBlocks(result: BacktestResult, { limits, links }: CommentContext): Block[] {
  const figures = backtestFigures(result);
  const line = (change: BacktestRow) =>
    row([
      link(limits.code(shortCommit(change.commit)), commitUrl(links, change.commit)),
      limits.prose(change.subject, 100),
      verdictCell(change),
      change.blocked ? '**blocked**' : 'passed',
      dollars(change.costUsd),
      duration(change.durationMs),
    ]);
  const header = ['Commit', 'Change', 'Verdict', 'Gate', 'Cost', 'Time'];
  return [
    table(
      figures.map(([label]) => label),
      [row(figures.map(([, value]) => value))],
    ),
    result.changes.length > 0 && table(header, limits.some(result.changes, 50, line)),
  ];
}

function verdictCell({ verdict, reason }: ClaimResult | BacktestRow): string {
  return `${ICONS[verdict]} ${verdict}${verdict === 'CONFIRMED' ? '' : ` \`${reason}\``}`;
}
