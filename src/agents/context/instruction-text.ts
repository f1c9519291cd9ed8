import MarkdownIt from 'markdown-it';

const MOST_IMPORTS = 100;
const IMPORT = /(?<=^|[\s(])@[^\s#\p{Cc}\uFFFD]{1,500}/gu;
/** A comment that is never closed hides the rest of its block. */
const COMMENT = /<!--[\s\S]*?(-->|$)/g;

// Emphasis would take the underscores out of a path such as @__tests__/notes.md.
const parser = new MarkdownIt('commonmark').disable('emphasis');

/** An instruction file's text without its block comments, and the paths that it imports with `@path` outside code. */
export function readInstructionText(markdown: string): { text: string; imports: string[] } {
  const lines: (string | null)[] = markdown.split(/\r\n?|\n/);
  const prose: string[] = [];
  for (const { type, content, map, children } of parser.parse(markdown, {})) {
    prose.push(...(children ?? []).flatMap((child) => (child.type === 'text' ? child.content : [])));
    if (type !== 'html_block' || !map) continue;
    prose.push(content.replace(COMMENT, ''));
    const uncommented = lines
      .slice(...map)
      .join('\n')
      .replace(COMMENT, '');
    lines.fill(null, ...map);
    if (uncommented.trim()) lines[map[0]] = uncommented;
  }
  const mentions = prose.join('\n').match(IMPORT) ?? [];
  return {
    text: lines
      .filter((line) => line !== null)
      .join('\n')
      .trim(),
    imports: mentions.slice(0, MOST_IMPORTS).map((mention) => mention.slice(1).replace(/[.,;:!?)]+$/, '')),
  };
}
