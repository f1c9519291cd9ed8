// What a file's path and code tell of whether it belongs to the tests.
import { posix } from 'node:path';
import { ECOSYSTEMS, ecosystemsOf, isCode } from '../ecosystems/all.ts';

/** In any language. Each ecosystem adds its own. */
const TEST_MATERIAL = /\.(snap|snapshot|golden)$|(^|\/)(__(tests|mocks|fixtures|snapshots)__|testdata)\/|^tests?\.\w+$/;
const HOLDS_SOURCE = /^(src|lib|app)$/;
const HOLDS_TESTS = /^tests?$/;
const HOLDS_TEST_DATA = /^(specs?|e2e|fixtures|snapshots)$/;

const TELLING_WORD = /^(test(s|ing)?|test(util|helper|lib|kit)s?|(mock|fake)s?)$/;
const TOOL_WORDS = ECOSYSTEMS.flatMap(({ testHints }) => testHints?.words ?? []);
const LIBRARIES = ['assert|expect|test(ing)?', ...ECOSYSTEMS.flatMap(({ testHints }) => testHints?.libraries ?? [])];
/** An import, or a line of a block of imports. */
const TELLING_IMPORT = new RegExp(
  String.raw`(\b(import|require|from|use|include)\b.*|^\t")\b(${LIBRARIES.join('|')})\b`,
  'm',
);
/** Source has these too, so they count for nothing in a language that keeps its tests apart. */
const FAINT_WORD = /^(specs?|e2e|(stub|fixture|snapshot|helper|matcher)s?|setup|assert\w*|expect\w*)$/;
const FAINT_CODE = /\b(assert|expect)([A-Z_]\w*)?\s*[(=]|^\s*test: *\{/m;
/** Source often asserts too, and only tests import a package's entry point. */
const ENTRY_POINT = /^(index|main|app|server|cli|lib|mod|__init__)$/;

/** Whether a path within a project can only be a test, or a helper, fixture or snapshot of the tests. */
export function isPlainlyOfTests(path: string): boolean {
  if (TEST_MATERIAL.test(path) || ECOSYSTEMS.some(({ testMaterial }) => testMaterial?.test(path))) return true;
  const telling = path
    .split('/')
    .slice(0, -1)
    .find((name) => HOLDS_SOURCE.test(name) || HOLDS_TESTS.test(name) || (HOLDS_TEST_DATA.test(name) && !isCode(path)));
  return telling !== undefined && !HOLDS_SOURCE.test(telling);
}

/** Whether its path hints at the tests, as those of `src/testUtils.js`, `vitest.setup.js` and `src/spec/parse.js` do. */
export function soundsLikeTests(path: string): boolean {
  if (/^\.github\/|(^|\/)setup\.(py|cfg)$/.test(path)) return false;
  const words = path.split(/[^A-Za-z\d]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  return words.some(
    (word) => TELLING_WORD.test(word) || TOOL_WORDS.includes(word) || (FAINT_WORD.test(word) && !keepsTestsApart(path)),
  );
}

/** Whether its code does: it asserts, imports a test framework or configures one. */
export function readsLikeTests(path: string, code: string): boolean {
  if (ENTRY_POINT.test(posix.parse(path).name)) return false;
  return TELLING_IMPORT.test(code) || (FAINT_CODE.test(code) && !keepsTestsApart(path));
}

export function keepsTestsApart(path: string): boolean {
  return ecosystemsOf(path).some((each) => each.keepsTestsApart);
}

export function testsLieInSource(path: string): boolean {
  return ecosystemsOf(path).some((each) => each.testsLieInSource);
}
