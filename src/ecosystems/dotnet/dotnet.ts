import { program } from '../ci-commands.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { foundByManifest } from '../unsupported.ts';
import { dotnetToolchain } from './toolchain.ts';

export const dotnet: Ecosystem = {
  ...foundByManifest('.NET', /\.(slnx?|[cf]sproj)$/, /\.(cs|fs)$/),
  tools: /\bdotnet\b/,
  toolchain: dotnetToolchain,
  lockfiles: ['packages.lock.json'],
  testPaths: /[^/]\.Tests?\/|[a-z]Tests?\.cs$/,
  testMaterial: /[^/]\.Tests?\//,
  oneTest: [[/\bdotnet test\b/, 'dotnet test --filter NAME']],
  ci: {
    kinds: {
      publish: program(/nuget push/),
      download: program(/dotnet tool/),
      install: program(/dotnet restore/),
      test: program(/dotnet test/),
      check: program(/dotnet (format|list)/),
      build: program(/dotnet (build|publish|pack)/),
    },
    // Given no project, it tests the solution.
    runsMembers: /^(?!.*proj\b)/,
    adapt: ({ text }) =>
      /^dotnet test(?!.* --no-(build|restore))/.test(text) ? text.replace('test', 'test --no-restore') : text,
    warm: (text) =>
      text.includes('--no-build')
        ? undefined
        : `dotnet restore${/^dotnet test(?: --no-restore)?( [^-]\S*)/.exec(text)?.[1] ?? ''}`,
  },
};
