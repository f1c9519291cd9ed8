import { alone, type Ecosystem } from './ecosystem.ts';
import { byNearestFolder, folderOf, isNamedLikeTest } from './repository/layout.ts';

type Traits = Pick<Ecosystem, 'lockfiles' | 'interpreters'> & { installsInto?: string };

/** Its projects are found, so that a change to one never passes on another's tests. Only a workflow gives their commands. */
export function foundByManifest(
  name: string,
  manifest: RegExp,
  sources: RegExp,
  { installsInto, ...more }: Traits = {},
): Ecosystem {
  return {
    name,
    sources,
    ...more,
    async discover(files) {
      const tests = files.named(sources).filter((path) => isNamedLikeTest(path, /Tests?(\/|\.\w+$)|\.t$/));
      const manifests = [...files.named(manifest), ...files.named(/\.lock$/)];
      return [...byNearestFolder(files.foldersWith(manifest), tests)].map(([path, own]) => ({
        ...alone(
          { path, dependsOn: [], tests: own.length > 0 ? 'guessed' : 'none', testCommand: null },
          manifests.filter((file) => folderOf(file) === path),
        ),
        installsInto,
      }));
    },
  };
}

/** The sources of languages whose projects are not even found. */
export const OTHER_SOURCES = /\.(lua|zig)$/;

export const UNSUPPORTED: Ecosystem[] = [
  foundByManifest('Elixir', /^mix\.exs$/, /\.exs?$/, { installsInto: 'deps', lockfiles: ['mix.lock'] }),
  foundByManifest('Swift', /^Package\.swift$/, /\.swift$/, { lockfiles: ['Podfile.lock'] }),
  foundByManifest('Dart', /^pubspec\.yaml$/, /\.dart$/, { installsInto: '.dart_tool', lockfiles: ['pubspec.lock'] }),
  foundByManifest('sbt', /^build\.sbt$/, /\.scala$/),
  foundByManifest('Perl', /^(cpanfile|Makefile\.PL)$/, /\.(p[lm]|t)$/, {
    installsInto: 'local',
    interpreters: /^perl$/,
  }),
  // Nix has no tests to find. It is here for its lockfile.
  { name: 'Nix', sources: /(?!)/, lockfiles: ['flake.lock'], discover: async () => [] },
];
