import * as z from 'zod/v4';
import { objectOn } from './lines.ts';
import { addTest, type LineReader, type Report, type TestCase } from './report.ts';

const TEST = z.object({
  name: z.string(),
  scope: z.string(),
  status: z.enum(['passed', 'failed', 'skipped']),
  file: z.string().optional(),
  message: z.string().optional(),
  /** The runner's own name for it. Without one it cannot be selected. */
  id: z.string().optional(),
  hung: z.boolean().optional(),
  retried: z.boolean().optional(),
  wholeScope: z.boolean().optional(),
});

/**
 * Reads what the hooks in Node and Python write as tests run, one JSON object to a line:
 * - `{refuter: runner}` opens the report, and `{refuter: 'end'}` closes it.
 * - `{name, scope, status, ...}` is a test's result.
 * - `{hold: key, ...result}` counts only if no `{release: key}` follows. That is how a runner names the test in
 *   progress before it hangs or crashes.
 * - `{whyIncomplete: clause}` says that some tests did not run.
 */
export class HookLinesReader implements LineReader {
  readonly firstLine = /^\{/;
  readonly #tests: TestCase[] = [];
  readonly #held = new Map<unknown, TestCase[]>();
  #runner: string | undefined;
  #ended = false;
  #whyIncomplete: string | undefined;

  read(line: string): void {
    const entry = objectOn(line);
    if (!entry) return;
    if (entry.refuter === 'end') this.#ended = true;
    else if (typeof entry.refuter === 'string') this.#runner = entry.refuter;
    else if (typeof entry.whyIncomplete === 'string') this.#whyIncomplete ??= entry.whyIncomplete;
    else if ('release' in entry) this.#held.delete(entry.release);
    else if (this.#runner) this.#readResult(entry, this.#runner);
  }

  finish(): Report | null {
    if (!this.#runner) return null;
    const tests = this.#tests.concat([...this.#held.values()].flat());
    const isCutShort = !this.#ended || tests.some((test) => test.hung);
    const whyIncomplete =
      this.#whyIncomplete ?? (isCutShort ? `${this.#runner} exited before its last test` : undefined);
    return { tests, whyIncomplete };
  }

  #readResult(entry: Record<string, unknown>, runner: string): void {
    const { data } = TEST.safeParse(entry);
    if (!data) return;
    const { id, ...test } = data;
    if ('hold' in entry && !this.#held.has(entry.hold)) this.#held.set(entry.hold, []);
    const list = this.#held.get(entry.hold) ?? this.#tests;
    addTest(list, { ...test, ...(id !== undefined && { selector: { runner, id } }) });
  }
}
