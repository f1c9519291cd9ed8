import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { renderWorkflow, writeWorkflow } from '../../../src/commands/init/workflow.ts';
import { propertyRuns } from '../../support/properties.ts';
import { makeRepository, temporaryFolder } from '../../support/repository.ts';

const env = { PATH: process.env.PATH };
const textIn = (root) => readFileSync(join(root, '.github/workflows/refuter.yml'), 'utf8');

async function init({ root }, { cwd = root, ...choices } = {}) {
  const { branch } = await writeWorkflow({ cwd, env, given: {} }, choices);
  const workflow = parse(textIn(root));
  return { branch, workflow, steps: workflow.jobs.verify.steps };
}

const outline = (steps) => steps.slice(1, -1).map((step) => step.run ?? [step.uses.split('@')[0], step.with]);
const node = (version) => ['actions/setup-node', { ...version, 'package-manager-cache': false }];

test.each([
  ['npm', { 'package.json': '{}' }, [node({ 'node-version': 'lts/*' })]],
  [
    'pnpm',
    { 'package.json': '\ufeff{\r\n"packageManager": "pnpm@10.4.1+sha512.abc"}', '.nvmrc': '22' },
    [node({ 'node-version-file': '.nvmrc' }), 'npm install --global pnpm@10.4.1'],
  ],
  [
    'uv',
    { 'pyproject.toml': '', 'uv.lock': '' },
    [
      ['actions/setup-python', { 'python-version': '3.x' }],
      ['astral-sh/setup-uv', { 'enable-cache': false }],
    ],
  ],
  [
    'capped Python',
    { 'pyproject.toml': '[project]\nrequires-python = ">=3.9, <3.12"' },
    [['actions/setup-python', { 'python-version-file': 'pyproject.toml' }]],
  ],
  ['Go', { 'go.mod': '' }, [['actions/setup-go', { 'go-version-file': 'go.mod', cache: false }]]],
  ['Maven', { 'pom.xml': '' }, [['actions/setup-java', { 'java-version': '21', distribution: 'temurin' }]]],
  [
    'pnpm 8',
    { 'package.json': '{}', 'pnpm-lock.yaml': "lockfileVersion: '6.0'" },
    [node({ 'node-version': 'lts/*' }), 'npm install --global pnpm@8'],
  ],
  [
    'mixed',
    { 'web/package.json': '{}', 'a/go.mod': 'go 1.9', 'b/go.mod': 'go 1.21', 'examples/c/pom.xml': '' },
    [node({ 'node-version': 'lts/*' }), ['actions/setup-go', { 'go-version-file': 'b/go.mod', cache: false }]],
  ],
  ['make', { Makefile: '' }, []],
])('installs the toolchain of a %s project, from pinned actions', async (_, files, expected) => {
  const { steps } = await init(makeRepository(files));

  expect(outline(steps)).toEqual(expected);
  for (const { uses } of steps.filter((step) => step.uses)) expect(uses).toMatch(/@[0-9a-f]{40}$/);
});

test("carries the toolchain steps of the team's test job, and none that runs the repository's code", async () => {
  const ci = `on: pull_request
jobs:
  test:
    strategy: {matrix: {node: [22]}}
    services: {db: {image: postgres}}
    steps:
      - uses: actions/checkout@v4
      - {uses: pnpm/action-setup@v4, with: {version: 9, run_install: true}}
      - uses: actions/setup-node@v4
        with:
          node-version: \${{ matrix.node }}
          cache: pnpm
      - uses: bahmutov/npm-install@v1
      - run: sudo apt-get update && sudo apt-get install -y libvips-dev && sudo ./own.sh && sudo apt install ./own.deb
      - run: pnpm test
      - uses: acme/setup-deploy@v1`;
  const files = {
    'package.json': '{"scripts": {"test": "jest"}}',
    'pnpm-lock.yaml': '',
    '.github/workflows/ci.yml': ci,
  };
  const { steps, workflow } = await init(makeRepository(files));

  expect(outline(steps)).toEqual([
    ['pnpm/action-setup', { version: '9' }],
    ['actions/setup-node', { 'node-version': '22' }],
    'sudo apt-get update && sudo apt-get install -y libvips-dev',
  ]);
  expect(workflow.jobs.verify.services).toBeUndefined();
});

