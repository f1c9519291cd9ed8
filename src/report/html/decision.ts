import { isOpen } from '../../core/result/finding-state.ts';
import type {
  Counterexample,
  Decision,
  Evidence,
  Finding,
  FindingState,
  Note,
  Problem,
  Ruling,
} from '../../core/result/result.ts';
import { acceptCommand, caseValues, openFirst, ownSummary, WHO_MAY_ACCEPT, whyInState } from '../findings.ts';
import { type Commits, type Links, lineUrl, type SourceLine } from '../links.ts';
import { type Notice, untoldProblems } from '../notices.ts';
import { anchor, badge, block, type Content, copyable, facts, html, prose } from './markup.ts';
import { probeSource, sidesView } from './probes.ts';

export interface PageContext {
  links: Links;
  commits: Commits;
}

const STATE_TONES: Record<FindingState, string> = {
  open: 'bad',
  unchallenged: 'unsure',
  fixed: 'good',
  intended: 'neutral',
  note: 'neutral',
};

export function summaryView(decision: Decision): Content {
  return [paragraph(ownSummary(decision)), problemsView(decision)];
}

export function problemsView(result: { summary?: string; problems: Problem[] }): Content {
  const problems = untoldProblems(result);
  const item = ({ reason, message }: Problem) => html`<p class="notice"><code>${reason}</code> ${prose(message)}</p>`;
  return problems.length > 0 && problems.map(item);
}

export function noticeView({ title, text, paths = [] }: Notice): Content {
  const list = paths.map((path) => html` <code>${path}</code>`);
  return html`<p class="notice">${title && html`<b>${title}.</b> `}${prose(text)}${list}</p>`;
}

/** The summary, and a line that leads to each open finding, where there are several. */
export function findingIndex(decision: Decision): Content {
  const open = decision.findings.filter(isOpen);
  const item = (finding: Finding) => html`
    <li><a href="#finding-${finding.id}">${placeOf(finding) || finding.id}</a> <span class="preview">${prose(finding.summary)}</span></li>`;
  return [paragraph(ownSummary(decision)), open.length > 1 && html`<ol class="index">${open.map(item)}</ol>`];
}

export function findingsView(findings: Finding[], context: PageContext): Content {
  return findings.length > 0 && openFirst(findings).map((finding) => findingView(finding, context));
}

export function notesView(notes: Note[], context: PageContext): Content {
  const item = ({ summary, why, evidence, counterexample }: Note) => html`
    <div class="card padded">
      ${paragraph(summary)}
      ${remark('Why it does not block', why)}
      ${evidenceView(evidence, context)}
      ${counterexample && [caseView(counterexample), probeSource(counterexample)]}
    </div>`;
  return notes.length > 0 && [html`<p class="aside">These observations do not block.</p>`, notes.map(item)];
}

export function evidenceView(evidence: Evidence[], context: PageContext): Content {
  const item = (quoted: Evidence) => html`
    <figure class="code">
      <figcaption><span>${lineAnchor(quoted, context)}</span></figcaption>
      ${block(quoted.quote)}
    </figure>`;
  return evidence.length > 0 && evidence.map(item);
}

export function lineAnchor(place: SourceLine, { links, commits }: PageContext): Content {
  const label = html`<code>${place.path}:${place.line}</code>`;
  return [anchor(label, lineUrl(links, commits, place)), place.side === 'base' && ' on base'];
}

/** The place is in the title, so that it is on the first screen however long the summary is. */
function findingView(finding: Finding, context: PageContext): Content {
  const { id, state, reason, evidence, counterexample, tests } = finding;
  const blocks = isOpen(finding);
  return html`
    <details class="card finding" id="finding-${id}" ${blocks && 'open'}>
      <summary>
        ${badge(state, STATE_TONES[state])}
        ${placeOf(finding)}
        ${!blocks && html`<span class="preview">${prose(finding.summary)}</span>`}
        <span class="aside id">${reason} · <code>${id}</code></span>
      </summary>
      <div class="inside">
        ${paragraph(finding.summary)}
        ${remark(blocks ? 'Why it is open' : 'Why it does not block', whyInState(finding))}
        ${remark('Promised', finding.promise)}
        ${tests && html`<blockquote><b>Tests:</b>${tests.names.map((name) => html` <code>${name}</code>`)}</blockquote>`}
        ${evidenceView(evidence, context)}
        ${counterexample && finding.previousState && html`<h3>When it was found</h3>`}
        ${counterexample && caseView(counterexample)}
        ${finding.ruling && rulingView(finding.ruling)}
        ${counterexample && [html`<h3>The probe</h3>`, probeSource(counterexample)]}
        ${blocks && nextStepsView(finding, context.links)}
      </div>
    </details>`;
}

function placeOf({ evidence: [place] }: Finding): Content {
  return place && html`<code class="place">${place.path}:${place.line}</code>`;
}

function rulingView({ upheld, reason }: Ruling): Content {
  return remark(`The challenger ${upheld ? 'upheld' : 'overturned'} it`, reason);
}

function nextStepsView(finding: Finding, { pullNumber }: Links): Content {
  const replay = pullNumber
    ? copyable('To check a fix', 'the replay command', `refuter replay ${pullNumber}`)
    : html`<p>To check a fix, run <code>refuter replay</code> on the folder that holds this page.</p>`;
  const accept = acceptCommand([finding]);
  return html`
    <div class="sides">
      ${finding.counterexample && replay}
      ${copyable(`If it is intended, ${WHO_MAY_ACCEPT} comments`, 'the comment that accepts it', accept)}
    </div>`;
}

function caseView(counterexample: Counterexample): Content {
  const values = caseValues(counterexample).map(([label, code]): [string, Content] => [
    label,
    html`<code>${code}</code>`,
  ]);
  return [facts(values, 'case'), sidesView(counterexample)];
}

function paragraph(text: string): Content {
  return text && html`<p class="summary">${prose(text)}</p>`;
}

function remark(label: string, text: string | null | undefined): Content {
  return text && html`<blockquote><b>${label}:</b> ${prose(text)}</blockquote>`;
}
