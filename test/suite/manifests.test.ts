import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { planSuite } from '../../src/suite/plan.ts';
import { propertyRuns } from '../support/properties.ts';

const INJECTED = '; injected';

const FILES = [
  ...['package.json', 'packages/a/package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml', 'yarn.lock'],
  ...['pyproject.toml', 'uv.lock', 'test_a.py', 'go.mod', 'go.work', 'Cargo.toml', 'pom.xml', 'Makefile'],
];
const PIECES = [
  ...['\n', '\r\n', ' ', '=', '"', '[project]', '[dependency-groups]', '[project.optional-dependencies]', 'test'],
  ...[':', 'lockfileVersion: ', '6', '__metadata:', '[workspace]', 'use ', '(', ')', './a', 'pnpm@9', INJECTED],
];

const text = fc.string({ unit: fc.constantFrom(...PIECES) });
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 1 }));
const table = fc.oneof(value, fc.dictionary(fc.constantFrom('test', 'build', 'pretest', 'packages'), value));
const FIELDS = ['scripts', 'dependencies', 'devDependencies', 'workspaces', 'packageManager', 'main', 'private'];
const json = fc.oneof(value, fc.dictionary(fc.constantFrom(...FIELDS), table)).map((data) => JSON.stringify(data));

test('any manifests give a plan, and put no command of their own in it', async () => {
  const plans = async (files) => {
    const list = async (folder = '') => Object.keys(files).filter((path) => path.startsWith(folder));
    const tree = { list, read: async (path) => files[path] ?? null };
    const plan = await planSuite({ tree, ignored: [], settings: resolveSettings({}, {}), env: {} });

    expect(`${plan.provisions.setupCommand} ${plan.testCommand}`.replace(/'[^']*'/g, '')).not.toContain(INJECTED);
  };
  await fc.assert(
    fc.asyncProperty(fc.dictionary(fc.constantFrom(...FILES), fc.oneof(text, json)), plans),
    propertyRuns,
  );
});