test('runs on the events that a gate needs, and marks the placeholder', async () => {
  const repository = makeRepository({ 'package.json': '{}' });
  const { workflow } = await init(repository);

  expect(textIn(repository.root)).toContain('# PLACEHOLDER');
  expect(Object.keys(workflow.on)).toEqual(['pull_request', 'issue_comment', 'merge_group', 'push']);
  expect(workflow.on.pull_request.types).toEqual(expect.arrayContaining(['edited', 'ready_for_review']));
});

test('uses the action that it is given', async () => {
  const { steps } = await init(makeRepository({ a: '' }), { action: 'acme/refuter@v1' });

  expect(steps.at(-1).uses).toBe('acme/refuter@v1');
});

test("takes the origin's default branch, not the one checked out", async () => {
  const repository = makeRepository({ a: '' });
  repository.git('update-ref', 'refs/remotes/origin/release/c++', 'HEAD');
  repository.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/release/c++');
  const { branch, workflow } = await init(repository);

  expect(workflow.on.push.branches).toEqual(['release/c\\+\\+']);
  expect(branch).toBe('release/c++');
});

test('schedules audits when there are standing claims', async () => {
  const { workflow } = await init(makeRepository({ '.github/refuter-claims.md': '- It works.\n' }));

  expect(workflow.on.schedule).toHaveLength(1);
  expect(workflow.jobs.verify.permissions.issues).toBe('write');
});

test('finds a project in the current subfolder', async () => {
  const repository = makeRepository({ 'services/my api/go.mod': '' });
  const { steps } = await init(repository, { cwd: join(repository.root, 'services/my api') });

  expect(steps[1].with['go-version-file']).toBe('services/my api/go.mod');
  expect(steps[2].with['working-directory']).toBe('services/my api');
});

test('any branch and folder give a workflow that reads back the same', () => {
  const name = fc.string({ unit: fc.constantFrom(...'a/ :#"\'{}[]&*+!%é🙃\n\u2028'), minLength: 1 });
  const readsBack = (defaultBranch, workingDirectory) => {
    const plan = { action: './', defaultBranch, preparation: [], workingDirectory, audits: false };
    const { on, jobs } = parse(renderWorkflow(plan));

    expect(on.push.branches[0].replace(/\\(.)/g, '$1')).toBe(defaultBranch);
    expect(jobs.verify.steps.at(-1).with['working-directory']).toBe(workingDirectory);
  };
  fc.assert(fc.property(name, name, readsBack), propertyRuns);
});

test('checks out submodules and Git LFS files where there are any', async () => {
  const checkout = async (files) => (await init(makeRepository(files))).steps[0].with;
  const files = { '.gitmodules': '[submodule "a"]', 'data/.gitattributes': '*.bin filter=lfs -text' };

  expect(await checkout(files)).toEqual({ 'persist-credentials': false, submodules: 'recursive', lfs: true });
  expect(await checkout({ '.gitattributes': '# *.bin filter=lfs' })).toEqual({ 'persist-credentials': false });
});

test('keeps an existing workflow unless forced', async () => {
  const repository = makeRepository({ '.github/workflows/refuter.yml': 'mine' });

  await expect(init(repository)).rejects.toThrow('--force');
  expect(textIn(repository.root)).toBe('mine');
  expect((await init(repository, { force: true })).workflow.name).toBe('Refuter');
});

test('refuses a folder outside git, and an action that is no reference', async () => {
  const cwd = temporaryFolder();

  await expect(init({ root: cwd })).rejects.toThrow('not in a git repository');
  await expect(init({ root: cwd }, { action: 'a/b@v1\n- run: x' })).rejects.toThrow('OWNER/REPOSITORY@REF');
});
