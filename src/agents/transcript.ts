import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Progress } from '../core/progress.ts';
import type { Secrets } from '../core/secrets.ts';
import { excerpt } from '../core/truncate.ts';
import type { RequestPrefix } from './context/request.ts';

/** One line of `transcripts/*.jsonl`, less its `time`. Content is in the form of the Messages API. */
type TranscriptEntry =
  | { type: 'start'; schema: 1; agent: string; model: string; tools: string[]; system: string; parent?: string }
  | { type: 'user'; content: unknown }
  | { type: 'assistant'; content: unknown; stopReason: string | null; usage: unknown }
  /** Something that the runtime did: a retry, a hook, a compaction. */
  | { type: 'note'; text: string }
  | { type: 'end'; outcome: string };

/** Where the agents of one run write. */
export class TranscriptFolder {
  readonly runId = randomUUID();
  readonly out: string;
  readonly secrets: Secrets;
  readonly onProgress: (progress: Progress) => void;
  #serial = 0;

  constructor(out: string, secrets: Secrets, onProgress: (progress: Progress) => void) {
    this.out = out;
    this.secrets = secrets;
    this.onProgress = onProgress;
  }

  open(agent: string): Transcript {
    const id = `${agent.replace(/[^\w-]+/g, '-').slice(0, 60)}-${++this.#serial}`;
    const transcript = new Transcript(this, agent, id);
    if (existsSync(transcript.hostPath)) return this.open(agent);
    mkdirSync(join(this.out, 'transcripts'), { recursive: true });
    writeFileSync(transcript.hostPath, '');
    return transcript;
  }
}

/** All that one agent writes out: its transcript, its progress and its patch. */
export class Transcript {
  /** Unique in the output folder, and safe as a file's name. */
  readonly id: string;
  /** From the output folder. */
  readonly path: string;
  readonly hostPath: string;
  readonly runId: string;
  readonly #folder: TranscriptFolder;
  readonly #agent: string;

  constructor(folder: TranscriptFolder, agent: string, id: string) {
    this.id = id;
    this.path = `transcripts/${id}.jsonl`;
    this.hostPath = join(folder.out, this.path);
    this.runId = folder.runId;
    this.#folder = folder;
    this.#agent = agent;
  }

  /** Synchronous, so that a run which is killed leaves all that it did. */
  write(entry: TranscriptEntry): void {
    const line = JSON.stringify({ time: new Date().toISOString(), ...this.#folder.secrets.redactData(entry) });
    appendFileSync(this.hostPath, `${line}\n`);
  }

  /** `parent` is the transcript of the agent that delegated. */
  start({ model, system, tools }: RequestPrefix, parent?: string): void {
    const names = tools.map(({ name }) => name);
    this.write({ type: 'start', schema: 1, agent: this.#agent, model: model.id, tools: names, system, parent });
  }

  note(text: string): void {
    this.write({ type: 'note', text });
    this.progress(text);
  }

  progress(text: string): void {
    const line = text.replace(/\s+/g, ' ');
    this.#folder.onProgress({ source: this.#agent, text: excerpt(line, 200) });
  }

  /** Gives the patch's path in the output folder. */
  savePatch(patch: Buffer): string {
    const { out, secrets } = this.#folder;
    const path = `patches/${this.id}.patch`;
    mkdirSync(join(out, 'patches'), { recursive: true });
    // Latin-1 maps bytes to characters one to one, so files in any encoding survive.
    writeFileSync(join(out, path), secrets.redact(patch.toString('latin1')), 'latin1');
    return path;
  }
}
