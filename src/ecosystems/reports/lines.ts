import { mayHoldColours, withoutColours } from '../../core/colours.ts';
import type { LineReader, Report } from './report.ts';

const LONGEST_LINE = 16_384;

/** Feeds text to line readers as it arrives, holding one line at most. */
export class LineFeed {
  readonly #readers: LineReader[];
  readonly #hasBegun: boolean[] = [];
  /** Finds a line that a reader may begin at. */
  readonly #anyFirstLine: RegExp;
  #line = '';
  #failure: unknown;

  constructor(readers: LineReader[]) {
    this.#readers = readers;
    this.#anyFirstLine = new RegExp(`\n(${readers.map(({ firstLine }) => firstLine.source).join('|')})`, 'm');
  }

  /** Never throws, since it is called from a stream's handler: `finish` throws instead. */
  write(text: string): void {
    const [first, last] = [text.indexOf('\n') + 1, text.lastIndexOf('\n') + 1];
    this.#feed(text.slice(0, first));
    // Most of a long log is of use to no reader, which one search shows far sooner than a look at each line.
    const isOfUse = this.#hasBegun.includes(true) || mayHoldColours(text) || this.#anyFirstLine.test(text);
    this.#feed(text.slice(isOfUse ? first : last));
  }

  /** Each reader's report, in the readers' order. */
  finish(): (Report | null)[] {
    if (this.#line) this.#endLine();
    if (this.#failure) throw this.#failure;
    return this.#readers.map((reader) => reader.finish());
  }

  #feed(text: string): void {
    for (let start = 0; start < text.length && !this.#failure; ) {
      const newline = text.indexOf('\n', start);
      const end = newline < 0 ? text.length : newline;
      this.#line += text.slice(start, Math.min(end, start + LONGEST_LINE - this.#line.length));
      if (newline >= 0) this.#endLine();
      start = end + 1;
    }
  }

  #endLine(): void {
    const line = withoutColours(this.#line).trimEnd();
    this.#line = '';
    try {
      for (let at = 0; at < this.#readers.length; at++) {
        const reader = this.#readers[at] as LineReader;
        this.#hasBegun[at] ||= reader.firstLine.test(line);
        if (this.#hasBegun[at]) reader.read(line);
      }
    } catch (error) {
      this.#failure = error;
    }
  }
}

/** The object on a line of JSON Lines, or null when the line is anything else. */
export function objectOn(line: string): Record<string, unknown> | null {
  if (!line.startsWith('{') || !line.endsWith('}')) return null;
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
