/** An audit's claims, and a backtest's changes. */
import type { AuditResult, BacktestResult, BacktestRow, ClaimResult, Verdict } from '../../core/result/result.ts';
import { ownSummary } from '../decisions.ts';
import { cost, dollars, duration, percent, shortCommit } from '../figures.ts';
import { MEANINGS, verdictWord } from '../headline.ts';
import { commitUrl, fileUrl, type Links } from '../links.ts';
import { findingBlocks, findingLines, ownEvidence, problemList, summary } from './findings.ts';
import type { Blocks, Inline } from './parts.ts';
import { badge, bullets, code, dotted, facts, group, heading, link, paragraph, quiet, strong } from './parts.ts';
import type { ReportView } from './view.ts';

const WORST_FIRST: Verdict[] = ['REFUTED', 'INCONCLUSIVE', 'CONFIRMED'];
const MOST_IN_FULL = 5;

export function claimBlocks(audit: AuditResult, view: ReportView): Blocks {
  const claims = audit.claims.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  const title = (claim: ClaimResult): Inline => [badge(claim.verdict), ' ', view.prose(claim.claim, 300)];
  const inFull = (claim: ClaimResult): Blocks => [
    summary(ownSummary(claim), view),
    ownEvidence(claim, view),
    findingBlocks(claim.findings, view),
    problemList(claim.problems, claim.summary, view),
  ];
  if (view.isPage) {
    return claims.map((claim) => {
      const source = quiet(dotted(['Claimed in ', view.place(claim.source)], claim.reason, dollars(claim.costUsd)));
      return group(title(claim), [inFull(claim), paragraph(source)], { folded: claim.verdict !== 'REFUTED' });
    });
  }
  const most = view.reader === 'comment' ? Math.min(MOST_IN_FULL, view.limit(2 * MOST_IN_FULL)) : Infinity;
  const refuted = claims.filter(({ verdict }) => verdict === 'REFUTED').slice(0, most);
  const others = claims.slice(refuted.length).flatMap(({ findings }) => findings);
  const row = (claim: ClaimResult) => [verdictCell(claim), view.prose(claim.claim, 300), view.place(claim.source)];
  return [
    table(['Verdict', 'Claim', 'Source'], claims, row, view),
    refuted.map((claim) => [heading(title(claim)), inFull(claim)]),
    findingLines(refuted.length > 0 ? 'Findings of other claims' : 'Findings', others, view),
  ];
}

export function backtestBlocks({ changes, figures, costEstimated }: BacktestResult, view: ReportView): Blocks {
  const { skipped, ...inconclusive } = figures.inconclusiveShare;
  const shares = Object.entries(inconclusive).map(([reason, share]) => `${percent(share)} ${reason}`);
  const row = (change: BacktestRow) => [
    commitLink(change.commit, view.links),
    link(view.prose(change.subject, 100) || 'No subject', view.isPage && fileUrl(`${change.folder}/report.html`)),
    verdictCell(change),
    change.blocked ? strong('blocked') : 'passed',
    dollars(change.costUsd),
    duration(change.durationMs),
  ];
  const reasons = new Set(changes.flatMap(({ reasons }) => reasons).filter((reason) => reason !== 'verified'));
  return [
    facts([
      ['Would have been blocked', percent(figures.blockedShare)],
      ['Inconclusive', shares.join(', ') || '0%'],
      ['Skipped', !!skipped && percent(skipped)],
      ['Median cost', cost({ costUsd: figures.medianCostUsd, costEstimated })],
      ['Median time', duration(figures.medianDurationMs)],
    ]),
    table(['Commit', 'Change', 'Verdict', 'Gate', 'Cost', 'Time'], changes, row, view),
    bullets([...reasons].map((reason) => [reason === 'skipped' ? 'SKIPPED' : code(reason), `: ${MEANINGS[reason]}.`])),
  ];
}

export function commitLink(commit: string, links: Links): Inline {
  return link(code(shortCommit(commit)), commitUrl(links, commit));
}

function table<Item>(header: string[], items: Item[], row: (item: Item) => Inline[], view: ReportView): Blocks {
  const [shown, rest] = view.some(items, view.reader === 'comment' ? 50 : Infinity);
  return [shown.length > 0 && { kind: 'table', header, rows: shown.map(row), main: 1 }, paragraph(rest)];
}

function verdictCell(decision: ClaimResult | BacktestRow): Inline {
  const verdict = verdictWord(decision);
  const hasReasons = verdict === 'REFUTED' || verdict === 'INCONCLUSIVE';
  return [badge(verdict), hasReasons && decision.reasons.map((reason) => [' ', code(reason)])];
}
