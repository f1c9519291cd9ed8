import { visible, withoutColour } from '../inert.ts';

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

/** Prose, with the writer's code spans set as code. */
export function prose(text: string): Content {
  return withoutColour(text)
    .split(/`([^`\n]+)`/)
    .map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : piece));
}

/** It scrolls, so the keyboard must be able to reach it. */
export function block(text: string): Markup {
  return html`<pre tabindex="0"><code>${text.trimEnd()}</code></pre>`;
}

export function link(label: Content, url: string | undefined): Content {
  return url ? html`<a href="${url}">${label}</a>` : label;
}

export function facts(pairs: [label: string, value: Content][], kind: string): Content {
  const items = pairs.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`);
  return pairs.length > 0 && html`<dl class="${kind}">${items}</dl>`;
}
