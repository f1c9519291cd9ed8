import fc from 'fast-check';
import { expect, test } from 'vitest';
import { discoverPackages } from '../../src/ecosystems/plan/graph.ts';
import { filesOf } from '../../src/ecosystems/read-commit.ts';
import { propertyRuns } from '../support/properties.ts';

const INJECTED = '; injected';

const FILES = [
  ...['package.json', 'packages/a/package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml', 'yarn.lock'],
  ...['pyproject.toml', 'uv.lock', 'test_a.py', 'go.mod', 'go.work', 'Cargo.toml', 'pom.xml', 'Makefile'],
  ...['tox.ini', 'setup.cfg', 'turbo.json', 'nx.json', 'settings.gradle', 'CMakeLists.txt', 'tests/a.rs', 'a_test.go'],
];
const PIECES = [
  ...['\n', '\r\n', ' ', '=', '"', '[project]', '[dependency-groups]', '[project.optional-dependencies]', 'test'],
  ...[':', 'lockfileVersion: ', '6', '__metadata:', '[workspace]', 'use ', '(', ')', './a', 'pnpm@9', INJECTED],
  ...['[testenv]', 'deps', 'extras', 'setenv', '<project>', '</project>', 'include ', 'option', 'enable_testing', '!'],
];

const text = fc.string({ unit: fc.constantFrom(...PIECES) });
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 1 }));
const table = fc.oneof(value, fc.dictionary(fc.constantFrom('test', 'build', 'pretest', 'packages'), value));
const FIELDS = ['scripts', 'dependencies', 'devDependencies', 'workspaces', 'packageManager', 'main', 'private'];
const json = fc.oneof(value, fc.dictionary(fc.constantFrom(...FIELDS), table)).map((data) => JSON.stringify(data));

test('any manifests give commands, and put none of their own among them', async () => {
  const plans = async (files) => {
    const list = async (folder = '') => Object.keys(files).filter((path) => path.startsWith(folder));
    const tree = { list, read: async (path) => files[path] ?? null };
    const host = { hasProgram: () => false, root: '/', installed: [], workingDirectory: '' };
    for (const { group, testCommand } of await discoverPackages(await filesOf(tree, []), host)) {
      const together = Object.values((await group.together?.(group.packages, null)) ?? {});
      const all = [group.toolCommand, group.installCommand(group.packages), testCommand, ...together].join(' ');
      expect(all.replace(/'[^']*'/g, '')).not.toContain(INJECTED);
    }
  };
  await fc.assert(
    fc.asyncProperty(fc.dictionary(fc.constantFrom(...FILES), fc.oneof(text, json)), plans),
    propertyRuns,
  );
});
