import { existsSync } from 'node:fs';
import { cp, lstat, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import type { AgentUsage } from '../../core/result/result.ts';
import { movedAgents, readStored, type StoredBatch, storedBatch, storedChange } from '../../core/result/stored.ts';
import type { Shard } from '../../core/settings/settings.ts';

export interface ShardFolder extends Shard {
  folder: string;
  result: StoredBatch;
}

const RUN_FOLDERS = ['transcripts', 'logs', 'probes'];

/** The whole shards that lie in a folder, in order. Of a job that was run again, the last attempt counts. */
export async function findShards(parent: string, out: string): Promise<ShardFolder[]> {
  const found: ShardFolder[] = [];
  for (const folder of await foldersIn(parent)) {
    const result = await readStored(join(folder, 'result.json'), storedBatch);
    if (result?.shard && (await isWhole(folder, result))) found.push({ ...result.shard, folder, result });
  }
  if (found.some(({ folder }) => resolve(folder) === resolve(out))) {
    throw new UsageError(`${out} holds a shard, which the merge would replace. Choose another folder with --out.`);
  }
  requireOneRun(found, parent);
  found.sort((one, other) => one.index - other.index || one.result.startedAt.localeCompare(other.result.startedAt));
  return [...new Map(found.map((shard) => [shard.index, shard])).values()];
}

/** With the folder itself, into which a lone artifact is downloaded. */
export async function foldersIn(parent: string): Promise<string[]> {
  const names = await readdir(parent).catch(() => []);
  return [parent, ...names.map((name) => join(parent, name))];
}

async function isWhole(folder: string, result: StoredBatch): Promise<boolean> {
  for (const change of result.kind === 'backtest' ? result.changes : []) {
    if (!(await readStored(join(folder, change.folder, 'result.json'), storedChange))) return false;
  }
  return true;
}

function requireOneRun(shards: ShardFolder[], parent: string): void {
  const runs = new Set(shards.map(({ result, count }) => `${result.kind} of ${result.head.slice(0, 12)} in ${count}`));
  if (runs.size <= 1) return;
  throw new UsageError(`${parent} holds shards of different runs (${[...runs].join('; ')}). Keep those of one run.`);
}

/** Copies a shard's transcripts, logs and probes into the merged output, and gives its agents with their transcripts' new paths. */
export async function copyRunFiles({ folder, index, result }: ShardFolder, out: string): Promise<AgentUsage[]> {
  if (result.kind === 'backtest') {
    for (const change of result.changes) await copy(join(folder, change.folder), join(out, change.folder));
    return result.agents;
  }
  for (const name of RUN_FOLDERS) await copy(join(folder, name), join(out, name, `shard-${index}`));
  return movedAgents(result.agents, (transcript) => transcript.replace('/', `/shard-${index}/`));
}

async function copy(from: string, to: string): Promise<void> {
  await rm(to, { recursive: true, force: true });
  // A link would bring a file of this machine into the page and the artifact.
  const filter = async (path: string) => !(await lstat(path)).isSymbolicLink();
  if (existsSync(from)) await cp(from, to, { recursive: true, filter });
}
