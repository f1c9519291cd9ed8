/**
 * The `Headers` that the bundle gives the SDKs, because touching Node's loads its whole HTTP client, HTTP/2 and workers
 * included. It keeps the order of insertion, and leaves checking the values to whatever sends them.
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
    return super.set(name.toLowerCase(), String(value).trim());
  }

  override delete(name: string): boolean {
    return super.delete(name.toLowerCase());
  }

  append(name: string, value: unknown): void {
    const earlier = this.has(name) ? `${this.get(name)}, ` : '';
    super.set(name.toLowerCase(), earlier + String(value).trim());
  }
}
