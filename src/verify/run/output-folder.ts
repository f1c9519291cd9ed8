import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { messageOf, UsageError } from '../../core/errors.ts';
import { isDiskFull, isWithin } from '../../core/paths.ts';
import { DIFF_EXCERPT } from '../../core/result/diff-excerpt.ts';
import type { Workspace } from '../../git/workspace.ts';

export const DEFAULT_OUT = 'refuter-out';
/** Holds a shard's faults as soon as they have replayed, in case it never has a result. */
export const KEPT_FAULTS = 'kept-faults.json';

const MARK = "# Refuter's output. The next run replaces it.";
const REPLACED = [
  'result.json',
  'comment.md',
  'report.html',
  'results.sarif',
  DIFF_EXCERPT,
  KEPT_FAULTS,
  'transcripts',
  'logs',
  'probes',
  'patches',
];
/** Holds the last output while a run goes on. */
const PREVIOUS = '.previous';
/** A backtest resumes from `changes`, so that is kept. */
const NAMES = ['.gitignore', ...REPLACED, PREVIOUS, 'changes'];

/** Does the work in a folder cleared of an earlier run's output. After a `UsageError`, that output is put back. */
export async function replacingOutput<Value>(
  out: string,
  workspace: Workspace,
  work: () => Promise<Value>,
): Promise<Value> {
  const previous = join(out, PREVIOUS);
  await prepare(out, workspace);
  try {
    return await work();
  } catch (error) {
    if (error instanceof UsageError) await moveOutput(previous, out);
    throw error;
  } finally {
    await rm(previous, { recursive: true, force: true });
  }
}

/** The folder's own .gitignore keeps it out of the change. */
async function prepare(out: string, workspace: Workspace): Promise<void> {
  try {
    await makeFolder(out);
    if (!(await isMarked(out))) await requireFree(out, workspace);
    await mark(out);
    await makeFolder(join(out, PREVIOUS));
    await moveOutput(out, join(out, PREVIOUS));
  } catch (error) {
    const remedy = isDiskFull(error)
      ? 'The disk is full. Free some space.'
      : 'Choose a new or empty folder with --out.';
    throw new UsageError(`${out} cannot be the output folder: ${messageOf(error)}. ${remedy}`);
  }
}

async function moveOutput(from: string, to: string): Promise<void> {
  for (const name of REPLACED) {
    await rm(join(to, name), { recursive: true, force: true });
    if (existsSync(join(from, name))) await rename(join(from, name), join(to, name));
  }
}

/** A mark that is half written would get the folder refused by the next run. */
async function mark(out: string): Promise<void> {
  const partial = join(out, '.gitignore.partial');
  try {
    await writeFile(partial, `${[MARK, ...NAMES.map((name) => `/${name}`)].join('\n')}\n`);
    await rename(partial, join(out, '.gitignore'));
  } finally {
    await rm(partial, { force: true });
  }
}

/** Whether a path is the output of any run, a part of it, or a folder that holds nothing else. */
export async function isOutput(path: string): Promise<boolean> {
  if (await isMarked(path)) return true;
  if (NAMES.includes(basename(path)) && (await isMarked(dirname(path)))) return true;
  const names = await readdir(path).catch(() => []);
  for (const name of names) if (!(await isOutput(join(path, name)))) return false;
  return names.length > 0;
}

async function isMarked(folder: string): Promise<boolean> {
  return (await readFile(join(folder, '.gitignore'), 'utf8').catch(() => '')).startsWith(MARK);
}

async function requireFree(out: string, workspace: Workspace): Promise<void> {
  const names = await readdir(out);
  const taken = NAMES.find((name) => names.includes(name));
  if (taken) throw new Error(`it holds ${taken}, which would be replaced`);
  // Among the project's files, a `patches` or `logs` that came later would be hidden from git, and then deleted.
  const cwd = await realpath(out);
  if (names.length > 0 && isWithin(workspace.root, cwd) && (await workspace.git(['ls-files'], { cwd }))) {
    throw new Error("it holds the project's own files");
  }
}

/** Node's own recursive mkdir never returns where a folder exists but takes no entries, as /proc does. */
async function makeFolder(path: string): Promise<void> {
  if (!existsSync(dirname(path))) await makeFolder(dirname(path));
  await mkdir(path).catch((error) => (error.code === 'EEXIST' ? undefined : Promise.reject(error)));
}
