import { alone, declared, type Ecosystem, type PackageGroup } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { byNearestFolder, folderOf, pathFrom, upFrom } from '../repository/layout.ts';
import { goCi } from './ci.ts';
import { isBuilt } from './constraints.ts';
import { goMarks } from './marks.ts';
import { goPrograms } from './programs.ts';
import { goRunners } from './runners.ts';
import { goToolchain } from './toolchain.ts';

/** Go passes over a file or folder whose name starts with an underscore. */
const TEST_NAME = /^(?!(.*\/)?_).*_test\.go$/;
const TEST_FUNCTION = /^func (Test(?!Main\()|Fuzz)|^\s*\/\/ (Unordered o|O)utput:/m;

export const go: Ecosystem = {
  name: 'Go',
  runners: goRunners,
  programs: goPrograms,
  tools: /\bgo (test|mod|build|vet|generate|run)\b|\bgotestsum\b/,
  toolchain: goToolchain,
  ci: goCi,
  manifests: ['go.mod'],
  lockfiles: ['go.sum', 'go.work.sum'],
  sources: /\.go$/,
  marks: goMarks,
  keepsTestsApart: true,
  testName: TEST_NAME,
  holdsTest: (path, text) =>
    TEST_FUNCTION.test(text) && [false, true].some((withTags) => isBuilt(path, text, { withTags })),
  testMaterial: /_test\.go$/,
  sealed: true,
  oneTest: [[/\b(go test|gotestsum)\b/, "go test ./PACKAGE -run '^NAME$'"]],
  async discover(files) {
    const folders = files.named(/^go\.mod$/).map(folderOf);
    const tests = byNearestFolder(folders, files.named(/_test\.go$/));
    const possible = folders.filter((path) => !files.isExcluded(path, true)).sort();
    const modules = possible.map((path) => moduleAt(path, Boolean(tests.get(path)?.length), files));
    return (await Promise.all(modules)).filter((module) => module !== null);
  },
  env: ({ home }) => ({ PATH: `${home}/go/bin` }),
  // Go makes its module cache read-only, and the private home could then not be removed.
  options: () => ({ GOFLAGS: '-modcacherw' }),
  caches: ({ HOME, GOPATH, GOMODCACHE, GOCACHE }) => [
    { host: GOMODCACHE || `${GOPATH?.split(':')[0] || `${HOME}/go`}/pkg/mod`, home: 'go/pkg/mod' },
    // It is keyed by content, so it saves building the standard library and never stands in for a side's own code.
    { host: GOCACHE || `${HOME}/.cache/go-build`, home: '.cache/go-build' },
  ],
};

/** Null for a module that is a fixture. */
async function moduleAt(path: string, hasTests: boolean, files: CommitFiles): Promise<PackageGroup | null> {
  const work = upFrom(path).find((folder) => files.has(pathFrom(folder, 'go.work')));
  const own = directivesOf(await files.read(pathFrom(path, 'go.mod')));
  const shared = directivesOf(await files.read(pathFrom(work ?? '', 'go.work')));
  const isInWork = shared('use').some(([folder = '']) => pathFrom(work ?? '', folder) === path);
  const localTargets = (replacements: string[][], from: string): string[] =>
    replacements.flatMap((words) =>
      /^\.\.?(\/|$)/.test(words.at(-1) ?? '') ? pathFrom(from, words.at(-1) ?? '') : [],
    );
  const requires = own('require').map(([name = '']) => name);
  const replacedInWork = isInWork ? shared('replace').filter(([name = '']) => requires.includes(name)) : [];
  const dependsOn = [...localTargets(own('replace'), path), ...localTargets(replacedInWork, work ?? '')];
  const isLinked = isInWork || dependsOn.some((folder) => !files.isExcluded(folder));
  if (files.isExcluded(path, isLinked && hasTests)) return null;

  const program = work === undefined || isInWork ? 'go' : 'GOWORK=off go';
  const isVendored = files.has(pathFrom((isInWork && work) || path, 'vendor/modules.txt'));
  const module = {
    path,
    names: [own('module')[0]?.[0] ?? ''],
    dependsOn,
    ...declared(hasTests && `${program} test -count=1 ./...`),
    buildCommand: hasTests ? null : `${program} build -o /dev/null ./...`,
  };
  const ofWork = work === undefined ? [] : [pathFrom(work, 'go.work'), pathFrom(work, 'go.work.sum')];
  const manifests = [pathFrom(path, 'go.mod'), pathFrom(path, 'go.sum'), ...ofWork];
  return {
    ...alone(module, manifests, isVendored ? null : `${program} mod download`),
    installsInto: 'vendor',
    // It compiles every test and runs none.
    warmCommand: hasTests ? `${program} test -vet=off -exec=true ./...` : undefined,
  };
}

/** Reads go.mod or go.work. The result gives the words of each directive of a kind, in a block or not. */
function directivesOf(text: string): (verb: string) => string[][] {
  const directives: string[][] = [];
  let block: string[] = [];
  for (const line of text.split('\n')) {
    const words: string[] = line.replace(/\/\/.*/, '').match(/[()]|(?<=")[^"\s][^"]*(?=")|[^\s()"]+/g) ?? [];
    const plain = words.filter((word) => word !== '(' && word !== ')');
    if (plain.length > 0) directives.push([...block, ...plain]);
    if (words.includes('(')) block = plain.slice(0, 1);
    if (words.includes(')')) block = [];
  }
  return (verb) => directives.filter((words) => words[0] === verb && words.length > 1).map((words) => words.slice(1));
}
