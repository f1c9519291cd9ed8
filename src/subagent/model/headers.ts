/**
 * The `Headers` that the bundle gives the SDKs, because touching Node's loads its whole HTTP client, HTTP/2 and workers
 * included. Unlike Node's, it keeps the order of insertion.
 */
export class LightHeaders extends Map<string, string | null> {
  override readonly [Symbol.toStringTag] = 'Headers';

  /** Node's own must count too: the SDKs would take one for a plain object, and drop a cloud's credentials. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return Object.prototype.toString.call(value) === '[object Headers]';
  }

  constructor(given: Iterable<[string, string | null]> | Record<string, unknown> = {}) {
    super();
    for (const [name, value] of Symbol.iterator in given ? given : Object.entries(given)) this.append(name, value);
  }

  override get(name: string): string | null {
    return super.get(name.toLowerCase()) ?? null;
  }

  override has(name: string): boolean {
    return super.has(name.toLowerCase());
  }

  override set(name: string, value: unknown): this {
    return super.set(name.toLowerCase(), checked(value));
  }

  override delete(name: string): boolean {
    return super.delete(name.toLowerCase());
  }

  append(name: string, value: unknown): void {
    const earlier = this.has(name) ? `${this.get(name)}, ` : '';
    super.set(name.toLowerCase(), earlier + checked(value));
  }
}

/** The SDKs catch this, and say which header it was. */
function checked(value: unknown): string {
  const text = String(value).trim();
  if (/[\0\r\n\u0100-\uffff]/.test(text)) throw new TypeError('A header holds a line break or an odd character.');
  return text;
}
