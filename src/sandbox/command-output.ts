import { StringDecoder } from 'node:string_decoder';
import type { Secrets } from '../core/secrets.ts';
import { KB } from '../core/settings/limits.ts';
import { excerpt } from '../core/truncate.ts';

const KEPT_CHARACTERS = 30_000;
const LONGEST_HELD_LINE = 65_536;
/** Output is decoded in small steps, because V8 grows its heap when large strings survive a garbage collection. */
const STEP_BYTES = 8 * KB;

/** Holds the two ends of a stream of any length, which is all that an excerpt needs. */
export class StreamEnds {
  #start = '';
  /** The last pieces, which hold at least half an excerpt. */
  readonly #end: string[] = [];
  #endLength = 0;
  #length = 0;

  add(text: string): void {
    this.#length += text.length;
    if (this.#start.length < KEPT_CHARACTERS) this.#start += text.slice(0, KEPT_CHARACTERS - this.#start.length);
    this.#end.push(text);
    this.#endLength += text.length;
    while (this.#endLength - (this.#end[0]?.length ?? 0) >= KEPT_CHARACTERS / 2) {
      this.#endLength -= this.#end.shift()?.length ?? 0;
    }
  }

  excerpt(): string {
    if (this.#length <= KEPT_CHARACTERS) return this.#start;
    return excerpt(this.#start + this.#end.join(''), KEPT_CHARACTERS, this.#length);
  }
}

/** Passes a stream on line by line, so that a secret which arrives in two pieces is still found. */
export class Redactor {
  readonly #secrets: Secrets;
  readonly #emit: (text: string) => void;
  readonly #decoder = new StringDecoder();
  #held = '';

  constructor(secrets: Secrets, emit: (text: string) => void) {
    this.#secrets = secrets;
    this.#emit = emit;
  }

  write(bytes: Buffer): void {
    for (let start = 0; start < bytes.length; start += STEP_BYTES) {
      this.#take(this.#decoder.write(bytes.subarray(start, start + STEP_BYTES)));
    }
  }

  end(): void {
    this.#held += this.#decoder.end();
    this.#release(this.#held.length);
  }

  #take(piece: string): void {
    this.#held += piece;
    if (piece.includes('\n')) this.#release(this.#secrets.lastSafeBreak(this.#held));
    if (this.#held.length > LONGEST_HELD_LINE) this.#release(this.#secrets.safeCut(this.#held));
  }

  #release(length: number): void {
    if (length > 0) this.#emit(this.#secrets.redact(this.#held.slice(0, length)));
    this.#held = this.#held.slice(length);
  }
}
