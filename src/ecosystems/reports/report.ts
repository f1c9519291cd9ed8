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
  /** The class of the error, such as `AssertionError` or `ModuleNotFoundError`, where the report gives it. */
  errorKind?: string;
  /** The text of the line at which it failed: that of the innermost frame that lies in the test's own file. */
  assertion?: string;
  /** It had begun, and had not ended, when the run was stopped. Its status is `failed`. */
  hung?: boolean;
  /** The runner that can run it again apart from the rest, and that runner's own name for it. */
  selector?: { runner: string; id: string };
  /** It failed, and passed when the runner itself tried again. */
  retried?: boolean;
  /** A load error, build error or crash, which stands for the tests of its scope that never ran. */
  wholeScope?: boolean;
}

/** A line of source that a failure passed through. The path is as the runner printed it, and may be a bare name. */
export interface Frame {
  path: string;
  line: number;
}

export interface ReportedTest extends TestCase {
  /** Innermost first. */
  frames?: Frame[];
}

export interface Report {
  /** Those that had begun and not ended when the report broke off are marked `hung`. */
  tests: ReportedTest[];
  /** Why there may be more tests than these, as a clause such as "the TAP stream has no plan". */
  gap?: string;
  /** How many failures a log counts, which the report files of its run must name. */
  failureCount?: number;
}

/** Finds a report among lines of other output, and keeps none of the rest. */
export interface LineReader {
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

/** How many characters of a stack trace are searched for frames. */
export const TRACE_TEXT = 8000;
const FRAME = /(?<![^\s("'])(?:file:\/\/)?([^\s("':]+\.\w+)(?::|", line |:line )(\d+)/g;
const ERROR_KIND = /^(?:[\w$]+\.)*(\w*(?:Error|Exception|Failure))\b/;

/** Adds a test, with its name and message cut to size. A failure's frames come from its `trace`, or else from its message. */
export function addTest(tests: ReportedTest[], { message, trace, ...test }: ReportedTest & { trace?: string }): void {
  if (tests.length >= LIMITS.tests) throw tooManyTests();
  const added: ReportedTest = { ...test, name: detach(test.name.slice(0, NAME_CHARACTERS)) };
  tests.push(added);
  if (test.status !== 'failed') return;
  const gist = gistOf(message ?? '');
  const errorKind = test.errorKind ?? errorKindIn(gist);
  const frames = test.frames ?? framesIn(trace ?? message ?? '');
  Object.assign(added, gist && { message: gist }, errorKind && { errorKind }, frames.length > 0 && { frames });
}

/** The class of error that a text starts with, without its package. */
export function errorKindIn(text: string): string | undefined {
  return ERROR_KIND.exec(text)?.[1];
}

function framesIn(trace: string): Frame[] {
  const text = detach(stripVTControlCharacters(trace.slice(0, TRACE_TEXT)));
  const frames = [...text.matchAll(FRAME)].map(([, path = '', line]) => ({ path, line: Number(line) }));
  // Python prints the innermost frame last.
  return frames[0]?.path.endsWith('.py') ? frames.reverse() : frames;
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
