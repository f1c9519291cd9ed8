import { isWithin } from '../../core/paths.ts';
import { allOf, wordsOf } from '../../core/shell.ts';
import { type Ecosystem, type Host, type Package, type PackageGroup, testFilesLike } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { json } from '../repository/formats.ts';
import { byNearestFolder, folderOf, isTestFile, pathFrom, relativeTo, upFrom } from '../repository/layout.ts';
import { type CiCommand, ciJobs } from '../repository/workflows.ts';
import { commandForBoth } from './both-sides.ts';
import { NODE_LOCKFILES, obtainCommand, type PackageManager, packageManagerAt } from './managers.ts';
import {
  dependenciesOf,
  dependencyGraph,
  importsAmong,
  type Member,
  memberAt,
  memberFolders,
  memberNames,
  nxTestCommand,
} from './monorepos.ts';
import { nodeRunners } from './runners.ts';
import {
  buildFansOut,
  buildScriptOf,
  runnerIn,
  stepsOf,
  type TestScript,
  testCommandOf,
  testScriptOf,
  testsBuildFirst,
} from './scripts.ts';
import { nodeToolchain } from './toolchain.ts';
import { runsMember, scriptsFannedOutBy, type TestSetup } from './workspace-tests.ts';

const SOURCES = /\.([cm]?[jt]sx?|vue|svelte)$/;
const TEST_NAME = /(\.(test|spec|cy|e2e-spec)|(^|\/)(tests?|__tests__)\/.*)\.[cm]?[jt]sx?$/;
const NAMED_AS_TEST = /\.(test|spec)\.\w+$/;
/** Outside a comment. A file that only checks types has none of these. */
const TEST_OR_ASSERTION = /^(?![ \t]*(\/\/|\/?\*)).*\b(test|it|describe|suite|assert|expect)(\.\w+)*[(`]/m;
/** A helper among the tests may define some too, but inside a function. */
const TOP_LEVEL_TEST = /^(await )?(test|it|describe|suite)(\.\w+)*[(`]/m;
const INSTALL_FIELDS = `dependencies devDependencies optionalDependencies peerDependencies overrides resolutions pnpm
  workspaces packageManager`.split(/\s+/);
const RUNNER_CONFIG = /^((jest|vitest|ava)\.(config|workspace)\.\w+|\.mocharc(\.\w+)?|\.borp\.ya?ml|\.taprc)$/;
const RUNNER_FIELDS = ['jest', 'mocha', 'ava'];

/** What the packages of one workspace share. */
interface Monorepo {
  root: Member;
  members: Member[];
  manager: PackageManager;
  /** Each package's own test files. */
  testFiles: Map<string, string[]>;
  /** For each package, the others that it imports. */
  imports: Map<string, string[]>;
  /** What the workflows run with no service beside it. */
  ci: CiCommand[];
  files: CommitFiles;
}

export const node: Ecosystem = {
  name: 'JavaScript',
  runners: nodeRunners,
  tools: /\b(npm|npx|pnpm|yarn|bunx?|node|tsx|jest|vitest|mocha|tape|ava|borp|turbo|nx)\b/,
  toolchain: nodeToolchain,
  manifests: ['package.json'],
  sources: SOURCES,
  buildFolders: /^(dist|build|lib|out|esm?|cjs|umd|types|(__)?generated(__)?|\.(next|nuxt|output|svelte-kit))$/,
  ...testFilesLike(TEST_NAME, (path, text) =>
    (NAMED_AS_TEST.test(path) ? TEST_OR_ASSERTION : TOP_LEVEL_TEST).test(text),
  ),
  linksPackages: true,
  async discover(files, host) {
    const candidates = await Promise.all(
      files.foldersWith(/^(package\.json|pnpm-workspace\.yaml)$/).map((path) => memberAt(path, files)),
    );
    const listed = await Promise.all(candidates.map((candidate) => memberFolders(candidate, files)));
    const members = await Promise.all(listed.map((paths) => Promise.all(paths.map((path) => memberAt(path, files)))));
    const taken = new Set(listed.flat());
    const all = [...candidates.filter(({ path }) => !taken.has(path)), ...members.flat()];
    const testFiles = byNearestFolder(
      all.map(({ path }) => path),
      files.named(SOURCES).filter(isTestFile),
    );
    // A workspace's root depends on its members, so an edge back to it would make every change run them all.
    const imports = await importsAmong(
      all.filter((each) => !members[candidates.indexOf(each)]?.length),
      files,
    );
    const ci = (await ciJobs(files)).flat().filter(({ hasServices }) => !hasServices);
    const groups = candidates.map(async (root, at) => {
      if (taken.has(root.path)) return [];
      const manager = await managerFor(root, candidates, files);
      return [await groupOf({ root, members: members[at] ?? [], manager, testFiles, imports, ci, files }, host)];
    });
    return (await Promise.all(groups)).flat();
  },
  commandForBoth,
  dependencyPart: (name, text) => (name === 'package.json' ? INSTALL_FIELDS.map((key) => json(text).at(key)) : text),
  testSettings: [
    [RUNNER_CONFIG, (text) => text],
    [
      /^package\.json$/,
      (text) => {
        const manifest = json(text);
        const scripts = manifest.at('scripts');
        const names = ['pretest', ...(testScriptOf(scripts)?.names ?? ['test']), 'posttest'];
        const runners = RUNNER_FIELDS.map((key) => manifest.at(key)).filter(({ exists }) => exists);
        return [...names.flatMap((name) => stepsOf(scripts, name)), ...runners];
      },
    ],
  ],
  scripts: {
    manifest: 'package.json',
    stepsRunBy: (command, text) => wordsOf(command).flatMap((name) => stepsOf(json(text).at('scripts'), name)),
  },
  env: ({ home }) => ({ PATH: `${home}/.local/bin`, npm_config_update_notifier: 'false', NX_DAEMON: 'false' }),
  caches: ({ HOME, COREPACK_HOME }) => [
    { host: COREPACK_HOME || `${HOME}/.cache/node/corepack`, home: '.cache/node/corepack' },
  ],
};

/** A package with no lockfile of its own uses the manager of the nearest folder above it that has one. */
function managerFor(root: Member, all: Member[], files: CommitFiles): Promise<PackageManager> {
  const pinAt = (folder: string) => all.find(({ path }) => path === folder)?.manifest.at('packageManager').text ?? '';
  const decides = (folder: string) => pinAt(folder) || NODE_LOCKFILES.some((name) => files.has(pathFrom(folder, name)));
  const hasPackage = (folder: string) => folder !== root.path && files.has(pathFrom(folder, 'package.json'));
  const folder = upFrom(root.path).find((each) => decides(each) || hasPackage(each)) ?? root.path;
  return packageManagerAt(hasPackage(folder) ? root.path : folder, hasPackage(folder) ? '' : pinAt(folder), files);
}

async function groupOf(monorepo: Monorepo, host: Host): Promise<PackageGroup> {
  const { root, members, manager, files } = monorepo;
  const all = [root, ...members];
  const graph = await dependencyGraph(root.path, all, files);
  const rootScript = scriptOf(root, monorepo);
  const found = members.length > 0 ? workspaceTests(monorepo, rootScript) : [testsOf(root, rootScript, monorepo)];
  const tests = await Promise.all(all.map((member, at) => unlessHelpers(found[at] ?? NO_TESTS, member, monorepo)));
  const rootBuildsAll = members.length > 0 && buildScriptOf(root.manifest) && !buildFansOut(root.manifest);
  const packages = all.map((member, at): Package => {
    const { path, manifest } = member;
    const own = tests[at] ?? NO_TESTS;
    const script = member === root && members.length > 0 && !rootBuildsAll ? undefined : buildScriptOf(manifest);
    const isUsed = [...graph.values(), ...monorepo.imports.values()].some((folders) => folders.includes(path));
    const isNeeded = script && (isUsed || !own.scripts?.run.includes('test') || !testsBuildFirst(manifest));
    // Where it can, the command lets a change remove the script.
    const run = manager.name === 'yarn' ? 'yarn run' : `${manager.name} run --if-present`;
    const isRootTested = member === root && own.tests === 'declared';
    return {
      path,
      ...own,
      // The name of a workspace's root is most often its members' scope too.
      names:
        member !== root || members.length === 0 || ['main', 'exports'].some((key) => manifest.at(key).exists)
          ? memberNames(member)
          : [],
      imports: monorepo.imports.get(path),
      dependsOn: [
        ...(graph.get(path) ?? []),
        ...(isRootTested ? members.filter((other) => !isExcluded(other, monorepo)).map((other) => other.path) : []),
      ],
      buildCommand: isNeeded ? `${run} ${script}` : null,
    };
  });

  const ranges = all.flatMap(({ manifest }) => dependenciesOf(manifest).map(([, range]) => range.text));
  const scripts = all.flatMap(({ manifest }) => stepsOf(manifest.at('scripts'), 'test'));
  const needsBun = manager.name !== 'bun' && scripts.some((step) => /^bun /.test(step));
  const bun = needsBun && obtainCommand({ name: 'bun', version: '1', isPinned: false }, host);
  const generating = files.named(/\.(patch|prisma)$/).filter((path) => isWithin(root.path, path));
  return {
    root: root.path,
    packages,
    manifests: [
      ...all.map(({ path }) => pathFrom(path, 'package.json')),
      ...[...NODE_LOCKFILES, 'pnpm-workspace.yaml'].map((name) => pathFrom(root.path, name)),
      ...generating,
    ],
    toolCommand: allOf(obtainCommand(manager, host), bun),
    installCommand: (needed) => (members.length + ranges.length > 0 ? installCommand(monorepo, needed) : null),
    installsInto: 'node_modules',
    installCopiesSource: manager.name !== 'npm' && ranges.some((range) => /^file:(?!.*\.tgz$)/.test(range)),
    testAllCommand:
      rootScript && !rootScript.isLint
        ? testCommandOf(manager.name, root.manifest.at('scripts'), rootScript)
        : members.length > 0
          ? manager.testAll
          : null,
  };
}

function installCommand({ root, members, manager }: Monorepo, needed: Package[]): string {
  const wanted = members.filter(({ path }) => needed.some((other) => other.path === path));
  // The root's install scripts and build may use any package, and a runner that a package does not list is another's.
  const { manifest } = root;
  const usesAll = ['postinstall', 'prepare'].some((name) =>
    /^(?!husky|simple-git-hooks|lefthook)./.test(manifest.at('scripts', name).text),
  );
  const borrowsRunner = (member: Member): boolean => {
    const runner = runnerIn(stepsOf(member.manifest.at('scripts'), 'test'));
    const listed = [...dependenciesOf(member.manifest), ...dependenciesOf(manifest)].map(([name]) => name);
    return !member.manifest.exists || (runner !== undefined && /^\w+$/.test(runner) && !listed.includes(runner));
  };
  const rootBuilds = needed.some(({ path, buildCommand }) => path === root.path && buildCommand);
  const isSome = wanted.length > 0 && wanted.length < members.length;
  return isSome && !usesAll && !rootBuilds && !wanted.some(borrowsRunner)
    ? manager.install(wanted.map(({ path }) => relativeTo(root.path, path)))
    : manager.install();
}

type Tests = Pick<Package, 'tests' | 'testCommand' | 'scripts'>;
const NO_TESTS: Tests = { tests: 'none', testCommand: null };

/** Tests with no command block a change, so a folder of helpers must not pass for some. */
async function unlessHelpers(own: Tests, { path }: Member, { testFiles, files }: Monorepo): Promise<Tests> {
  if (own.tests !== 'guessed') return own;
  const named = (testFiles.get(path) ?? []).filter((file) => !files.isSample(file, path));
  const texts = await Promise.all(named.map(files.read));
  return named.some((file, at) => node.isTestFile?.(file, texts[at] ?? '')) ? own : NO_TESTS;
}

function scriptOf({ path, manifest }: Member, { ci }: Monorepo, preferred: string[] = []): TestScript | null {
  const lines = ci.filter(({ folder }) => folder === path).map(({ line }) => line);
  return testScriptOf(manifest.at('scripts'), preferred, lines);
}

/** Among the tests, a member of the workspace that has test files of its own is no fixture. */
function isExcluded({ path }: Member, { root, testFiles, files }: Monorepo): boolean {
  const hasTests = testFiles.get(path)?.some((file) => isTestFile(relativeTo(path, file)));
  return files.isExcluded(path, path !== root.path && hasTests);
}

function testsOf(member: Member, script: TestScript | null, monorepo: Monorepo): Tests {
  const { root, manager, testFiles, files } = monorepo;
  const { path, manifest } = member;
  if (isExcluded(member, monorepo)) return NO_TESTS;
  const declared = (testCommand: string): Tests => ({ tests: 'declared', testCommand });
  // One that cannot be parsed still has a test command, so that the package manager gets to say what is wrong.
  if (!manifest.exists && files.has(pathFrom(path, 'package.json'))) return declared(`${manager.name} test`);
  const scripts = manifest.at('scripts');
  const command = script && testCommandOf(manager.name, scripts, script);
  const byScripts = script && { testCommand: command, scripts: { run: script.names, all: scripts.keys } };
  if (byScripts && !script.isLint) return { ...byScripts, tests: 'declared' };

  const byNx = member !== root && files.has(pathFrom(root.path, 'nx.json')) && nxTestCommand(member, files);
  if (byNx) return declared(byNx);
  const hasTestFiles = testFiles.get(path)?.some((file) => !files.isSample(file, path));
  if (hasTestFiles && manager.name === 'bun' && !command) return declared('bun test');
  if (byScripts) return { ...byScripts, tests: 'lint' };
  return hasTestFiles ? { tests: 'guessed', testCommand: null } : NO_TESTS;
}

/** The tests of the root and then of each member, less those that the root's script plainly runs. */
function workspaceTests(monorepo: Monorepo, rootScript: TestScript | null): Tests[] {
  const { root, members, testFiles, files } = monorepo;
  const { fanOut = [], own = [] } = rootScript ?? {};
  const scripts = members.map((member) => scriptOf(member, monorepo, scriptsFannedOutBy(fanOut)));
  const ofMembers = members.map((member, at) => testsOf(member, scripts[at] ?? null, monorepo));
  const ofRoot = testsOf(root, rootScript, monorepo);
  // The inventory of a member that runs takes the root's test files.
  const hasNoCommand = ofRoot.tests === 'guessed' || (fanOut.length > 0 && own.length === 0);
  if (hasNoCommand && ofMembers.some(({ tests }) => tests === 'declared')) {
    return [NO_TESTS, ...ofMembers];
  }
  if (ofRoot.tests !== 'declared') return [ofRoot, ...ofMembers];

  const configured = new Set(files.named(RUNNER_CONFIG).map(folderOf));
  const setupOf = ({ path, manifest }: Member, script: TestScript | null): TestSetup => ({
    script,
    testFiles: (testFiles.get(path) ?? []).map((file) => relativeTo(root.path, file)),
    isConfigured: configured.has(path) || RUNNER_FIELDS.some((key) => manifest.at(key).exists),
  });
  const atRoot = setupOf(root, rootScript);
  const isCovered = (member: Member, at: number): boolean => runsMember(atRoot, setupOf(member, scripts[at] ?? null));
  return [ofRoot, ...members.map((member, at) => (isCovered(member, at) ? NO_TESTS : (ofMembers[at] ?? NO_TESTS)))];
}
