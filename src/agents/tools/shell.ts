/**
 * The small part of Bash that can be checked by reading it: plain words, quotes and `$NAME`, joined by `;`, `&`, `|` or new
 * lines. Whatever else a line holds, such as a substitution, a comment or a redirection to a file, is refused.
 */
const TOKEN = new RegExp(
  [
    /(?<gap>[ \t]+|(?<=[ \t])(?:[12]?>&[12]|[12&]?> ?\/dev\/null)(?=[ \t\n;&|]|$))/,
    /(?<separator>[\n;&|])/,
    /'[^']*'|"(?:[^"\\$`]|\\[^\n]|\$(?=[\w"]))*"|\\[^\n]|\$(?=\w)|(?<![ \t\n;&|]|^)#|[^ \t\n;&|'"\\$`<>()#]/,
  ]
    .map((part) => part.source)
    .join('|'),
  'gy',
);

/** Why the command line does not fit patterns such as `git diff:*`. Every command in it must fit one. */
export function commandFault(line: string, patterns: string[]): string | undefined {
  const commands = splitCommands(line);
  if (!commands) return 'it has a substitution, a redirection, a comment, a subshell or an open quote.';
  const stray = commands.find((command) => !patterns.some((pattern) => fits(command, pattern)));
  return stray && `"${stray}" fits no pattern.`;
}

/** Whether the line may hold a command that fits. In doubt, it may. */
export function mayRun(line: string, pattern: string): boolean {
  return splitCommands(line)?.some((command) => fits(command, `*${pattern}`)) ?? true;
}

function splitCommands(line: string): string[] | null {
  const commands: string[][] = [[]];
  let read = 0;
  for (const { 0: text, groups } of line.matchAll(TOKEN)) {
    read += text.length;
    const command = commands.at(-1) ?? [];
    if (groups?.separator) commands.push([]);
    else if (!groups?.gap) command.push(text);
    else if (command.length > 0 && command.at(-1) !== ' ') command.push(' ');
  }
  if (read < line.length) return null;
  return commands.map((tokens) => tokens.join('').replace(/ $/, '')).filter(Boolean);
}

/** A final `:*` or ` *` stands for any arguments, or none. Any other `*` stands for any text. */
function fits(command: string, pattern: string): boolean {
  const glob = pattern.replace(/:\*$/, ' *');
  return matchesGlob(command, glob) || (glob.endsWith(' *') && matchesGlob(command, glob.slice(0, -2)));
}

function matchesGlob(text: string, glob: string): boolean {
  const [first = '', ...rest] = glob.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.slice(position).endsWith(last);
}
