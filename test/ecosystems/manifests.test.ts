import fc from 'fast-check';
import { expect, test } from 'vitest';
import { propertyRuns } from '../support/properties.ts';
import { detected } from './planning.ts';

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
    for (const commands of await detected(files)) expect(commands.replace(/'[^']*'/g, '')).not.toContain(INJECTED);
  };
  await fc.assert(
    fc.asyncProperty(fc.dictionary(fc.constantFrom(...FILES), fc.oneof(text, json)), plans),
    propertyRuns,
  );
});
