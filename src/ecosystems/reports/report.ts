import { stripVTControlCharacters } from 'node:util';
import { Unfinished } from '../../core/errors.ts';
import { LIMITS } from '../../core/settings/limits.ts';

export type TestStatus = 'passed' | 'failed' | 'skipped';

export interface TestCase {
  name: string;
  /** The file, class or package that holds it; empty when the report does not say. */
  scope: string;
  status: TestStatus;
  /** The source file that holds it, from the repository's root, where that is known. */
  file?: string;
  message?: string;
  /** It had begun, and had not ended, when the run was stopped. Its status is `failed`. */
  hung?: boolean;
  /** The runner that can run it again apart from the rest, and that runner's own name for it. */
  selector?: { runner: string; id: string };
  /** It failed, and passed when the runner itself tried again. */
  retried?: boolean;
  /** A load error, build error or crash, which stands for the tests of its scope that never ran. */
  wholeScope?: boolean;
}

export interface Report {
  /** Those that had begun and not ended when the report broke off are marked `hung`. */
  tests: TestCase[];
  /** Why there may be more tests than these, as a clause such as "the TAP stream has no plan". */
  whyIncomplete?: string;
  /** How many failures a log counts, which the report files of its run must name. */
  failureCount?: number;
}

/** Finds a report among lines of other output, and keeps none of the rest. */
export interface LineReader {
  /** Matches the first line that could matter to it. It is spared those before, of which a noisy build has millions. */
  readonly firstLine: RegExp;
  read(line: string): void;
  /** Null when the lines held no report of its kind. */
  finish(): Report | null;
}

/** A file that cannot be read as a report. The message is a predicate, such as "is empty". */
export class BadReport extends Error {
  override name = 'BadReport';
}

const NAME_CHARACTERS = 1000;
const MESSAGE_CHARACTERS = 300;
/** How many characters of a failure's text `addTest` makes its message from. A reader need keep no more. */
export const FAILURE_TEXT = 2000;

/** Adds a test, with its name and message cut to size. Only a failure keeps its message. */
export function addTest(tests: TestCase[], { message = '', ...test }: TestCase): void {
  if (tests.length >= LIMITS.tests) throw tooManyTests();
  const gist = test.status === 'failed' && gistOf(message);
  tests.push({ ...test, name: detach(test.name.slice(0, NAME_CHARACTERS)), ...(gist && { message: gist }) });
}

export function tooManyTests(): Unfinished {
  const limit = LIMITS.tests.toLocaleString('en-US');
  return new Unfinished('too-large', `The suite reports more than ${limit} tests. Set test-command to a part of it.`);
}

/** A failure's text up to its stack trace, on one line. */
function gistOf(text: string): string {
  const lines = stripVTControlCharacters(text.slice(0, FAILURE_TEXT)).trim().split('\n');
  const stack = lines.findIndex((line, index) => index > 0 && /^\s+at /.test(line));
  const gist = (stack < 0 ? lines : lines.slice(0, stack)).join(' ').replace(/\s+/g, ' ').trim();
  return detach(gist.length > MESSAGE_CHARACTERS ? `${gist.slice(0, MESSAGE_CHARACTERS - 1)}…` : gist);
}

/** Copies a string. V8 keeps the whole chunk of output in memory for as long as a slice of it is held. */
export function detach(text: string): string {
  return Buffer.from(text).toString();
}

export type Attributes = Record<string, string | undefined>;

/** Builds a report from the elements of one XML dialect. */
export interface ElementReader {
  readonly report: Report;
  open(element: string, attributes: Attributes): void;
  text(text: string): void;
  close(element: string): void;
}
