import { createHash, randomInt } from 'node:crypto';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { groupBy } from '../../core/group-by.ts';
import { shellWord } from '../../core/shell.ts';
import { type Recorder, withMarks } from '../../ecosystems/syntax/marks.ts';
import type { Layer, Side } from '../../sandbox/checkout.ts';
import type { ChangedCode, ChangedSource, ChangedStatement } from './measurement.ts';

/** Above the ports that servers ask for, and below those that Linux hands out. */
const PORTS = [28_100, 32_000] as const;

export interface MarkedLayer {
  /** Shell lines to run before each command. */
  prelude: string;
  /** A file that is older than all that commands write in the layer. */
  stamp: string;
  /** The SHA-1 of each marked file as it was. */
  originals: Map<string, string>;
  fired(): Promise<ChangedStatement[]>;
}

/** Puts a mark on each of the statements, in a new layer over the side. */
export async function markLayer(side: Side, layer: Layer, code: ChangedCode): Promise<MarkedLayer> {
  const recorder = { folder: join(layer.sharedFolder, 'marks'), port: randomInt(...PORTS) };
  const frozen = await side.readOnly();
  const byEntry = new Map<string, ChangedStatement>();
  const originals = new Map<string, string>();
  const stamp = join(layer.sharedFolder, 'marked');
  await mkdir(recorder.folder);

  for (const [path, statements] of groupBy(code.statements, ({ path }) => path)) {
    const { text, marks } = code.sources.get(path) as ChangedSource;
    const file = { ...recorder, id: originals.size, count: statements.length };
    for (const [index, statement] of statements.entries()) byEntry.set(`${file.id}-${index}`, statement);

    const [original, target] = await Promise.all([frozen.hostPath(path), layer.hostPath(path)]);
    const [bytes, { mode }] = await Promise.all([readFile(original), stat(original)]);
    originals.set(path, createHash('sha1').update(bytes).digest('hex'));
    const sites = statements.map(({ site }) => site);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, withMarks(text, sites, marks, file), { mode });
  }
  await writeFile(stamp, '');
  return {
    prelude: await writePrelude(code, [...originals.keys()], recorder, join(layer.sharedFolder, 'checkers')),
    stamp,
    originals,
    fired: async () => (await readdir(recorder.folder)).flatMap((entry) => byEntry.get(entry) ?? []),
  };
}

async function writePrelude(code: ChangedCode, paths: string[], recorder: Recorder, stubs: string): Promise<string> {
  const languages = [...groupBy(paths, (path) => code.sources.get(path)?.marks ?? null)];
  await mkdir(stubs);
  for (const checker of languages.flatMap(([{ checkers = [] }]) => checkers)) {
    await writeFile(join(stubs, checker), '#!/bin/sh\n', { mode: 0o755 });
  }
  const lines = languages.flatMap(([{ prelude }, own]) => prelude?.(recorder, own) ?? []);
  return [...lines, `export PATH=${shellWord(stubs)}:$PATH`].join('\n');
}
