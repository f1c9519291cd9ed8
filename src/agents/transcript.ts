import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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

/** All that one agent writes out: its transcript, its progress and its patch. */
export interface Transcript {
  runId: string;
  /** Unique in the output folder, and safe as a file's name. */
  id: string;
  /** From the output folder. */
  path: string;
  hostPath: string;
  /** Synchronous, so that a run which is killed leaves all that it did. */
  write(entry: TranscriptEntry): void;
  /** `parent` is the transcript of the agent that delegated. */
  start(prefix: RequestPrefix, parent?: string): void;
  note(text: string): void;
  progress(text: string): void;
  /** Gives the patch's path in the output folder. */
  savePatch(patch: Buffer): string;
}

/** Gives the function that opens a transcript for each agent of one run. */
export function transcriptsIn(
  out: string,
  secrets: Secrets,
  onProgress: (source: string, text: string) => void,
): (agent: string) => Transcript {
  const runId = randomUUID();
  let serial = 0;

  return function open(agent) {
    const id = `${agent.replace(/[^\w-]+/g, '-').slice(0, 60)}-${++serial}`;
    const path = `transcripts/${id}.jsonl`;
    const hostPath = join(out, path);
    if (existsSync(hostPath)) return open(agent);
    mkdirSync(join(out, 'transcripts'), { recursive: true });
    writeFileSync(hostPath, '');

    function write(entry: TranscriptEntry): void {
      appendFileSync(hostPath, `${JSON.stringify({ time: new Date().toISOString(), ...secrets.redactData(entry) })}\n`);
    }
    function start({ model, system, tools }: RequestPrefix, parent?: string): void {
      write({ type: 'start', schema: 1, agent, model: model.id, tools: tools.map(({ name }) => name), system, parent });
    }
    function progress(text: string): void {
      onProgress(agent, excerpt(text.replace(/\s+/g, ' '), 200));
    }
    function note(text: string): void {
      write({ type: 'note', text });
      progress(text);
    }
    function savePatch(patch: Buffer): string {
      mkdirSync(join(out, 'patches'), { recursive: true });
      // Latin-1 maps bytes to characters one to one, so files in any encoding survive.
      writeFileSync(join(out, `patches/${id}.patch`), secrets.redact(patch.toString('latin1')), 'latin1');
      return `patches/${id}.patch`;
    }
    return { runId, id, path, hostPath, write, start, note, progress, savePatch };
  };
}
