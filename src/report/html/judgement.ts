import type { Problem } from '../../settings/reasons.ts';
import type { Counterexample, Evidence, Judgement, ProbeRun } from '../../verify/result.ts';
import { glance, outcome } from '../counterexample.ts';
import { withoutColour } from '../inert.ts';
import { type Commits, type Links, lineUrl, type Place } from '../links.ts';
import { type Notice, untoldProblems } from '../notices.ts';
import { block, type Content, facts, html, link, prose } from './markup.ts';

export interface Context {
  links: Links;
  commits: Commits;
}

export function account(judgement: Judgement): Content {
  return [
    judgement.summary && html`<p class="summary">${prose(judgement.summary)}</p>`,
    judgement.promise && html`<blockquote><b>Promised</b> ${prose(judgement.promise)}</blockquote>`,
    problemList(judgement),
  ];
}

export function problemList(result: { summary?: string; problems: Problem[] }): Content {
  return untoldProblems(result).map(({ reason, message }) => notice({ title: reason, text: message }));
}

export function notice({ title, text, paths = [] }: Notice): Content {
  const list = paths.map((path) => html` <code>${path}</code>`);
  return html`<p class="notice"><b>${title}.</b> ${prose(text)}${list}</p>`;
}

export function counterexampleView(counterexample: Counterexample): Content {
  const { base, head, files, command } = counterexample;
  const source = (title: Content, text: string) =>
    html`<figure><figcaption>${title}</figcaption>${block(text)}</figure>`;
  return html`
    ${facts(
      glance(counterexample).map(([label, value]) => [label, prose(value)]),
      'glance',
    )}
    <div class="sides">${base && side('Base', base)}${side('Head', head)}</div>
    <details class="card">
      <summary>The probe <span class="aside">Keep it as a test, or check a fix with <code>refuter replay</code></span></summary>
      ${files.map(({ path, content }) => source(html`<code>${path}</code>`, content))}
      ${source('Command', command)}
    </details>`;
}

function side(name: string, run: ProbeRun): Content {
  const output = withoutColour(run.output);
  return html`
    <figure class="card side ${run.exitCode === 0 ? 'good' : 'bad'}">
      <figcaption><b>${name}</b> <span class="badge">${outcome(run)}</span></figcaption>
      ${output.trim() ? block(output) : html`<p class="aside">It printed nothing.</p>`}
    </figure>`;
}

export function evidenceView(evidence: Evidence[], context: Context): Content {
  return evidence.map(
    (quoted) => html`
      <figure class="card quote">
        <figcaption>${placeLink(quoted, context)}${quoted.side === 'base' && ' on base'}</figcaption>
        ${block(quoted.quote)}
      </figure>`,
  );
}

export function placeLink(place: Place & Partial<Evidence>, { links, commits }: Context): Content {
  return link(html`<code>${place.path}:${place.line}</code>`, lineUrl(links, commits, place));
}
