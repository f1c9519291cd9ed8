import { readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeWorkflow } from '../../src/commands/init/workflow.ts';
import { openHub } from '../github/hub.ts';
import { CLAIMS, refutingTheClaimOnZero, refutingWith } from '../github/scripts.ts';
import { makeRepository } from '../support/repository.ts';
import { CLAMP, PROJECT, ZERO_PROBE } from '../support/sample-project.ts';
import { act, ROOT, tool } from './act.ts';

const SHARDED = join(ROOT, 'docs/examples/sharded-audit.yml');

async function workflowFor(files) {
  const { root } = makeRepository(files);
  await writeWorkflow({ cwd: root, env: process.env, given: {} }, {});
  return join(root, '.github/workflows/refuter.yml');
}

const initialWorkflow = async () => readFileSync(await workflowFor(PROJECT), 'utf8');

beforeAll(() => {
  expect(Object.keys(networkInterfaces()), 'start these tests with test/act/run.sh').toEqual(['lo']);
});

test('the workflows that init writes, the example and our own pass actionlint and zizmor', async () => {
  const everyToolchain = { 'go.mod': '', 'pom.xml': '', 'Cargo.toml': '', 'pyproject.toml': '', 'uv.lock': '' };
  const files = [
    await workflowFor(PROJECT),
    await workflowFor({ 'package.json': '{"packageManager": "yarn@4.9.1"}', '.github/refuter-claims.md': '- A' }),
    await workflowFor({ ...everyToolchain, 'package.json': '{}', 'pnpm-lock.yaml': '', '.nvmrc': '22' }),
    SHARDED,
    join(ROOT, '.github/workflows/ci.yml'),
  ];

  for (const [linter, ...flags] of [['actionlint'], ['zizmor', '--offline', '--strict-collection']]) {
    const { status, log } = await tool(linter, [...flags, ...files], { cwd: ROOT });
    expect(status, log).toBe(0);
  }
});

test('with only the stand-ins in reach, a sound pull request passes on Node 24', async () => {
  const hub = await openHub();
  const head = hub.push({ 'src/clamp.js': CLAMP.sound });
  const { status, log } = await act(hub, hub.pullRequest(), await initialWorkflow());

  expect(status, log).toBe(0);
  expect(log).toContain('Actions run on Node v24.');
  expect(hub.states(head)).toEqual(['pending', 'success']);
  expect(hub.botComments()).toEqual([expect.stringContaining('CONFIRMED')]);
  expect(JSON.parse(hub.artifacts.uploads[0].files['result.json'])).toMatchObject({
    base: hub.origin.base,
    sandbox: 'bubblewrap',
    tests: { total: 2, failed: 0 },
  });
});

test('a regression fails the job, and an override then passes the status', async () => {
  const hub = await openHub();
  hub.script = refutingWith(ZERO_PROBE);
  const head = hub.push({ 'src/clamp.js': CLAMP.subtle });
  const workflow = await initialWorkflow();
  const refuted = await act(hub, hub.pullRequest(), workflow);

  expect(refuted.status, refuted.log).toBe(1);
  expect(refuted.log).toContain('file=src/clamp.js,line=2');
  expect(JSON.parse(hub.artifacts.uploads[0].files['result.json']).reason).toBe('regression');

  const overridden = await act(hub, hub.comment('writer', `/refuter override ${head} Agreed`), workflow);
  expect(overridden.status, overridden.log).toBe(0);
  expect(hub.states(head)).toEqual(['pending', 'failure', 'success']);
});

test('the sharded audit ends in one result and one issue', async () => {
  const hub = await openHub(CLAIMS);
  hub.script = refutingTheClaimOnZero;
  const { status, log } = await act(hub, hub.onMain('workflow_dispatch'), readFileSync(SHARDED, 'utf8'));

  expect(status, log).toBe(1);
  expect(hub.artifacts.uploads.map(({ name }) => name).sort(), log).toEqual([
    'refuter',
    'refuter-shard-1-of-3',
    'refuter-shard-2-of-3',
    'refuter-shard-2-of-3-faults',
    'refuter-shard-3-of-3',
  ]);
  const { claims } = JSON.parse(hub.artifacts.uploads.at(-1).files['result.json']);
  expect(claims.map(({ verdict }) => verdict)).toEqual(['CONFIRMED', 'REFUTED', 'CONFIRMED']);
  expect(hub.github.issues).toMatchObject([{ state: 'open', body: expect.stringContaining('never returns zero') }]);
});
