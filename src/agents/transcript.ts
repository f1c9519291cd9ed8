import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Usage } from '@anthropic-ai/sdk/resources/messages';
import { Unfinished } from '../core/errors.ts';
import type { AgentUsage } from '../core/result/result.ts';
import type { Secrets } from '../core/secrets.ts';
import { excerpt } from '../core/truncate.ts';
import type { Budget } from './budget.ts';
import { costOf, type ModelChoice, outputTokens, promptTokens, roughTokens } from './model/models.ts';
import type { TranscriptEntry } from './public-types.ts';
import type { RequestPrefix } from './context/request.ts';

type Untimed<Entry> = Entry extends unknown ? Omit<Entry, 'time'> : never;

interface JournalOptions {
  /** The output folder. */
  out: string;
  secrets: Secrets;
  onProgress?: (progress: { source: string; text: string }) => void;
}

interface JournalOwner {
  name: string;
  model: ModelChoice;
  budget: Budget;
  /** The transcript of the agent that delegated. */
  parent?: string;
}

/** The journals of one run's agents, in the output folder. */
export class JournalFolder {
  readonly runId = randomUUID();
  /** Each journal keeps its own entry up to date. */
  readonly usage: AgentUsage[] = [];
  readonly #options: JournalOptions;

  constructor(options: JournalOptions) {
    this.#options = options;
  }

  open(owner: JournalOwner): Journal {
    const journal = new Journal(this.#claimId(owner.name), owner, this.#options);
    this.usage.push(journal.usage);
    return journal;
  }

  #claimId(name: string): string {
    const folder = join(this.#options.out, 'transcripts');
    const stem = name.replace(/[^\w-]+/g, '-').slice(0, 60);
    const path = (serial: number) => join(folder, `${stem}-${serial}.jsonl`);
    let serial = this.usage.length + 1;
    while (existsSync(path(serial))) serial++;
    mkdirSync(folder, { recursive: true });
    writeFileSync(path(serial), '');
    return `${stem}-${serial}`;
  }
}

/** Writes one agent's transcript and progress, and counts its cost. */
export class Journal {
  /** Unique in the output folder, and safe as a file's name. */
  readonly id: string;
  readonly usage: AgentUsage;
  readonly #options: JournalOptions;
  readonly #budget: Budget;
  readonly #model: ModelChoice;

  constructor(id: string, { name, model, budget, parent }: JournalOwner, options: JournalOptions) {
    this.id = id;
    this.#options = options;
    this.#budget = budget;
    this.#model = model;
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
      parent,
      tokensBehindGate: 0,
    };
  }

  get transcriptPath(): string {
    return join(this.#options.out, this.usage.transcript);
  }

  /** Synchronous, so that a run which is killed leaves all that it did. */
  write(entry: Untimed<TranscriptEntry>): void {
    const line = JSON.stringify({ time: new Date().toISOString(), ...this.#options.secrets.redactData(entry) });
    appendFileSync(this.transcriptPath, `${line}\n`);
    this.usage.durationMs = Date.now() - Date.parse(this.usage.startedAt);
  }

  start({ system, tools }: RequestPrefix): void {
    const { name: agent, model, parent } = this.usage;
    this.write({ type: 'start', schema: 1, agent, model, tools: tools.map(({ name }) => name), system, parent });
  }

  note(text: string): void {
    this.write({ type: 'note', text });
    this.progress(text);
  }

  progress(text: string): void {
    const line = this.#options.secrets.redact(text).replace(/\s+/g, ' ');
    this.#options.onProgress?.({ source: this.usage.name, text: excerpt(line, 200) });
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

  /** Takes the report out of `tokensBehindGate`, which counts only what never left the agent's context. */
  countReport(report: unknown): void {
    this.usage.tokensBehindGate = Math.max(0, this.usage.tokensBehindGate - roughTokens(report));
  }

  savePatch(patch: Buffer): string {
    const path = `patches/${this.id}.patch`;
    mkdirSync(join(this.#options.out, 'patches'), { recursive: true });
    // Latin-1 maps bytes to characters one to one, so files in any encoding survive.
    writeFileSync(join(this.#options.out, path), this.#options.secrets.redact(patch.toString('latin1')), 'latin1');
    return path;
  }
}
