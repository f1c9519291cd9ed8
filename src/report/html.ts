import { createHash } from 'node:crypto';
import { isOpen } from '../core/result/finding-state.ts';
import { migrated } from '../core/result/migrate.ts';
import type { AnyResult } from '../core/result/result.ts';
import { cost, duration, shortCommit, utcTime } from './figures.ts';
import { ownEvidence, ownPart, partsOf } from './findings.ts';
import { explanation, headline, shownVerdict } from './headline.ts';
import agentStyles from './html/agents.css?raw';
import { timeline, transcriptFrames } from './html/agents.ts';
import { backtestView, claimsView, VERDICT_TONES } from './html/batch.ts';
import {
  evidenceView,
  findingIndex,
  findingsView,
  notesView,
  noticeView,
  type PageContext,
  problemsView,
  summaryView,
} from './html/decision.ts';
import findingStyles from './html/finding.css?raw';
import { anchor, type Content, facts, html, Markup, prose } from './html/markup.ts';
import pageStyles from './html/page.css?raw';
import { probesView, type SavedProbe } from './html/probes.ts';
import { testsView } from './html/tests.ts';
import script from './html/viewer.js?raw';
import { commitUrl, type Links } from './links.ts';
import { noticesOf } from './notices.ts';

const styles = pageStyles + findingStyles + agentStyles;

/** What the run left in the output folder, beside its result. */
interface RunFiles {
  probes: SavedProbe[];
  /** Paths from the output folder. */
  logs: string[];
}

type Section = [title: string, content: Content];

/** report.html, up to its transcripts. Append each with `embedTranscript`, so that only one is ever in memory. */
export function renderHtml(stored: AnyResult, links: Links = {}, files: RunFiles = { probes: [], logs: [] }): string {
  const result = migrated(stored);
  const sections = sectionsOf(result, { links, commits: result }, files).filter(([, content]) => content);
  // Should escaping ever fail, the browser still runs no other script and fetches nothing.
  const policy = `default-src 'none'; style-src ${hash(styles)}; script-src ${hash(script)}; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${headline(result)} · Refuter</title>
    <style>${new Markup(styles)}</style>
    <script type="module">${new Markup(script)}</script>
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
  const title = explanation(result);
  return html`
    <header class="${verdict ? VERDICT_TONES[verdict] : 'neutral'}"><div>
      <h1>${verdict && html`<span class="verdict">${verdict}</span> `}<span class="${verdict && 'explanation'}">${title}</span></h1>
      ${lead(result)}
      ${noticesOf(result).map(noticeView)}
      ${facts(runFacts(result, links), 'run')}
    </div></header>`;
}

function lead(result: AnyResult): Content {
  // Nothing may push an open finding off the first screen, so the problems then get a section further down.
  if (result.kind === 'change') return result.findings.some(isOpen) ? findingIndex(result) : summaryView(result);
  return result.kind === 'audit' ? summaryView(ownPart(result)) : problemsView({ problems: result.problems });
}

function runFacts(result: AnyResult, links: Links): [string, Content][] {
  const commit = (sha: string) => anchor(html`<code>${shortCommit(sha)}</code>`, commitUrl(links, sha));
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
    ['Started', anchor(utcTime(result.startedAt), links.runUrl)],
    ['Verdict from', change?.reused && anchor(utcTime(change.reused.startedAt), change.reused.runUrl)],
  ];
  return all.filter(([, value]) => value);
}

function sectionsOf(result: AnyResult, context: PageContext, { probes, logs }: RunFiles): Section[] {
  if (result.kind === 'backtest') return [['Changes', backtestView(result, context.links)]];
  const work: Section[] = [
    ['Probes', probesView(probes)],
    ['Agents', result.agents.length > 0 && timeline(result)],
    ['Transcripts', result.agents.length > 0 && transcriptFrames(result.agents)],
  ];
  if (result.kind === 'agent')
    return [['Report', passage(result.report?.text)], ['Task', passage(result.task)], ...work];

  const own = result.kind === 'audit' ? ownPart(result) : result;
  const findings: Section = ['Findings', findingsView(own.findings, context)];
  const tests: Section = ['Tests', testsView(result, logs)];
  const notes: Section = [
    'Notes',
    notesView(
      partsOf(result).flatMap((part) => part.notes),
      context,
    ),
  ];
  if (result.kind === 'audit') {
    return [
      ['Claims', result.claims.length > 0 && claimsView(result.claims, context)],
      findings,
      tests,
      notes,
      ...work,
    ];
  }
  // Whatever blocks comes first.
  const hasOpen = result.findings.some(isOpen);
  const testsFirst = result.verdict !== 'CONFIRMED' && !hasOpen;
  const problems: Section = ['Problems', hasOpen && problemsView(result)];
  const evidence: Section = ['Evidence', evidenceView(ownEvidence(result), context)];
  return [
    ...(testsFirst ? [tests, findings, evidence] : [findings, problems, evidence, tests]),
    notes,
    ['Claim', passage(result.claim)],
    ...work,
  ];
}

function passage(text: string | undefined): Content {
  return text && html`<div class="card passage" tabindex="0">${prose(text.trim())}</div>`;
}

function hash(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
