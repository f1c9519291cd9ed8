import { createHash } from 'node:crypto';
import type { AnyResult } from './any-result.ts';
import { ownPart } from './claims.ts';
import { cost, duration, shortCommit } from './figures.ts';
import { finding, headline, shownVerdict } from './headline.ts';
import agentStyles from './html/agents.css?raw';
import { timeline, transcriptFrames } from './html/agents.ts';
import { backtestView, claimsView, TONES } from './html/batch.ts';
import findingStyles from './html/finding.css?raw';
import { account, type Context, counterexampleView, evidenceView, notice, problemList } from './html/judgement.ts';
import { type Content, facts, html, link, Markup, prose } from './html/markup.ts';
import pageStyles from './html/page.css?raw';
import { testsView } from './html/tests.ts';
import viewer from './html/viewer.js?raw';
import { commitUrl, type Links } from './links.ts';
import { noticesOf } from './notices.ts';

const styles = pageStyles + findingStyles + agentStyles;

type Section = [title: string, content: Content];

/** report.html, up to its transcripts. Append each with `embedTranscript`, so that only one is ever in memory. */
export function renderHtml(result: AnyResult, links: Links = {}): string {
  const sections = sectionsOf(result, { links, commits: result }).filter(([, content]) => content);
  // Should escaping ever fail, the browser still runs no other script and fetches nothing.
  const policy = `default-src 'none'; style-src ${hash(styles)}; script-src ${hash(viewer)}; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${headline(result)} · Refuter</title>
    <style>${new Markup(styles)}</style>
    <script type="module">${new Markup(viewer)}</script>
    <nav aria-label="Sections"><div>
      <a class="brand" href="#top">Refuter</a>
      ${sections.map(([title]) => html`<a href="#${title.toLowerCase()}">${title}</a>`)}
    </div></nav>
    ${header(result, links)}
    <main>
      ${sections.map(([title, content]) => html`<section id="${title.toLowerCase()}"><h2>${title}</h2>${content}</section>`)}
    </main>
  `.source;
}

/** The JSON Lines of the result's agent at that index, as data that the page reads on demand. */
export function embedTranscript(index: number, lines: string): string {
  return `<script type="application/jsonl" id="lines-${index}">${lines.replaceAll('<', '\\u003c')}</script>\n`;
}

function header(result: AnyResult, links: Links): Content {
  const verdict = shownVerdict(result);
  const title = finding(result);
  return html`
    <header class="${verdict ? TONES[verdict] : 'neutral'}"><div>
      <h1>${verdict && html`<span class="verdict">${verdict}</span> `}<span class="${verdict && 'finding'}">${title}</span></h1>
      ${lead(result)}
      ${noticesOf(result).map(notice)}
      ${facts(runFacts(result, links), 'run')}
    </div></header>`;
}

function lead(result: AnyResult): Content {
  if (result.kind === 'change') return account(result);
  return result.kind === 'audit' ? account(ownPart(result)) : problemList({ problems: result.problems });
}

function runFacts(result: AnyResult, links: Links): [string, Content][] {
  const commit = (sha: string) => link(html`<code>${shortCommit(sha)}</code>`, commitUrl(links, sha));
  const change = result.kind === 'change' ? result : null;
  const all: [string, Content][] = [
    ['Gate', (change || result.kind === 'audit') && (result.passed ? 'passes' : 'fails')],
    ['Base', change && commit(change.base)],
    [
      'Head',
      'uncommitted' in result && result.uncommitted ? 'uncommitted work' : commit(links.headCommit ?? result.head),
    ],
    ['Cost', cost(result)],
    ['Time', duration(result.durationMs)],
    ['Started', link(`${result.startedAt.slice(0, 16).replace('T', ' ')} UTC`, links.runUrl)],
  ];
  return all.filter(([, value]) => value);
}

function sectionsOf(result: AnyResult, context: Context): Section[] {
  const agents: Section[] = [
    ['Agents', result.agents.length > 0 && timeline(result)],
    ['Transcripts', result.agents.length > 0 && transcriptFrames(result.agents)],
  ];
  switch (result.kind) {
    case 'change':
      return [
        ['Counterexample', result.counterexample && counterexampleView(result.counterexample)],
        ['Evidence', result.evidence.length > 0 && evidenceView(result.evidence, context)],
        ['Tests', testsView(result)],
        ['Claim', passage(result.claim)],
        ...agents,
      ];
    case 'audit':
      return [
        ['Claims', result.claims.length > 0 && claimsView(result.claims, context)],
        ['Tests', testsView(result)],
        ...agents,
      ];
    case 'backtest':
      return [['Changes', backtestView(result, context.links)]];
    case 'agent':
      return [['Report', passage(result.report?.text)], ['Task', passage(result.task)], ...agents];
  }
}

function passage(text: string | undefined): Content {
  return text && html`<div class="card passage" tabindex="0">${prose(text.trim())}</div>`;
}

function hash(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
