/** A shard posts nothing, so it leaves each fault in its output folder at once. If it is killed, the merge finds them there. */
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/v4';
import { type Finding, findingSchema } from '../../core/result/result.ts';
import { readStored } from '../../core/result/stored.ts';
import type { History } from '../../verify/findings/history.ts';
import { KEPT_FAULTS } from '../../verify/run/output-folder.ts';

const keptFaults = z.object({ shard: z.int(), findings: z.array(findingSchema) });

/** The same history, which first writes what it keeps to `out`. */
export function keptInFolder(history: History, out: string, shard: number): History {
  const file = join(out, KEPT_FAULTS);
  const findings: Finding[] = [];
  async function keep(replayed: Finding[]): Promise<void> {
    findings.push(...replayed);
    await writeFile(`${file}.partial`, JSON.stringify({ shard, findings }));
    await rename(`${file}.partial`, file);
    await history.keep?.(replayed);
  }
  return { ...history, keep };
}

/** What the shards in these folders kept, apart from those that ended, whose results say what became of it. */
export async function faultsOfKilledShards(folders: string[], ended: number[]): Promise<Finding[]> {
  const files = await Promise.all(folders.map((folder) => readStored(join(folder, KEPT_FAULTS), keptFaults)));
  return files.flatMap((kept) => (kept && !ended.includes(kept.shard) ? kept.findings : []));
}
