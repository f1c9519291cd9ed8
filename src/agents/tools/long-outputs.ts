import { MB } from '../../core/settings/limits.ts';
import type { ToolResult } from '../role.ts';

const STREAM_CHARACTERS = 16 * MB;
const KEPT_CHARACTERS = 64 * MB;

/** Collects what a command prints, beyond the excerpt that its result holds. */
export class PrintedText {
  readonly #streams = { stdout: '', stderr: '' };
  #dropped = 0;

  readonly add = (text: string, stream: 'stdout' | 'stderr'): void => {
    if (this.#streams[stream].length < STREAM_CHARACTERS) this.#streams[stream] += text;
    else this.#dropped += text.length;
  };

  /** One stream after the other, so that chance in their order makes no difference. */
  get text(): string {
    const rest = this.#dropped > 0 && `[${this.#dropped} more characters were not kept]`;
    return [this.#streams.stdout.trimEnd(), this.#streams.stderr.trim(), rest].filter(Boolean).join('\n');
  }
}

/** The whole of each output that one agent was shown cut. Its Read tool opens them, and no other agent's does. */
export class LongOutputs {
  readonly #byPath = new Map<string, string>();
  #count = 0;

  get(path: string): string | undefined {
    return this.#byPath.get(path);
  }

  /** Keeps what the result has cut, and says in it where that is. */
  keep({ uncut = {}, ...result }: ToolResult): ToolResult {
    const places = Object.entries(uncut).map(([name, text]) => `[Read ${this.#add(text)} for the whole of ${name}.]`);
    return { ...result, text: [result.text, ...places].join('\n') };
  }

  #add(text: string): string {
    const path = `/long-output/${++this.#count}.txt`;
    let size = [...this.#byPath.values()].reduce((sum, { length }) => sum + length, text.length);
    for (const [oldest, { length }] of this.#byPath) {
      if (size <= KEPT_CHARACTERS) break;
      this.#byPath.delete(oldest);
      size -= length;
    }
    this.#byPath.set(path, text);
    return path;
  }
}
