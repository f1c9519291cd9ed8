import type { BacktestResult, BacktestRow, ClaimResult } from '../../audit/result.ts';
import type { Verdict } from '../../verify/result.ts';
import { worstFirst } from '../claims.ts';
import { backtestFigures, dollars, duration, shortCommit } from '../figures.ts';
import { commitUrl, encodePath, type Links } from '../links.ts';
import { figures } from './agents.ts';
import { account, type Context, counterexampleView, evidenceView, placeLink } from './judgement.ts';
import { type Content, facts, html, link, prose } from './markup.ts';

export const TONES: Record<Verdict, string> = { CONFIRMED: 'good', REFUTED: 'bad', INCONCLUSIVE: 'unsure' };

export function claimsView(claims: ClaimResult[], context: Context): Content {
  return worstFirst(claims).map(
    (claim) => html`
      <details class="card claim" ${claim.verdict === 'REFUTED' && 'open'}>
        <summary>${badge(claim.verdict)} <span>${prose(claim.claim)}</span></summary>
        <div class="inside">
          ${account(claim)}
          ${claim.counterexample && counterexampleView(claim.counterexample)}
          ${evidenceView(claim.evidence, context)}
          <p class="aside">Claimed in ${placeLink(claim.source, context)} · ${claim.reason} · ${dollars(claim.costUsd)}</p>
        </div>
      </details>`,
  );
}

export function backtestView(result: BacktestResult, links: Links): Content {
  const row = (change: BacktestRow) => html`
    <tr>
      <td>${link(html`<code>${shortCommit(change.commit)}</code>`, commitUrl(links, change.commit))}</td>
      <th><a href="${encodePath(`./${change.folder}/report.html`)}">${change.subject || 'No subject'}</a></th>
      <td>${badge(change.verdict)}<small>${change.reasons.join(', ')}</small></td>
      <td>${change.blocked ? html`<b>blocked</b>` : 'passed'}</td>
      ${figures([dollars(change.costUsd), duration(change.durationMs)])}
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

function badge(verdict: Verdict): Content {
  return html`<span class="badge ${TONES[verdict]}">${verdict}</span>`;
}
