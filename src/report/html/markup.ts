/** A report's parts as HTML. */
import type { Block, Blocks, Inline, Listing, MarkedLine, Span } from '../document/parts.ts';
import { blocksOf, spansOf, VERDICT_TONES } from '../document/parts.ts';
import { visible } from '../inert.ts';

/** HTML that may be written as it is. Whatever else goes into a template is escaped. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | null | undefined | Content[];

export function html(template: TemplateStringsArray, ...values: Content[]): Markup {
  // Indentation belongs to the source, and not to the page.
  const parts = template.map((part) => part.replace(/\n\s*/g, '\n'));
  return new Markup(parts.reduce((source, part, index) => source + sourceOf(values[index - 1]) + part));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return visible(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function blocksHtml(content: Blocks): Content {
  return blocksOf(content).map(block);
}

/** On a narrow screen a table has no header, so each cell carries its column's name. */
export function tableHtml(header: Content[], rows: Content[][], main: number): Markup {
  const cell = (content: Content, column: number) =>
    column === main ? html`<th>${content}</th>` : html`<td><small>${header[column]}</small>${content}</td>`;
  return html`
    <div class="card scrolls" tabindex="0"><table>
      <thead><tr>${header.map((name) => html`<th>${name}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
    </table></div>`;
}

function block(one: Block): Content {
  switch (one.kind) {
    case 'paragraph':
      return html`<p>${inline(one.content)}</p>`;
    case 'notice':
      return html`<p class="notice">${inline(one.content)}</p>`;
    case 'heading':
      return html`<h3>${inline(one.content)}</h3>`;
    case 'list': {
      const items = one.items.map((item) => html`<li>${blocksHtml(item)}</li>`);
      return one.start === undefined ? html`<ul>${items}</ul>` : html`<ol start="${one.start}">${items}</ol>`;
    }
    case 'listing':
      return listing(one);
    case 'facts':
      return html`<dl>${one.facts.map(([label, value]) => html`<div><dt>${label}</dt><dd>${inline(value)}</dd></div>`)}</dl>`;
    case 'table':
      return tableHtml(
        one.header.map(inline),
        one.rows.map((row) => row.map(inline)),
        one.main,
      );
    case 'diff':
      return one.passages.map((lines) => html`<div class="diff">${lines.map(diffLine)}</div>`);
    case 'columns':
      return html`<div class="columns">${blocksHtml(one.blocks)}</div>`;
    case 'group':
      return html`
        <details class="card" ${one.id && html`id="${one.id}"`} ${!one.folded && 'open'}>
          <summary><span>${inline(one.title)}</span></summary>
          <div class="inside">${blocksHtml(one.blocks)}</div>
        </details>`;
  }
}

/** The button holds its text as JSON, so that it copies it exactly, invisible characters included. */
function listing({ text, title, copy, tone }: Listing): Content {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const button =
    copy &&
    html`<button aria-label="Copy ${copy}" aria-live="polite" data-copy="${JSON.stringify(text).replace(/[^ -~]/g, escaped)}">Copy</button>`;
  // The text scrolls, so the keyboard must be able to reach it.
  return html`
    <figure class="card ${tone}">
      ${title && html`<figcaption><span>${inline(title)}</span>${button}</figcaption>`}
      <pre tabindex="0"><code>${text.trimEnd()}</code></pre>
    </figure>`;
}

function diffLine({ sign, text, line, mark, remark }: MarkedLine): Content {
  const tag = { '+': 'ins', '-': 'del', ' ': 'span' }[sign];
  return html`
    <div class="${mark?.tone}"><small>${sign !== '-' && line}</small><b>${mark?.word}</b><${tag}>${text}</${tag}></div>
    ${remark && html`<p class="notice">${inline(remark)}</p>`}`;
}

function inline(content: Inline): Content {
  return spansOf(content).map(span);
}

function span(one: Span): Content {
  if (typeof one === 'string') return one;
  switch (one.kind) {
    case 'code':
      return html`<code>${one.text}</code>`;
    case 'strong':
      return one.tone ? html`<span class="badge ${one.tone}">${one.text}</span>` : html`<b>${one.text}</b>`;
    case 'verdict':
      return html`<span class="badge ${VERDICT_TONES[one.verdict]}">${one.verdict}</span>`;
    case 'quiet':
      return html`<span class="quiet">${inline(one.content)}</span>`;
    case 'link':
      return html`<a href="${one.url}">${inline(one.content)}</a>`;
  }
}
