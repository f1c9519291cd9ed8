import { alone, type Ecosystem } from './ecosystem.ts';
import { byNearestFolder, isTestFile, pathFrom } from './repository/layout.ts';

/** Its projects are found but have no commands, so that a change to one never passes on another project's tests. */
function unsupported(name: string, manifest: RegExp, sources: RegExp, installsInto?: string): Ecosystem {
  return {
    name,
    sources,
    async discover(files) {
      const tests = files.named(sources).filter((path) => isTestFile(path) || /Tests?\/|\.t$/.test(path));
      const manifests = [...files.named(manifest), ...files.named(/\.lock$/)];
      return [...byNearestFolder(files.foldersWith(manifest), tests)].map(([path, own]) => ({
        ...alone(
          { path, dependsOn: [], tests: own.length > 0 ? 'guessed' : 'none', testCommand: null },
          manifests.filter((file) => pathFrom(file, '..') === path),
        ),
        installsInto,
      }));
    },
  };
}

export const UNSUPPORTED: Ecosystem[] = [
  unsupported('Ruby', /^Gemfile$|\.gemspec$/, /\.rb$/, 'vendor'),
  unsupported('PHP', /^composer\.json$/, /\.php$/, 'vendor'),
  unsupported('.NET', /\.(slnx?|[cf]sproj)$/, /\.(cs|fs)$/),
  unsupported('Elixir', /^mix\.exs$/, /\.exs?$/, 'deps'),
  unsupported('Swift', /^Package\.swift$/, /\.swift$/),
  unsupported('Dart', /^pubspec\.yaml$/, /\.dart$/, '.dart_tool'),
  unsupported('sbt', /^build\.sbt$/, /\.scala$/),
  unsupported('Perl', /^(cpanfile|Makefile\.PL)$/, /\.(p[lm]|t)$/, 'local'),
];
