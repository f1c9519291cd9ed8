import type { BacktestResult, BacktestRow, ClaimResult } from '../../core/result/result.ts';
import { backtestFigures, dollars, duration, shortCommit } from '../figures.ts';
import { ownEvidence, worstFirst } from '../findings.ts';
import type { ShownVerdict } from '../headline.ts';
import { commitUrl, type Links } from '../links.ts';
import { evidenceView, findingsView, lineAnchor, type PageContext, summaryView } from './decision.ts';
import { anchor, badge, type Content, facts, figureCells, fileLink, html, prose } from './markup.ts';

export const VERDICT_TONES: Record<ShownVerdict, string> = {
  CONFIRMED: 'good',
  REFUTED: 'bad',
  INCONCLUSIVE: 'unsure',
  SKIPPED: 'neutral',
};

export function claimsView(claims: ClaimResult[], context: PageContext): Content {
  return worstFirst(claims).map(
    (claim) => html`
      <details class="card claim" ${claim.verdict === 'REFUTED' && 'open'}>
        <summary>${badge(claim.verdict, VERDICT_TONES[claim.verdict])} <span>${prose(claim.claim)}</span></summary>
        <div class="inside">
          ${summaryView(claim)}
          ${findingsView(claim.findings, context)}
          ${evidenceView(ownEvidence(claim), context)}
          <p class="aside">Claimed in ${lineAnchor(claim.source, context)} · ${claim.reason} · ${dollars(claim.costUsd)}</p>
        </div>
      </details>`,
  );
}

export function backtestView(result: BacktestResult, links: Links): Content {
  const row = (change: BacktestRow) => html`
    <tr>
      <td>${anchor(html`<code>${shortCommit(change.commit)}</code>`, commitUrl(links, change.commit))}</td>
      <th>${fileLink(change.subject || 'No subject', `${change.folder}/report.html`)}</th>
      <td>${badge(change.verdict, VERDICT_TONES[change.verdict])}<small>${change.reasons.join(', ')}</small></td>
      <td>${change.blocked ? html`<b>blocked</b>` : 'passed'}</td>
      ${figureCells({ Cost: dollars(change.costUsd), Time: duration(change.durationMs) })}
    </tr>`;
  return html`
    ${facts(backtestFigures(result), 'tiles')}
    <div class="card scrolls" tabindex="0"><table>
      <thead><tr>
        <th>Commit</th><th>Change</th><th>Verdict</th><th>Gate</th><th class="figure">Cost</th><th class="figure">Time</th>
      </tr></thead>
      <tbody>${result.changes.map(row)}</tbody>
    </table></div>`;
}
