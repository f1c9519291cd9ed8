import { withoutColours } from './colours.ts';
import { groupBy } from './group-by.ts';
import type { Environment, GivenSettings } from './settings/settings.ts';

const MASK = '***';
const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|PAT)(_|$)/i;
/** Such a variable says where a secret is or what it is called, or holds a key that is no secret. */
const HARMLESS_NAME = /_(FILE|PATH|DIR|URL|HELPER|NAME|TYPE)$|(^|_)(PUBLIC|CACHE)_KEY$|^GIT_CONFIG_KEY_\d+$/i;
const SECRET_GIT_OPTION = /(extraheader|pass|password|token|secret|apikey)$/i;
/** Shorter values turn up in ordinary text, and masking them would garble it. */
const SHORTEST = 8;
/** Such as "production" or "localhost". */
const ORDINARY_WORD = /^[a-z]{1,11}$/;

/** This many characters of a secret give it away, wherever a runner or a reporter has cut or wrapped it. */
const PIECE = 12;
/** Of a longer secret, only whole lines are looked for in base, since each piece costs a search. */
const LONGEST_SEARCHED_BY_PIECE = 200;
const LOW_BITS = 0xffff;
const XML_ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

type Span = [start: number, end: number];

/** Where a piece lies in one spelling of a secret. */
interface Place {
  piece: string;
  spelling: string;
  offset: number;
}

/** The values that must appear in nothing that Refuter writes, posts or sends to a model. */
export class Secrets {
  /** Refuter's own keys and tokens. They stay secret even where the repository holds them. */
  readonly #credentials = new Set<string>();
  readonly #variables = new Set<string>();
  /** Pieces of secrets that are ordinary text too, such as `postgres://u`. */
  readonly #publicPieces = new Set<string>();
  #index?: Index;

  /** Starts with the key, the token, and every variable whose name says that it is secret. */
  constructor(env: Environment = {}, given: GivenSettings = {}) {
    this.add(given.anthropicApiKey);
    this.add(given.githubToken);
    for (const [name, value] of Object.entries(env)) {
      if (SECRET_NAME.test(name.replaceAll('-', '_')) && !HARMLESS_NAME.test(name)) this.addVariable(value);
      if (name.startsWith('GIT_CONFIG_KEY_')) this.#addGitOption(value, env[name.replace('KEY', 'VALUE')]);
    }
  }

