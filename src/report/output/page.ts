import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import * as z from 'zod/v4';
import { DIFF_EXCERPT, diffExcerptSchema } from '../../core/result/diff-excerpt.ts';
import { type AnyResult, type AuditResult, counterexampleSchema, type Result } from '../../core/result/result.ts';
import { readStored } from '../../core/result/stored.ts';
import { MB } from '../../core/settings/limits.ts';
import { filesBelow } from '../../core/walk.ts';
import { decisionsIn } from '../decisions.ts';
import type { RunFiles } from '../document/view.ts';
import { embedTranscript, renderHtml } from '../html.ts';
import type { Links } from '../links.ts';
import { outputsIn } from './test-output.ts';

/** Past these limits the page only links to a transcript or a log. */
const LARGEST_FILE = 16 * MB;
const ALL_TRANSCRIPTS = 64 * MB;
const MOST_OUTPUTS = 100;

const probeFile = counterexampleSchema.extend({ agent: z.string().optional() });

/** report.html, a piece at a time, from the result and the files that the run left in `out`. */
export async function* pagePieces(out: string, result: AnyResult, links: Links): AsyncGenerator<string> {
  const logs = await filesIn(out, 'logs');
  const files: RunFiles = {
    probes: await readProbes(out),
    logs,
    outputs: 'tests' in result ? await readOutputs(out, logs, result) : new Map(),
    challengers: 'tests' in result ? await findChallengers(out, result) : new Map(),
    diff: await readStored(join(out, DIFF_EXCERPT), diffExcerptSchema),
  };
  yield renderHtml(result, { links, out: resolve(out), files });
  // Each change of a backtest has a page of its own.
  if (result.kind === 'backtest') return;
  let bytesLeft = ALL_TRANSCRIPTS;
  for (const [index, { transcript }] of result.agents.entries()) {
    const lines = await readUpTo(Math.min(bytesLeft, LARGEST_FILE), join(out, transcript));
    if (lines === null) continue;
    bytesLeft -= Buffer.byteLength(lines);
    yield embedTranscript(index, lines);
  }
}

async function readOutputs(out: string, logs: string[], { tests }: Result | AuditResult): Promise<RunFiles['outputs']> {
  const { broken, notTested, rewritten, preexisting, flaky } = tests;
  const failing = [broken, notTested, rewritten, preexisting, flaky].flat().slice(0, MOST_OUTPUTS);
  const outputs: RunFiles['outputs'] = new Map();
  for (const log of logs) {
    const inLog = failing.filter((test) => test.log === log);
    const text = inLog.length > 0 && (await readUpTo(LARGEST_FILE, join(out, log)));
    for (const [test, output] of text ? outputsIn(text, inLog) : []) outputs.set(test, output);
  }
  return outputs;
}

/**
 * A finding outlives its run, and so names no transcript. Its challenge is the one that was told of the finding, and
 * that gave its ruling.
 */
async function findChallengers(out: string, result: Result | AuditResult): Promise<RunFiles['challengers']> {
  const findings = decisionsIn(result).flatMap((decision) => decision.findings);
  const challengers: RunFiles['challengers'] = new Map();
  for (const [index, { name, transcript }] of result.agents.entries()) {
    const lines = name === 'challenger' ? await readUpTo(LARGEST_FILE, join(out, transcript)) : null;
    const holds = (text: string) => lines?.includes(JSON.stringify(text.trim()).slice(1, -1));
    for (const { id, summary, tests, ruling } of findings) {
      if (ruling && holds(ruling.reason) && holds(tests?.names[0] ?? summary)) challengers.set(id, index);
    }
  }
  return challengers;
}

/** Null where the file is missing or larger. */
async function readUpTo(bytes: number, path: string): Promise<string | null> {
  const file = await stat(path).catch(() => null);
  return file && file.size <= bytes ? readFile(path, 'utf8') : null;
}

async function readProbes(out: string): Promise<RunFiles['probes']> {
  const probes: RunFiles['probes'] = [];
  for (const path of await filesIn(out, 'probes')) {
    // A run that was cancelled may leave half a file, which must not cost the page.
    const probe = await readStored(join(out, path), probeFile);
    const agent = probe?.agent ?? basename(dirname(path)).replace(/-\w{6}$/, '');
    if (probe) probes.push({ ...probe, agent, id: basename(path, '.json') });
  }
  return probes;
}

/** Paths from `out`, with probe-2 before probe-10, and tests-head.log before tests-head-2.log. */
async function filesIn(out: string, folder: string): Promise<string[]> {
  const paths = await filesBelow(join(out, folder));
  const { compare } = new Intl.Collator('en', { numeric: true });
  const stem = (path: string) => path.replace(/\.\w+$/, '');
  return paths.sort((one, other) => compare(stem(one), stem(other))).map((path) => `${folder}/${path}`);
}
