/** Writes a report as one page. */
import { createHash } from 'node:crypto';
import type { AnyResult } from '../core/result/result.ts';
import { documentOf } from './document/build.ts';
import { blocksOf, facts, VERDICT_TONES } from './document/parts.ts';
import type { ViewOptions } from './document/view.ts';
import { headline } from './headline.ts';
import { timeline, transcriptFrames } from './html/agents.ts';
import diffStyles from './html/diff.css?raw';
import { blocksHtml, type Content, html, Markup } from './html/markup.ts';
import pageStyles from './html/page.css?raw';
import transcriptStyles from './html/transcripts.css?raw';
import script from './html/viewer.js?raw';

const styles = pageStyles + diffStyles + transcriptStyles;

/** report.html, up to its transcripts. Append each with `embedTranscript`, so that only one is ever in memory. */
export function renderHtml(result: AnyResult, options: Omit<ViewOptions, 'reader'> = {}): string {
  const { verdict, title, lead, sections: all, footer } = documentOf(result, { ...options, reader: 'page' });
  const sections = all.flatMap(([name, blocks]): [string, Content][] =>
    blocksOf(blocks).length > 0 ? [[name, blocksHtml(blocks)]] : [],
  );
  // Each change of a backtest has a page of its own.
  if (result.kind !== 'backtest' && result.agents.length > 0) {
    sections.push(['Agents', timeline(result)], ['Transcripts', transcriptFrames(result.agents)]);
  }
  const backtestUrl = options.links?.backtestUrl;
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
      ${backtestUrl && html`<a href="${backtestUrl}">← Back to the backtest</a>`}
      ${sections.map(([name]) => html`<a href="#${name.toLowerCase()}">${name}</a>`)}
    </div></nav>
    <header class="${verdict ? VERDICT_TONES[verdict] : 'neutral'}"><div>
      <h1>${verdict && html`<span class="verdict">${verdict}</span> `}<span class="${verdict && 'explanation'}">${title}</span></h1>
      ${blocksHtml([lead, facts(footer)])}
    </div></header>
    <main>
      ${sections.map(([name, content]) => html`<section id="${name.toLowerCase()}"><h2>${name}</h2>${content}</section>`)}
    </main>
  `.source;
}

/** The JSON Lines of the result's agent at that index, as data that the page reads on demand. */
export function embedTranscript(index: number, lines: string): string {
  return `<script type="application/jsonl" id="lines-${index}">${lines.replaceAll('<', '\\u003c')}</script>\n`;
}

function hash(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
