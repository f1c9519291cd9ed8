/** The kinds of value that settings have. Each reads typed values and the text of an input, a flag or the file alike. */
import { posix } from 'node:path';
import * as z from 'zod/v4';
import { messageOf } from '../errors.ts';
import { hostPattern } from '../hosts.ts';
import type { ProjectSetting } from './settings.ts';
import { parseYamlAsText } from './yaml.ts';

export interface ValueKind<Value> {
  schema: z.ZodType<Value>;
  /** Completes "must be ...". */
  expected: string;
  /** Its flag may be repeated. */
  isList?: boolean;
}

export const trimmed = z.string().trim();
export const plainText: ValueKind<string> = { schema: trimmed, expected: 'text' };

export function oneOf<const Option extends string>(...options: Option[]): ValueKind<Option> {
  return { schema: trimmed.toLowerCase().pipe(z.enum(options)), expected: `one of ${options.join(', ')}` };
}

export function positive(most: number): ValueKind<number> {
  const schema = z.union([z.number(), trimmed.transform(Number)]).pipe(z.number().positive().max(most));
  return { schema, expected: `a number above 0 and at most ${most}, with a point for decimals` };
}

export function wholeNumber(most: number): ValueKind<number> {
  return { schema: positive(most).schema.refine(Number.isInteger), expected: `a whole number from 1 to ${most}` };
}

export const percentage: ValueKind<number> = {
  schema: z
    .union([z.number(), trimmed.regex(/^\d+(\.\d+)? ?%?$/).transform((text) => Number.parseFloat(text))])
    .pipe(z.number().min(0).max(100)),
  expected: 'a percentage from 0 to 100, with a point for decimals',
};

/** A comma inside braces belongs to a glob. */
export const LIST_SEPARATOR = /\n|,(?![^{}]*\})/;

export function listOf<Item>(item: z.ZodType<Item, string>, expected: string): ValueKind<Item[]> {
  const schema = z
    .union([z.array(z.string()), z.string().transform((list) => list.split(LIST_SEPARATOR))])
    .transform((items) => items.map((entry) => entry.trim()).filter((entry) => entry && entry !== 'none'))
    .pipe(z.array(item));
  return { schema, expected: `a list of ${expected}, split by commas or lines`, isList: true };
}

export const globList = listOf(z.string(), 'globs');

export const hostList = listOf(
  z.string().transform(hostPattern).pipe(z.string()),
  'hosts, such as cdn.example.com, localhost:4873, *.example.com or *',
);

export const pathInRepository: ValueKind<string> = {
  schema: trimmed
    .transform((path) => posix.normalize(path))
    .refine((path) => !/^(\/|\.\.(\/|$))/.test(path))
    .transform((path) => path.replace(/^\.\/?$|\/$/, '')),
  expected: 'a relative path inside the repository',
};

/** YAML reads the unquoted entry `parser: keeps tabs` as a mapping. */
const nameWithColon = z
  .record(z.string(), z.string().min(1))
  .refine((mapping) => Object.keys(mapping).length === 1)
  .transform((mapping) => Object.entries(mapping).flat().join(': '));

/** A test's name is free text. So a list's entries stay whole, and commas split only a text of one line. */
export const testNames: ValueKind<string[]> = {
  schema: listOfEntries(LIST_SEPARATOR).transform((names) => names.map((name) => name.trim()).filter(Boolean)),
  expected: 'a list of files or test names, with quotes around a name that holds a colon or a bracket',
  isList: true,
};

const VARIABLE = /^[A-Za-z_]\w*(=[^\0]*)?$/;
/** After a value, a comma separates entries only before a name in capitals. */
const BEFORE_VARIABLE = /,(?=\s*[A-Z_][A-Z\d_]*\s*(?:[=,]|$))/;

/** Each is `NAME`, for the job's variable, or `NAME=value`. In a list or on a line of its own, a value stays whole. */
export const variables: ValueKind<string[]> = {
  schema: listOfEntries(BEFORE_VARIABLE)
    .transform((entries) => entries.flatMap((entry) => entry.split(/(?<!=.*),/s)))
    .transform((entries) => entries.map((entry) => entry.trim()).filter((entry) => entry && entry !== 'none'))
    .superRefine((entries, context) => {
      for (const entry of entries.filter((each) => !VARIABLE.test(each))) {
        const fault = `${quoteValue(entry)} is neither NAME nor NAME=value. A name has only letters, digits and underscores, and starts with no digit.`;
        context.addIssue({ code: 'custom', params: { fault } });
      }
    }),
  expected: 'a list of entries, each NAME or NAME=value',
  isList: true,
};

