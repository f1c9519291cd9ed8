import type { DiffExcerpt } from '../../core/result/diff-excerpt.ts';
import type { AnyResult, Counterexample, TestName } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';
import { number } from '../figures.ts';
import { type Links, lineUrl, type SourceLine } from '../links.ts';
import { type Blocks, code, type Inline, link, list, paragraph, separated } from './parts.ts';
import { prose } from './prose.ts';

/** `agent` is a coding agent that the Stop hook holds back. */
type Reader = 'comment' | 'page' | 'terminal' | 'agent';

/** What the page shows of the files that a run left beside its result. */
export interface RunFiles {
  /** Each probe that an agent ran, whether or not it showed a fault. */
  probes: (Counterexample & { id: string; agent: string })[];
  /** Paths from the output folder. */
  logs: string[];
  /** A test's own part of its log. */
  outputs: Map<TestName, string>;
  /** By a finding's id, the index of the agent that ruled on it. */
  challengers: Map<string, number>;
  /** Null where nothing was measured. */
  diff: DiffExcerpt | null;
}

export interface ViewOptions {
  reader: Reader;
  links?: Links;
  /** The output folder, as the reader would type it. */
  out?: string;
  files?: RunFiles;
  /** All limits shrink together by this, when a comment would be too long. */
  scale?: number;
}

const MOST_ON_PAGE = 1000;
const LONGEST_URL = 600;

/** Who reads a report, and so how much of others' text it shows. */
export class ReportView {
  readonly reader: Reader;
  readonly isPage: boolean;
  readonly links: Links;
  readonly out?: string;
  readonly files?: RunFiles;
  readonly #scale: number;
  readonly result?: AnyResult;

  constructor({ reader, links = {}, out, files, scale = 1 }: ViewOptions, result?: AnyResult) {
    this.reader = reader;
    this.isPage = reader === 'page';
    this.links = links;
    this.out = out;
    this.files = files;
    this.#scale = this.isPage ? Infinity : scale;
    this.result = result;
  }

  limit(most: number): number {
    return Math.floor(most * this.#scale);
  }

  /** A limit that only GitHub's size makes necessary. */
  commentLimit(most: number): number {
    return this.reader === 'comment' ? this.limit(most) : Infinity;
  }

  prose(text: string | null | undefined, most: number): Inline {
    return text && prose(truncate(text, this.limit(most)));
  }

  code(text: string | null | undefined, most = 200): Inline {
    return text && code(truncate(text, this.limit(most)));
  }

  /** The first few items, and a count of the rest. Lists shrink more slowly than text. */
  some<Item>(items: Item[], most: number): [shown: Item[], rest: Inline] {
    const shown = items.slice(0, this.isPage ? Math.max(most, MOST_ON_PAGE) : Math.min(most, this.limit(2 * most)));
    const rest = items.length - shown.length;
    return [shown, rest > 0 && `and ${number(rest)} more`];
  }

  list<Item>(items: Item[], most: number, show: (item: Item) => Blocks): Blocks {
    const [shown, rest] = this.some(items, most);
    return list([...shown.map(show), paragraph(rest)]);
  }

  series<Item>(items: Item[], most: number, show: (item: Item) => Inline): Inline {
    const [shown, rest] = this.some(items, most);
    return separated(', ', [...shown.map(show), rest]);
  }

  place(place: SourceLine): Inline {
    const url = this.result && lineUrl(this.links, this.result, place);
    const label = link(this.code(`${place.path}:${place.line}`), url && url.length <= LONGEST_URL && url);
    return [label, place.side === 'base' && ' on base'];
  }
}
