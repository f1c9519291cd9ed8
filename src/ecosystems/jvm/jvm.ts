import { posix } from 'node:path';
import { shellWord } from '../../core/shell.ts';
import type { Ecosystem } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { isNamedLikeTest, relativeTo } from '../repository/layout.ts';
import { nearest } from '../toolchain.ts';
import { javaMarks } from './marks.ts';
import { jvmRunners } from './runners.ts';
import { jvmToolchain } from './toolchain.ts';

const TEST_NAME = /(^|\/)src\/test\/(?!resources\/)(.*\/)?(Test\w*|\w*(Tests?|TestCase|IT))\.(java|kt|scala|groovy)$/;
const TEST_METHOD = /^\s*@(\w+\.)*(\w*Test|TestFactory)\b|\bpublic void test\w*\(\)/m;

/** What Maven and Gradle share. */
export const JVM = {
  runners: jvmRunners,
  toolchain: jvmToolchain,
  sources: /\.(java|kt|scala|groovy)$/,
  marks: javaMarks,
  keepsTestsApart: true,
  buildFolders: /^(build|target)$/,
  sealed: true,
  testPaths: /[a-z](Tests?|IT)\.(java|kt)$/,
  testName: TEST_NAME,
  holdsTest: (path, text) => TEST_METHOD.test(text) && !isAbstract(posix.parse(path).name, text),
  testMaterial: /(^|\/)src\/test\/(java|kotlin|groovy|scala|resources)\//,
  testHints: { libraries: ['junit'] },
} satisfies Partial<Ecosystem>;

export function isJvmTest(path: string): boolean {
  return isNamedLikeTest(path, JVM.testPaths);
}

/** How a command in the folder starts the tool: through its wrapper, such as `mvnw`, if there is one. */
export function programIn(folder: string, tool: string, files: CommitFiles): string {
  const wrapper = nearest([`${tool}w`], [folder], files);
  return wrapper ? shellWord(`./${relativeTo(folder, wrapper)}`) : tool;
}

function isAbstract(name: string, text: string): boolean {
  return new RegExp(`\\b(abstract (\\w+ )?class|interface) ${name}\\b`).test(text);
}