/** A list whose entries are free text. `separator` splits only a text of one line. */
function listOfEntries(separator: RegExp): z.ZodType<string[]> {
  const asList = (given: unknown): unknown => (typeof given === 'string' ? entriesIn(given, separator) : given);
  return z.preprocess(asList, z.array(z.string().or(nameWithColon)));
}

function entriesIn(text: string, separator: RegExp): unknown {
  if (text.trim() === 'none') return [];
  // An input is always text, so a list comes written out. A name may itself start with a bracket, as "[chromium]" does.
  if (!/^\s*(- |\[\s*["'\]])/.test(text)) return text.split(text.includes('\n') ? '\n' : separator);
  try {
    return parseYamlAsText(text);
  } catch {
    return null;
  }
}

const PROJECT_KEYS = {
  path: pathInRepository,
  setupCommand: plainText,
  testCommand: plainText,
  testReports: globList,
  also: globList,
} satisfies Record<keyof ProjectSetting, ValueKind<unknown>>;

const PROJECT_KEY_NAMES = Object.keys(PROJECT_KEYS).map(kebabCase).join(', ');

export const projectList: ValueKind<ProjectSetting[]> = {
  schema: z.unknown().transform((given, context) => {
    const refuse = (fault?: string): never => {
      context.addIssue({ code: 'custom', params: { fault } });
      return z.NEVER;
    };
    let entries: unknown;
    try {
      entries = typeof given === 'string' ? parseYamlAsText(given) || 'none' : given;
    } catch (error) {
      return refuse(`the text is neither YAML nor JSON. ${messageOf(error)}`);
    }
    if (entries === 'none') return [];
    if (!Array.isArray(entries)) return refuse();
    return entries.map((entry, index) => readProject(entry, (fault) => refuse(`entry ${index + 1} ${fault}`)));
  }),
  expected: `a list of entries with the keys ${PROJECT_KEY_NAMES}, such as [{path: api}, {path: web}]`,
};

/** A key is spelt as in the settings file, or in camel case as the library has it. */
function readProject(entry: unknown, refuse: (fault: string) => never): ProjectSetting {
  if (!isMapping(entry)) return refuse(`must have keys, such as "path: api", and not be ${quoteValue(entry)}.`);
  const where = typeof entry.path === 'string' ? `(${entry.path}) ` : '';
  const project: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(entry)) {
    const [key, kind] = Object.entries(PROJECT_KEYS).find(([known]) => kebabCase(known) === kebabCase(name)) ?? [];
    if (!key || !kind) refuse(`${where}has no key "${name}". It takes: ${PROJECT_KEY_NAMES}.`);
    else if (isSet(value) || (key === 'path' && value === '')) {
      const checked = kind.schema.safeParse(value);
      if (!checked.success) refuse(`${where}needs ${name} to be ${kind.expected}, not ${quoteValue(value)}.`);
      project[key] = checked.data;
    }
  }
  if (!('path' in project)) refuse('needs a path. Give "path: ." for the root of the repository.');
  return project as unknown as ProjectSetting;
}

/** One sentence for each fault in a value that `origin` gave. */
export function describeFaults(
  origin: string,
  value: unknown,
  { expected }: ValueKind<unknown>,
  error: z.ZodError,
): string[] {
  const inParts = error.issues.flatMap((issue) => (issue.code === 'custom' && issue.params?.fault) || []);
  if (inParts.length > 0) return inParts.map((fault) => `${origin}: ${fault}`);
  return [`${origin} must be ${expected}, not ${quoteValue(value)}.`];
}

export function kebabCase(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** An empty input, or a key with nothing after it, counts as not given. */
export function isSet(value: unknown): boolean {
  return value !== undefined && value !== null && (typeof value !== 'string' || value.trim() !== '');
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function quoteValue(value: unknown): string {
  // What follows the name of a variable may be a secret.
  return String(JSON.stringify(value)).replace(/=.*/, '=..."').slice(0, 120);
}
