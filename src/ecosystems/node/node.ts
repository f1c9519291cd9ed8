import { isWithin } from '../../core/paths.ts';
import { allOf } from '../../core/shell.ts';
import { declared, type Ecosystem, type Host, type Package, type PackageGroup } from '../ecosystem.ts';
import { json } from '../repository/formats.ts';
import { byNearestFolder, pathFrom, relativeTo } from '../repository/layout.ts';
import { commandForBoth } from './both-sides.ts';
import { nodeCi } from './ci.ts';
import { NODE_LOCKFILES, obtainCommand, packageManagerAt } from './managers.ts';
import { javascriptMarks } from './marks.ts';
import {
  dependenciesOf,
  dependencyGraph,
  importsAmong,
  type Member,
  memberAt,
  memberNames,
  membersOf,
} from './monorepos.ts';
import { packageScripts } from './package-scripts.ts';
import { nodePrograms } from './programs.ts';
import { nodeRunners } from './runners.ts';
import {
  buildFansOut,
  buildScriptOf,
  runnerIn,
  stepsOf,
  testCommandOf,
  testScriptOf,
  testsBuildFirst,
} from './scripts.ts';
import { isNodeTest, NODE_TEST_PATHS } from './test-paths.ts';
import { nodeToolchain } from './toolchain.ts';
import {
  holdsTest,
  isExcluded,
  type NodeWorkspace,
  RUNNER_CONFIG,
  RUNNER_FIELDS,
  TEST_NAME,
  testsIn,
} from './workspace-tests.ts';

const SOURCES = /\.([cm]?[jt]sx?|vue|svelte)$/;
const INSTALL_FIELDS = `dependencies devDependencies optionalDependencies peerDependencies overrides resolutions pnpm
  workspaces packageManager`.split(/\s+/);

export const node: Ecosystem = {
  name: 'JavaScript',
  runners: nodeRunners,
  programs: nodePrograms,
  tools: /\b(npm|npx|pnpm|yarn|bunx?|node|tsx|jest|vitest|mocha|tape|ava|borp|turbo|nx)\b/,
  interpreters: /^(node|tsx|ts-node|bun|deno)$/,
  toolchain: nodeToolchain,
  ci: nodeCi,
  manifests: ['package.json'],
  lockfiles: [...NODE_LOCKFILES, 'deno.lock'],
  sources: SOURCES,
  marks: javascriptMarks,
  buildFolders: /^(dist|build|lib|out|esm?|cjs|umd|types|(__)?generated(__)?|\.(next|nuxt|output|svelte-kit))$/,
  testPaths: NODE_TEST_PATHS,
  testName: TEST_NAME,
  holdsTest,
  inlineTests: [/^if \(import\.meta\.vitest\)[\s\S]*/gm],
  testMaterial: /(\.(test|spec)(-d)?|(^|\/)setupTests)\.[cm]?[jt]sx?$/,
  testHints: {
    words: ['jest', 'vitest', 'mocha', 'mocharc', 'cypress', 'playwright'],
    libraries: ['jest', 'vitest', 'mocha', 'chai'],
  },
  oneTest: [
    [/\bvitest\b/, "npx vitest run FILE[ -t 'NAME']"],
    [/\bjest\b/, "npx jest FILE[ -t 'NAME']"],
    [/\bmocha\b/, "npx mocha FILE[ --grep 'NAME']"],
    [/\bplaywright test\b/, "npx playwright test FILE[ --grep 'NAME']"],
    [/\b(node|tsx)\b[^;&|\n]* --test(?= |$)/, "$&[ --test-name-pattern='NAME'] FILE"],
  ],
  linksPackages: true,
  async discover(files, host) {
    const found = files.foldersWith(/^(package\.json|pnpm-workspace\.yaml)$/).map(async (path) => {
      const root = await memberAt(path, files);
      return { root, members: await membersOf(root, files) };
    });
    const listings = await Promise.all(found);
    const listed = listings.flatMap(({ members }) => members);
    const outermost = listings.filter(({ root }) => !listed.some(({ path }) => path === root.path));
    const folders = [...outermost.map(({ root }) => root), ...listed].map(({ path }) => path);
    const testFiles = byNearestFolder(folders, files.named(SOURCES).filter(isNodeTest));
    // A workspace's root depends on its members, so an edge back to it would make every change run them all.
    const single = outermost.filter(({ members }) => members.length === 0).map(({ root }) => root);
    const imports = await importsAmong([...single, ...listed], files);
    const groups = outermost.map(async ({ root, members }) => {
      const manager = await packageManagerAt(root.path, files);
      return groupOf({ root, members, manager, testFiles, files }, imports, host);
    });
    return Promise.all(groups);
  },
  commandForBoth,
  dependencyPart: (name, text) => (name === 'package.json' ? INSTALL_FIELDS.map((key) => json(text).at(key)) : text),
  testSettings: [
    [RUNNER_CONFIG, (text) => text],
    [/^package\.json$/, testSettingsIn],
  ],
  scripts: packageScripts,
  env: ({ home }) => ({
    PATH: `${home}/.local/bin`,
    npm_config_prefix: `${home}/.local`,
    npm_config_update_notifier: 'false',
    NX_DAEMON: 'false',
  }),
  caches: ({ HOME, COREPACK_HOME }) => [
    { host: COREPACK_HOME || `${HOME}/.cache/node/corepack`, home: '.cache/node/corepack' },
  ],
};

