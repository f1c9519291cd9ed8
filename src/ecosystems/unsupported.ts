import { dotnetToolchain } from './dotnet/toolchain.ts';
import { alone, type Ecosystem } from './ecosystem.ts';
import { phpToolchain } from './php/toolchain.ts';
import { byNearestFolder, folderOf, isTestFile } from './repository/layout.ts';
import { rubyToolchain } from './ruby/toolchain.ts';

type Traits = Pick<Ecosystem, 'toolchain' | 'lockfiles' | 'testMaterial' | 'oneTest'> & { installsInto?: string };

/** Its projects are found but have no commands, so that a change to one never passes on another project's tests. */
function unsupported(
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
      const tests = files.named(sources).filter((path) => isTestFile(path) || /Tests?\/|\.t$/.test(path));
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
  unsupported('Ruby', /^Gemfile$|\.gemspec$/, /\.rb$/, {
    installsInto: 'vendor',
    toolchain: rubyToolchain,
    lockfiles: ['Gemfile.lock'],
    testMaterial: /_spec\.rb$/,
  }),
  unsupported('PHP', /^composer\.json$/, /\.php$/, {
    installsInto: 'vendor',
    toolchain: phpToolchain,
    lockfiles: ['composer.lock'],
  }),
  unsupported('.NET', /\.(slnx?|[cf]sproj)$/, /\.(cs|fs)$/, {
    toolchain: dotnetToolchain,
    lockfiles: ['packages.lock.json'],
    testMaterial: /[^/]\.Tests?\//,
    oneTest: [[/\bdotnet test\b/, 'dotnet test --filter NAME']],
  }),
  unsupported('Elixir', /^mix\.exs$/, /\.exs?$/, { installsInto: 'deps', lockfiles: ['mix.lock'] }),
  unsupported('Swift', /^Package\.swift$/, /\.swift$/, { lockfiles: ['Podfile.lock'] }),
  unsupported('Dart', /^pubspec\.yaml$/, /\.dart$/, { installsInto: '.dart_tool', lockfiles: ['pubspec.lock'] }),
  unsupported('sbt', /^build\.sbt$/, /\.scala$/),
  unsupported('Perl', /^(cpanfile|Makefile\.PL)$/, /\.(p[lm]|t)$/, { installsInto: 'local' }),
  // Nix has no tests to find. It is here for its lockfile.
  { name: 'Nix', sources: /(?!)/, lockfiles: ['flake.lock'], discover: async () => [] },
];
