import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Usage } from '@anthropic-ai/sdk/resources/messages';
import { Unfinished } from '../settings/errors.ts';
import type { Budget } from './budget.ts';
import { clip, roughTokens } from './clip.ts';
import { type Launch, modelFor } from './launch.ts';
import { costOf, type ModelChoice, outputTokens, promptTokens } from './model/models.ts';
import type { Setup } from './request.ts';
import type { Run } from './run.ts';
import type { AgentUsage, TranscriptEntry } from './usage.ts';

type Untimed<Entry> = Entry extends unknown ? Omit<Entry, 'time'> : never;

/** One agent's record: its transcript, its progress and its bill. */
export class Journal {
  /** Unique in the output folder, and safe as a file's name. */
  readonly id: string;
  readonly usage: AgentUsage;
  readonly #run: Run;
  readonly #budget: Budget;
  readonly #model: ModelChoice;

  constructor(run: Run, launch: Launch) {
    const name = launch.fork ? 'fork' : launch.definition.name;
    this.#run = run;
    this.#budget = launch.budget;
    this.#model = modelFor(launch, run);
    this.id = claimId(run, name);
    this.usage = {
      name,
      model: this.#model.id,
      turns: 0,
      inputTokens: 0,
      outputTokens: 0,
      costUsd: 0,
      costEstimated: !this.#model.known,
      startedAt: new Date().toISOString(),
      durationMs: 0,
      transcript: `transcripts/${this.id}.jsonl`,
      parent: launch.parent,
      tokensBehindGate: 0,
    };
    run.usage.push(this.usage);
  }

  /** Synchronous, so that a run which is killed leaves all that it did. */
  write(entry: Untimed<TranscriptEntry>): void {
    const line = JSON.stringify({ time: new Date().toISOString(), ...this.#run.secrets.redactData(entry) });
    appendFileSync(join(this.#run.out, this.usage.transcript), `${line}\n`);
    this.usage.durationMs = Date.now() - Date.parse(this.usage.startedAt);
  }

  start({ system, tools }: Setup): void {
    const { name: agent, model, parent } = this.usage;
    this.write({ type: 'start', schema: 1, agent, model, tools: tools.map(({ name }) => name), system, parent });
  }

  note(text: string): void {
    this.write({ type: 'note', text });
    this.progress(text);
  }

  progress(text: string): void {
    const line = this.#run.secrets.redact(text).replace(/\s+/g, ' ');
    this.#run.onProgress?.({ source: this.usage.name, text: clip(line, 200) });
  }

  checkBudget(): void {
    if (this.#budget.remainingUsd > 0) return;
    throw new Unfinished('budget', `The budget of $${+this.#budget.limitUsd.toFixed(4)} is spent. Raise max-cost.`);
  }

  charge(usage: Usage, cacheTtl?: '5m' | '1h'): void {
    const cost = costOf(usage, this.#model, cacheTtl);
    this.usage.inputTokens += promptTokens(usage);
    this.usage.outputTokens += outputTokens(usage);
    this.usage.costUsd += cost;
    this.#budget.spend(cost);
  }

  /** A report is the part of the context that does not stay behind the gate. */
  countReport(report: unknown): void {
    this.usage.tokensBehindGate = Math.max(0, this.usage.tokensBehindGate - roughTokens(report));
  }

  savePatch(patch: Buffer): string {
    const path = `patches/${this.id}.patch`;
    mkdirSync(join(this.#run.out, 'patches'), { recursive: true });
    // Latin-1 maps bytes to characters one to one, so files in any encoding survive.
    writeFileSync(join(this.#run.out, path), this.#run.secrets.redact(patch.toString('latin1')), 'latin1');
    return path;
  }
}

function claimId({ out, usage }: Run, name: string): string {
  const path = (id: string) => join(out, 'transcripts', `${id}.jsonl`);
  const stem = name.replace(/[^\w-]+/g, '-').slice(0, 60);
  let serial = usage.length + 1;
  while (existsSync(path(`${stem}-${serial}`))) serial++;
  mkdirSync(join(out, 'transcripts'), { recursive: true });
  writeFileSync(path(`${stem}-${serial}`), '');
  return `${stem}-${serial}`;
}
