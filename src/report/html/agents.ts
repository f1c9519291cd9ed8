import type { AgentUsage, RunUsage } from '../../core/result/result.ts';
import { cost, count, duration, number } from '../figures.ts';
import { type Content, figureCells, fileLink, html } from './markup.ts';

export function timeline(run: RunUsage): Content {
  const sum = (figure: 'turns' | 'inputTokens' | 'outputTokens' | 'tokensBehindGate') =>
    number(run.agents.reduce((total, agent) => total + agent[figure], 0));
  const totals = {
    Time: duration(run.durationMs),
    Turns: sum('turns'),
    'Tokens in': sum('inputTokens'),
    'Tokens out': sum('outputTokens'),
    Cost: cost(run),
  };
  return html`
    <div class="card scrolls" tabindex="0"><table class="timeline">
      <thead><tr>
        <th>Agent</th><th class="span">Timeline</th><th class="figure">Time</th><th class="figure">Turns</th>
        <th class="figure">Tokens in</th><th class="figure">Tokens out</th><th class="figure">Cost</th>
      </tr></thead>
      <tbody>${run.agents.map((agent, index) => agentRow(agent, index, run))}</tbody>
      <tfoot><tr>
        <th colspan="2">Whole run</th>
        ${figureCells(totals)}
      </tr></tfoot>
    </table></div>
    <p class="aside">Of all that the agents read and wrote, ${sum('tokensBehindGate')} tokens stayed out of their reports.</p>`;
}

function agentRow(agent: AgentUsage, index: number, run: RunUsage): Content {
  const share = (ms: number) => Math.min(Math.max(ms / run.durationMs || 0, 0), 1) * 100;
  const start = Math.min(share(Date.parse(agent.startedAt) - Date.parse(run.startedAt)), 99);
  const width = Math.max(share(agent.durationMs), 1);
  const figures = {
    Time: duration(agent.durationMs),
    Turns: number(agent.turns),
    'Tokens in': number(agent.inputTokens),
    'Tokens out': number(agent.outputTokens),
    Cost: cost(agent),
  };
  return html`
    <tr>
      <th>${agent.parent && '↳ '}<a href="#transcript-${index}">${labelOf(index, run.agents)}</a><small>${agent.model}</small></th>
      <td class="span"><svg aria-hidden="true"><rect x="${start.toFixed(1)}%" width="${width.toFixed(1)}%" height="100%" rx="4"/></svg></td>
      ${figureCells(figures)}
    </tr>`;
}

/** Empty frames, which viewer.js fills from the transcripts at the end of the page. */
export function transcriptFrames(agents: AgentUsage[]): Content {
  const frames = agents.map(
    ({ turns, transcript }, index) => html`
      <details class="card transcript" id="transcript-${index}">
        <summary>${labelOf(index, agents)} <span class="aside">${count(turns, 'turn')}</span> <span class="badge hits"></span></summary>
        <ol></ol>
        <p class="aside file">The file: ${fileLink(transcript, transcript)}</p>
      </details>`,
  );
  return html`
    <div class="search" role="search">
      <input type="search" id="search" aria-label="Search the transcripts" placeholder="Search every transcript" aria-keyshortcuts="/">
      <output id="found" for="search"></output>
      <button id="previous" aria-label="Previous match" title="Previous match (Shift+Enter)" hidden>↑</button>
      <button id="next" aria-label="Next match" title="Next match (Enter)" hidden>↓</button>
      <kbd>/</kbd>
    </div>
    <noscript><p class="notice">Reading and searching transcripts on this page needs JavaScript.</p></noscript>
    ${frames}`;
}

/** Agents that share a name are numbered. */
function labelOf(index: number, agents: AgentUsage[]): string {
  const name = agents[index]?.name ?? '';
  const namesakes = agents.flatMap((agent, at) => (agent.name === name ? at : []));
  return namesakes.length > 1 ? `${name} ${namesakes.indexOf(index) + 1}` : name;
}
