import { posix } from 'node:path';
import { messageOf, Unfinished } from '../../core/errors.ts';
import { holdsTests, isCode, isTestFile, languageOf } from '../../ecosystems/all.ts';
import { changedStatements } from '../../ecosystems/syntax/changed-statements.ts';
import { type ChangedFile, generatedPaths } from '../../git/diff.ts';
import type { Repository } from '../../git/repository.ts';
import type { Revisions } from '../../git/revisions.ts';
import { inlineTests } from '../inline-tests.ts';
import { isPlainlyOfTests, readsLikeTests } from '../test-files.ts';
import type { ChangedCode } from './measurement.ts';

/** Build output, and others' code. */
const NOT_WRITTEN_HERE =
  /(?<!(^|\/)(src|lib|app)(\/.*)?)(^|\/)(dist|vendor|third[-_]party)\/|(^|\/)node_modules\/|\.min\.js$/;
/** Tools run these, and tests do not. */
const TOOL_SETTINGS =
  /(?<!(^|\/)(src|lib|app)\/.*)(^|\/)(\.[^/]+|[^/]+\.conf(ig)?\.\w+|(setup|noxfile|docs?\/(source\/)?conf)\.py)$/;
const SAYS_GENERATED = /^\W*(@generated\b|(code |auto-?)?generated\b.*\bdo not edit\b)/im;
const HEADING_CHARACTERS = 1500;
/** Languages that no ecosystem runs by itself, and that a project's tests may well start. */
const SCRIPT_SOURCES = /\.(sh|bash|lua|zig|hs|ml|erl|clj|jl|[rR]|mm?|astro|coffee)$/;
const ONLY_REMARKS = /^\s*($|#(?!\w)|\/\/|\/?\*|--|<!--)/;

/** Finds the statements that a change adds or edits. It runs none of the repository's code. */
export async function changedCode(
  repository: Repository,
  { base, head }: Pick<Revisions, 'base' | 'head'>,
  files: ChangedFile[],
): Promise<ChangedCode> {
  const candidates = files.filter(mayHoldStatements);
  const paths = candidates.flatMap(({ path, basePath }) => [path, basePath]);
  const exempt = await generatedPaths(repository, base, paths, ['linguist-generated', 'linguist-vendored']);
  const own = candidates.filter(({ path, basePath }) => !exempt.has(path) || !exempt.has(basePath));
  // Files that are asked for together share one git process. One that cannot be read fails again below.
  const textsOf = ({ path, basePath, status }: ChangedFile) =>
    Promise.all([status === 'added' ? '' : repository.tree(base).read(basePath), repository.tree(head).read(path)]);
  await Promise.allSettled(own.map(textsOf));

  const code: ChangedCode = { statements: [], sources: new Map(), unmeasured: [] };
  for (const file of own) {
    try {
      const [before, text] = await textsOf(file);
      await addChanges(code, file, { base: before ?? '', head: text ?? '' });
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      code.unmeasured.push({ path: file.path, why: 'It is too large, or too deeply nested, to be parsed.' });
    }
  }
  return code;
}

function isTooLarge(error: unknown): boolean {
  return error instanceof Unfinished ? error.reason === 'too-large' : /^Maximum call stack/.test(messageOf(error));
}

function mayHoldStatements({ path, basePath, kind, status, hunks }: ChangedFile): boolean {
  const isExempt = (name: string): boolean =>
    isPlainlyOfTests(name) || name.includes('/tests/') || NOT_WRITTEN_HERE.test(name) || TOOL_SETTINGS.test(name);
  const isSource = kind === 'text' && (isCode(path) || SCRIPT_SOURCES.test(path));
  return isSource && status !== 'deleted' && hunks.length > 0 && !(isExempt(path) && isExempt(basePath));
}

async function addChanges(code: ChangedCode, file: ChangedFile, texts: Record<'base' | 'head', string>): Promise<void> {
  const { path, hunks, status } = file;
  // A change cannot exempt a file that was written by hand.
  const versions = status === 'added' ? [texts.head] : [texts.base, texts.head];
  if (versions.every((text) => SAYS_GENERATED.test(text.slice(0, HEADING_CHARACTERS)))) return;
  if (isAmongTests(path, texts.head)) return;

  const language = languageOf(path);
  if (!language) {
    const addsCode = hunks.some(({ lines }) =>
      lines.some(({ sign, text }) => sign === '+' && !ONLY_REMARKS.test(text)),
    );
    if (addsCode) code.unmeasured.push({ path, why: `Refuter has no marks for ${posix.extname(path)} files.` });
    return;
  }

  let why: string | undefined;
  for (const { site, ...statement } of await changedStatements(texts, hunks, language)) {
    if ('why' in site) why ??= site.why;
    else code.statements.push({ ...statement, path, site });
  }
  if (code.statements.at(-1)?.path === path) code.sources.set(path, { text: texts.head, ...language });
  if (why) code.unmeasured.push({ path, why });
}

/** A name alone is not enough: `src/test-runner.js` may be the product. */
function isAmongTests(path: string, text: string): boolean {
  return (
    holdsTests(path, text) || (isTestFile(path) && (readsLikeTests(path, text) || inlineTests(path, text).size > 0))
  );
}
