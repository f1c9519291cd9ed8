import { groupBy } from '../../core/group-by.ts';
import { isWithin } from '../../core/paths.ts';
import { repeated, spaced } from '../../core/shell.ts';
import { declared, type Ecosystem, type PackageGroup } from '../ecosystem.ts';
import { type Field, toml } from '../repository/formats.ts';
import { byNearestFolder, folderOf, globsIn, pathFrom, upFrom } from '../repository/layout.ts';
import { cargoCi } from './ci.ts';
import { featureFlag } from './features.ts';
import { rustMarks } from './marks.ts';
import { cargoRunners } from './runners.ts';
import { rustToolchain } from './toolchain.ts';

const DEPENDENCY_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];
const TEST_SWITCHES = ['doctest', 'harness', 'autotests', 'test'];
/** Attributes of tests, and the fence of a documentation test. */
const SIGNS_OF_TESTS = 'test]|::test\\(|\\(test[),]|```';
/** Below `src`, a folder of that name is a module like any other. */
const INTEGRATION_TEST = /(^|(?<!(^|\/)src(\/.*)?)\/)tests\/[^/]+\.rs$/;
const TEST_ATTRIBUTE = /^\s*#\[(\w+::)*(rs)?test\b/m;
const OTHER_PLATFORM = /^#!\[cfg\((all\()?(windows|not\(unix\)|target_(os|arch) = "(?!linux|x86_64|aarch64))/m;

type Manifests = Map<string, Field>;

export const cargo: Ecosystem = {
  name: 'Rust',
  runners: cargoRunners,
  tools: /\bcargo\b/,
  toolchain: rustToolchain,
  ci: cargoCi,
  manifests: ['Cargo.toml'],
  lockfiles: ['Cargo.lock'],
  sources: /\.rs$/,
  marks: rustMarks,
  inlineTests: [
    /^([ \t]*)#\[(?:\w+::)?(?:rs)?test\b[\s\S]*?\bfn (?<name>\w+)(?:.*\}[ \t]*$|[\s\S]*?^\1\})/gm,
    /^[ \t]*\/\/[/!] *```[\s\S]*?^[ \t]*\/\/[/!] *```/gm,
  ],
  testsLieInSource: true,
  keepsTestsApart: true,
  buildFolders: /^target$/,
  testName: INTEGRATION_TEST,
  holdsTest: (_, text) => TEST_ATTRIBUTE.test(text) && !OTHER_PLATFORM.test(text),
  sealed: true,
  oneTest: [[/\bcargo\b/, 'cargo test NAME']],
  async discover(files) {
    const read = async (path: string) => [folderOf(path), toml(await files.read(path))] as const;
    const manifests: Manifests = new Map(await Promise.all(files.named(/^Cargo\.toml$/).map(read)));
    if (manifests.size === 0) return [];
    const signs = (await files.search(SIGNS_OF_TESTS, ['rs'])).map(({ path }) => path);
    const crates = [...manifests.keys()];
    const tests = byNearestFolder(crates, [...signs, ...files.paths.filter((path) => INTEGRATION_TEST.test(path))]);
    return [...groupBy(crates, (crate) => workspaceOf(crate, manifests))]
      .filter(([, members]) => !members.every((path) => files.isExcluded(path)))
      .map(([root, members]) => {
        const tested = members.filter((path) => tests.get(path)?.length && !files.isExcluded(path, path !== root));
        return workspaceAt(root, members, tested, manifests);
      });
  },
  testSettings: [
    [
      /^Cargo\.toml$/,
      (text) => TEST_SWITCHES.flatMap((key) => toml(text).find(key)).filter(({ value }) => value === false),
    ],
  ],
  env: ({ isSetup }): Record<string, string> => (isSetup ? {} : { CARGO_NET_OFFLINE: 'true' }),
  caches: ({ HOME, CARGO_HOME }) =>
    ['registry', 'git'].map((part) => ({ host: `${CARGO_HOME || `${HOME}/.cargo`}/${part}`, home: `.cargo/${part}` })),
};

/** The root of the workspace that lists the crate, or reaches it through a member's path; else the crate itself. */
function workspaceOf(crate: string, manifests: Manifests): string {
  const root = upFrom(crate).find((folder) => manifests.get(folder)?.at('workspace').exists);
  const workspace = manifests.get(root ?? crate)?.at('workspace');
  if (root === undefined || root === crate || !workspace) return crate;
  if (workspace.at('exclude').texts.some((folder) => isWithin(pathFrom(root, folder), crate))) return crate;
  const isMember = globsIn(root, workspace.at('members').texts);
  const isListed = (path: string): boolean => path === root || isMember(path);
  if (isListed(crate)) return root;
  const members = new Set([...manifests.keys()].filter((path) => isWithin(root, path) && isListed(path)));
  for (const member of members) for (const path of pathDependencies(member, root, manifests)) members.add(path);
  return members.has(crate) ? root : crate;
}

function pathDependencies(crate: string, root: string, manifests: Manifests): string[] {
  const [manifest, rootManifest] = [manifests.get(crate), manifests.get(root)];
  if (!manifest || !rootManifest) return [];
  const places = [manifest, ...manifest.at('target').entries.map(([, target]) => target)];
  const patches = rootManifest.at('patch').entries.map(([, registry]) => registry);
  return places
    .flatMap((place) => DEPENDENCY_TABLES.flatMap((table) => place.at(table).entries))
    .flatMap(([name, dependency]) => {
      const own = dependency.at('path').text;
      if (own) return [pathFrom(crate, own)];
      const inherited = dependency.at('workspace').exists ? [rootManifest.at('workspace', 'dependencies')] : [];
      return [...inherited, ...patches]
        .flatMap((table) => table.at(name, 'path').texts)
        .map((path) => pathFrom(root, path));
    });
}

function workspaceAt(root: string, members: string[], tested: string[], manifests: Manifests): PackageGroup {
  const nameOf = (path: string): string => manifests.get(path)?.at('package', 'name').text ?? '';
  const isWorkspace = manifests.get(root)?.at('workspace').exists;
  const testAll = isWorkspace ? 'cargo test --workspace' : 'cargo test';
  return {
    root,
    packages: members.map((path) => ({
      path,
      names: [nameOf(path), nameOf(path).replaceAll('-', '_')],
      dependsOn: pathDependencies(path, root, manifests),
      ...declared(tested.includes(path) && testAll),
    })),
    manifests: [pathFrom(root, 'Cargo.lock'), ...members.map((path) => pathFrom(path, 'Cargo.toml'))],
    async together(chosen, change) {
      const crates = chosen.map(({ path }) => path).filter(nameOf);
      const manifestsOnHead = await Promise.all(crates.map((path) => change?.head.read(pathFrom(path, 'Cargo.toml'))));
      // Cargo refuses to select a crate by a name that one side lacks.
      const isRenamed = manifestsOnHead.some(
        (text, at) => text && toml(text).at('package', 'name').text !== nameOf(crates[at] ?? ''),
      );
      const isAll = isRenamed || members.filter(nameOf).every((path) => crates.includes(path));
      const testCommand = spaced(
        isAll ? testAll : `cargo test ${repeated('--package', crates.map(nameOf))}`,
        change && (await featureFlag(crates, manifests, change, (path) => (isWorkspace ? `${nameOf(path)}/` : ''))),
      );
      return { setupCommand: `${testCommand} --no-run`, testCommand };
    },
  };
}
