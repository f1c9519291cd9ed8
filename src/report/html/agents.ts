/** The parts of the page that no other form of the report has. */
import type { AgentUsage, RunUsage } from '../../core/result/result.ts';
import { cost, count, duration, number } from '../figures.ts';
import { fileUrl } from '../links.ts';
import { type Content, html, tableHtml } from './markup.ts';

const COUNTED = ['turns', 'inputTokens', 'outputTokens'] as const;

export function timeline(run: RunUsage): Content {
  const total = (figure: (typeof COUNTED)[number] | 'tokensBehindGate') =>
    number(run.agents.reduce((sum, agent) => sum + agent[figure], 0));
  const share = (ms: number) => Math.min(Math.max(ms / run.durationMs || 0, 0), 1) * 100;
  const row = (agent: AgentUsage, index: number) => {
    const start = Math.min(share(Date.parse(agent.startedAt) - Date.parse(run.startedAt)), 99).toFixed(1);
    const width = Math.max(share(agent.durationMs), 1).toFixed(1);
    return [
      html`${agent.parent && '↳ '}<a href="#transcript-${index}">${labelOf(index, run.agents)}</a><small>${agent.model}</small>`,
      html`<svg aria-hidden="true"><rect x="${start}%" width="${width}%" height="100%" rx="4"/></svg>`,
      duration(agent.durationMs),
      ...COUNTED.map((figure) => number(agent[figure])),
      cost(agent),
    ];
  };
  const header = ['Agent', 'Timeline', 'Time', 'Turns', 'Tokens in', 'Tokens out', 'Cost'];
  const whole = ['Whole run', '', duration(run.durationMs), ...COUNTED.map(total), cost(run)];
  return html`
    ${tableHtml(header, [...run.agents.map(row), whole], 0)}
    <p class="quiet">Of all that the agents read and wrote, ${total('tokensBehindGate')} tokens stayed out of their reports.</p>`;
}

/** Empty frames, which viewer.js fills from the transcripts at the end of the page. */
export function transcriptFrames(agents: AgentUsage[]): Content {
  const frames = agents.map(
    ({ turns, transcript }, index) => html`
      <details class="card transcript" id="transcript-${index}">
        <summary>${labelOf(index, agents)} <span class="quiet">${count(turns, 'turn')}</span> <span class="badge hits"></span></summary>
        <ol></ol>
        <p class="quiet">The file: <a href="${fileUrl(transcript)}">${transcript}</a></p>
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
