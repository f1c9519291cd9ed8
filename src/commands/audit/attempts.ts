import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/v4';
import { cacheKey } from '../../core/cache.ts';
import type { Result } from '../../core/result/result.ts';
import { readStored, storedChange } from '../../core/result/stored.ts';
import type { SettingKey } from '../../core/settings/settings.ts';
import type { Run } from '../../verify/run/run.ts';

const attemptFile = z.object({ terms: z.string(), finished: z.boolean(), costUsd: z.number() });

/** Settings that may change between two runs with no effect on any verdict. */
const NO_EFFECT = new Set<string>([
  ...(['maxCost', 'last', 'shard', 'id', 'mode', 'failOn', 'tolerate', 'drafts', 'allowReset', 'headReports'] as const),
  ...(['anthropicApiKey', 'githubToken', 'baseUrl'] as const),
] satisfies SettingKey[]);
/** Settings that the first release did not have. By default each is empty or 0. */
const LATER = new Set<string>([
  'knownFailures',
  'projects',
  'skipPaths',
  'minCoverage',
  'setupHosts',
] satisfies SettingKey[]);

export function changeFolder(commit: string): string {
  return `changes/${commit}`;
}

/** What a backtest has done with each change, kept in that change's folder so that a later run can go on from there. */
export class Attempts {
  readonly #out: string;
  readonly #terms: string;

  constructor({ out, settings, revisions }: Pick<Run, 'out' | 'settings' | 'revisions'>, scope: Result['scope']) {
    const counted = Object.entries(settings).filter(([key]) => !NO_EFFECT.has(key));
    // The later ones are left out while unset, so that a backtest which the first release began can still resume.
    const terms = counted.filter(([key, value]) => !LATER.has(key) || value > 0 || Object.keys(value).length > 0);
    this.#out = out;
    this.#terms = cacheKey(revisions.head, scope, Object.fromEntries(terms));
  }

  /**
   * The result once an attempt has finished, and the cost of all attempts, even those that were cut short. One from
   * another head, or under settings that could alter a verdict, does not count.
   */
  async of(commit: string): Promise<{ result: Result | null; costUsd: number }> {
    const kept = await readStored(this.#file(commit, 'attempt.json'), attemptFile);
    if (kept?.terms !== this.#terms) return { result: null, costUsd: 0 };
    const result = kept.finished ? await readStored(this.#file(commit, 'result.json'), storedChange) : null;
    return { result, costUsd: kept.costUsd };
  }

  async add(commit: string, result: Result, finished: boolean): Promise<void> {
    const costUsd = (await this.of(commit)).costUsd + result.costUsd;
    await writeFile(this.#file(commit, 'result.json'), JSON.stringify(result));
    await writeFile(this.#file(commit, 'attempt.json'), JSON.stringify({ terms: this.#terms, finished, costUsd }));
  }

  #file(commit: string, name: string): string {
    return join(this.#out, changeFolder(commit), name);
  }
}
