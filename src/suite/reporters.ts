import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Ecosystem, quoted } from './ecosystems/ecosystem.ts';

export interface Reporting {
  /** The command, after the lines that switch the reporters on. */
  command: string;
  /** Where the reporters write. */
  folder: string;
}

/** Sets up the ecosystems' reporters in a copy's exchange folder. */
export async function switchOnReporters(
  command: string,
  ecosystems: Ecosystem[],
  exchange: string,
): Promise<Reporting> {
  const [tools, reports] = [join(exchange, 'tools'), join(exchange, 'reports')];
  await Promise.all([mkdir(tools), mkdir(reports)]);
  const lines = [`export PATH=${quoted(tools)}:$PATH`];
  for (const ecosystem of ecosystems) {
    const { prelude, wrappers = {}, files = {} } = ecosystem.reporter?.({ tools, reports }) ?? {};
    if (prelude) lines.push(prelude);
    for (const [name, content] of Object.entries(files)) await writeFile(join(tools, name), content);
    for (const [program, before] of Object.entries(wrappers)) {
      await writeFile(join(tools, program), wrapper(program, before, tools), { mode: 0o755 });
    }
  }
  return { command: [...lines, command].join('\n'), folder: reports };
}

/** A script that hands over to the next program of its name on PATH. */
function wrapper(program: string, before: string, tools: string): string {
  return `#!/bin/sh
${before}
next=$(PATH=\${PATH##*${quoted(tools)}:} command -v ${program}) || { echo "${program}: command not found" >&2; exit 127; }
exec "$next" "$@"
`;
}