  /** Git's options are ordinary text, but for a header, a credential helper's password, or a login in a URL. */
  #addGitOption(option = '', value = ''): void {
    if (SECRET_GIT_OPTION.test(option)) this.addVariable(value.trim().split(/\s/).at(-1));
    // A token may be either half of a login. The other half is then a fixed word, such as x-access-token.
    for (const [, login = ''] of `${option} ${value}`.matchAll(/https?:\/\/([^/@\s]+)@/g)) {
      for (const part of login.split(':')) if (!part.startsWith('x-')) this.addVariable(part);
    }
    this.addVariable(value.match(/password=([^\s;"'$]+)/)?.[1]);
  }

  add(credential: string | undefined): void {
    this.#addTo(this.#credentials, credential);
  }

  /** A variable may be a secret, hold one in a URL, or be a harmless word. */
  addVariable(value: string | undefined): void {
    for (const part of [value, value?.match(/:\/\/[^:/@]*:([^@]+)@/)?.[1]]) {
      if (part && !ORDINARY_WORD.test(part)) this.#addTo(this.#variables, part);
    }
  }

  #addTo(secrets: Set<string>, secret = ''): void {
    if (secret.trim().length >= SHORTEST) secrets.add(secret.trim());
    this.#index = undefined;
  }

  /** What to look for in text that anyone may read. Give what is found to `allow`. */
  get searchTerms(): string[] {
    const terms = [...this.#variables]
      .filter((value) => !this.#credentials.has(value))
      .flatMap((value) => [...linesOf(value), ...(value.length > LONGEST_SEARCHED_BY_PIECE ? [] : piecesOf(value))]);
    return [...new Set(terms)].filter((term) => term.length >= SHORTEST && !term.includes('\n'));
  }

  /** A variable's value that this text holds is no secret, and a piece that it holds gives none away. */
  allow(text: string): void {
    for (const value of this.#variables) {
      if (this.#credentials.has(value)) continue;
      if (linesOf(value).every((line) => text.includes(line))) this.#variables.delete(value);
      else for (const piece of piecesOf(value)) if (text.includes(piece)) this.#publicPieces.add(piece);
    }
    this.#index = undefined;
  }

  /** Where a stream's text can be cut: after its last line on which no secret may still go on. */
  lastSafeBreak(text: string): number {
    const { openings } = this.#indexed();
    let end = text.lastIndexOf('\n') + 1;
    while (openings.some((opening) => text.endsWith(opening, end))) end = text.lastIndexOf('\n', end - 2) + 1;
    return end;
  }

  /** Where an endless line can be cut, with no secret across the cut or still to be completed before it. */
  safeCut(text: string): number {
    const cut = Math.max(0, text.length - this.#indexed().longest);
    return this.#spansIn(text).find(([start, end]) => start < cut && cut < end)?.[0] ?? cut;
  }

  redact(given: string): string {
    if (this.#indexed().places.size === 0) return given;
    // A runner may colour part of a secret, and whoever removed the colours later would put it together again.
    const uncoloured = withoutColours(given);
    const text = uncoloured !== given && this.#spansIn(uncoloured).length > 0 ? uncoloured : given;
    let [clean, done] = ['', 0];
    for (const [start, end] of this.#spansIn(text)) {
      if (start >= done) clean += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return clean + text.slice(done);
  }

  /** A copy of JSON-like data with every string redacted. */
  redactData<Data>(data: Data): Data {
    return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'string' ? this.redact(value) : value)));
  }

  /** Where the text holds a secret or a piece of one, in order of their starts. */
  #spansIn(text: string): Span[] {
    const index = this.#indexed();
    // Shells, TAP, JSON and Python each put backslashes into a secret, and often one after another.
    const unescaped = text.includes('\\') ? piecesIn(withoutBackslashes(text), index) : [];
    const kept = unescaped.length > 0 ? [...text.matchAll(/[^\\]/g)].map(({ index }) => index) : [];
    const escaped = unescaped.map(([start, end]): Span => [kept[start] ?? 0, (kept[end - 1] ?? 0) + 1]);
    return [...piecesIn(text, index), ...escaped].sort(([one], [other]) => one - other);
  }

  #indexed(): Index {
    this.#index ??= indexOf([...this.#credentials, ...this.#variables], this.#publicPieces);
    return this.#index;
  }
}

interface Index {
  /** By the hash of a piece's end. A long token has thousands, too many to search for one by one. */
  places: Map<number, Place[]>;
  /** Marks the low bits of those hashes. Looking here first makes a search several times quicker. */
  filter: Uint8Array;
  /** Each secret of several lines, up to each of its line breaks. */
  openings: string[];
  /** The length of the longest spelling. */
  longest: number;
}

function indexOf(secrets: string[], publicPieces: Set<string>): Index {
  const spellings = [...new Set(secrets.flatMap(spellingsOf))];
  const places = spellings.flatMap((spelling) =>
    piecesOf(spelling).map((piece) => ({ piece, spelling, offset: spelling.indexOf(piece) })),
  );
  const hashOf = (piece: string): number => lowBytesOf(piece).reduce(rolled, 0);
  const byHash = groupBy(places, ({ piece }) => (publicPieces.has(piece) ? null : hashOf(piece)));
  const filter = new Uint8Array(LOW_BITS + 1);
  for (const hash of byHash.keys()) filter[hash & LOW_BITS] = 1;
  return {
    places: byHash,
    filter,
    openings: secrets.flatMap((value) => [...value.matchAll(/\n/g)].map(({ index }) => value.slice(0, index + 1))),
    longest: Math.max(0, ...spellings.map(({ length }) => length)),
  };
}

/** Each piece of a secret in the text, with as much around it as agrees with that secret. */
function piecesIn(text: string, { places, filter }: Index): Span[] {
  const spans: Span[] = [];
  for (const [at, hash] of possibleEnds(lowBytesOf(text), filter)) {
    for (const { piece, spelling, offset } of places.get(hash) ?? []) {
      if (!text.endsWith(piece, at + 1)) continue;
      let [start, end] = [at + 1 - piece.length, at + 1];
      const origin = start - offset;
      const agrees = (index: number): boolean => text[index] !== undefined && text[index] === spelling[index - origin];
      while (agrees(start - 1)) start--;
      while (agrees(end)) end++;
      spans.push([start, end]);
    }
  }
  return spans;
}

/** Where a piece may end, with the hash there. All output passes through this loop, which is quickest by itself. */
function possibleEnds(bytes: Uint8Array, filter: Uint8Array): [at: number, hash: number][] {
  const ends: [number, number][] = [];
  for (let at = 0, hash = 0, { length } = bytes; at < length; at++) {
    hash = rolled(hash, bytes[at] as number);
    if (filter[hash & LOW_BITS] === 1) ends.push([at, hash]);
  }
  return ends;
}

/** One byte for each character. Bytes are much quicker to go through than a string. */
function lowBytesOf(text: string): Buffer {
  return Buffer.from(text, 'latin1');
}

/** A hash of the last eight characters, which is as many as the shortest piece has. */
function rolled(hash: number, character: number): number {
  return ((hash << 3) ^ character) & 0xffffff;
}

function withoutBackslashes(text: string): string {
  return text.replaceAll('\\', '');
}

function linesOf(text: string): string[] {
  return text.split(/\s*\n\s*/);
}

/** Its start, and each of its lines from end to end. */
function piecesOf(text: string): string[] {
  const pieces = linesOf(text)
    .filter((line) => line.length >= PIECE)
    .flatMap((line) => [...(line.match(new RegExp(`.{${PIECE}}`, 'gs')) ?? []), line.slice(-PIECE)]);
  return [...new Set([text.slice(0, PIECE), ...pieces])];
}

function spellingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const base64 = [bytes.toString('base64'), ...[0, 1, 2].map((offset) => base64Within(bytes, offset))];
  return [
    secret,
    ...[secret, JSON.stringify(secret).slice(1, -1)].map(withoutBackslashes),
    secret.replace(/[&<>"]/g, (sign) => XML_ENTITIES[sign] ?? sign),
    encodeURIComponent(bytes.toString()),
    bytes.toString('hex'),
    ...base64.flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]),
  ];
}

/** The characters that the secret alone decides, when it starts `offset` bytes into a longer encoded text. */
function base64Within(secret: Buffer, offset: number): string {
  const bytes = Buffer.concat([Buffer.alloc(offset), secret]);
  return bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
}
