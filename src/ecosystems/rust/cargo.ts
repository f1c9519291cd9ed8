import picomatch from 'picomatch';
import { isWithin } from '../../core/paths.ts';
import { repeated, shellWord, spaced } from '../../core/shell.ts';
import { type ChangedSources, type Ecosystem, type Package, type PackageGroup, testFilesLike } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Field, toml } from '../repository/formats.ts';
import { byNearestFolder, folderOf, pathFrom, relativeTo, upFrom } from '../repository/layout.ts';
import { featuresGuarding } from './features.ts';
import { cargoRunners } from './runners.ts';
import { rustToolchain } from './toolchain.ts';

const DEPENDENCY_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];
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
  manifests: ['Cargo.toml'],
  sources: /\.rs$/,
  buildFolders: /^target$/,
  ...testFilesLike(INTEGRATION_TEST, (_, text) => TEST_ATTRIBUTE.test(text) && !OTHER_PLATFORM.test(text)),
  sealed: true,
  async discover(files) {
    const read = async (path: string) => [folderOf(path), toml(await files.read(path))] as const;
    const manifests: Manifests = new Map(await Promise.all(files.named(/^Cargo\.toml$/).map(read)));
    if (manifests.size === 0) return [];
    const signs = (await files.search(SIGNS_OF_TESTS, ['rs'])).map(({ path }) => path);
    const tests = byNearestFolder(
      [...manifests.keys()],
      [...signs, ...files.paths.filter((path) => INTEGRATION_TEST.test(path))],
    );
    const roots = new Map([...manifests.keys()].map((path) => [path, workspaceOf(path, manifests)]));
    return [...new Set(roots.values())]
      .filter(
        (root) =>
          !files.isExcluded(root) || files.foldersWith(/^Cargo\.toml$/).some((path) => roots.get(path) === root),
      )
      .map((root) => {
        const members = [...roots].filter(([, its]) => its === root).map(([path]) => path);
        return workspaceAt(
          root,
          members,
          manifests,
          (path) => Boolean(tests.get(path)?.length) && !files.isExcluded(path, path !== root),
        );
      });
  },
  testSettings: [
    [
      /^Cargo\.toml$/,
      (text) =>
        ['doctest', 'harness', 'autotests', 'test']
          .flatMap((key) => toml(text).find(key))
          .filter(({ value }) => value === false),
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
  const globs = workspace
    .at('members')
    .texts.map((glob) => pathFrom(glob))
    .filter(Boolean);
  const isListed = (path: string) => path === root || picomatch.isMatch(relativeTo(root, path), globs);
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

function workspaceAt(
  root: string,
  members: string[],
  manifests: Manifests,
  hasTests: (path: string) => boolean,
): PackageGroup {
  const nameOf = (path: string): string => manifests.get(path)?.at('package', 'name').text ?? '';
  const isWorkspace = manifests.get(root)?.at('workspace').exists;
  const testAllCommand = isWorkspace ? 'cargo test --workspace' : 'cargo test';
  const packages = members.map(
    (path): Package => ({
      path,
      names: [nameOf(path), nameOf(path).replaceAll('-', '_')],
      dependsOn: pathDependencies(path, root, manifests),
      tests: hasTests(path) ? 'declared' : 'none',
      testCommand: hasTests(path) ? testAllCommand : null,
    }),
  );
  return {
    root,
    packages,
    manifests: [pathFrom(root, 'Cargo.lock'), ...members.map((path) => pathFrom(path, 'Cargo.toml'))],
    installCommand: () => null,
    testAllCommand,
    async together(chosen, change) {
      const crates = chosen.map(({ path }) => path).filter(nameOf);
      const manifestsOnHead = await Promise.all(crates.map((path) => change?.head.read(pathFrom(path, 'Cargo.toml'))));
      // Cargo refuses to select a crate by a name that one side lacks.
      const isRenamed = manifestsOnHead.some(
        (text, at) => text && toml(text).at('package', 'name').text !== nameOf(crates[at] ?? ''),
      );
      const isAll = isRenamed || members.filter(nameOf).every((path) => crates.includes(path));
      const testCommand = spaced(
        isAll ? testAllCommand : `cargo test ${repeated('--package', crates.map(nameOf))}`,
        change && (await featureFlag(crates, manifests, change, (path) => (isWorkspace ? `${nameOf(path)}/` : ''))),
      );
      return { setupCommand: `${testCommand} --no-run`, testCommand };
    },
  };
}

/** Switches on the features without which the changed code, or its tests, would not be compiled. */
async function featureFlag(
  crates: string[],
  manifests: Manifests,
  { files, head }: ChangedSources,
  prefixOf: (crate: string) => string,
): Promise<string | null> {
  const sources = files.filter(({ path, status }) => path.endsWith('.rs') && status !== 'deleted');
  const owned = byNearestFolder(
    [...manifests.keys()],
    sources.map(({ path }) => path),
  );
  const wanted: string[] = [];
  for (const crate of crates) {
    const changed = sources.filter(({ path }) => owned.get(crate)?.includes(path));
    const [onBase, onHead] = [manifests.get(crate), toml(await head.read(pathFrom(crate, 'Cargo.toml')))];
    const needed = await neededFeatures(crate, onHead, changed, head);
    // Base cannot be asked by name for a feature that the change adds.
    if (needed.some((feature) => !onBase || !featuresOf(onBase).includes(feature))) return '--all-features';
    wanted.push(...needed.map((feature) => prefixOf(crate) + feature));
  }
  return wanted.length > 0 ? `--features ${shellWord(wanted.sort().join(','))}` : null;
}

async function neededFeatures(
  crate: string,
  manifest: Field,
  changed: ChangedSources['files'],
  head: CommitFiles,
): Promise<string[]> {
  const guarding = (await Promise.all(changed.map((file) => featuresGuarding(file, crate, head)))).flat();
  const required = ['test', 'bin'].flatMap((kind) =>
    manifest.at(kind).items.flatMap((target) => {
      const features = target.at('required-features').texts;
      const file = target.at('path').text || `${kind === 'test' ? 'tests' : 'src/bin'}/${target.at('name').text}.rs`;
      const isChanged = changed.some(({ path }) => path === pathFrom(crate, file));
      return isChanged || (kind === 'test' && features.some((name) => guarding.includes(name))) ? features : [];
    }),
  );
  const byDefault = new Set(['default']);
  for (const name of byDefault) for (const next of manifest.at('features', name).texts) byDefault.add(next);
  return featuresOf(manifest).filter(
    (name) => [...guarding, ...required].includes(name) && !byDefault.has(name) && !/nightly|^unstable$/.test(name),
  );
}

function featuresOf(manifest: Field): string[] {
  const features = manifest.at('features');
  const enabled = features.entries.flatMap(([, list]) => list.texts);
  const optional = manifest
    .at('dependencies')
    .entries.filter(
      ([name, dependency]) => dependency.at('optional').value === true && !enabled.includes(`dep:${name}`),
    );
  return [...new Set([...features.keys, ...optional.map(([name]) => name)])];
}
