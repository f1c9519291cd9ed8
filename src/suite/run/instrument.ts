import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { ifMissing } from '../../core/paths.ts';
import { shellWord } from '../../core/shell.ts';
import scriptShell from '../../ecosystems/node/hooks/script-shell.sh?raw';
import { idsFor, type RunnerSelection, type Runners } from '../../ecosystems/runners.ts';
import type { Layer } from '../../sandbox/checkout.ts';
import steps from './steps.sh?raw';
import type { Selection } from './test-run.ts';
import wrapperStart from './wrapper.sh?raw';

/** What became of a command's top-level steps, and of the package scripts that it ran. */
export interface StepNotes {
  /** How many top-level steps failed. */
  failed: number;
  /** A step whose failure kept another from running. */
  skippedAfter?: string;
  /** A failed command that may stop at its first failure, such as make, a shell script or a runner with `--bail`. */
  stoppedEarly?: string;
  /** The home folder that the command ran with. */
  home?: string;
}

/** Writes the families' hooks into the layer's exchange folder, and gives the script that runs the command under them. */
export async function instrument(
  command: string,
  layer: Pick<Layer, 'root' | 'exchange'>,
  families: Runners[],
  select: Selection | undefined,
): Promise<string> {
  // Under this name, the hooks do not count towards a project's coverage.
  const tools = join(layer.exchange, 'node_modules');
  const selection = select ? forRunners(select, layer.root) : null;
  const files = { 'steps.sh': steps, 'script-shell': scriptShell, ...selectionFiles(selection) };
  // A project that has chosen a shell for its scripts keeps it.
  const choosesShell = `grep -qsE 'script-?[sS]hell' {.,~,${shellWord(layer.root)}}/{.npmrc,.yarnrc,pnpm-workspace.yaml}`;
  const lines = [`${choosesShell} || export npm_config_script_shell=${shellWord(`${tools}/script-shell`)}`];
  for (const family of families) {
    const hooks = family.hooks({ tools, root: layer.root, selection });
    Object.assign(files, hooks.files);
    lines.push(hooks.prelude ?? '');
    for (const [program, script] of Object.entries(hooks.wrappers ?? {})) {
      Object.assign(files, { [`bin/${program}/${program}`]: `#!/bin/bash\n${wrapperStart}\n${script}\n` });
      // A script that asks whether the program is installed must get the true answer.
      lines.push(`command -v ${program} >/dev/null && PATH=${shellWord(`${tools}/bin/${program}`)}:$PATH`);
    }
  }
  await Promise.all([
    ...['reports', 'steps'].map((folder) => mkdir(join(layer.exchange, folder))),
    ...Object.entries(files).map(async ([path, content]) => {
      await mkdir(dirname(join(tools, path)), { recursive: true });
      await writeFile(join(tools, path), content, { mode: 0o755 });
    }),
  ]);
  const run = `__refuter_run_command ${shellWord(command.replaceAll('\r\n', '\n').trim())}`;
  return [...lines, `source ${shellWord(`${tools}/steps.sh`)}`, run].join('\n');
}

export async function readStepNotes(layer: Pick<Layer, 'exchange' | 'hostPath'>): Promise<StepNotes> {
  const linesOf = async (name: string): Promise<string[]> => {
    const path = await layer.hostPath(join(layer.exchange, 'steps', name));
    return (await readFile(path, 'utf8').catch(ifMissing))?.split('\n').filter(Boolean) ?? [];
  };
  const notes = ['failed', 'skipped', 'stopped-early', 'home'];
  const [failed = [], skipped, stoppedEarly, home] = await Promise.all(notes.map(linesOf));
  return { failed: failed.length, skippedAfter: skipped?.[0], stoppedEarly: stoppedEarly?.[0], home: home?.[0] };
}

function forRunners({ tests, files }: Selection, root: string): RunnerSelection {
  const absolute = (path: string) => posix.resolve(root, path);
  return {
    files: files.map(absolute),
    tests: tests.flatMap(({ selector, file, wholeScope = false }) =>
      selector ? [{ ...selector, wholeScope, file: file && absolute(file) }] : [],
    ),
  };
}

/** JSON for the hooks in Node and Python, and plain lines for those in shell. */
function selectionFiles(selection: RunnerSelection | null): Record<string, string> {
  const files: Record<string, string> = { 'selection.json': JSON.stringify(selection) };
  if (!selection) return files;
  const asLines = (items: string[]) => items.map((item) => `${item}\n`).join('');
  files['selected/files'] = asLines(selection.files);
  for (const runner of new Set(selection.tests.map((test) => test.runner))) {
    if (/^\w+$/.test(runner)) files[`selected/${runner}`] = asLines(idsFor(runner, selection));
  }
  return files;
}
