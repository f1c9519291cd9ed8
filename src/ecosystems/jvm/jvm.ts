import { posix } from 'node:path';
import { testFilesLike } from '../ecosystem.ts';
import { jvmToolchain } from './toolchain.ts';

const TEST_NAME = /(^|\/)src\/test\/(?!resources\/)(.*\/)?(Test\w*|\w*(Tests?|TestCase|IT))\.(java|kt|scala|groovy)$/;
const TEST_METHOD = /^\s*@(\w+\.)*(\w*Test|TestFactory)\b|\bpublic void test\w*\(\)/m;

/** What Maven and Gradle share. */
export const JVM = {
  toolchain: jvmToolchain,
  sources: /\.(java|kt|scala|groovy)$/,
  buildFolders: /^(build|target)$/,
  sealed: true,
  ...testFilesLike(TEST_NAME, (path, text) => TEST_METHOD.test(text) && !isAbstract(posix.parse(path).name, text)),
};

function isAbstract(name: string, text: string): boolean {
  return new RegExp(`\\b(abstract (\\w+ )?class|interface) ${name}\\b`).test(text);
}
