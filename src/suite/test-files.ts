// Which files travel with the tests, when one side's tests run over the other side's source.
import { posix } from 'node:path';
import { isTestFile } from '../ecosystems/repository/layout.ts';
import type { CommitTree } from '../git/commit-tree.ts';
import { inlineTests } from './inline-tests.ts';

const FIXTURE_OR_SNAPSHOT = /(^|\/)(__fixtures__|fixtures|snapshots)\/|\.(snap|snapshot|golden)$/;
/** Among the source, `spec/parse.js` and `ab-test.js` may be what is tested. */
const SCRIPT_AMONG_SOURCE = /^(src|lib|app)\/(?!(.*\/)?(tests?|__\w+__|fixtures|testdata)\/).*\.([cm]?[jt]sx?|py)$/;
const TEST_CODE = /\b(assert|expect)|(?<![.\w])(test|it|describe)[.(]|\b(pytest|unittest|jest|vitest|mocha)\b/;
const DATA = /\.(jsonl?|ya?ml|[ct]sv|txt|xml)$/;

/** A test, or a fixture or snapshot that lives with the tests, as far as its path tells. */
export function travelsWithTests(path: string): boolean {
  return isTestFile(path) || FIXTURE_OR_SNAPSHOT.test(path);
}

/** `holdsTests` are the files that the runs have reported tests in. Such a file is a test, whatever its name. */
export async function belongsToTests(
  path: string,
  tree: CommitTree,
  { prefix, holdsTests }: { prefix: string; holdsTests: Set<string> },
): Promise<boolean> {
  const text = async (): Promise<string> => (await tree.read(path)) ?? '';
  if (holdsTests.has(path) && !path.endsWith('.rs') && inlineTests(path, await text()).size === 0) return true;
  if (!path.startsWith(prefix)) return false;

  const inProject = path.slice(prefix.length);
  if (travelsWithTests(inProject)) return !SCRIPT_AMONG_SOURCE.test(inProject) || TEST_CODE.test(await text());
  return DATA.test(path) && isNamedByTestsAlone(path, tree, holdsTests);
}

/** A table of cases may lie beside its test. It is a fixture if a test in its folder names it, and no source there does. */
async function isNamedByTestsAlone(path: string, tree: CommitTree, holdsTests: Set<string>): Promise<boolean> {
  const folder = posix.dirname(path);
  const isBeside = (other: string): boolean => posix.dirname(other) === folder;
  // The root's data, such as package.json, is the project's own.
  if (folder === '.' || posix.basename(path) === 'package.json' || ![...holdsTests].some(isBeside)) return false;

  const extensions = new Set([...holdsTests].filter(isBeside).map((test) => posix.extname(test)));
  const code = (await tree.list(folder)).filter((other) => isBeside(other) && extensions.has(posix.extname(other)));
  const texts = await Promise.all(code.map((other) => tree.read(other)));
  const readers = code.filter((_, at) => texts[at]?.includes(posix.basename(path)));
  return readers.length > 0 && readers.every((reader) => holdsTests.has(reader) && travelsWithTests(reader));
}
