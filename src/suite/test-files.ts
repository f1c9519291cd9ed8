// What a file's path and code tell of whether it belongs to the tests.
import { posix } from 'node:path';
import { isCode } from '../ecosystems/all.ts';

const PLAIN_NAME =
  /\.(snap|snapshot|golden|ambr)$|\.(test|spec)(-d)?\.[cm]?[jt]sx?$|_test\.go$|_spec\.rb$|(^|\/)conftest\.py$/;
const PLAIN_FOLDER =
  /(^|\/)(__(tests|mocks|fixtures|snapshots)__|testdata|src\/test\/(java|kotlin|groovy|scala|resources)|[^/]+\.Tests?)\//;
const HOLDS_SOURCE = /^(src|lib|app)$/;
const HOLDS_TESTS = /^tests?$/;
const HOLDS_TEST_DATA = /^(specs?|e2e|fixtures|snapshots)$/;

const TELLING_WORD =
  /^(test(s|ing)?|test(util|helper|lib|kit)s?|specs?|e2e|(mock|stub|fake|fixture|snapshot|helper|matcher)s?|setup|assert\w*|expect\w*|jest|vitest|mocha(rc)?|cypress|playwright)$/;
const TELLING_CODE =
  /\b(import|require|from|use|include)\b.*\b(assert|expect|test(ing)?|pytest|unittest|jest|vitest|mocha|chai|junit|gtest)\b|\b(assert|expect)([A-Z_]\w*)?\s*[(=]|^\s*test: *\{/m;
/** Source often asserts too, and only tests import a package's entry point. */
const ENTRY_POINT = /^(index|main|app|server|cli|lib|mod|__init__)$/;

/** Whether a path within a project can only be a test, or a helper, fixture or snapshot of the tests. */
export function isPlainlyOfTests(path: string): boolean {
  if (PLAIN_NAME.test(path) || PLAIN_FOLDER.test(path) || /^tests?\.\w+$/.test(path)) return true;
  const telling = path
    .split('/')
    .slice(0, -1)
    .find((name) => HOLDS_SOURCE.test(name) || HOLDS_TESTS.test(name) || (HOLDS_TEST_DATA.test(name) && !isCode(path)));
  return telling !== undefined && !HOLDS_SOURCE.test(telling);
}

/** Whether its path hints at the tests, as those of `src/testUtils.js`, `vitest.setup.js` and `src/spec/parse.js` do. */
export function soundsLikeTests(path: string): boolean {
  const words = path.split(/[^A-Za-z\d]+|(?<=[a-z])(?=[A-Z])/);
  return (
    !/^\.github\/|(^|\/)setup\.(py|cfg)$/.test(path) && words.some((word) => TELLING_WORD.test(word.toLowerCase()))
  );
}

/** Whether its code does: it asserts, imports a test framework or configures one. */
export function readsLikeTests(path: string, code: string): boolean {
  return !ENTRY_POINT.test(posix.parse(path).name) && TELLING_CODE.test(code);
}