function testSettingsIn(text: string): unknown[] {
  const manifest = json(text);
  const scripts = manifest.at('scripts');
  const names = ['pretest', ...(testScriptOf(scripts)?.names ?? ['test']), 'posttest'];
  const runners = RUNNER_FIELDS.map((key) => manifest.at(key)).filter(({ exists }) => exists);
  return [...names.flatMap((name) => stepsOf(scripts, name)), ...runners];
}

/** `imports` gives, for each package, the others that it imports. */
async function groupOf(workspace: NodeWorkspace, imports: Map<string, string[]>, host: Host): Promise<PackageGroup> {
  const { root, members, manager, files } = workspace;
  const all = [root, ...members];
  const [graph, tests] = await Promise.all([dependencyGraph(root.path, all, files), testsIn(workspace)]);
  const used = new Set([...graph.values(), ...imports.values()].flat());
  // Where it can, the command lets a change remove the script.
  const run = manager.name === 'yarn' ? 'yarn run' : `${manager.name} run --if-present`;
  const packages = all.map((member): Package => {
    const { path, manifest, scripts } = member;
    const own = tests.get(member) ?? declared(null);
    const isAroundOthers = member === root && members.length > 0;
    const tested =
      isAroundOthers && own.tests === 'declared' ? members.filter((each) => !isExcluded(each, workspace)) : [];
    const build = !(isAroundOthers && buildFansOut(scripts)) && buildScriptOf(scripts);
    const isBuiltByTests = !used.has(path) && own.scripts?.run.includes('test') && testsBuildFirst(scripts);
    // The name of a workspace's root is most often its members' scope too.
    const isImportable = !isAroundOthers || ['main', 'exports'].some((key) => manifest.at(key).exists);
    return {
      path,
      ...own,
      names: isImportable ? memberNames(member) : [],
      imports: imports.get(path),
      dependsOn: [...(graph.get(path) ?? []), ...tested.map((each) => each.path)],
      knownSteps: knownStepsOf(member),
      buildCommand: build && !isBuiltByTests ? `${run} ${build}` : null,
    };
  });

  const ranges = all.flatMap(({ manifest }) => dependenciesOf(manifest).map(([, range]) => range.text));
  const usesBun = all.some(({ scripts }) => stepsOf(scripts, 'test').some((step) => /^bun /.test(step)));
  const bun = usesBun && manager.name !== 'bun' && obtainCommand({ name: 'bun', version: '1', isPinned: false }, host);
  const generating = files.named(/\.(patch|prisma)$/).filter((path) => isWithin(root.path, path));
  const rootScript = testScriptOf(root.scripts);
  return {
    root: root.path,
    packages,
    manifests: [
      ...all.map(({ path }) => pathFrom(path, 'package.json')),
      ...[...NODE_LOCKFILES, 'pnpm-workspace.yaml'].map((name) => pathFrom(root.path, name)),
      ...generating,
    ],
    toolCommand: allOf(obtainCommand(manager, host), bun),
    installCommand: (needed) => (members.length + ranges.length > 0 ? installCommand(workspace, needed) : null),
    installsInto: 'node_modules',
    installCopiesSource: manager.name !== 'npm' && ranges.some((range) => /^file:(?!.*\.tgz$)/.test(range)),
    testAllCommand: rootScript?.steps.length ? testCommandOf(manager.name, root.scripts, rootScript) : manager.testAll,
  };
}

function knownStepsOf({ manifest, scripts }: Member): string[] {
  const usesPrisma = dependenciesOf(manifest).some(([name]) => name === 'prisma');
  const own = scripts.keys.filter((name) => /^((db|prisma):)?(generate|codegen|migrate)$/.test(name));
  return [
    ...(usesPrisma ? ['npx prisma generate', 'npx prisma migrate deploy'] : []),
    ...own.map((name) => `npm run ${name}`),
  ];
}

function installCommand({ root, members, manager }: NodeWorkspace, needed: Package[]): string {
  const wanted = members.filter(({ path }) => needed.some((other) => other.path === path));
  // The root's install scripts and build may use any package, and a runner that a package does not list is another's.
  const usesAll = ['postinstall', 'prepare'].some((name) =>
    /^(?!husky|simple-git-hooks|lefthook)./.test(root.scripts.at(name).text),
  );
  const borrowsRunner = ({ manifest, scripts }: Member): boolean => {
    const runner = runnerIn(stepsOf(scripts, 'test'));
    const listed = [manifest, root.manifest].flatMap(dependenciesOf).map(([name]) => name);
    return !manifest.exists || (runner !== undefined && /^\w+$/.test(runner) && !listed.includes(runner));
  };
  const rootBuilds = needed.some(({ path, buildCommand }) => path === root.path && buildCommand);
  const isSome = wanted.length > 0 && wanted.length < members.length;
  return isSome && !usesAll && !rootBuilds && !wanted.some(borrowsRunner)
    ? manager.install(wanted.map(({ path }) => `./${relativeTo(root.path, path)}`))
    : manager.install();
}
