import type { BacktestResult, BacktestRow, Reason } from '../../core/result/result.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { passes } from '../../verify/verdict.ts';

export type VerifiedRow = Omit<BacktestRow, 'blocked'>;

/** What the gate would have done. Under `fail-on: never`, a trial period, that is what it will do once required. */
export function tabulate(
  rows: VerifiedRow[],
  { failOn, tolerate }: Settings,
): Pick<BacktestResult, 'changes' | 'figures'> {
  const gate = { failOn: failOn === 'never' ? 'inconclusive' : failOn, tolerate } as const;
  const changes = rows.map((row) => ({ ...row, blocked: !passes(row, gate) }));
  const share = (counts: (row: BacktestRow) => boolean) => changes.filter(counts).length / changes.length || 0;
  const reasons = new Set<Reason>(rows.flatMap(({ verdict, reason }) => (verdict === 'INCONCLUSIVE' ? [reason] : [])));
  return {
    changes,
    figures: {
      blockedShare: share(({ blocked }) => blocked),
      inconclusiveShare: Object.fromEntries(
        [...reasons].map((reason) => [reason, share((row) => row.reason === reason)]),
      ),
      medianCostUsd: median(rows.map(({ costUsd }) => costUsd)),
      medianDurationMs: median(rows.map(({ durationMs }) => durationMs)),
    },
  };
}

function median(values: number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
