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

/** The values that must appear in nothing that Refuter writes, posts or sends to a model. */
export class Secrets {
  readonly #forms = new Set<string>();
  #longestFirst: string[] = [];
  /** Each secret of several lines, up to each of its line breaks. */
  readonly #openings = new Set<string>();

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

  add(secret: string | undefined): void {
    const value = secret?.trim() ?? '';
    if (value.length < SHORTEST) return;
    for (const form of spellings(value)) this.#forms.add(form);
    for (const { index } of value.matchAll(/\n/g)) this.#openings.add(value.slice(0, index + 1));
    this.#longestFirst = [...this.#forms].sort((a, b) => b.length - a.length);
  }

  /** A variable may be a secret, hold one in a URL, or be a harmless word. */
  addVariable(value: string | undefined): void {
    for (const part of [value, value?.match(/:\/\/[^:/@]*:([^@]+)@/)?.[1]]) {
      if (part && !ORDINARY_WORD.test(part)) this.add(part);
    }
  }

  /** The length of the longest spelling: what a stream must hold back to redact across chunks. */
  get longest(): number {
    return this.#longestFirst[0]?.length ?? 0;
  }

  /** Where a stream's text can be cut: after its last line on which no secret may still go on. */
  lastSafeBreak(text: string): number {
    const openings = [...this.#openings];
    let end = text.lastIndexOf('\n') + 1;
    while (openings.some((opening) => text.endsWith(opening, end))) end = text.lastIndexOf('\n', end - 2) + 1;
    return end;
  }

  redact(text: string): string {
    return this.#longestFirst.reduce((clean, form) => clean.replaceAll(form, MASK), text);
  }

  /** A copy of JSON-like data with every string redacted. */
  redactData<Data>(data: Data): Data {
    return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'string' ? this.redact(value) : value)));
  }
}

function spellings(secret: string): string[] {
  const lines = secret.split(/\r?\n/).filter((line) => line.length >= 2 * SHORTEST);
  const base64 = [Buffer.from(secret).toString('base64'), ...[0, 1, 2].map((offset) => base64Within(secret, offset))];
  return [
    secret,
    ...lines,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(Buffer.from(secret).toString()),
    Buffer.from(secret).toString('hex'),
    ...base64.flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_'), ...wrapped(form)]),
  ];
}

/** The characters that the secret alone decides, when it starts `offset` bytes into a longer encoded text. */
function base64Within(secret: string, offset: number): string {
  const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(secret)]);
  return bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
}

/** `base64` breaks its lines anywhere in a secret, so a long one is also masked piece by piece. */
function wrapped(encoded: string): string[] {
  return encoded.slice(0, 192).match(/.{12}/g) ?? [];
}
