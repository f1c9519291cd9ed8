/** An instruction file's text without its block comments, and the paths that it imports with `@path`. */
export function readInstructionText(markdown: string): { text: string; imports: string[] } {
  const kept: string[] = [];
  const imports: string[] = [];
  let fence: string | undefined;
  let inComment = false;

  for (let line of markdown.split(/\r\n?|\n/)) {
    if (!fence && (inComment || /^ {0,3}<!--/.test(line))) {
      const end = line.indexOf('-->');
      inComment = end < 0;
      line = inComment ? '' : line.slice(end + 3);
      if (!line.trim()) continue;
    }
    kept.push(line);
    const marker = line.trimStart().match(/^(`{3,}(?=[^`]*$)|~{3,})/)?.[0];
    if (fence) fence = marker?.startsWith(fence) ? undefined : fence;
    else if (marker) fence = marker;
    else imports.push(...importsIn(line));
  }
  return { text: kept.join('\n').trim(), imports };
}

function importsIn(line: string): string[] {
  const prose = line.split(/`+/).filter((_, index) => index % 2 === 0);
  const mentions = prose.join(' ').match(/(?<=^|[\s(])@[^\s#\p{Cc}]{1,500}/gu) ?? [];
  return mentions.slice(0, 100).map((mention) => mention.slice(1).replace(/[.,;:!?)]+$/, ''));
}
