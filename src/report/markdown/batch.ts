import type { AuditResult, BacktestResult, BacktestRow, ClaimResult } from '../../audit/result.ts';
import type { Verdict } from '../../verify/result.ts';
import { worstFirst } from '../claims.ts';
import { backtestFigures, dollars, duration, shortCommit } from '../figures.ts';
import { commitUrl } from '../links.ts';
import { type Context, judgementBlocks, placeLink } from './judgement.ts';
import { type Block, joined, link, row, table } from './room.ts';

export const ICONS: Record<Verdict, string> = { CONFIRMED: '✅', REFUTED: '❌', INCONCLUSIVE: '⚠️' };

export function claimBlocks({ claims }: AuditResult, context: Context): Block[] {
  const { room } = context;
  const sorted = worstFirst(claims);
  const line = (claim: ClaimResult) =>
    row([verdictCell(claim), room.prose(claim.claim, 300), placeLink(claim.source, context)]);
  const finding = (claim: ClaimResult) =>
    joined([`#### ${ICONS[claim.verdict]} ${room.prose(claim.claim, 300)}`, ...judgementBlocks(claim, context)]);
  const refuted = sorted.filter(({ verdict }) => verdict === 'REFUTED');
  return [
    claims.length > 0 && table(['Verdict', 'Claim', 'Source'], room.some(sorted, 40, line)),
    ...room.some(refuted, 5, finding),
  ];
}

export function backtestBlocks(result: BacktestResult, { room, links }: Context): Block[] {
  const figures = backtestFigures(result);
  const line = (change: BacktestRow) =>
    row([
      link(room.code(shortCommit(change.commit)), commitUrl(links, change.commit)),
      room.prose(change.subject, 100),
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
    result.changes.length > 0 && table(header, room.some(result.changes, 50, line)),
  ];
}

function verdictCell({ verdict, reason }: ClaimResult | BacktestRow): string {
  return `${ICONS[verdict]} ${verdict}${verdict === 'CONFIRMED' ? '' : ` \`${reason}\``}`;
}
