import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { ifMissing } from '../../core/paths.ts';
import { shellWord } from '../../core/shell.ts';
import { RUNNERS } from '../../ecosystems/all.ts';
import type { TestCase } from '../../ecosystems/reports/report.ts';
import { asLines, type HookRequest, idsFor, type RunnerTest } from '../../ecosystems/runners.ts';
import type { Layer } from '../../sandbox/checkout.ts';
import steps from './steps.sh?raw';
import { encloses } from './test-cases.ts';
import type { TestRequest } from './test-run.ts';
import wrapperStart from './wrapper.sh?raw';

/** What the steps and the hooks noted beside the reports. */
export interface Notes {
  /** The first line of the first step that failed. */
  failedStep?: string;
  /** The files that runners took up, by their absolute paths. */
  filesSeen: string[];
  /** The home folder that the command ran with. */
  home?: string;
}

/** Writes the hooks into the layer's shared folder, and gives the script that runs the command under them. */
export async function instrument(command: string, layer: Layer, tests: TestRequest): Promise<string> {
  const request = hookRequest(layer, tests);
  const { tools } = request;
  const files: Record<string, string> = { 'steps.sh': steps, ...requestFiles(request) };
  const lines: string[] = [];
  for (const runners of tests.isHooked ? RUNNERS : []) {
    const hooks = runners.hooks(request);
    Object.assign(files, hooks.files);
    lines.push(hooks.prelude ?? '');
    for (const [program, script] of Object.entries(hooks.wrappers ?? {})) {
      files[`bin/${program}/${program}`] = `#!/bin/bash\n${wrapperStart}\n${script}\n`;
      // A script that asks whether the program is installed must get the true answer.
      lines.push(`command -v ${program} >/dev/null && PATH=${shellWord(`${tools}/bin/${program}`)}:$PATH`);
    }
  }
  await Promise.all([
    mkdir(join(layer.sharedFolder, 'reports')),
    ...Object.entries(files).map(async ([path, content]) => {
      await mkdir(dirname(join(tools, path)), { recursive: true });
      await writeFile(join(tools, path), content, { mode: 0o755 });
    }),
  ]);
  const run = `__refuter_run_steps ${shellWord(command.replaceAll('\r\n', '\n').trim())}`;
  return [...lines, `source ${shellWord(`${tools}/steps.sh`)}`, run].join('\n');
}

export async function readNotes(layer: Layer): Promise<Notes> {
  const linesOf = async (name: string): Promise<string[]> => {
    const path = await layer.hostPath(join(layer.sharedFolder, name));
    return (await readFile(path, 'utf8').catch(ifMissing))?.split('\n').filter(Boolean) ?? [];
  };
  const [failed, filesSeen, home] = await Promise.all([
    linesOf('failed-steps'),
    linesOf('files-seen'),
    linesOf('home'),
  ]);
  return { failedStep: failed[0], filesSeen, home: home[0] };
}

function hookRequest({ root, sharedFolder }: Layer, { reports, select, skip }: TestRequest): HookRequest {
  const absolute = (path: string) => posix.resolve(root, path);
  const forRunner = ({ selector, name, file, wholeScope = false }: TestCase): RunnerTest[] =>
    selector ? [{ ...selector, name, wholeScope, file: file && absolute(file) }] : [];
  // To skip a file, or a test that fails through its subtest, would hide the other tests in it.
  const innermost = skip.filter((test) => !test.wholeScope && !skip.some((other) => encloses(test, other)));
  return {
    // Under this name, the hooks do not count towards a project's coverage.
    tools: join(sharedFolder, 'node_modules'),
    root,
    selection: select ? { files: select.files.map(absolute), tests: select.tests.flatMap(forRunner) } : null,
    skip: innermost.flatMap(forRunner),
    keepsOutput: reports.length > 0,
  };
}

/** JSON for the hooks in Node and Python, and plain files for those in shell. */
function requestFiles(request: HookRequest): Record<string, string> {
  const { selection, keepsOutput } = request;
  const files: Record<string, string> = { 'request.json': JSON.stringify(request) };
  if (keepsOutput) files['keeps-output'] = '';
  if (!selection) return files;
  files['selected/files'] = asLines(selection.files);
  for (const runner of new Set(selection.tests.map((test) => test.runner))) {
    if (/^\w+$/.test(runner)) files[`selected/${runner}`] = asLines(idsFor(runner, selection.tests));
  }
  return files;
}
