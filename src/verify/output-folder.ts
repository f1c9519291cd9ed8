import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ifMissing } from '../git/paths.ts';
import { messageOf, UsageError } from '../settings/errors.ts';

export const DEFAULT_OUT = 'refuter-out';

const MARK = "# Refuter's output. The next run replaces it.";
const REPLACED = [
  'result.json',
  'comment.md',
  'report.html',
  'results.sarif',
  'transcripts',
  'logs',
  'probes',
  'patches',
];
/** A backtest resumes from these. */
const KEPT = ['changes'];

/** Clears an earlier run's output, and nothing else. Its own .gitignore keeps the folder out of the change. */
export async function prepareOutput(out: string): Promise<void> {
  const names = ['.gitignore', ...REPLACED, ...KEPT];
  const refuse = (cause: string): never => {
    throw new UsageError(`${out} cannot be the output folder: ${cause}. Choose a new or empty folder with --out.`);
  };
  await mkdir(out, { recursive: true }).catch((error) => refuse(messageOf(error)));

  const isOurs = (await readFile(join(out, '.gitignore'), 'utf8').catch(ifMissing))?.startsWith(MARK);
  const taken = isOurs ? undefined : names.find((name) => existsSync(join(out, name)));
  if (taken) refuse(`it holds ${taken}, which would be replaced`);

  await Promise.all([
    ...REPLACED.map((name) => rm(join(out, name), { recursive: true, force: true })),
    writeFile(join(out, '.gitignore'), `${[MARK, ...names.map((name) => `/${name}`)].join('\n')}\n`),
  ]).catch((error) => refuse(messageOf(error)));
}
