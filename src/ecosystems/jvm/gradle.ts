import { isWithin } from '../../core/paths.ts';
import { declared, type Ecosystem, type Package, type PackageGroup } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { byNearestFolder, pathFrom, relativeTo } from '../repository/layout.ts';
import { gradleCi, withoutGradleTests } from './ci.ts';
import { isJvmTest, JVM, programIn } from './jvm.ts';

const BUILD_FILES = ['build.gradle', 'build.gradle.kts'];
const LOCKFILES = ['gradle.lockfile'];
const STRINGS = /(?<=['"])[\w:./-]+(?=['"])/g;
const INCLUDE = /\binclude\b\s*\(?((?:\s*['"][\w:.-]+['"]\s*,?)+)/g;
const PROJECT_REFERENCE = /\bproject\s*\(\s*(?:path\s*[:=]\s*)?['"]([\w:.-]+)['"]|\bprojects\.([\w.]+)/g;
/** Signs that a script computes its modules, their folders or their dependencies, which only Gradle can then tell. */
const COMPUTED_MODULES =
  /\bprojectDir\b|\bbuildFileName\b|(?<!rootProject)\.name\s*=|\binclude\b\s*\(?\s*("[^"]*\$|[\w*])/;
const COMPUTED_REFERENCE = /\bproject\s*\(\s*("[^"]*\$|(?!path\b)\w)/;

export const gradle: Ecosystem = {
  name: 'Gradle',
  tools: /\bgradlew?\b/,
  manifests: BUILD_FILES,
  lockfiles: LOCKFILES,
  ...JVM,
  ci: gradleCi,
  oneTest: [[/\S*\bgradlew?\b/, "$& test --tests 'CLASS.NAME'"]],
  async discover(files) {
    const withSettings = files.foldersWith(/^settings\.gradle(\.kts)?$/);
    const loose = files
      .foldersWith(/^build\.gradle(\.kts)?$/)
      .filter((path) => !withSettings.some((root) => isWithin(root, path)));
    // Where Maven builds the same folder, the same tests would run twice.
    const roots = [...withSettings, ...loose].filter(
      (root) => !/(^|\/)buildSrc$/.test(root) && !files.has(pathFrom(root, 'pom.xml')),
    );
    const sources = byNearestFolder(roots, files.named(JVM.sources));
    return Promise.all(roots.map((root) => buildAt(root, (sources.get(root) ?? []).filter(isJvmTest), files)));
  },
  testSettings: [
    [/^build\.gradle(\.kts)?$/, (text) => text.match(/\b(ignoreFailures|excludeTestsMatching|excludeTags)\b.*/g)],
  ],
  env: ({ home }) => ({ GRADLE_USER_HOME: `${home}/.gradle` }),
  caches: ({ HOME, GRADLE_USER_HOME }) =>
    ['caches/modules-2', 'wrapper'].map((part) => ({
      host: `${GRADLE_USER_HOME || `${HOME}/.gradle`}/${part}`,
      home: `.gradle/${part}`,
    })),
};

async function buildAt(root: string, testFiles: string[], files: CommitFiles): Promise<PackageGroup> {
  const scriptOf = async (folder: string, name: string): Promise<string> =>
    (await files.readIn(folder, name, `${name}.kts`)).join('\n').replace(/^\s*\/\/.*/gm, '');
  const settings = await scriptOf(root, 'settings.gradle');
  const included = [...settings.matchAll(INCLUDE)].flatMap(([, list = '']) => list.match(STRINGS) ?? []);
  const named = COMPUTED_MODULES.test(settings) ? [] : included.map((name) => pathFrom(root, ...name.split(':')));
  const folders = [...new Set([root, ...named])];
  const scripts = await Promise.all(folders.map((folder) => scriptOf(folder, 'build.gradle')));
  const otherBuilds = [...settings.matchAll(/\bincludeBuild\b\s*\(?\s*['"]([^'"]+)/g)].map(([, path = '']) =>
    pathFrom(root, path),
  );

  const program = `${programIn(root, 'gradle', files)} --no-daemon`;
  const testWith = (tasks: string): string => `${program} --offline --no-build-cache --continue ${tasks}`;
  const tests = byNearestFolder(folders, testFiles);
  // `core-api`, `:core:api` and the accessor `coreApi` are one module. Two that differ only so count as each other.
  const key = (name: string): string => name.replace(/[\W_]/g, '').toLowerCase();
  const packages = folders.map((path, at): Package => {
    const script = scripts[at] ?? '';
    const references = [...script.matchAll(PROJECT_REFERENCE)].map(([, name, accessor]) => key(name ?? accessor ?? ''));
    const isUsed = (other: string) =>
      COMPUTED_REFERENCE.test(script) || references.includes(key(relativeTo(root, other)));
    const dependsOn = [root, ...otherBuilds, ...folders.filter(isUsed)];
    return { path, dependsOn, ...declared(Boolean(tests.get(path)?.length) && testWith('cleanTest test')) };
  });
  const manifests = folders.flatMap((path) => [...BUILD_FILES, ...LOCKFILES].map((name) => pathFrom(path, name)));
  return {
    root,
    packages,
    manifests: [...manifests, pathFrom(root, 'gradle/libs.versions.toml')],
    async together(chosen) {
      const tested = chosen.filter(({ testCommand }) => testCommand);
      const isAll = chosen.some(({ path }) => path === root) || tested.length === 0;
      const modules = isAll ? [''] : tested.map(({ path }) => `:${relativeTo(root, path).replaceAll('/', ':')}:`);
      const tasks = (...names: string[]) => modules.flatMap((module) => names.map((name) => module + name)).join(' ');
      return {
        setupCommand: withoutGradleTests(`${program} ${tasks('test')}`),
        testCommand: testWith(tasks('cleanTest', 'test')),
      };
    },
  };
}
