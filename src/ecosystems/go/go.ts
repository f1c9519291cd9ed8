import { alone, type Ecosystem, testFilesLike } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { byNearestFolder, folderOf, pathFrom, upFrom } from '../repository/layout.ts';
import { isBuilt } from './constraints.ts';
import { goRunners } from './runners.ts';
import { goToolchain } from './toolchain.ts';

interface Module {
  path: string;
  name: string;
  /** The folder of the go.work above it, if there is one. */
  work: string | undefined;
  isInWork: boolean;
  replacedBy: string[];
}

/** Go passes over a file or folder whose name starts with an underscore. */
const TEST_NAME = /^(?!(.*\/)?_).*_test\.go$/;
const TEST_FUNCTION = /^func (Test(?!Main\()|Fuzz)|^\s*\/\/ (Unordered o|O)utput:/m;

export const go: Ecosystem = {
  name: 'Go',
  runners: goRunners,
  tools: /\bgo (test|mod|build|vet|generate|run)\b|\bgotestsum\b/,
  toolchain: goToolchain,
  manifests: ['go.mod'],
  sources: /\.go$/,
  ...testFilesLike(
    TEST_NAME,
    (path, text) => TEST_FUNCTION.test(text) && [false, true].some((withTags) => isBuilt(path, text, { withTags })),
  ),
  sealed: true,
  async discover(files) {
    const folders = files.named(/^go\.mod$/).map(folderOf);
    const tests = byNearestFolder(folders, files.named(/_test\.go$/));
    const possible = folders.filter((path) => !files.isExcluded(path, true)).sort();
    const modules = (await Promise.all(possible.map((path) => moduleAt(path, files)))).filter(
      ({ path, isInWork, replacedBy }) => {
        const isLinked = isInWork || replacedBy.some((folder) => !files.isExcluded(folder));
        return !files.isExcluded(path, isLinked && Boolean(tests.get(path)?.length));
      },
    );

    return modules.map(({ path, name, work, isInWork, replacedBy }) => {
      const program = work === undefined || isInWork ? 'go' : 'GOWORK=off go';
      const hasTests = Boolean(tests.get(path)?.length);
      const isVendored = files.has(pathFrom((isInWork && work) || path, 'vendor/modules.txt'));
      const manifests = [pathFrom(path, 'go.mod'), pathFrom(path, 'go.sum')];
      const group = alone(
        {
          path,
          names: [name],
          dependsOn: replacedBy,
          tests: hasTests ? 'declared' : 'none',
          testCommand: hasTests ? `${program} test -count=1 ./...` : null,
          buildCommand: hasTests ? null : `${program} build -o /dev/null ./...`,
        },
        work === undefined ? manifests : [...manifests, pathFrom(work, 'go.work'), pathFrom(work, 'go.work.sum')],
        isVendored ? null : `${program} mod download`,
      );
      // It compiles every test and runs none.
      const warmCommand = hasTests ? `${program} test -vet=off -exec=true ./...` : undefined;
      return { ...group, installsInto: 'vendor', warmCommand };
    });
  },
  leavesOut: (path, text) => !isBuilt(path, text, { withTags: false }),
  // Go makes its module cache read-only, and the private home could then not be removed.
  options: () => ({ GOFLAGS: '-modcacherw' }),
  caches: ({ HOME, GOPATH, GOMODCACHE, GOCACHE }) => [
    { host: GOMODCACHE || `${GOPATH?.split(':')[0] || `${HOME}/go`}/pkg/mod`, home: 'go/pkg/mod' },
    // It is keyed by content, so it saves building the standard library and never stands in for a side's own code.
    { host: GOCACHE || `${HOME}/.cache/go-build`, home: '.cache/go-build' },
  ],
};

async function moduleAt(path: string, files: CommitFiles): Promise<Module> {
  const work = upFrom(path).find((folder) => files.has(pathFrom(folder, 'go.work')));
  const [own, shared] = await Promise.all([
    files.read(pathFrom(path, 'go.mod')).then(directivesOf),
    files.read(pathFrom(work ?? '', 'go.work')).then(directivesOf),
  ]);
  const isInWork = shared('use').some(([folder = '']) => pathFrom(work ?? '', folder) === path);
  const localTargets = (replacements: string[][], from: string): string[] =>
    replacements.flatMap((words) =>
      /^\.\.?(\/|$)/.test(words.at(-1) ?? '') ? pathFrom(from, words.at(-1) ?? '') : [],
    );
  const requires = own('require').map(([name = '']) => name);
  const replacedInWork = isInWork ? shared('replace').filter(([name = '']) => requires.includes(name)) : [];
  return {
    path,
    name: own('module')[0]?.[0] ?? '',
    work,
    isInWork,
    replacedBy: [...localTargets(own('replace'), path), ...localTargets(replacedInWork, work ?? '')],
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
