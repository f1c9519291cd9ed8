import type { TestCase } from '../ecosystems/reports/report.ts';

/** What a test can lack, and how runtimes say so. */
const WANTS: [what: string, sign: RegExp][] = [
  ['disk space', /\b(ENOSPC|EDQUOT)\b|No space left on device|disk (is full|quota exceeded)/i],
  [
    'a module',
    /Cannot find (module|package)|MODULE_NOT_FOUND|ModuleNotFoundError|No module named|\bImportError\b|ClassNotFoundException|NoClassDefFoundError|fixture '.+' not found|cannot open shared object|Failed to (resolve import|load url)/,
  ],
  [
    'a file or a program',
    /\b(ENOENT|EACCES|EROFS)\b|No such file or directory|FileNotFound|NoSuchFileException|Read-only file system|(command|executable file) not found|sh: (\d+: )?\S+: not found|Executable doesn't exist|Could not find (Chrom|Firefox|browser)|git-lfs\.github/i,
  ],
  [
    'a service or the network',
    /\b(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH)\b|Connection ?refused|Network is unreachable|failure in name resolution|Name or service not known|no such host|UnknownHostException|fetch failed|(could not|cannot|can't|unable to) connect to/i,
  ],
];

/** What differs from run to run, or with any edit, and says nothing of how a test failed. */
const INCIDENTAL = [
  /\d{4}-\d\d-\d\d([T ][\d:.,]+(Z|[+-][\d:]+)?)?|\b\d\d?:\d\d:\d\d(\.\d+)?/, // dates and times
  /\b\d+(\.\d+)? ?([nµum]?s|seconds?|milliseconds?)\b/, // durations
  /\b1\d{9}(\d{3})?\b/, // seconds or milliseconds since 1970
  /\b0x[\da-f]+|\b(?=[a-f-]*\d)(?=\d*[a-f-])[\da-f-]{8,}\b/, // addresses and ids, but no plain number
  /(?<![\w.])\/(tmp|var|home|root|proc|run|private)\/[^\s'"`:),]*/, // temporary paths
  /(?<=[\w\]]):\d+(:\d+)?\b|\b(line|port|pid)[ :=]*\d+/, // ports, line numbers and processes
];
const ANY_INCIDENTAL = new RegExp(INCIDENTAL.map(({ source }) => source).join('|'), 'gi');
/** A short test fails on the line that holds its title. */
const TITLE = /\b(it|test)(\.\w+)?\((['"`]).*?\3/;

/** The parts of a failure that tell one way of failing from another. Each is unset where the runner does not say. */
const TRAITS: ((failure: TestCase) => string | undefined)[] = [
  ({ errorKind }) => errorKind,
  ({ assertion }) => assertion?.replace(TITLE, '').replace(/[\s'"`;]/g, ''),
  steadyMessage,
];

function steadyMessage({ message, name }: TestCase): string | undefined {
  return message?.replaceAll(name, '').replace(ANY_INCIDENTAL, '#');
}

/** What the test lacks, if its failure shows that it could not work here at all. */
export function wantOf({ errorKind = '', message = '' }: TestCase): string | undefined {
  return WANTS.find(([, sign]) => sign.test(`${errorKind} ${message}`))?.[0];
}

/** Tells whether a test lacks the very thing that one of these lacks, such as the same database. */
export function lacksLike(tests: TestCase[]): (failure: TestCase) => boolean {
  const messages = new Set(tests.filter((test) => test.status === 'failed' && wantOf(test)).map(steadyMessage));
  return (failure) => failure.message !== undefined && messages.has(steadyMessage(failure));
}

/** Whether some trait is the same in all of one side's failures, and in all of the other's, yet differs between them. */
export function failDifferently(ours: TestCase[], theirs: TestCase[]): boolean {
  return TRAITS.some((trait) => {
    const [one, other] = [ours, theirs].map((failures) => {
      const values = new Set(failures.map(trait));
      return values.size === 1 ? [...values][0] : undefined;
    });
    return one !== undefined && other !== undefined && one !== other;
  });
}
